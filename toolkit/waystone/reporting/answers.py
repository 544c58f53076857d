"""A study's question, answered from running sums, so that memory does not grow with the games."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from waystone.core.errors import InputError
from waystone.core.exhibits import Exhibit, Point, Value, number_text
from waystone.core.intervals import Interval, share_interval, t_factor
from waystone.reporting.study import Question

MAX_POINTS, MAX_SERIES = 3000, 40
SHARES = ("win", "forecast", "proven")
RELIABLE_GAMES = 30  # a sentence names no group with fewer, if it has a choice
Key = tuple[Value, ...]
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
    return ((index.clip(upper=math.ceil(1 / width) - 1) if values.name in SHARES else index) * width + width / 2).round(
        6
    )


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
    return _per_game(rows, groups, values), _per_game(
        rows, [*groups, question.measure], 0
    ) if question.show == "distribution" else {}


def _mean(sums: Any, is_share: bool) -> tuple[float, Interval | tuple[None, None]]:
    """Rows of one game are not independent, so the interval counts games (the ratio estimator's variance)."""
    games, n, nn, t, tt, nt = sums.tolist()
    mean = t / n
    if games < 2:
        return mean, share_interval(1, mean) if is_share else (None, None)
    variance = max(0.0, tt - 2 * mean * nt + mean * mean * nn) / n**2 * games / (games - 1)
    half = t_factor(games) * math.sqrt(variance)
    if is_share and (games < RELIABLE_GAMES or min(mean, 1 - mean) * games < 10):
        return mean, share_interval(games, mean * games)
    return mean, (mean - half, mean + half)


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

    @property
    def _is_share(self) -> bool:
        return self.question.measure in SHARES

    @property
    def _subject(self) -> str:
        measure = self.question.measure.replace("_", " ")
        return self.question.label or ("the share of wins" if measure == "win" else f"the mean {measure}")

    def _told(self, key: Key) -> str:
        mean, (low, high) = _mean(self.groups[key], self._is_share)
        text = number_text(mean, self._is_share)
        if low is not None and high is not None:
            text += f" ({number_text(low, self._is_share)} to {number_text(high, self._is_share)})"
        group = " and ".join(f"{name} = {part}" for name, part in zip(self.question.group_by, key, strict=True))
        return f"{text} where {group}" if group else text

    def _commonest(self) -> str:
        rows: Counter[Value] = Counter()
        for key, sums in self.values.items():
            rows[key[-1]] += int(sums[1])
        ((usual, count),) = rows.most_common(1)
        return f"the commonest {self.question.measure} is {usual}, in {count / rows.total():.1%} of the rows."

    def _finding(self) -> str:
        question = self.question
        if not self.groups:
            return "no row meets the condition."
        if question.kinds[question.measure]:
            return self._commonest()
        keys = self._in_order(self.groups)
        keys = [key for key in keys if self.groups[key][0] >= RELIABLE_GAMES] or keys
        means = {key: _mean(self.groups[key], self._is_share) for key in keys}
        if question.reference == "diagonal" and len(question.group_by) == 1 and not isinstance(keys[0][0], str):
            furthest = max(keys, key=lambda key: abs(means[key][0] - float(key[0])))
            return f"{self._subject} is furthest from the diagonal at {self._told(furthest)}."
        bottom, top = (extreme(keys, key=lambda key: means[key][0]) for extreme in (min, max))
        if top == bottom:
            return f"{self._subject} is {self._told(top)}."
        overlap = (means[top][1][0] or 0) <= (means[bottom][1][1] or 0)
        caution = " The intervals overlap, so this may be chance." * overlap
        return f"{self._subject} runs from {self._told(bottom)}, to {self._told(top)}.{caution}{self._crossings(means)}"

    def _crossings(self, means: dict[Key, Any]) -> str:
        """For each series that rises through the reference level along a numeric axis: where it clears it for good."""
        level, group_by, found = self.question.reference, self.question.group_by, []
        if not isinstance(level, float) or self.question.kinds[group_by[0]] or group_by[0] == "seat":
            return ""
        for series in dict.fromkeys(key[1:] for key in means):
            keys = [key for key in means if key[1:] == series]
            above = list(itertools.takewhile(lambda key: (means[key][1][0] or level) > level, reversed(keys)))
            if 1 < len(above) < len(keys):
                found.append(f"{group_by[0]} = {above[-1][0]}" + "".join(f" for {part}" for part in series))
        return f" It is clearly above {number_text(level, self._is_share)} from {', and from '.join(found)}." * bool(
            found
        )

    def _shares(self) -> Iterator[Point]:
        for key in self._in_order(self.values):
            games, rows = self.groups[key[:-1]][:2].tolist()
            share = float(self.values[key][1]) / rows
            yield Point(
                key[-1], share, ", ".join(map(str, key[:-1])), *share_interval(games, share * games), int(games)
            )

    def _means(self) -> Iterator[Point]:
        for key in self._in_order(self.groups, first=1):
            mean, (low, high) = _mean(self.groups[key], self._is_share)
            yield Point(
                key[0] if key else "all", mean, ", ".join(map(str, key[1:])), low, high, int(self.groups[key][0])
            )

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
            x_label=x_column.replace("_", " ") + binned,
            y_label="share" if spread else self._subject.removeprefix("the "),
            points=points,
            series_label=", ".join(series),
            chart=question.chart or ("lines" if many_numbers else "bars" if spread else "dots"),
            percent=spread or self._is_share,
            sampled=True,
            reference=question.reference,
        )
