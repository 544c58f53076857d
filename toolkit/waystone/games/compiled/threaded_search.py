"""Running a game's search kernel on several threads that share one transposition table (ABDADA; Weill, 1996)."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic

from waystone.games.base.position import Moved
from waystone.games.base.searching import NullWindow
from waystone.games.compiled.transposition import FAILS, HOLDS, STOP, share_table
from waystone.support.limits.clock import Clock

NO_BUDGET, QUICK_NODES = 1 << 62, 2000


class SearchThreads:
    """One search struct a thread, with a table in common. The structs have a `table` member."""

    def __init__(self, first: Any, clock: Clock, threads: int, kept: int = 0) -> None:
        """`kept` bytes of the clock's memory are for other things than the table."""
        self.clock = clock
        self.first, self.threads = first, min(threads, clock.threads_for(first.record.nbytes))
        memory = clock.memory - kept - max(0, self.threads - 2) * first.record.nbytes
        self._shared = share_table([first.table], memory)
        self.started = [first]

    @property
    def searches(self) -> list[Any]:
        """The other threads' structs are copied from the first when they are first wanted."""
        while len(self.started) < self.threads:
            self.first.table.threads = self.threads
            self.started.append(self.first.clone())
            self.started[-1].table.nodes = 0
        return self.started

    @property
    def nodes(self) -> int:
        return sum(search.table.nodes for search in self.started)

    def halt(self) -> None:
        self._shared[0][STOP] = 1

    def quickly(self, kernel: Callable[[Any], int]) -> int:
        """Try the kernel briefly on the caller's thread: most questions are settled before another would start."""
        self.first.table.budget = self.first.table.nodes + QUICK_NODES
        return kernel(self.first)

    def alone(self, kernel: Callable[[Any], int]) -> int | None:
        """Run the kernel on the first struct only. None if it was stopped."""
        self.first.table.budget = NO_BUDGET
        (result,) = self.clock.run([lambda: kernel(self.first)], self.halt)
        return None if self._shared[0][STOP] else result

    def run(self, kernel: Callable[[Any], int], budget: int, *, first_wins: bool) -> list[int]:
        """Run the kernel on every struct. With `first_wins`, the first to finish stops the rest."""

        def work(search: Any) -> int:
            result = kernel(search)
            if first_wins:
                self.halt()
            return result

        for search in self.searches:
            search.table.budget = search.table.nodes + budget
        try:
            return self.clock.run([functools.partial(work, search) for search in self.searches], self.halt)
        finally:
            self._shared[0][STOP] = 0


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
        verdicts = [self.group.quickly(self.kernel)]
        if verdicts[0] not in (HOLDS, FAILS):
            verdicts = self.group.run(self.kernel, NO_BUDGET if budget is None else budget, first_wins=True)
        for search, verdict in zip(self.group.searches, verdicts, strict=False):
            if verdict in (HOLDS, FAILS):
                return verdict == HOLDS, self.winning_moves(search) if search.line_length else []
        return None, []
