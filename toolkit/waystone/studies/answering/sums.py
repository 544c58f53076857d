"""The running sums behind a study's figure, so that memory does not grow with the games.

The rows of one deal depend on each other: its seats, its moves, and all cases and orders in which it is played. So the
deals are shared out among a fixed number of *buckets*, each with its own sums. The buckets are independent, and how
much they differ gives the error of any estimate, and of any difference between two.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from waystone.studies.expressions import Expression
from waystone.studies.plan import NO_OR_YES, SHARES, Question
from waystone.support.charts.figures import Value
from waystone.support.messages.errors import InputError
from waystone.support.statistics.buckets import BUCKETS, Cell

MAX_POINTS, MAX_VALUES, MAX_DOTS = 3000, 30_000, 3000
QUANTILE_DIGITS = 3  # significant ones, of a measure that is not a whole number
DEAL, VALUE, PLACE = "_deal", "_value", "_place"  # the last is the first group's value before it is put in a bin
Key = tuple[Value, ...]


def _binned(values: Any, width: float, is_share: bool) -> Any:
    """Whole numbers are labelled by where their bin starts, others by its middle."""
    if values.dtype.kind == "i" and width == int(width):
        return values // int(width) * int(width)
    index = np.floor(values / width + 1e-9)
    if is_share:  # 100% belongs to the last bin
        index = index.clip(upper=math.ceil(1 / width) - 1)
    return ((index + 0.5) * width).round(6)


def _whole_if_possible(values: Any) -> Any:
    """Empty cells and arithmetic turn whole numbers into fractions."""
    is_whole = values.dtype.kind == "f" and (values % 1 == 0).all() and (values.abs() < 2**53).all()
    return values.astype(int) if is_whole else values


def _rounded(values: Any) -> Any:
    scale = 10.0 ** (QUANTILE_DIGITS - 1 - np.floor(np.log10(values.abs().clip(lower=1e-9))))
    return values.where(values % 1 == 0, (values * scale).round() / scale)


def _groups(rows: Any, columns: Sequence[str]) -> tuple[Any, list[Key]]:
    """Each row's number among the keys, and those keys."""
    if not columns:
        return np.zeros(len(rows), int), [()]
    numbers = rows.groupby(list(columns), sort=False).ngroup().to_numpy()
    firsts = rows.iloc[np.unique(numbers, return_index=True)[1]]
    return numbers, list(zip(*(firsts[column].tolist() for column in columns), strict=True))


