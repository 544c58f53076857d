"""A table of figures with its finding: the unit that terminals, JSON and reports all show."""

import functools
import importlib
import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from waystone.support.messages.layout import table, wrapped
from waystone.support.messages.notes import STAND_IN, of_kind
from waystone.support.messages.words import printable
from waystone.support.results import Result, Rows, unlisted
from waystone.support.statistics.intervals import with_interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Value = str | int | float
MOST_IN_WORDS = 3  # so few numbers are told in a sentence, and need no chart
THIN = "few games"  # in the note of a point that rests on too few


@dataclass(frozen=True)
class Point:
    """One number of a `FigureData`. JSON leaves out its empty fields.

    Attributes:
        x, y, series: its place, its number, and the line or group that it belongs to
        mark: a word that a chart writes beside it, such as a move's grade
        low, high, count: for an estimate: its interval, and the size of the sample; in a study that counts deals
        interval, margin: in Python, both of those ends, and half the distance between them
        note: a remark on this row
        field: the name under which the result's JSON repeats this one number
    """

    x: Value
    y: float
    series: str = ""
    low: float | None = None
    high: float | None = None
    count: int | None = None
    note: str = ""
    field: str = ""
    mark: str = ""

    @property
    def interval(self) -> tuple[float, float]:
        return (self.y, self.y) if self.low is None or self.high is None else (self.low, self.high)

    @property
    def margin(self) -> float:
        return (self.interval[1] - self.interval[0]) / 2

    def side_of(self, level: float) -> int:
        """1 if the whole interval lies above the level, -1 if it lies below, and else 0."""
        return (self.interval[0] > level) - (self.interval[1] < level)

    def estimate(self, style: str) -> str:
        return with_interval(self.y, self.interval, style)

    def to_json(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if value not in (None, "")}


@dataclass(frozen=True)
class FigureData(Result):
    """The numbers of a table or a chart.

    Attributes:
        name, title, finding: its key, its heading, and a sentence on what it shows
        points: a `Point` for each of its rows
        x_label, y_label, series_label: what a point's `x`, `y` and `series` are
        chart, reference: how it is drawn (`bars`, `lines`, `dots`, `grid`, `histograms`, `band`, `scatter` or `none`),
            and a level to mark
        draw: a game's own way to draw it, in place of that
        in_words: whether its finding says it all, so that a report needs no chart
        text, note: what its author says of it, and what a reader must know of its points
        is_headline: whether a report opens with its finding
        percent: whether `y` is a share, to be shown as a percentage
        sampled, stand_in: whether it is an estimate, and whether it rests on the stand-in deck or board
    """

    name: str
    title: str
    finding: str
    x_label: str
    y_label: str
    points: tuple[Point, ...]
    series_label: str = ""
    chart: str = "bars"
    percent: bool = False
    sampled: bool = False
    stand_in: bool = False
    reference: float | str | None = None
    text: str = ""  # type: ignore[assignment]  # no command prints a figure by itself
    note: str = ""
    is_headline: bool = True
    in_words: bool = False
    draw: Callable[[Any], "Figure"] | None = unlisted(default=None)

    def shows_nothing(self) -> bool:
        """Whether a chart would be empty, or a row of equal marks."""
        return not self.points or (self.is_level() and not self.draw)

    def is_level(self) -> bool:
        return len(self.points) > 1 and len({point.y for point in self.points}) == 1

    def needs_a_chart(self) -> bool:
        return self.chart != "none" and not self.in_words and not self.shows_nothing()

    def number(self, value: float) -> str:
        return number_text(value, self.percent)

    def series_names(self) -> list[str]:
        names = list(dict.fromkeys(point.series for point in self.points))
        return sorted(names) if self.chart == "grid" and set(names) == set(self.places()) else names

    def places(self) -> list[Value]:
        places = list(dict.fromkeys(point.x for point in self.points))
        return places if any(isinstance(place, str) for place in places) else sorted(places)

    def fields(self) -> dict[str, object]:
        """The bare numbers for JSON, under the figure's name: {x: y}, or {series: {x: y}}."""
        found: dict[str, dict[str, float]] = {}
        for point in self.points:
            found.setdefault(point.series, {})[str(point.x)] = point.y
        single = {point.field: point.y for point in self.points if point.field}
        return {**single} or {self.name: found[""] if list(found) == [""] else found}

    def __str__(self) -> str:
        lines = [f"{self.title} (sampled)" if self.sampled else self.title, *wrapped([self.finding], "  ")]
        if self.is_level() and not self.sampled and (self.in_words or self.draw):
            return printable("\n".join(lines))
        if self.series_label and len(self.series_names()) <= 6 and (self.chart == "grid" or not self.sampled):
            values = {(it.x, it.series): self._with_note(it) for it in self.points}
            rows = [(x, *(values.get((x, name), "") for name in self.series_names())) for x in self.places()]
            lines.append(table([(self.x_label, *self.series_names()), *rows]))
            if self.sampled and self.points:
                lines.append(
                    f"  Each interval reaches at most {self.number(max(it.margin for it in self.points))} either way."
                )
        elif (self.sampled or not self.series_label) and self.points:
            lines.append(table(self.cells(as_text=True)))
        return printable("\n".join(lines))

    def _with_note(self, point: Point) -> str:
        return f"{self.number(point.y)} ({point.note})" if point.note else self.number(point.y)

    def rows(self) -> Rows:
        header, *rows = self.cells(as_text=False)
        return [{title: None if cell == "" else cell for title, cell in zip(header, row, strict=True)} for row in rows]

    def cells(self, as_text: bool) -> list[list[Any]]:
        """A header, and a row a point. Columns that no point fills are left out."""

        def number(value: float | None) -> Any:
            if value is None:
                return None
            return self.number(value) if as_text else _in_a_cell(value)

        header = [self.series_label or "series", self.x_label, self.y_label, "low", "high", "sample size", "note"]
        body: list[list[Any]] = [
            [p.series, p.x, number(p.y), number(p.low), number(p.high), p.count, p.note or p.mark] for p in self.points
        ]
        filled = [
            column in (1, 2) or any(row[column] not in (None, "") for row in body) for column in range(len(header))
        ]
        return [["" if cell is None else cell for cell in itertools.compress(row, filled)] for row in (header, *body)]


