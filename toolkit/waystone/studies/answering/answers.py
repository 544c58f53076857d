"""A study's question, answered: its sums become points, a finding and notes."""

import functools
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from waystone.studies.answering.scatter import dots_of, trends
from waystone.studies.answering.sums import MAX_POINTS, Key, Sums
from waystone.studies.answering.sweeps import Pairs, counts_in_words, paired_dots, pairs_of
from waystone.studies.findings.plain import MOST_NAMED, Wording, bin_end, bin_text, plain_finding
from waystone.studies.findings.vocabulary import Points, Written, written
from waystone.support.charts.figures import THIN, FigureData, Point, Value, marked
from waystone.support.messages.errors import Problem
from waystone.support.messages.words import listing, plural, sentence
from waystone.support.statistics.buckets import BUCKETS, Cell
from waystone.support.statistics.clustered import Statistic, gap, mean_of, quantile_of, spread_of
from waystone.support.statistics.intervals import MANY, Interval

MAX_SERIES, MAX_ROWS_OF_A_HEAT_MAP, MOST_HISTOGRAMS = 40, 64, 8
MANY_NAMES = 12  # more are sorted by their figures
FEW_VALUES = 8  # a distribution of no more is told by its commonest value


def _without_idle_columns(sums: Sums) -> tuple[tuple[str, ...], dict[Key, Cell]]:
    """A column that was only there to keep rows apart goes, unless it has done so."""
    columns, cells = sums.columns, sums.cells
    for at in reversed(range(len(sums.question.group_by), len(columns))):
        merged = {key[:at] + key[at + 1 :]: cell for key, cell in cells.items()}
        if len(merged) == len(cells):
            columns, cells = columns[:at] + columns[at + 1 :], merged
    return columns, cells


def _reliable(estimates: Mapping[Key, Statistic]) -> dict[Key, Statistic]:
    return {key: estimate for key, estimate in estimates.items() if not estimate.is_thin}


