"""A study's question, answered from running sums, so that memory does not grow with the games."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from waystone.analysis.intervals import share_interval, t_factor
from waystone.contract.exhibits import Exhibit, Point, Value
from waystone.errors import InputError
from waystone.reporting.findings import RELIABLE_GAMES, Estimate, Key, about_means, about_spread
from waystone.reporting.study_files import SHARES, Question

MAX_POINTS, MAX_SERIES = 3000, 40
Sums = dict[Key, Any]  # games, then the sums of n, n², t, t² and nt over them; a game has n rows that total t


def _per_game(rows: Any, keys: list[str], values: Any) -> Sums:
    games = (
        rows[[*dict.fromkeys([*keys, "game"])]]
        .assign(_t=values, _all=0)
        .groupby(["_all", *keys, rows["game"].rename("_game")])
    )
    n, t = games["_t"].count().astype(float), games["_t"].sum().astype(float)
    table = pd.DataFrame({"games": 1.0, "n": n, "nn": n * n, "t": t, "tt": t * t, "nt": n * t})
    totals = table.groupby(level=list(range(len(keys) + 1))).sum()
    return {(key[1:] if keys else ()): sums for key, sums in zip(totals.index.tolist(), totals.to_numpy(), strict=True)}


def _binned(values: Any, width: float) -> Any:
    """Whole numbers are labelled by where their bin starts, others by its middle."""
    if values.dtype.kind == "i" and width == int(width):
        return values // int(width) * int(width)
    index = np.floor(values / width + 1e-9)
    if values.name in SHARES:  # 100% belongs to the last bin
        index = index.clip(upper=math.ceil(1 / width) - 1)
    return ((index + 0.5) * width).round(6)


def sums_of(question: Question, rows: Any) -> tuple[Sums, Sums]:
    """Sums by group, and for a distribution by group and value."""
    if question.where:
        rows = rows[question.where(rows)]
    rows = rows.dropna(subset=[question.measure, *question.group_by])
    if rows.empty:
        return {}, {}
    values = 0 if question.kinds[question.measure] else rows[question.measure]
    rows = rows.assign(**{name: _binned(rows[name], width) for name, width in question.bins.items()})
    groups = list(question.group_by)
    by_value = _per_game(rows, [*groups, question.measure], 0) if question.show == "distribution" else {}
    return _per_game(rows, groups, values), by_value


def _estimate(sums: Any, is_share: bool) -> Estimate:
    """Rows of one game are not independent, so the interval counts games (the ratio estimator's variance)."""
    games, n, nn, t, tt, nt = sums.tolist()
    mean = t / n
    if is_share and (games < RELIABLE_GAMES or min(mean, 1 - mean) * games < 10):
        return Estimate(mean, *share_interval(games, mean * games), int(games))
    if games < 2:
        return Estimate(mean, None, None, 1)
    variance = max(0.0, tt - 2 * mean * nt + mean * mean * nn) / n**2 * games / (games - 1)
    half = t_factor(games) * math.sqrt(variance)
    return Estimate(mean, mean - half, mean + half, int(games))


class Answer:
    def __init__(self, question: Question, source: str) -> None:
        self.question, self.source = question, source
        self.groups: Sums = {}
        self.values: Sums = {}
        self.notes: set[str] = set()  # on the games behind it

    def add(self, sums: tuple[Sums, Sums]) -> None:
        for totals, more in zip((self.groups, self.values), sums, strict=True):
            for key, numbers in more.items():
                totals[key] = totals.get(key, 0) + numbers
        series = {key if self.values else key[1:] for key in self.groups}
        if max(len(self.groups), len(self.values)) > MAX_POINTS or len(series) > MAX_SERIES:
            raise InputError(
                f"{self.source}, figure {self.question.title!r}: it has over {MAX_POINTS:,} points or "
                f"{MAX_SERIES} series. Group by less, or add a `bin`."
            )

    def _in_order(self, sums: Sums, first: int = 0) -> list[Key]:
        """Sorted by the parts from `first` on, then by the others. Words keep their column's order."""
        kinds = [self.question.kinds[name] for name in (*self.question.group_by, self.question.measure)]

        def ranks(key: Key) -> list[Value]:
            parts = [words.index(str(part)) if words else part for words, part in zip(kinds, key, strict=False)]
            return parts[first:] + parts[:first]

        return sorted(sums, key=ranks)

    def _finding(self) -> str:
        if not self.groups:
            return "no row meets the condition."
        if self.question.show == "distribution":
            return about_spread(self.question, {key: int(self.values[key][1]) for key in self._in_order(self.values)})
        return about_means(self.question, self._estimates())

    def _estimates(self) -> dict[Key, Estimate]:
        keys = self._in_order(self.groups, first=1)
        return {key: _estimate(self.groups[key], self.question.is_share) for key in keys}

    def _shares(self) -> Iterator[Point]:
        for key in self._in_order(self.values):
            games, rows = self.groups[key[:-1]][:2].tolist()
            share = float(self.values[key][1]) / rows
            yield Point(
                key[-1], share, ", ".join(map(str, key[:-1])), *share_interval(games, share * games), int(games)
            )

    def _means(self) -> Iterator[Point]:
        for key, (mean, low, high, games) in self._estimates().items():
            yield Point(key[0] if key else "all", mean, ", ".join(map(str, key[1:])), low, high, games)

    def exhibit(self) -> Exhibit:
        question, spread = self.question, self.question.show == "distribution"
        points = tuple(self._shares() if spread else self._means())
        x_column, *series = (question.measure, *question.group_by) if spread else question.group_by or ("games",)
        places = {point.x for point in points}
        many_numbers = len(places) > 6 and not any(isinstance(place, str) for place in places)
        binned = f" (in bins of {question.bins[x_column]:g})" if x_column in question.bins else ""
        return Exhibit(
            name="",
            title=question.title,
            finding=f"{question.title} — {self._finding()}",
            x_label=(question.x_label or x_column.replace("_", " ")) + binned,
            y_label="share" if spread else question.subject.removeprefix("the "),
            points=points,
            series_label=", ".join(series),
            chart=question.chart or ("lines" if many_numbers else "bars" if spread else "dots"),
            percent=spread or question.is_share,
            sampled=True,
            reference=question.reference,
        )