class Sums:
    def __init__(self, question: Question, source: str) -> None:
        self.question, self.source = question, source
        self.columns = (*question.group_by, *question.kept_apart)
        self.cells: dict[Key, Cell] = {}
        self.lowest, self.highest = math.inf, -math.inf  # of the measure
        self.first_values: set[float] = set()  # of the measure: up to three different ones
        self.pooled: dict[str, None] = {}  # the columns in which the cases behind some cell differ
        self.notes: dict[str, None] = {}  # on the games behind it
        self.divided_by_zero = 0  # rows
        self.dots: Any = None  # some of a scatter plot's rows
        self.by_position: Any = None  # a sweep's mean values, by deal and group
        self.incomplete = 0  # the positions that a sweep has left out
        self._varied = [name for name in question.sources[0].varied if name in question.kinds]
        self._waiting: list[Any] = []

    def _values_of(self, expression: Expression, rows: Any) -> tuple[Any, Any]:
        """An expression's values, with whether each row has all the cells for one.

        If it has, and still no value, it divides by zero.
        """
        try:
            values = expression.of(rows)
        except InputError as error:
            raise InputError.at(self.source, f"figure {self.question.look.title!r}", str(error)) from None
        is_known = rows[sorted(expression.uses)].notna().all(axis=1)
        self.divided_by_zero += int((values.isna() & is_known).sum())
        return values, is_known

    def gather(self, rows: Any) -> None:
        """Rows with a DEAL column. All rows of a deal must be gathered before the next `add_up`."""
        question = self.question
        if question.where:
            rows = rows[self._values_of(question.where, rows)[0].fillna(False).astype(bool)]
        for text, group in question.computed.items():
            values, is_known = self._values_of(group, rows)
            values = values.map(dict(enumerate(NO_OR_YES))) if group.is_test else values
            rows = rows.assign(**{text: values})[is_known & values.notna()]
        values, is_known = self._values_of(question.measure, rows)
        rows = rows[list(dict.fromkeys([DEAL, *self.columns, *self._varied]))].assign(**{VALUE: values})[is_known]
        for name in (name for name in question.kept_apart if rows[name].hasnans):
            rows[name] = rows[name].astype(object).fillna("none")
        rows = rows.dropna()
        if not rows.empty:
            self._waiting.append(rows)

    def _values_to_count(self, values: Any) -> Any:
        question = self.question
        if question.has_words:
            return values
        values = values if question.measure.column in SHARES else _whole_if_possible(values)
        width = question.bins.get("measure") or question.bins.get(question.measure.column)
        if question.show == "distribution":
            return _binned(values, width, question.is_share) if width else values
        return _rounded(values) if values.dtype.kind == "f" else values

    def _by_bucket(self, rows: Any, numbers: Any, count: int, weights: Any = None) -> Any:
        slots = numbers * BUCKETS + rows[DEAL].to_numpy() % BUCKETS
        return np.bincount(slots, weights, count * BUCKETS).reshape(count, BUCKETS)

    def _check_size(self, points: int, most: int) -> None:
        if points > most:
            raise InputError.at(
                self.source,
                f"figure {self.question.look.title!r}",
                f"it has over {most:,} points or values.",
                "Group by less, or add a `bin`.",
            )

    def _count_values(self, rows: Any) -> None:
        most = MAX_POINTS if self.question.show == "distribution" else MAX_VALUES
        numbers, keys = _groups(rows.assign(**{VALUE: self._values_to_count(rows[VALUE])}), [*self.columns, VALUE])
        self._check_size(len(keys), most)
        for (*key, value), counts in zip(keys, self._by_bucket(rows, numbers, len(keys)), strict=True):
            own = self.cells[tuple(key)].counts
            own[value] = own.get(value, 0) + counts
        self._check_size(sum(len(cell.counts) for cell in self.cells.values()), most)

    def _summands(self, rows: Any) -> Iterator[Any]:
        values = np.zeros(len(rows)) if self.question.has_words else rows[VALUE].to_numpy(float)
        self.lowest, self.highest = min(self.lowest, values.min()), max(self.highest, values.max())
        self.first_values = set(sorted({*self.first_values, *pd.unique(values)[:3]})[:3])
        places = rows[PLACE].to_numpy(float)
        yield from (None, values, values**2, places, places**2, places * values)

    def _keep_dots(self, rows: Any) -> None:
        """Those with the lowest hashes are a fair sample, whatever the order of the deals."""
        lots = pd.util.hash_pandas_object(rows[[DEAL]].assign(number=rows.groupby(DEAL).cumcount()), index=False)
        self.dots = pd.concat([self.dots, rows.assign(_lot=lots)]).nsmallest(MAX_DOTS, "_lot")

    def _complete_positions(self, rows: Any, column: str) -> Any:
        """If most positions have a row for every command, the others go, lest they favour some commands."""
        counts = rows.groupby(DEAL)[column].nunique()
        complete = counts.index[counts == rows[column].nunique()]
        if column != "command" or 2 * len(complete) < len(counts):
            return rows
        self.incomplete = len(counts) - len(complete)
        return rows[rows[DEAL].isin(complete)].reset_index(drop=True)

    def add_up(self) -> None:
        if not self._waiting:
            return
        question, rows, self._waiting = self.question, pd.concat(self._waiting, ignore_index=True), []
        has_axis = question.group_by and not question.kinds[question.group_by[0]]
        rows[PLACE] = rows[question.group_by[0]] if has_axis else 0
        for name in question.group_by:
            values = rows[name] if name in SHARES else _whole_if_possible(rows[name])
            rows[name] = _binned(values, question.bins[name], name in SHARES) if name in question.bins else values
        if question.is_scatter:  # a series is one cell
            self._keep_dots(rows)
            rows[question.group_by[0]] = 0
        if question.swept:
            rows = self._complete_positions(rows, question.swept)
            self.by_position = rows.groupby([DEAL, *self.columns])[VALUE].mean().reset_index()
        numbers, keys = _groups(rows, self.columns)
        self._check_size(len(self.cells.keys() | keys), MAX_POINTS)
        deals = rows[DEAL].groupby(numbers).nunique().tolist()
        sums = [self._by_bucket(rows, numbers, len(keys), weights) for weights in self._summands(rows)]
        for number, key in enumerate(keys):
            cell = self.cells.setdefault(key, Cell())
            cell.deals += deals[number]
            for own, more in zip(
                (cell.rows, cell.totals, cell.squares, cell.places, cell.place_squares, cell.products),
                sums,
                strict=True,
            ):
                own += more[number]
        if question.show in ("distribution", "median", "quantile"):
            self._count_values(rows)
        if self._varied:
            cases = rows[self._varied].groupby(numbers).nunique().max()
            self.pooled |= dict.fromkeys(name for name in self._varied if cases[name] > 1)
