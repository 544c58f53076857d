"""Means, shares, spreads, quantiles and differences, each with its interval, from a figure's sums by bucket."""

import math
from dataclasses import dataclass, replace

import numpy as np

from waystone.analysis.intervals import MANY, Interval, clipped, clustered_share_interval, student_p, t_factor
from waystone.reporting.sums import BUCKETS, ByBucket, Cell


@dataclass(frozen=True)
class Estimate:
    value: float
    pulls: ByBucket  # how far each bucket pulls the value from what the others say
    buckets: int  # that have rows
    deals: int
    interval: Interval | None = None  # one deal gives none

    @property
    def is_thin(self) -> bool:
        return self.deals < MANY

    @property
    def variance(self) -> float:
        return float(self.pulls @ self.pulls) * self.buckets / max(self.buckets - 1, 1)

    @property
    def p(self) -> float:
        """Of the test that the true value is 0."""
        if self.buckets < 2 or abs(self.value) < 1e-12:
            return 1.0
        return student_p(self.value / math.sqrt(self.variance), self.buckets) if self.variance > 1e-24 else 0.0

    def within(self, possible: Interval) -> "Estimate":
        """With Student's interval, as far as that is possible."""
        half = t_factor(self.buckets) * math.sqrt(self.variance)
        low, high = clipped((self.value - half, self.value + half), *possible)
        return replace(self, interval=(min(low, self.value), max(high, self.value)) if self.buckets > 1 else None)

    def as_share(self) -> "Estimate":
        """A few deals may be alike by chance, so they count for no more rows than they are."""
        least = self.value * (1 - self.value) / self.deals * self.is_thin
        count = self.deals if self.value in (0, 1) else self.buckets
        return replace(self, interval=clustered_share_interval(self.value, max(self.variance, least), count))


def mean_of(totals: ByBucket, cell: Cell) -> Estimate:
    """Of something that has these totals over the cell's rows. It has no interval yet."""
    rows = cell.rows.sum()
    mean = float(totals.sum() / rows)
    return Estimate(mean, (totals - mean * cell.rows) / rows, int(np.count_nonzero(cell.rows)), cell.deals)


def spread_of(cell: Cell, possible: Interval) -> Estimate:
    """The standard deviation."""
    mean = mean_of(cell.totals, cell).value
    variance = mean_of(cell.squares - 2 * mean * cell.totals + mean * mean * cell.rows, cell)
    spread = math.sqrt(max(variance.value, 0))
    pulls = variance.pulls / (2 * spread) if spread > 1e-9 else np.zeros(BUCKETS)
    return replace(variance, value=spread, pulls=pulls).within((0, possible[1] - possible[0]))


def quantile_of(cell: Cell, share: float) -> Estimate:
    """By Woodruff's method: the interval of the share below the value, turned into values."""
    values = sorted(map(float, cell.counts))
    counts = np.cumsum([cell.counts[value] for value in values], axis=0)
    below = counts.sum(axis=1) / cell.rows.sum()

    def index_at(wanted: float) -> int:
        return min(int(np.searchsorted(below, wanted - 1e-12)), len(values) - 1)

    at = index_at(share)
    # Where many rows have the value itself, the shares on its two sides vary differently. The larger counts.
    sides = [mean_of(counts[index], cell) for index in {at, max(at - 1, 0)}]
    widest = max(sides, key=lambda side: side.variance)
    half = t_factor(widest.buckets) * math.sqrt(widest.variance)
    interval = values[index_at(share - half)], values[index_at(share + half)]
    return replace(widest, value=values[at], interval=interval if widest.buckets > 1 else None)


def gap(one: Estimate, other: Estimate, possible: Interval) -> Estimate:
    """Of two means or spreads. The luck of the deals that they share cancels."""
    buckets, deals, widest = min(one.buckets, other.buckets), min(one.deals, other.deals), possible[1] - possible[0]
    return Estimate(one.value - other.value, one.pulls - other.pulls, buckets, deals).within((-widest, widest))


def above(estimate: Estimate, level: float, is_share: bool) -> Estimate:
    """For a test. A share is tested by how it would vary at that level, which agrees with Wilson's interval."""
    own, at_level = (share * (1 - share) * is_share for share in (estimate.value, level))
    scale = math.sqrt(at_level / own) if min(own, at_level) > 0 else 1
    return replace(estimate, value=estimate.value - level, pulls=estimate.pulls * scale, interval=None)
