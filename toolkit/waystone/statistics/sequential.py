"""A sequential test of a match between two players: it may be looked at after every deal, and still errs rarely.

It is testing by betting. A gambler stakes a fixed part of their wealth, deal after deal, on a's share of wins lying
above some level. If it does not, the bets are at best fair, and by Ville's inequality the chance that the wealth ever
grows 40-fold is at most 1 in 40. The best stake is not known, so the wealth is spread over many.

A verdict is wrong only if one of two such bets wins against the odds, so that has a chance of at most 5%.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Literal

from waystone.statistics.intervals import LEVEL

Verdict = Literal["a", "b", "level", "open"]
SHARES = (0.0, 0.25, 0.5, 0.75, 1.0)  # that a can have of a deal's two games. Chess calls their counts pentanomial.
STAKES = tuple(0.95 * 0.7**power for power in range(14))  # each the part of the wealth that the worst deal loses
LOOK_EVERY = 20  # the next look comes after a twentieth more deals


def _is_above(counts: Sequence[int], level: float) -> bool:
    logs = [
        sum(count * math.log1p(stake * (share / level - 1)) for share, count in zip(SHARES, counts, strict=True))
        for stake in STAKES
    ]
    log_wealth = max(logs) + math.log(sum(math.exp(log - max(logs)) for log in logs) / len(logs))
    return log_wealth >= math.log(2 / LEVEL)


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
