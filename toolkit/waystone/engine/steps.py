"""A compiled game played action by action, as a learner plays it: a move is a few small choices from a fixed list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from waystone.jit.structs import Struct

ENDED, STALLED, REFUSED = -1, -2, -3  # what a step gives in place of the seat that acts next


@dataclass(frozen=True)
class Steps:
    """A game's kernels for that, and their struct.

    The struct borrows a simulator's as its only `playing`. After `begin` and `step`, its `seen` holds what the acting
    player can see, all in Floats, and its `mask` has a 1 for each legal action. The match's log has the whole moves.
    """

    struct: type[Struct]
    actions: tuple[str, ...]  # their names
    begin: Callable[[Any, int], int]  # takes the game's number
    step: Callable[[Any, int], int]
    observe: Callable[[Any, int], int]  # fills `seen` for any seat

    @property
    def kernels(self) -> tuple[Callable[..., Any], ...]:
        return self.begin, self.step, self.observe
