"""What all figures share: colours, a grid of panels, users' text, and repeatable files."""

import io
import math
import textwrap
import warnings
from collections.abc import Iterable
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from waystone.support.charts.settings import own_settings
from waystone.support.files.output import Writing, picture_format, write_bytes
from waystone.support.files.reading import FilePath
from waystone.support.messages.words import printable

# Okabe and Ito's colours, which people with any common colour blindness can tell apart.
BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY, YELLOW = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#CC79A7",
    "#56B4E9",
    "#F0E442",
)
INK, GREY = "#222222", "#888888"
MAX_PANELS = 48
_NO_DATES: dict[str, dict[str, Any]] = {"png": {"Software": None}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


class NotebookFigure(Figure):
    """A plain Figure shows in a notebook only once matplotlib's inline backend is loaded."""

    def _repr_png_(self) -> bytes:
        return figure_bytes(self, "png")

    def __repr__(self) -> str:
        return super().__repr__().replace(type(self).__name__, "Figure")


def literal(text: object, width: int = 0) -> str:
    """A user's text for matplotlib, which would take a $ as the start of a formula."""
    lines = printable(str(text)).split("\n")
    return "\n".join(textwrap.fill(line, width) if width else line for line in lines).replace("$", r"\$")


def panels(count: int, width: float, height: float, title: str = "", columns: int = 0) -> tuple[Figure, list[Axes]]:
    """A figure of bare panels, each `width` by `height` inches, in rows of up to four."""
    shown = min(count, MAX_PANELS)
    usual = shown if shown <= 3 and shown * width < 20 else 2 if shown <= 4 or width > 8 else 3 if shown <= 9 else 4
    columns = columns or usual
    rows = math.ceil(shown / columns)
    size = (columns * width, rows * height + (0.7 if title else 0))
    figure = NotebookFigure(figsize=size, dpi=min(110, 6000 / max(size)), layout="constrained")
    if title:
        cut = f" (the first {shown} of {count} panels)" if shown < count else ""
        figure.suptitle(literal(title + cut, int(size[0] * 9)), fontsize=13, fontweight="bold")
    axes = [figure.add_subplot(rows, columns, index + 1) for index in range(shown)]
    for panel in axes:
        panel.set_axis_off()
    return figure, axes


def bare_panels(count: int, width: float, height: float, columns: int = 1) -> tuple[Figure, list[Axes]]:
    """A figure for a printed page. Its panels fill it, without margins, so its scale is exactly known."""
    rows = math.ceil(count / columns)
    figure = NotebookFigure(figsize=(columns * width, rows * height), dpi=110)
    places = (divmod(index, columns) for index in range(count))
    axes = [figure.add_axes((column / columns, 1 - (row + 1) / rows, 1 / columns, 1 / rows)) for row, column in places]
    for panel in axes:
        panel.set_axis_off()
    return figure, axes


def pdf_pages(figures: Iterable[Figure]) -> bytes:
    """One PDF with a page for each. They share their fonts."""
    from matplotlib.backends.backend_pdf import PdfPages

    data = io.BytesIO()
    with (
        own_settings(),
        matplotlib.rc_context({"pdf.fonttype": 42}),
        PdfPages(data, metadata=_NO_DATES["pdf"]) as pages,
    ):
        for figure in figures:
            pages.savefig(figure, transparent=True)
    return data.getvalue()


def figure_bytes(figure: Figure, kind: str) -> bytes:
    """The same figure always gives the same bytes."""
    image = io.BytesIO()
    with own_settings(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|.*does not support .* natively")  # said once, in fonts.py
        figure.savefig(image, format=kind, metadata=_NO_DATES[kind], dpi=figure.dpi)
    return image.getvalue()


def save_figure(figure: Figure, path: FilePath) -> None:
    write_bytes(path, figure_bytes(figure, picture_format(path)), Writing.REMAKE)


def small_image(figure: Figure) -> Image.Image:
    """Render a figure with a palette, which makes its file a third of the size. The paper stays white."""
    image = Image.open(io.BytesIO(figure_bytes(figure, "png"))).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    image.putpalette(bytes(255 if level > 249 else level for level in image.getpalette() or ()))
    return image
