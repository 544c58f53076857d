"""What searches are asked, and what they answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Literal, Protocol

from waystone.games.base.position import M, Moved

UNLIMITED_PLIES = 1000
NO_PLAN = -(10**10)  # as a plan's value: none was found that meets the conditions. As its bound: there is none.
Status = Literal["optimal", "feasible", "infeasible", "unknown"]


@dataclass(frozen=True)
class Plan(Generic[M]):
    """Turns in a row, the score that they reach, and a proven upper bound on any plan's score."""

    moves: tuple[M, ...]
    value: int
    bound: int

    @property
    def status(self) -> Status:
        if self.value == NO_PLAN:
            return "infeasible" if self.bound == NO_PLAN else "unknown"
        return "optimal" if self.value == self.bound else "feasible"

    @property
    def figures(self) -> tuple[int | None, int | None]:
        """The value and the bound, for a result."""
        return None if self.value == NO_PLAN else self.value, None if self.bound == NO_PLAN else self.bound


@dataclass(frozen=True)
class Solutions(Generic[M]):
    """How many different plans meet some conditions, and the first few."""

    count: int
    plans: tuple[tuple[M, ...], ...]
    is_complete: bool

    @staticmethod
    def most_kept(memory: int) -> int:
        """How many solutions can be told apart in a quarter of the memory, at some hundred bytes each."""
        return memory // 400


@dataclass(frozen=True)
class NullWindow:
    """A yes-or-no question: can the first mover force a lead of `lead` after `plies` more moves, or at the end?

    With `depth`, lines still open after that many moves count as no, or as yes if `hopeful`.
    """

    lead: int
    plies: int
    depth: int | None = None
    hopeful: bool = False


class Searcher(Protocol[Moved]):
    @property
    def nodes(self) -> int: ...

    def go_to(self, moves: Sequence[Moved]) -> None:
        """Put later questions to the position after these moves from the start."""

    def bounds(self, plies: int) -> tuple[int, int]:
        """Bounds on the lead that need no search."""

    def test(self, window: NullWindow, budget: int | None = None) -> tuple[bool | None, list[Moved]]:
        """The answer, or None if time or nodes ran out. If the mover got their way: by which move."""
