"""Laying matplotlib figures on the pages of a PDF, as vectors. Each is stored once, as a form XObject."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from pypdf import PdfReader, PdfWriter
from pypdf.generic import DictionaryObject, NameObject

from waystone.support.charts.drawing import pdf_pages


class Placed(NamedTuple):
    figure: Figure
    x: float  # of its lower left corner, in points
    y: float
    scale: float


def _as_form(page: Any) -> Any:
    """pypdf's own merging would parse and copy a figure for each place."""
    form = page["/Contents"]
    form[NameObject("/Type")], form[NameObject("/Subtype")] = NameObject("/XObject"), NameObject("/Form")
    form[NameObject("/BBox")], form[NameObject("/Resources")] = page.mediabox, page.raw_get("/Resources")
    return form


def _lay_on(page: Any, placed: Sequence[Placed], forms: Mapping[Figure, Any]) -> None:
    named, commands = page["/Resources"].setdefault(NameObject("/XObject"), DictionaryObject()), [""]
    for figure, x, y, scale in placed:
        name = NameObject(f"/Figure{forms[figure].idnum}")
        named[name] = forms[figure]
        commands.append(f"q {scale:.4f} 0 0 {scale:.4f} {x:.2f} {y:.2f} cm {name} Do Q")
    contents = page.get_contents()
    contents.set_data(contents.get_data() + "\n".join(commands).encode())
    page.replace_contents(contents)
    page.compress_content_streams()


def with_figures(pdf: bytes, by_page: Mapping[int, Sequence[Placed]], count: Callable[[float], None]) -> bytes:
    """`count` is told what share of the figures is drawn."""
    figures = list(dict.fromkeys(it.figure for placed in by_page.values() for it in placed))

    def drawn() -> Iterator[Figure]:
        for number, figure in enumerate(figures):
            count(number / len(figures))
            yield figure

    document, pages, data = (
        PdfWriter(clone_from=io.BytesIO(pdf)),
        PdfReader(io.BytesIO(pdf_pages(drawn()))).pages,
        io.BytesIO(),
    )
    forms = {
        figure: _as_form(page).clone(document).indirect_reference for figure, page in zip(figures, pages, strict=True)
    }
    for number, placed in by_page.items():
        _lay_on(document.pages[number], placed, forms)
    document.write(data)
    return data.getvalue()
