"""Means, shares, spreads, quantiles and differences, each with its interval, from a figure's sums by bucket.

The errors are cluster-robust: they come from how much each bucket of deals moves the estimate (its influence).
"""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np

from waystone.support.statistics.buckets import BUCKETS, ByBucket, Cell
from waystone.support.statistics.intervals import (
    LEVEL,
    MANY,
    Interval,
    Limits,
    clipped,
    clustered_share_interval,
    difference_interval,
    p_of,
    t_factor,
    unanimous_interval,
)

NO_VARIANCE = 1e-22


@dataclass(frozen=True)
class Statistic:
    """A figure of a study, with all that is needed to compare it with another from the same deals."""

    value: float
    influence: ByBucket  # how far each bucket pulls the value from what the others say
    buckets: int  # that have rows
    deals: int
    limits: Limits | None = None  # none if the rows tell nothing about their spread
    is_share: bool = False

    @functools.cached_property
    def interval(self) -> Interval | None:
        return self.limits(LEVEL) if self.limits else None

    @property
    def is_thin(self) -> bool:
        return self.deals < MANY

    @property
    def variance(self) -> float:
        return float(self.influence @ self.influence) * self.buckets / max(self.buckets - 1, 1)

    def margin(self, level: float = LEVEL) -> float:
        """Half the width of Student's interval."""
        return t_factor(self.buckets, level) * math.sqrt(self.variance) if self.buckets > 1 else math.inf

    @property
    def p(self) -> float:
        """The p-value for the hypothesis that the true value is 0."""
        return p_of(self.limits) if self.limits and abs(self.value) > 1e-12 else 1.0

    def within(self, possible: Interval) -> "Statistic":
        """Add Student's interval, cut to what is possible."""
        low, high = min(possible[0], self.value), max(possible[1], self.value)

        def limits(level: float) -> Interval:
            if self.buckets == 1:  # one deal tells nothing about the spread
                return low, high
            if self.variance < NO_VARIANCE:
                return unanimous_interval(self.value, self.deals, (low, high), level)
            half = self.margin(level)
            return clipped((self.value - half, self.value + half), low, high)

        return replace(self, limits=limits if low < high else None)

    def as_share(self, ends: Interval = (0, 1)) -> "Statistic":
        """Add the interval of a share, for a measure that lies between these ends.

        A few deals count for no more rows than they are.
        """
        low, width = ends[0], ends[1] - ends[0]
        share = (self.value - low) / width
        variance = self.variance / width**2
        if self.is_thin:
            variance = max(variance, share * (1 - share) / self.deals)
        clusters = self.deals if variance < NO_VARIANCE else self.buckets

        def limits(level: float) -> Interval:
            start, end = clustered_share_interval(share, variance, clusters, level)
            return low + width * start, low + width * end

        return replace(self, limits=limits, is_share=True)


def ratio_of(totals: ByBucket, counts: ByBucket, deals: int) -> Statistic:
    """The ratio of two sums over a sample of clusters (Cochran, 1977). It has no interval yet."""
    ratio = float(totals.sum() / counts.sum())
    return Statistic(ratio, (totals - ratio * counts) / counts.sum(), int(np.count_nonzero(counts)), deals)


def mean_of(totals: ByBucket, cell: Cell) -> Statistic:
    """The mean of something that has these totals over the cell's rows."""
    return ratio_of(totals, cell.rows, cell.deals)


def spread_of(cell: Cell, possible: Interval) -> Statistic:
    """The standard deviation."""
    mean = mean_of(cell.totals, cell).value
    variance = mean_of(cell.squares - 2 * mean * cell.totals + mean * mean * cell.rows, cell)
    spread = math.sqrt(max(variance.value, 0))
    influence = variance.influence / (2 * spread) if spread > 1e-9 else np.zeros(BUCKETS)
    return replace(variance, value=spread, influence=influence).within((0, possible[1] - possible[0]))


def slope_of(cell: Cell) -> tuple[Statistic, float] | None:
    """The slope of the least-squares line through the rows' places and values, and their correlation.

    None if either of the two never varies.
    """
    x, y = mean_of(cell.places, cell).value, mean_of(cell.totals, cell).value
    across = cell.place_squares - 2 * x * cell.places + x * x * cell.rows
    along = cell.squares - 2 * y * cell.totals + y * y * cell.rows
    together = cell.products - x * cell.totals - y * cell.places + x * y * cell.rows
    if across.sum() <= 1e-12 * cell.place_squares.sum() or along.sum() <= 1e-12 * cell.squares.sum():
        return None
    slope = ratio_of(together, across, cell.deals)

    def limits(level: float) -> Interval:
        return slope.value - slope.margin(level), slope.value + slope.margin(level)

    return replace(slope, limits=limits), float(together.sum() / math.sqrt(across.sum() * along.sum()))


def quantile_of(cell: Cell, share: float, possible: Interval) -> Statistic:
    """A quantile by Woodruff's method: the interval of the share below the value, turned into values."""
    values = sorted(map(float, cell.counts))
    counts = np.cumsum([cell.counts[value] for value in values], axis=0)
    below = counts.sum(axis=1) / cell.rows.sum()

    def index_at(wanted: float) -> int:
        return min(int(np.searchsorted(below, wanted - 1e-12)), len(values) - 1)

    at = index_at(share)
    # Where many rows have the value itself, the shares on its two sides vary differently. The larger counts.
    sides = [mean_of(counts[index], cell) for index in {at, max(at - 1, 0)}]
    widest = max(sides, key=lambda side: side.variance)

    def limits(level: float) -> Interval:
        variance = max(widest.variance, share * (1 - share) / widest.deals) if widest.is_thin else widest.variance
        half = t_factor(widest.buckets, level) * math.sqrt(variance)
        # Too few deals leave the quantile open on a side.
        low = min(possible[0], values[0]) if share - half <= 0 else values[index_at(share - half)]
        return low, max(possible[1], values[-1]) if share + half >= 1 else values[index_at(share + half)]

    return replace(widest, value=values[at], limits=limits if possible[0] < possible[1] else None)


def gap(one: Statistic, other: Statistic, possible: Interval) -> Statistic:
    """The difference of two means or spreads. The luck of the deals that they share cancels."""
    buckets, deals, widest = min(one.buckets, other.buckets), min(one.deals, other.deals), possible[1] - possible[0]
    difference = Statistic(one.value - other.value, one.influence - other.influence, buckets, deals)
    first, second = one.limits, other.limits
    is_lopsided = (one.is_share and other.is_share) or min(one.variance, other.variance) < NO_VARIANCE
    if difference.variance < NO_VARIANCE < one.variance and abs(difference.value) > 1e-9:
        return replace(difference, limits=lambda _: (difference.value,) * 2)  # one case adds as much to every deal
    if not (is_lopsided and first and second) or difference.variance < NO_VARIANCE < one.variance:
        return difference.within((-widest, widest))
    spreads = math.sqrt(float(one.influence @ one.influence) * float(other.influence @ other.influence))
    correlation = float(one.influence @ other.influence) / spreads if spreads > NO_VARIANCE else 0.0

    def limits(level: float) -> Interval:
        return difference_interval((one.value, first(level)), (other.value, second(level)), correlation)

    return replace(difference, limits=limits)


def above(estimate: Statistic, reference: float) -> Statistic:
    """By how much it lies above a fixed value."""
    own = estimate.limits

    def limits(level: float) -> Interval:
        assert own
        low, high = own(level)
        return low - reference, high - reference

    return replace(estimate, value=estimate.value - reference, limits=limits if own else None)
