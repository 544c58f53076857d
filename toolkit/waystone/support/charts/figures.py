"""A table of figures with its finding: the unit that terminals, JSON and reports all show."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from waystone.support.results import Result

Value = str | int | float
THIN = "few games"  # in the note of a point that rests on too few


@dataclass(frozen=True)
class Point:
    """One mark of a chart, and one row of its table."""

    x: Value
    y: float
    series: str = ""
    low: float | None = None  # the 95% interval, if the figure is sampled
    high: float | None = None
    count: int | None = None
    note: str = ""
    field: str = ""  # its own name in JSON, if it has one
    mark: str = ""  # a word that its chart writes beside it

    def to_json(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if value not in (None, "")}


@dataclass(frozen=True)
class FigureData(Result):
    name: str
    title: str
    finding: str
    x_label: str
    y_label: str
    points: tuple[Point, ...]
    series_label: str = ""
    chart: str = "bars"  # or "lines", "dots" or "grid"; or "none" for a finding alone
    percent: bool = False
    sampled: bool = False
    stand_in: bool = False
    reference: float | str | None = None  # a level to mark, or "diagonal"
    text: str = ""  # its author's
    note: str = ""  # what a reader must know of its points
    is_headline: bool = True  # whether a report opens with its finding

    def shows_nothing(self) -> bool:
        """Whether a chart would be empty, or a row of equal marks."""
        return not self.points or (len(self.points) > 1 and len({point.y for point in self.points}) == 1)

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
        table: dict[str, dict[str, float]] = {}
        for point in self.points:
            table.setdefault(point.series, {})[str(point.x)] = point.y
        single = {point.field: point.y for point in self.points if point.field}
        return {**single} or {self.name: table[""] if list(table) == [""] else table}

    def rows(self, as_text: bool) -> list[list[Any]]:
        """A header, and a row a point. Columns that no point fills are left out."""

        def number(value: float | None) -> Any:
            if value is None:
                return None
            if as_text:
                return self.number(value)
            return float(f"{value:.8g}") if value % 1 else int(value)

        header = [self.series_label or "series", self.x_label, self.y_label, "low", "high", "sample size", "note"]
        body: list[list[Any]] = [
            [p.series, p.x, number(p.y), number(p.low), number(p.high), p.count, p.note or p.mark] for p in self.points
        ]
        filled = [
            column in (1, 2) or any(row[column] not in (None, "") for row in body) for column in range(len(header))
        ]
        return [["" if cell is None else cell for cell in itertools.compress(row, filled)] for row in (header, *body)]


def speak_of_stand_in(notes: Iterable[str]) -> bool:
    return any("stand-in" in note for note in notes)


def marked(exhibits: Iterable[FigureData], notes: Iterable[str]) -> list[FigureData]:
    """The exhibits, each marked if the notes on their source speak of a stand-in."""
    stand_in = speak_of_stand_in(notes)
    return [replace(exhibit, stand_in=stand_in) for exhibit in exhibits]


def number_text(value: float, percent: bool = False) -> str:
    if percent:
        if value == 0 or abs(value) >= 0.001:
            return f"{value:.1%}"
        return "<0.001%" if 0 < value < 1e-5 else f"{value:.3%}"
    return f"{value:,.0f}" if value == int(value) else f"{value:,.2f}"
