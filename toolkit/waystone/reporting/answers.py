"""A study's question, answered from running sums, so that memory does not grow with the games."""

import math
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

    def add(self, sums: tuple[Sums, Sums]) -> None:
        for totals, more in zip((self.groups, self.values), sums, strict=True):
            for key, numbers in more.items():
                totals[key] = totals.get(key, 0) + numbers
        series = {key if self.values else key[1:] for key in self.groups}
        if max(len(self.groups), len(self.values)) > MAX_POINTS or len(series) > MAX_SERIES:
            raise InputError(
                f"{self.source}, figure {self.question.title!r}: it has over {MAX_POINTS:,} points or {MAX_SERIES} series. "
                "Group by less, or add a `bin`."
            )

    def _in_order(self, sums: Sums) -> list[Key]:
        kinds = [self.question.kinds[name] for name in (*self.question.group_by, self.question.measure)]
        return sorted(
            sums,
            key=lambda key: [
                words.index(str(part)) if words else part for words, part in zip(kinds, key, strict=False)
            ],
        )

    def _name(self, key: Key) -> str:
        return ", ".join(f"{column} {part}" for column, part in zip(self.question.group_by, key, strict=True))

    def _finding(self) -> str:
        question, is_share = self.question, self.question.measure in SHARES
        if not self.groups:
            return f"{question.title}: no row meets the condition."
        if question.kinds[question.measure]:
            counts = {
                word: sum(sums[1] for key, sums in self.values.items() if key[-1] == word)
                for word in question.kinds[question.measure] or ()
            }
            usual = max(counts, key=counts.__getitem__)
            return f"{question.title}: the commonest {question.measure} is {usual}, in {counts[usual] / sum(counts.values()):.1%} of the rows."
        reliable = [
            key for key in self._in_order(self.groups) if self.groups[key][0] >= RELIABLE_GAMES
        ] or self._in_order(self.groups)
        means = {key: _mean(self.groups[key], is_share) for key in reliable}

        def told(key: Key) -> str:
            mean, (low, high) = means[key]
            spread = (
                ""
                if low is None or high is None
                else f" ({number_text(low, is_share)} to {number_text(high, is_share)})"
            )
            return number_text(mean, is_share) + spread + (f" for {self._name(key)}" if key else "")

        subject = f"{question.title}: {question.label or ('the share of wins' if question.measure == 'win' else 'mean ' + question.measure)}"
        if (
            question.reference == "diagonal"
            and len(question.group_by) == 1
            and not question.kinds[question.group_by[0]]
        ):
            furthest = max(means, key=lambda key: abs(means[key][0] - float(key[0])))
            return f"{subject} is furthest from the diagonal with {told(furthest)}."
        top, bottom = max(means, key=lambda key: means[key][0]), min(means, key=lambda key: means[key][0])
        if top == bottom:
            return f"{subject} is {told(top)}."
        overlap = (means[top][1][0] or 0) <= (means[bottom][1][1] or 0)
        return (
            f"{subject} runs from {told(bottom)} to {told(top)}."
            + " The intervals overlap, so this may be chance." * overlap
        )

    def exhibit(self, name: str) -> Exhibit:
        question, points = self.question, []
        if question.show == "distribution":
            for key in self._in_order(self.values):
                games, rows = self.groups[key[:-1]][:2].tolist()
                share = float(self.values[key][1]) / rows
                series = ", ".join(map(str, key[:-1]))
                points.append(Point(key[-1], share, series, *share_interval(games, share * games), int(games)))
            x_column, series_columns, y_label, is_share = question.measure, question.group_by, "share", True
        else:
            is_share = question.measure in SHARES
            for key in self._in_order(self.groups):
                mean, interval = _mean(self.groups[key], is_share)
                points.append(
                    Point(
                        key[0] if key else "all",
                        mean,
                        ", ".join(map(str, key[1:])),
                        *interval,
                        int(self.groups[key][0]),
                    )
                )
            x_column, series_columns = "".join(question.group_by[:1]), question.group_by[1:]
            y_label = question.label or ("share of wins" if question.measure == "win" else f"mean {question.measure}")
        places = {point.x for point in points}
        many_numbers = len(places) > 6 and not any(isinstance(place, str) for place in places)
        chart = question.chart or ("lines" if many_numbers else "dots" if question.show == "mean" else "bars")
        x_label = x_column.replace("_", " ") + (
            f" (in bins of {question.bins[x_column]:g})" if x_column in question.bins else ""
        )
        return Exhibit(
            name,
            question.title,
            self._finding(),
            x_label or "games",
            y_label,
            tuple(points),
            ", ".join(series_columns),
            chart,
            is_share,
            True,
            question.reference,
        )