class Answer:
    def __init__(self, sums: Sums) -> None:
        self.sums, self.question = sums, sums.question
        self.columns, cells = _without_idle_columns(sums)
        self.words, self.is_distribution = Wording(sums.question, self.columns), sums.question.show == "distribution"
        first = 0 if self.is_distribution else 1  # of the parts that name a series
        self.cells = {key: cells[key] for key in sorted(cells, key=lambda key: self._ranks(key, first))}
        self.points = Points(
            self.columns, {}, self.words.part, self.question.is_percent, self.possible, self.question.bins
        )
        self.written: Written | None = None  # these two are set by `exhibit`
        self.problems: list[Problem] = []  # of its author's, which only the data have shown
        most = MAX_ROWS_OF_A_HEAT_MAP if self.question.look.chart == "grid" else MAX_SERIES
        if len({key[first:] for key in cells}) > most:
            cause = f"it has over {most} series, by {listing(self.columns[first:])}."
            remedy = "Group by less, add a `bin`, or name a column in `pool`."
            self.problems.append(Problem(sums.source, f"figure {self.question.look.title!r}", cause, remedy))

    def _rank(self, column: str, value: Value) -> tuple[bool, Value]:
        words = self.question.kinds.get(column) or ()
        return (False, words.index(value)) if value in words else (isinstance(value, str), value)

    def _ranks(self, key: Key, first: int) -> list[tuple[bool, Value]]:
        """A key's place in the order: by the parts from `first` on, then by the others.

        Words keep their column's order.
        """
        ranks = list(map(self._rank, self.columns, key))
        return ranks[first:] + ranks[:first]

    @property
    def possible(self) -> Interval:
        """What a mean can be. Of other measures than shares, only the values that were seen are known to be."""
        return (0, 1) if self.question.is_share else (self.sums.lowest, self.sums.highest)

    def _estimate(self, cell: Cell) -> Statistic:
        if self.question.show in ("median", "quantile"):
            return quantile_of(cell, self.question.quantile, self.possible)
        if self.question.show == "spread":
            return spread_of(cell, self.possible)
        mean = mean_of(cell.totals, cell)
        is_share = self.question.is_share or len(self.sums.first_values) == 2  # as `100 * win` is, but for its scale
        return mean.as_share(self.possible) if is_share else mean.within(self.possible)

    def _bases(self, column: str, value: Value | None) -> tuple[dict[Key, Key], str]:
        """For each group, the one that has the baseline's value in its place. Also gives the baseline's name."""
        at = self.columns.index(column)
        if value is None:
            value = min((key[at] for key in self.cells), key=lambda own: self._rank(column, own))
        bases = {key: (*key[:at], value, *key[at + 1 :]) for key in self.cells if key[at] != value}
        return {key: base for key, base in bases.items() if base in self.cells}, self.words.part(column, value)

    def _position_by_position(self) -> tuple[Pairs, str]:
        """A sweep's pairs, and the name of their baseline."""
        if not self.question.swept or not self.cells:
            return {}, ""
        bases, baseline = self._bases(*self.question.baseline or (self.question.swept, None))
        return pairs_of(self.sums, self.columns, bases), baseline

    def _series_name(self, series: Key) -> str:
        parts = zip(self.columns[len(self.columns) - len(series) :], series, strict=True)
        return ", ".join(
            (column == "win" and self.words.own_word(column, value)) or str(value) for column, value in parts
        )

    def _point(self, x: Value, width: float | None, series: Key, estimate: Statistic) -> Point:
        """A bin of whole numbers is drawn at its middle."""
        notes = [THIN] if estimate.is_thin else []
        if isinstance(x, int) and width and width > 1:
            x, notes = x + (width - 1) / 2, [bin_text(x, width), *notes]
        low, high = estimate.interval or (None, None)
        return Point(x, estimate.value, self._series_name(series), low, high, estimate.deals, ", ".join(notes))

    def _along_the_axis(self) -> tuple[list[Point], str]:
        question, changes, baseline = self.question, dict[Key, Statistic](), ""
        estimates = {key: self._estimate(cell) for key, cell in self.cells.items()}
        if question.baseline:
            bases, baseline = self._bases(*question.baseline)
            changes = {key: gap(estimates[key], estimates[base], self.possible) for key, base in bases.items()}
        width, drawn = question.bins.get(self.columns[0]) if self.columns else None, changes if baseline else estimates
        points = [self._point(key[0] if key else "all", width, key[1:], found) for key, found in drawn.items()]
        self.points = replace(self.points, estimates=_reliable(estimates))
        if len(points) > MANY_NAMES and len(self.columns) == 1 and isinstance(points[0].x, str):
            points.sort(key=lambda point: -point.y)
        if not drawn:
            return points, "There is nothing to compare with the baseline."
        if question.reference == "diagonal" and question.show == "mean" and not isinstance(points[0].x, str):
            places = {key: mean_of(cell.places, cell) for key, cell in self.cells.items()}
            points = [replace(point, x=round(at.value, 4)) for point, at in zip(points, places.values(), strict=True)]
            self.points = replace(self.points, places=places)
        if not _reliable(drawn):
            return points, f"No group has the {MANY} deals that an answer needs."
        return points, plain_finding(self.words, self.points.estimates, _reliable(changes), baseline, self.possible)

    @property
    def _value_width(self) -> float | None:
        return self.question.bins.get("measure") or self.question.bins.get(self.question.measure.column)

    @functools.cached_property
    def _scale(self) -> list[Value]:
        """Every value or bin from the lowest that occurred to the highest. Empty if the values lie on no such scale."""
        values = {value for cell in self.cells.values() for value in cell.counts}
        numbers, step = sorted(it for it in values if not isinstance(it, str)), self._value_width
        if len(numbers) < 2:
            return []
        if not step and all(isinstance(number, int) for number in numbers):
            # Arithmetic may leave only some values possible, as in 2 * score.
            step = 1 if self.question.measure.column else math.gcd(*(int(it - numbers[0]) for it in numbers))
        count = round((numbers[-1] - numbers[0]) / step) + 1 if step else math.inf
        if not step or count * len(self.cells) > MAX_POINTS:
            return []
        if isinstance(numbers[0], int):
            return list(range(numbers[0], int(numbers[-1]) + 1, int(step)))
        by_place = {round((number - numbers[0]) / step): number for number in numbers}
        return [by_place.get(place, round(numbers[0] + place * step, 6)) for place in range(int(count))]

    def _shares(self, cell: Cell) -> dict[Value, Statistic]:
        """A value that never occurred has a share too."""
        values = sorted({*cell.counts, *self._scale}, key=lambda value: self._rank(self.question.measure.column, value))
        return {value: mean_of(cell.counts.get(value, np.zeros(BUCKETS)), cell).as_share() for value in values}

    def _usual_values(self, key: Key) -> str:
        cell, question, width = self.cells[key], self.question, self._value_width
        if question.has_words or max(len(own.counts) for own in self.cells.values()) <= FEW_VALUES:
            value, share = max(self._shares(cell).items(), key=lambda item: item[1].value)
            usual = f"{bin_text(value, width)}, in {self.words.share(share)} of the {question.rows_name}"
            return f"the commonest {question.measure_words.removeprefix('the ')}{self.words.for_group(key)} is {usual}"
        values = {float(value): value for value in cell.counts}
        low, high = (values[quantile_of(cell, share, self.possible).value] for share in (0.1, 0.9))
        middle = f"from {low:g} to {bin_end(high, width):g}"
        return f"at least four times in five, {question.subject}{self.words.for_group(key)} lies {middle}"

    def _distributions(self) -> tuple[list[Point], str]:
        points = [
            self._point(value, self._value_width, key, share)
            for key, cell in self.cells.items()
            for value, share in self._shares(cell).items()
        ]
        keys = [key for key, cell in self.cells.items() if cell.deals >= MANY] or list(self.cells)
        shares = {(value, *key): share for key in keys for value, share in self._shares(self.cells[key]).items()}
        name = self.question.measure_name
        bins = {**self.question.bins, name: self._value_width or 0}
        self.points = Points((name, *self.columns), shares, self.words.part, True, (0, 1), bins)
        told = keys if len(keys) < MOST_NAMED else (keys[0], keys[-1])
        return points, " ".join(sentence(self._usual_values(key)) for key in told)

    def _notes(self, points: list[Point]) -> Iterator[str]:
        if thin := sum(THIN in point.note for point in points):
            yield f"Drawn faintly, and left out of the finding: {plural(thin, 'point')} from fewer than {MANY} deals."
        if added := self.columns[len(self.question.group_by) :]:
            yield f"The cases differ in {listing(map(self.question.noun, added))}, so they are shown apart."
        if pooled := [name for name in self.sums.pooled if name != "run" or len(self.sums.pooled) == 1]:
            yield f"Each point averages over cases that differ in {listing(map(self.question.noun, pooled))}."
        rows = round(sum(cell.rows.sum() for cell in self.cells.values()))
        if self.question.is_scatter and len(points) < rows:
            yield f"The plot shows a random {len(points):,} of the {rows:,} rows. The finding is from all of them."

    def method(self) -> list[str]:
        question = self.question
        where = question.in_words(question.where_text) if question.where else ""
        return [f"“{question.look.title}” counts only the {question.rows_name} in which {where}."] if where else []

    def _labels(self) -> tuple[str, str, str]:
        """The labels of the two axes and the series."""
        question = self.question
        x_column, *series = (question.measure_name, *self.columns) if self.is_distribution else self.columns or ("",)
        width = self._value_width if self.is_distribution else question.bins.get(x_column)
        x_label = question.look.x_label.removeprefix("the ") or self._noun(x_column) or question.rows_name
        y_label = f"share of {question.rows_name}" if self.is_distribution else question.subject.removeprefix("the ")
        y_label = f"change in {y_label}" if question.baseline else y_label
        return (
            x_label + (f" (in bins of {width:g})" if width else ""),
            y_label,
            ", ".join(map(self._series_label, series)),
        )

    def _noun(self, column: str) -> str:
        return self.question.measure_words.removeprefix("the ") if self.is_distribution else self.question.noun(column)

    def _series_label(self, column: str) -> str:
        return self.question.noun(column) if column in self.question.computed else column

    def _usual_chart(self, points: list[Point]) -> str:
        places = {point.x for point in points}
        many_numbers = len(places) > 6 and not any(isinstance(place, str) for place in places)
        if not self.is_distribution:
            return "lines" if many_numbers else "dots"
        if not many_numbers or not self._scale:  # a line would claim the values between
            return "bars"
        return "histograms" if len(self.cells) <= MOST_HISTOGRAMS else "lines"

    def exhibit(self) -> FigureData:
        question, look = self.question, self.question.look
        points, finding, has_too_many_series = list[Point](), "No row meets the condition.", bool(self.problems)
        if self.cells and question.is_scatter:
            points, finding = dots_of(self.sums, self.columns), trends(self.words, self.cells)
        elif self.cells:
            points, finding = self._distributions() if self.is_distribution else self._along_the_axis()
        pairs, baseline = self._position_by_position()
        finding = f"{finding} {counts_in_words(self.words, pairs, baseline)}".strip()
        if look.finding:
            self.written = written(look.finding, self.points.functions(), "finding")
            finding = f"{self.written.doubt} {finding}" if self.written.doubt else self.written.text
            self.problems += self.written.problems
        if left_out := self.sums.divided_by_zero:
            whole = left_out + round(sum(cell.rows.sum() for cell in self.cells.values()))
            finding += f" That leaves out {left_out:,} of {plural(whole, 'row')}, which divide by zero."
        if self.sums.incomplete:
            finding += f" That leaves out {plural(self.sums.incomplete, 'position')} without a row for every command."
        (x_label, y_label, series_label), reference = self._labels(), 0.0 if question.baseline else question.reference
        if look.chart == "scatter" and question.swept:
            measure, series_label = question.measure_words.removeprefix("the "), ", ".join(self.columns)
            points, x_label, y_label, reference = paired_dots(pairs), f"{measure} for {baseline}", measure, "diagonal"
        is_opened = any(finding.startswith(opening.strip().rstrip(":")) for opening in look.answers.values())
        is_opened |= bool(self.written and not self.written.doubt)
        exhibit = FigureData(
            name="",
            title=look.title,
            finding=finding if is_opened or not look.opening else f"{look.opening} — {finding}",
            x_label=x_label,
            y_label=y_label,
            points=tuple(points),
            series_label=series_label,
            chart="none" if has_too_many_series else look.chart or self._usual_chart(points),
            percent=self.is_distribution or question.is_percent,
            sampled=True,
            reference=reference,
            text=look.text,
            note=" ".join(self._notes(points)),
            is_headline=look.is_headline,
        )
        return marked([exhibit], self.sums.notes)[0]
