"""Confidence intervals and tests, at the 5% level unless another is given.

The usual normal approximations fail for rare outcomes and small groups, so those get exact methods from SciPy. The
small commands need none of it, so it is imported only where it is used.
"""

import functools
import math
from collections.abc import Callable, Iterable, Sequence
from statistics import NormalDist

from waystone.support.messages.language import _, in_digits

Interval = tuple[float, float]
Limits = Callable[[float], Interval]  # an estimate's interval at any level
LEVEL = 0.05  # a difference counts as clear if chance gives one as large less often than this
Z = 1.959964
MANY = 30  # fewer games than this tell their own spread badly
RARE = 10  # an outcome that has occurred less often than this is far from normally distributed
SMALLEST_P = 1e-12


def _z(level: float) -> float:
    return Z if level == LEVEL else -NormalDist().inv_cdf(level / 2)


@functools.lru_cache(1 << 10)
def t_factor(count: float, level: float = LEVEL) -> float:
    """Student's t for a sample of this size."""
    from scipy.special import stdtrit

    return -float(stdtrit(max(count - 1, 1), level / 2))


def mean_interval(count: int, total: float, squares: float, level: float = LEVEL) -> Interval:
    """Student's interval for a mean, from the sum of two or more values and the sum of their squares."""
    mean = total / count
    spread = math.sqrt(max(0.0, squares - total * mean) / max(count - 1, 1) / count)
    return mean - t_factor(count, level) * spread, mean + t_factor(count, level) * spread


def unanimous_interval(value: float, count: float, possible: Interval, level: float = LEVEL) -> Interval:
    """The interval for the mean of values that are all the same, which is no certainty: a few others may lie anywhere.

    Their share is at most Clopper and Pearson's limit for none in `count`.
    """
    others = 1 - (level / 2) ** (1 / count)
    return value - others * (value - possible[0]), value + others * (possible[1] - value)


def share_interval(count: float, total: float, level: float = LEVEL) -> Interval:
    """Wilson's interval for a share, or Clopper and Pearson's if either outcome is rare.

    Shared wins vary less than whole ones, so for them it errs on the wide side.
    """
    total = min(max(total, 0), count)
    share = total / count
    if share in (0, 1):
        return unanimous_interval(share, count, (0, 1), level)
    if min(total, count - total) < RARE:
        from scipy.special import betaincinv

        low, high = betaincinv([total, total + 1], [count - total + 1, count - total], [level / 2, 1 - level / 2])
        return float(low), float(high)
    z = _z(level)
    pull = z * z / count
    centre = (share + pull / 2) / (1 + pull)
    half = z * math.sqrt(share * (1 - share) / count + pull / (4 * count)) / (1 + pull)
    return centre - half, centre + half


def clustered_share_interval(share: float, variance: float, clusters: int, level: float = LEVEL) -> Interval:
    """The interval for a share of rows that come in clusters: that of as many independent rows as would vary as much.

    That is Korn and Graubard's effective sample size. A share of none or all counts each cluster as one row.
    """
    if not 1e-12 < share < 1 - 1e-12 or clusters < 2:
        return share_interval(clusters, round(share, 11) * clusters, level)
    if variance < 1e-18:
        return unanimous_interval(share, clusters, (0, 1), level)
    rows = share * (1 - share) / variance * (_z(level) / t_factor(clusters, level)) ** 2
    return share_interval(rows, share * rows, level)


def difference_interval(one: tuple[float, Interval], other: tuple[float, Interval], correlation: float) -> Interval:
    """The interval for a difference, from two estimates with their own intervals, which may be lopsided (MOVER; Zou and
    Donner, 2008).
    """
    (first, (first_low, first_high)), (second, (second_low, second_high)) = one, other

    def margin(a: float, b: float) -> float:
        return math.sqrt(max(0.0, a * a + b * b - 2 * correlation * a * b))

    gap = first - second
    return gap - margin(first - first_low, second_high - second), gap + margin(first_high - first, second - second_low)


def _as_signs(total: float, squares: float) -> tuple[float, float, float]:
    """Differences with these sums are like so many steps up and down, of one size."""
    size = min(1.0, squares / abs(total)) if total else 1.0
    steps = squares / size**2
    return (steps + total / size) / 2, (steps - total / size) / 2, size


def paired_interval(count: int, total: float, squares: float, level: float = LEVEL) -> Interval:
    """The interval for the mean of differences that lie from -1 to 1, as those of two players' wins in each deal do."""
    up, down, size = _as_signs(total, squares)
    rest = (count - up) * (count - down)
    correlation = -math.sqrt(min(1.0, max(0.0, up * down) / rest)) if rest > 0 else -1.0  # of two multinomial counts
    ups, downs = ((part / count, share_interval(count, part, level)) for part in (up, down))
    low, high = difference_interval(ups, downs, correlation)
    return clipped((size * low, size * high), -1, 1)


def paired_p(total: float, squares: float) -> float:
    """McNemar's test of the same: between equals, each difference is as likely to have the other sign."""
    up, down, _size = _as_signs(total, squares)
    most, fewest = max(up, down), max(0.0, min(up, down))
    if most - fewest <= 1:
        return 1.0
    if most + fewest < MANY:
        from scipy.special import betainc

        return min(1.0, 2 * float(betainc(most, fewest + 1, 0.5)))  # the binomial tail
    return math.erfc((most - fewest - 1) / math.sqrt(2 * (most + fewest)))


def p_of(limits: Limits, null: float = 0.0) -> float:
    """The level at which the interval just reaches the `null` value, so that a test never contradicts its interval."""
    from scipy.optimize import brentq

    def distance(log_level: float) -> float:
        low, high = limits(math.exp(log_level))
        return max(low - null, null - high)

    least, most = math.log(SMALLEST_P), math.log(0.999)
    if distance(most) <= 0 or distance(least) > 0:
        return 1.0 if distance(most) <= 0 else SMALLEST_P
    return math.exp(brentq(distance, least, most, xtol=1e-4))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction: if all below LEVEL are called clear, the chance of even one false call stays below it."""
    adjusted, highest = list(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = adjusted[index] = min(1.0, max(highest, (len(p_values) - rank) * p_values[index]))
    return adjusted


def clipped(interval: Interval, low: float, high: float) -> Interval:
    return float(min(max(interval[0], low), high)), float(min(max(interval[1], low), high))


def expected_excess(estimate: float, error: float) -> float:
    """By how much the truth is expected to exceed 0, if it lies normally about the estimate. Less counts as 0."""
    if not error:
        return max(estimate, 0.0)
    errors = estimate / error
    return estimate * math.erfc(-errors / math.sqrt(2)) / 2 + error * math.exp(-(errors**2) / 2) / math.sqrt(math.tau)


def interval_of(values: Iterable[float]) -> Interval:
    values = list(values)
    return mean_interval(len(values), sum(values), sum(value * value for value in values))


def with_interval(value: float, interval: Interval, style: str) -> str:
    """A figure as text. An interval whose ends read the same is left out, and so is the minus of a rounded zero."""
    style = style.replace(".", "z.")
    low, high = (in_digits(end, style) for end in interval)
    figure = in_digits(value, style)
    return figure if low == high else _("{value} ({low} to {high})", value=figure, low=low, high=high)
