"""Putting one question to a game's search kernel, on all threads."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic

from waystone.contract.claims import Claim
from waystone.contract.position import Moved
from waystone.jit.table import FAILS, HOLDS
from waystone.runtime.clock import Clock
from waystone.runtime.team import NO_BUDGET, Team

QUICK_NODES = 2000  # tried on the caller's thread: most claims are settled before a thread would have started


class KernelProver(ABC, Generic[Moved]):
    """A Prover whose kernel reads `target`, `plies`, `depth` and `at_depth` from its struct.

    It leaves `line_length` at 0 unless the mover got their way by a move.
    """

    def __init__(self, first: Any, kernel: Callable[[Any], int], clock: Clock, threads: int) -> None:
        self.team, self.kernel = Team(first, clock, threads), kernel

    @property
    def nodes(self) -> int:
        return self.team.nodes

    @abstractmethod
    def go_to(self, moves: Sequence[Moved]) -> None: ...

    @abstractmethod
    def bounds(self, plies: int) -> tuple[int, int]: ...

    @abstractmethod
    def winning_moves(self, search: Any) -> list[Moved]:
        """The moves with which the root's mover has just got their way."""

    def test(self, claim: Claim, budget: int | None = None) -> tuple[bool | None, list[Moved]]:
        if self.team.clock.expired:
            return None, []
        for search in self.team.searches:
            search.target, search.plies = claim.lead, claim.plies
            search.depth, search.at_depth = claim.depth or claim.plies, HOLDS if claim.hopeful else FAILS
        table = self.team.tables[0]
        table.budget = table.nodes + QUICK_NODES
        verdicts = [self.kernel(self.team.searches[0])]
        if verdicts[0] not in (HOLDS, FAILS):
            verdicts = self.team.run(self.kernel, NO_BUDGET if budget is None else budget, race=True)
        for search, verdict in zip(self.team.searches, verdicts, strict=False):
            if verdict in (HOLDS, FAILS):
                return verdict == HOLDS, self.winning_moves(search) if search.line_length else []
        return None, []
