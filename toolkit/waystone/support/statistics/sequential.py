"""A sequential test of a match between two players: it may be looked at after every deal, and still errs rarely.

It is testing by betting. A gambler stakes a fixed part of their wealth, deal after deal, on a's share of wins lying
above some level. If it does not, the bets are at best fair, and by Ville's inequality the chance that the wealth ever
grows 40-fold is at most 1 in 40. The best stake is not known, so the wealth is spread over many.

A verdict is wrong only if one of two such bets wins against the odds, so that has a chance of at most 5%.
"""

import math
from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import Literal

from waystone.support.statistics.intervals import LEVEL, Interval

Verdict = Literal["a", "b", "level", "open"]
SHARES = (0.0, 0.25, 0.5, 0.75, 1.0)  # that a can have of a deal's two games. Chess calls their counts pentanomial.
STAKES = tuple(0.95 * 0.7**power for power in range(14))  # each the part of the wealth that the worst deal loses
LOOK_EVERY = 20  # the next look comes after a twentieth more deals
BISECTIONS = 40
MIXTURE = 0.1  # the variance of the normal mixture. It suits matches from tens to tens of thousands of deals.


def _log_wealth(counts: Sequence[int], level: float) -> float:
    """The log of the wealth of the gambler who bets that a's share lies above the level."""
    logs = [
        sum(count * math.log1p(stake * (share / level - 1)) for share, count in zip(SHARES, counts, strict=True))
        for stake in STAKES
    ]
    return max(logs) + math.log(sum(math.exp(log - max(logs)) for log in logs) / len(logs))


def _is_above(counts: Sequence[int], level: float) -> bool:
    return _log_wealth(counts, level) >= math.log(2 / LEVEL)


def _lower_limit(counts: Sequence[int]) -> float:
    """The highest level that a's share is clearly above. The wealth falls as the level rises, so bisection finds it."""
    low, high = 0.0, 1.0
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        low, high = (middle, high) if _is_above(counts, middle) else (low, middle)
    return low


def share_sequence(counts: Sequence[int]) -> Interval:
    """The shares of wins that no bet has ruled out. This confidence sequence holds whenever the match is stopped."""
    return _lower_limit(counts), 1 - _lower_limit(counts[::-1])


def sequential_p(counts: Sequence[int]) -> float:
    """The p-value for equal shares, which holds whenever the match is stopped. It is below 5% if one side has won."""
    return min(1.0, 2 * math.exp(-max(_log_wealth(counts, 0.5), _log_wealth(counts[::-1], 0.5))))


def level_at_any_time(deals: int) -> float:
    """The stricter level at which an ordinary interval of any other mean holds whenever the match is stopped.

    It is that of Robbins's normal mixture, as an asymptotic confidence sequence (Waudby-Smith and others, 2024).
    """
    weight = MIXTURE * deals
    return math.erfc(math.sqrt((weight + 1) / weight * math.log(math.sqrt(weight + 1) / LEVEL)))


def p_at_any_time(p: float, deals: int) -> float:
    """An ordinary p-value, raised in the same way."""
    weight, z = MIXTURE * deals, NormalDist().inv_cdf(max(p, 1e-300) / 2)
    return min(1.0, math.sqrt(weight + 1) * math.exp(-z * z * weight / (weight + 1) / 2))


def verdict_of(counts: Sequence[int], margin: float) -> Verdict:
    """`counts` are the deals by a's share of them. "level" says that the true share is within `margin` of a half."""
    for_a, for_b = counts, counts[::-1]
    if _is_above(for_a, 0.5):
        return "a"
    if _is_above(for_b, 0.5):
        return "b"
    return "level" if _is_above(for_a, 0.5 - margin) and _is_above(for_b, 0.5 - margin) else "open"


def looks(most: int) -> Iterator[int]:
    """The numbers of deals at which a match is judged. They are fixed, so that threads cannot change its end."""
    deals = 0
    while deals < most:
        deals = min(most, deals + max(1, deals // LOOK_EVERY))
        yield deals
