"""Running a game's search kernel on several threads that share one transposition table (ABDADA; Weill, 1996)."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic

from waystone.games.base.position import Moved
from waystone.games.base.searching import NullWindow
from waystone.games.compiled.transposition import FAILS, HOLDS, STOP, share_table
from waystone.support.limits.clock import Clock

NO_BUDGET = 1 << 62


class SearchThreads:
    """One search struct a thread, with a table in common. The structs have a `table` member."""

    def __init__(self, first: Any, clock: Clock, threads: int, kept: int = 0) -> None:
        """`kept` bytes of the clock's memory are for other things than the table."""
        self.clock = clock
        threads = min(threads, clock.threads_for(first.record.nbytes))
        self.searches = [first, *(first.clone() for _ in range(threads - 1))]
        self.tables = [search.table for search in self.searches]
        self._shared = share_table(self.tables, clock.memory - kept - max(0, threads - 2) * first.record.nbytes)

    @property
    def nodes(self) -> int:
        return sum(table.nodes for table in self.tables)

    def halt(self) -> None:
        self._shared[0][STOP] = 1

    def alone(self, kernel: Callable[[Any], int]) -> int | None:
        """Run the kernel on the first struct only. None if it was stopped."""
        self.tables[0].budget = NO_BUDGET
        (result,) = self.clock.run([lambda: kernel(self.searches[0])], self.halt)
        return None if self._shared[0][STOP] else result

    def run(self, kernel: Callable[[Any], int], budget: int, *, first_wins: bool) -> list[int]:
        """Run the kernel on every struct. With `first_wins`, the first to finish stops the rest."""

        def work(search: Any) -> int:
            result = kernel(search)
            if first_wins:
                self.halt()
            return result

        for table in self.tables:
            table.budget = table.nodes + budget
        try:
            return self.clock.run([functools.partial(work, search) for search in self.searches], self.halt)
        finally:
            self._shared[0][STOP] = 0


QUICK_NODES = 2000  # tried on the caller's thread: most questions are settled before a thread would have started


class KernelSearcher(ABC, Generic[Moved]):
    """A Searcher whose kernel reads `target`, `plies`, `depth` and `at_depth` from its struct.

    It leaves `line_length` at 0 unless the mover got their way by a move.
    """

    def __init__(self, first: Any, kernel: Callable[[Any], int], clock: Clock, threads: int) -> None:
        self.group, self.kernel = SearchThreads(first, clock, threads), kernel

    @property
    def nodes(self) -> int:
        return self.group.nodes

    @abstractmethod
    def go_to(self, moves: Sequence[Moved]) -> None: ...

    @abstractmethod
    def bounds(self, plies: int) -> tuple[int, int]: ...

    @abstractmethod
    def winning_moves(self, search: Any) -> list[Moved]:
        """The moves with which the root's mover has just got their way."""

    def test(self, window: NullWindow, budget: int | None = None) -> tuple[bool | None, list[Moved]]:
        if self.group.clock.expired:
            return None, []
        for search in self.group.searches:
            search.target, search.plies = window.lead, window.plies
            search.depth, search.at_depth = window.depth or window.plies, HOLDS if window.hopeful else FAILS
        table = self.group.tables[0]
        table.budget = table.nodes + QUICK_NODES
        verdicts = [self.kernel(self.group.searches[0])]
        if verdicts[0] not in (HOLDS, FAILS):
            verdicts = self.group.run(self.kernel, NO_BUDGET if budget is None else budget, first_wins=True)
        for search, verdict in zip(self.group.searches, verdicts, strict=False):
            if verdict in (HOLDS, FAILS):
                return verdict == HOLDS, self.winning_moves(search) if search.line_length else []
        return None, []
