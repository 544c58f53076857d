"""Percentiles and spreads of a table that says how often each whole number occurred."""

import itertools
import math
from collections.abc import Mapping

from waystone.support.statistics.intervals import Interval, t_factor, unanimous_interval

Histogram = Mapping[int, float]
FEWEST_FOR_A_SPREAD = 5


def power_sum(counts: Histogram, power: int, about: float = 0) -> float:
    return sum(count * (value - about) ** power for value, count in counts.items())


def percentile(counts: Histogram, share: float) -> int:
    """The lowest value that at least this share of the cases do not exceed."""
    values = sorted(value for value, count in counts.items() if count)
    wanted = share * sum(counts.values()) * (1 - 1e-12)  # lest 0.1 * 30 be more than 3
    so_far = itertools.accumulate(counts[value] for value in values)
    return next(value for value, count in zip(values, so_far, strict=True) if count >= wanted)


def percentile_interval(counts: Histogram, share: float, size: int, possible: Interval, level: float) -> Interval:
    """The interval of that share in a sample of this size, turned into values. Too small a one leaves a side open."""
    half = t_factor(size, level) * math.sqrt(share * (1 - share) / size) + 0.5 / size
    low = percentile(counts, share - half) if share - half > 0 else possible[0]
    return low, percentile(counts, share + half) if share + half < 1 else possible[1]


def spread(counts: Histogram) -> float:
    """The standard deviation."""
    total = sum(counts.values())
    return math.sqrt(power_sum(counts, 2, power_sum(counts, 1) / total) / total)


def spread_interval(counts: Histogram, size: int, possible: Interval, level: float) -> Interval:
    """Student's interval for the logarithm of the variance, with an error that follows from the kurtosis."""
    own, total, widest = spread(counts), sum(counts.values()), (possible[1] - possible[0]) / 2
    if size < FEWEST_FOR_A_SPREAD:
        return 0.0, widest
    if not own:
        return 0.0, min(widest, 2 * widest * math.sqrt(unanimous_interval(0, size, (0, 1), level)[1]))
    kurtosis = power_sum(counts, 4, power_sum(counts, 1) / total) / total / own**4
    half = t_factor(size, level) * math.sqrt((kurtosis - (size - 3) / size) / (size - 1)) / 2
    return own * math.exp(-half), min(widest, own * math.exp(half) * math.sqrt(size / (size - 1)))
