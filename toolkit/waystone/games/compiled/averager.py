"""The Python side of a game's expectimax, as `solving/average/` uses it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, ClassVar, Generic, NamedTuple

import numpy as np

from waystone.games.base.position import Moved, P
from waystone.games.compiled.expectimax import EXACT, MOST_GAIN, POINT, PRIZE, TIE_POINT, Utility
from waystone.games.compiled.threaded_search import NO_BUDGET, SearchThreads
from waystone.support.limits.clock import Clock

CHANCE_A_POINT = 0.05


class Stopped(Exception):
    """Time or memory ran out before the answer."""


class Rung(NamedTuple):
    """A simpler game, whose value is a limit on the real one's."""

    side: int  # UPPER or LOWER
    bucket: int = 1  # so many neighbouring draws count as one
    slack: float = 0  # draws that are worth no more points than this are not told apart
    width: int = 0  # a lower game tries only so many moves on a turn; 0 is all


REAL = Rung(EXACT)


class Averager(ABC, Generic[P, Moved]):
    """Answers questions about one position, and about those that its mover can come to alone.

    A question is put to one `thread`, within `on_all_threads`, and may raise Stopped. Its `turns` include the move.
    Values are those of `games/compiled/expectimax.py`.
    """

    max_turns: ClassVar[int]
    shares_work: ClassVar[bool]  # whether threads help each other when they are asked the same question
    growth: ClassVar[int]  # one more turn usually takes so many times as long
    ladder: ClassVar[tuple[Rung, ...]]  # ever finer, and a lower game first
    ladder_turns: ClassVar[int]  # the most for which it is worth climbing

    def __init__(self, first: Any, utility: Utility, score: int, target: int | None, clock: Clock, kept: int) -> None:
        """`utility` lies in the `first` struct. `kept` bytes of the memory do not go to the table."""
        self.start, self.target = score, target
        utility.start, utility.point = score, POINT if target is None else TIE_POINT
        utility.target, utility.prize = (0, 0) if target is None else (target, PRIZE)
        self.group = SearchThreads(first, clock, clock.threads, kept)

    def on_all_threads(self, work: Callable[[Any], object], *, first_wins: bool = False) -> None:
        def run(thread: Any) -> int:
            with suppress(Stopped):
                work(thread)
            return 0

        if not self.group.clock.expired:
            self.group.run(run, NO_BUDGET, first_wins=first_wins)

    def utility(self, score: int) -> int:
        if self.target is None:
            return (score - self.start) * POINT
        return (score - self.start) * TIE_POINT + (score >= self.target) * PRIZE

    def figure(self, value: int) -> float:
        """The mean score, or with a target its chance to within a millionth."""
        return self.start + value / POINT if self.target is None else min(max(round(value / PRIZE, 6), 0.0), 1.0)

    @property
    def point(self) -> int:
        """A point as a value. With a target, that is the chance that a point is roughly worth."""
        return POINT if self.target is None else int(CHANCE_A_POINT * PRIZE)

    def figure_at_most(self, bound: int) -> float:
        """The same for an upper bound, allowing for the rounding and for the points that break ties."""
        if self.target is None:
            return self.start + (bound + self.max_turns) / POINT
        return min((bound + MOST_GAIN * TIE_POINT) / PRIZE, 1.0)

    def _distribution(self, outcomes: Any) -> dict[int, float]:
        chances = outcomes.record["chances"]["of_gain"]
        return {self.start + int(index) - MOST_GAIN: float(chances[index]) for index in np.flatnonzero(chances)}

    def worth_trying(self, position: P, moves: Iterable[Moved]) -> list[Moved]:
        """The moves, without those that another is known to be as good as."""
        return list(moves)

    @abstractmethod
    def bound(self, thread: Any, position: P, move: Moved, turns: int) -> int:
        """An upper bound on the move's value, from a relaxed game."""

    @abstractmethod
    def value(self, thread: Any, position: P, move: Moved, turns: int, alpha: int, rung: Rung = REAL) -> int: ...

    @abstractmethod
    def best_move(self, thread: Any, position: P, turns: int, rung: Rung = REAL) -> tuple[Moved, int]:
        """The best move, with its value."""

    @abstractmethod
    def distribution(self, thread: Any, position: P, move: Moved, turns: int, rung: Rung = REAL) -> dict[int, float]:
        """The chance of each final score, under the best strategy that starts with the move."""
