"""What searches are asked, and what they answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Literal, Protocol

from waystone.game.position import M, Moved

UNLIMITED_PLIES = 1000
Status = Literal["optimal", "feasible"]  # whether the value is proven


@dataclass(frozen=True)
class Plan(Generic[M]):
    """Turns in a row, the score that they reach, and a proven upper bound on any plan's score."""

    moves: tuple[M, ...]
    value: int
    bound: int

    @property
    def status(self) -> Status:
        return "optimal" if self.value == self.bound else "feasible"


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
