"""Writing a report: one self-contained page, and each figure and its numbers as files."""

import base64
import io
import itertools
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from waystone.support.charts.charted import ResultWithCharts, figure_of
from waystone.support.charts.figures import FigureData, rows_of_tables
from waystone.support.charts.settings import load_matplotlib
from waystone.support.files.formats.spreadsheets import PLAIN, CsvStyle, write_csv
from waystone.support.files.output import Writing, filling, picture_formats, utf_8
from waystone.support.files.reading import FilePath
from waystone.support.messages.layout import joined, styled, table, wrapped
from waystone.support.messages.words import printable
from waystone.support.results import Rows, unlisted
from waystone.version import __version__

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_PAGE_ROWS, SMALL_TABLE = 300, 8
ON_A_STAND_IN = "These figures are for a stand-in deck or board, which may differ from the printed one."
_GENERATED = "<!-- written by waystone -->\n"


@dataclass(frozen=True)
class Illustration:
    """A picture that is no chart."""

    name: str
    title: str
    finding: str
    figure: "Figure"


def _has_section(item: FigureData | Illustration) -> bool:
    if isinstance(item, Illustration):
        return True
    return (item.chart != "none" and not item.in_words) or bool(item.text) or not item.is_headline


@dataclass(frozen=True)
class Page:
    title: str
    items: Sequence[FigureData | Illustration]
    method: Sequence[str]
    about: str = ""
    findings: Sequence[str] = ()  # to open with, in place of the items' own
    seed: int | None = None
    summary: str = ""  # the same, in its author's words
    doubts: Sequence[str] = ()
    claims: Sequence[Mapping[str, Any]] = ()  # each template, with what came of its tests

    def headlines(self) -> dict[str, str]:
        """Each with the name of its section, if it has one."""
        if self.summary:
            return {}
        leading = (item for item in self.items if isinstance(item, Illustration) or item.is_headline)
        return dict.fromkeys(self.findings, "") or {
            item.finding: item.name if _has_section(item) else "" for item in leading
        }


@dataclass(frozen=True)
class Report(ResultWithCharts):
    """A report. A notebook shows its findings and its charts.

    Attributes:
        files: what was written, the page first; empty without a folder
        findings: the answer of each figure
        summary: the paragraphs of the study's own summary
        doubts: a sentence on each of its author's findings that the data do not bear out
        tables: a `FigureData` for each figure
    """

    files: tuple[str, ...]
    findings: tuple[str, ...]
    seed: int | None
    tables: tuple[FigureData, ...] = unlisted()
    summary: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()

    def exhibits(self) -> list[FigureData]:
        return list(self.tables)

    def text(self) -> str:
        summary = (table(cells) if (cells := table_in(it)) else "\n".join(wrapped([it])) for it in self.summary)
        lines = [*summary, *(f"- {finding}" for finding in self.findings)]
        if self.seed is not None:
            lines.append(styled("dim", f"Seed {self.seed}."))
        if self.files:
            lines.append(f"Wrote {self.files[0]} and {len(self.files) - 1} more files.")
        return joined(lines)

    def rows(self) -> Rows:
        return rows_of_tables(self.tables)

    def _repr_html_(self) -> str:
        images = [embedded(figure_of(it)) if it.needs_a_chart() else "" for it in self.tables]
        return render("notebook.html", summary=self.summary, sections=zip(self.tables, images, strict=True))


def render(template: str, **values: Any) -> str:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("waystone.support.charts"), autoescape=jinja2.select_autoescape(), trim_blocks=True
    )
    environment.filters["markdown"] = lambda text: re.sub(
        r"([\\`*_\[\]<>$&|~#!])", r"\\\1", " ".join(printable(text).split())
    )
    environment.filters["table"] = table_in
    return printable(environment.get_template(template).render(**values)) + "\n"


def embedded(figure: "Figure") -> str:
    """The figure as a data URL."""
    from waystone.support.charts.drawing import small_image

    small = io.BytesIO()
    small_image(figure).save(small, "png")
    return "data:image/png;base64," + base64.b64encode(small.getvalue()).decode()


