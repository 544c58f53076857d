"""Running a search kernel on several threads that share one table."""

import functools
from collections.abc import Callable
from typing import Any

from waystone.jit.table import STOP, share_table
from waystone.runtime.clock import Clock

NO_BUDGET = 1 << 62


class Team:
    """One search struct a thread, with a table in common. The structs have a `table` member."""

    def __init__(self, first: Any, clock: Clock, threads: int) -> None:
        self.clock = clock
        threads = min(threads, clock.threads_for(first.record.nbytes))
        self.searches = [first, *(first.clone() for _ in range(threads - 1))]
        self.tables = [search.table for search in self.searches]
        self._shared = share_table(self.tables, clock.memory - max(0, threads - 2) * first.record.nbytes)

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

    def run(self, kernel: Callable[[Any], int], budget: int, *, race: bool) -> list[int]:
        """Run the kernel on every struct. In a race, the first to finish stops the rest."""

        def work(search: Any) -> int:
            result = kernel(search)
            if race:
                self.halt()
            return result

        for table in self.tables:
            table.budget = table.nodes + budget
        try:
            return self.clock.run([functools.partial(work, search) for search in self.searches], self.halt)
        finally:
            self._shared[0][STOP] = 0
