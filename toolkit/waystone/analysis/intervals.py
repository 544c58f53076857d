"""95% intervals."""

import math
from collections.abc import Iterable

Interval = tuple[float, float]
Z = 1.959964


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


def interval_of(values: Iterable[float]) -> Interval:
    values = list(values)
    return mean_interval(len(values), sum(values), sum(value * value for value in values))


def with_interval(value: float, interval: Interval, style: str) -> str:
    """A figure as text. One that is certain has no interval."""
    return f"{value:{style}}" + f" ({interval[0]:{style}} to {interval[1]:{style}})" * (interval[0] < interval[1])