def _section(item: FigureData | Illustration, folder: Path, formats: Sequence[str], style: CsvStyle) -> dict[str, Any]:
    load_matplotlib()
    from waystone.support.charts.drawing import figure_bytes

    section: dict[str, Any] = {"name": item.name, "title": item.title, "finding": item.finding}
    if isinstance(item, Illustration):
        figure: Figure | None = item.figure
    else:
        figure = figure_of(item) if item.needs_a_chart() else None
    if figure:
        for suffix in formats:
            (folder / f"{item.name}.{suffix}").write_bytes(figure_bytes(figure, suffix))
        section["image"] = embedded(figure)
    if isinstance(item, FigureData):
        header, *numbers = item.cells(as_text=False)
        write_csv(folder / f"{item.name}.csv", header, numbers, style)
        level = []
        if item.is_level() and not item.in_words and not item.draw:
            level = [f"All {len(item.points)} figures are {item.number(item.points[0].y)}."]
        section["rows"], section["note"] = item.cells(as_text=True)[: MAX_PAGE_ROWS + 1], " ".join([*level, item.note])
        section["is_small"] = 1 < len(item.points) <= SMALL_TABLE
        section["paragraphs"] = paragraphs(item.text)
    return section


def table_in(paragraph: str) -> list[list[str]]:
    """The cells of a paragraph whose lines all start and end with |, as in Markdown. Any other has none."""
    lines = [line.strip() for line in paragraph.splitlines()]
    if not all(len(line) > 1 and line[0] == line[-1] == "|" for line in lines):
        return []
    return [[cell.strip() for cell in line[1:-1].split("|")] for line in lines if line.strip("|-: ")]


def paragraphs(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"\n\s*\n", text) if part.strip()]


def _is_ours(readme: Path) -> bool:
    return not readme.exists() or readme.read_bytes().startswith(_GENERATED.encode())


def report_of(page: Page, files: Sequence[str] = ()) -> Report:
    tables = tuple(item for item in page.items if isinstance(item, FigureData))
    findings = tuple(page.findings or (item.finding for item in page.items))
    return Report(tuple(files), findings, page.seed, tables, tuple(paragraphs(page.summary)), tuple(page.doubts))


def write_page(
    output: FilePath, page: Page, formats: Sequence[str] | str = ("png",), style: CsvStyle = PLAIN
) -> Report:
    """Nothing in `output` changes unless all is written. A README.md for git hosts is added, if none is in the way."""
    formats, headlines = picture_formats(formats) or ["png"], page.headlines()
    seed = [] if page.seed is None else [f"Seed: {page.seed}."]
    tables = tuple(item for item in page.items if isinstance(item, FigureData))
    notes = [
        f"On “{table.title}”: {table.note}"
        for table in tables
        if table.note and not (page.summary or _has_section(table))
    ]
    method = [*seed, *dict.fromkeys(page.method), *notes, f"Made with waystone {__version__}."]
    summary = tuple(paragraphs(page.summary))
    with filling(output, Writing.REMAKE) as folder:
        sections = [_section(item, folder, formats, style) for item in page.items]
        if not summary:  # else no list of findings stands at the top
            sections = list(itertools.compress(sections, map(_has_section, page.items)))
        for section in sections:  # each finding is printed once
            is_told = section["finding"] in headlines or section["finding"] in page.summary
            section["finding"] = "" if is_told else section["finding"].removeprefix(f"{section['title']} — ")
            section["paragraphs"] = paragraphs(section["finding"]) + section.get("paragraphs", [])
        about = paragraphs(page.about)
        if any(table.stand_in for table in tables):
            about.insert(0, ON_A_STAND_IN)
        values: dict[str, Any] = {
            "title": page.title,
            "about": about,
            "headlines": headlines,
            "sections": sections,
            "method": method,
        }
        values |= {"summary": summary, "is_doubted": bool(page.doubts)}
        if page.claims:
            record = {"title": page.title, "findings": page.claims}
            (folder / "findings.json").write_bytes(utf_8(json.dumps(record, indent=1, ensure_ascii=False) + "\n"))
        (folder / "index.html").write_bytes(utf_8(render("report.html", **values)))
        if _is_ours(Path(output, "README.md")):
            (folder / "README.md").write_bytes(utf_8(_GENERATED + render("report.md", suffix=formats[0], **values)))
        names = sorted((file.name for file in folder.iterdir()), key=lambda name: (name != "index.html", name))
    return report_of(page, [str(Path(output, name)) for name in names])