@dataclass(frozen=True, kw_only=True)
class TwoMeasures(FigureData):
    """A table with two estimates in each row. In JSON a row has each under its key, and its interval beside it."""

    keys: tuple[str, str]
    second: FigureData

    def pairs(self) -> list[tuple[Point, Point]]:
        return list(zip(self.points, self.second.points, strict=True))

    def fields(self) -> dict[str, object]:
        rows: dict[str, dict[str, object]] = {}
        for pair in self.pairs():
            for key, point in zip(self.keys, pair, strict=True):
                rows.setdefault(str(point.x), {}).update({key: point.y, f"{key}_interval": list(point.interval)})
        return {self.name: rows}

    def cells(self, as_text: bool) -> list[list[Any]]:
        if as_text:
            styles = [
                ("+" if it.reference == 0 else "") + (".1%" if it.percent else ".2f") for it in (self, self.second)
            ]
            rows = [[pair[0].x, *map(Point.estimate, pair, styles)] for pair in self.pairs()]
            return [[self.x_label, *self.keys], *rows]
        header = [self.x_label, *(key + ending for key in self.keys for ending in ("", "_low", "_high"))]
        numbers = ([number for it in pair for number in (it.y, *it.interval)] for pair in self.pairs())
        return [header, *([point.x, *map(_in_a_cell, own)] for point, own in zip(self.points, numbers, strict=True))]


def _draw_with(module: str, function: str, table: FigureData, **extras: Any) -> "Figure":
    return getattr(importlib.import_module(module), function)(table, **extras)


def drawn_by(module: str, function: str, **extras: Any) -> Callable[[Any], "Figure"]:
    """A table's `draw`. It goes by name, so that matplotlib loads only if the table is drawn."""
    return functools.partial(_draw_with, module, function, **extras)


def _in_a_cell(value: float) -> float:
    return float(f"{value:.8g}") if value % 1 else int(value)


def marked(exhibits: Iterable[FigureData], notes: Iterable[str]) -> list[FigureData]:
    """The exhibits, each marked if one of the notes on their source is about a stand-in."""
    stand_in = bool(of_kind(notes, STAND_IN))
    return [replace(exhibit, stand_in=stand_in) for exhibit in exhibits]


def rows_of_tables(tables: Iterable[FigureData]) -> Rows:
    return [{"table": shown.name, **point.to_json()} for shown in tables for point in shown.points]


def number_text(value: float, percent: bool = False) -> str:
    if percent:
        if value == 0 or abs(value) >= 0.001:
            return f"{value:.1%}"
        return "<0.001%" if 0 < value < 1e-5 else f"{value:.3%}"
    return f"{value:,.0f}" if value == int(value) else f"{value:,.2f}"
