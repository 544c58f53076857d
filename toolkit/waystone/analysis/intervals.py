"""95% intervals, and tests of differences."""

import math
from collections.abc import Iterable, Sequence

Interval = tuple[float, float]
Z = 1.959964
MANY = 30  # fewer games than this tell their own spread badly
LEVEL = 0.05  # a difference counts as clear if chance gives one as large less often than this


def t_factor(count: float) -> float:
    """Student's t for a sample of this size: exact for two and three, then Cornish and Fisher's series."""
    freedom = max(count - 1, 1)
    if freedom < 3:
        return 12.7062 if freedom < 2 else 4.3027
    terms = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96, (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def mean_interval(count: int, total: float, squares: float) -> Interval:
    """For a mean, from the sum of the values and of their squares. One value alone tells no spread."""
    mean = total / count
    spread = math.sqrt(max(0.0, squares - total * mean) / max(count - 1, 1) / count)
    return mean - t_factor(count) * spread, mean + t_factor(count) * spread


def share_interval(count: float, total: float) -> Interval:
    """Wilson's interval for a share. Shared wins vary less than whole ones, so for them it errs on the wide side."""
    share, pull = total / count, Z * Z / count
    centre = (share + pull / 2) / (1 + pull)
    half = Z * math.sqrt(max(0.0, share * (1 - share)) / count + pull / (4 * count)) / (1 + pull)
    return max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half))


def clustered_share_interval(share: float, variance: float, clusters: int) -> Interval:
    """For a share of rows that come in clusters: Wilson's, for as many independent rows as would vary as much.

    That is Korn and Graubard's effective sample size. A share of none or all counts each cluster as one row.
    """
    if not 1e-12 < share < 1 - 1e-12 or clusters < 2:
        return share_interval(clusters, share * clusters)
    if variance < 1e-18:  # as when a policy plays each deal from both sides against itself
        return (share, share) if clusters >= MANY else share_interval(clusters, share * clusters)
    rows = share * (1 - share) / variance * (Z / t_factor(clusters)) ** 2
    return share_interval(rows, share * rows)


def gap_interval(count: int, total: float, squares: float) -> Interval:
    """For a mean difference of two shares. One case of each extreme joins the data, as Bonett and Price advise."""
    mean = total / (count + 2)
    half = Z * math.sqrt(max(0.0, (squares + 2) / (count + 2) - mean * mean) / (count + 2))
    return clipped((min(mean - half, total / count), max(mean + half, total / count)), -1, 1)


def clipped(interval: Interval, low: float, high: float) -> Interval:
    return float(min(max(interval[0], low), high)), float(min(max(interval[1], low), high))


def normal_p(errors: float) -> float:
    """The chance of an estimate that is so many standard errors from the truth, or more, on either side."""
    return math.erfc(abs(errors) / math.sqrt(2))


def expected_excess(estimate: float, error: float) -> float:
    """By how much the truth is expected to exceed 0, if it lies normally about the estimate. Less counts as 0."""
    if not error:
        return max(estimate, 0.0)
    errors = estimate / error
    return estimate * math.erfc(-errors / math.sqrt(2)) / 2 + error * math.exp(-(errors**2) / 2) / math.sqrt(math.tau)


def student_p(errors: float, count: int) -> float:
    """The same where the standard error comes from a sample of this size, by Wallace's approximation."""
    freedom = max(count - 1, 1)
    return normal_p((8 * freedom + 1) / (8 * freedom + 3) * math.sqrt(freedom * math.log1p(errors**2 / freedom)))


def allowing_for_all(p_values: Sequence[float]) -> list[float]:
    """Holm's correction: if all below LEVEL are called clear, the chance of even one false call stays below it."""
    adjusted, highest = list(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = adjusted[index] = min(1.0, max(highest, (len(p_values) - rank) * p_values[index]))
    return adjusted


def interval_of(values: Iterable[float]) -> Interval:
    values = list(values)
    return mean_interval(len(values), sum(values), sum(value * value for value in values))


def with_interval(value: float, interval: Interval, style: str) -> str:
    """A figure as text. One that is certain has no interval."""
    return f"{value:{style}}" + f" ({interval[0]:{style}} to {interval[1]:{style}})" * (interval[0] < interval[1])
