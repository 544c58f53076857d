"""The clock that holds a search to its limit."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import TypeVar

from waystone.support.limits.limit import MAX_SECONDS, Limit, thread_count
from waystone.support.limits.threads import given_up_test
from waystone.support.processes.signals import on_ctrl_c

T = TypeVar("T")
MOST_OVERTIME = 0.6  # seconds after the limit or Ctrl-C, for all of a search's last steps together


@dataclass(frozen=True)
class Progress:
    """Where a search stands: the depth in hand, the best value so far and the bound."""

    depth: int
    value: float
    bound: float
    seconds: float
    lower: float | None = None  # of an endgame, whose value so far is only an estimate


OnProgress = Callable[[Progress], None] | None
OnCount = Callable[[int, int], None] | None  # done, total


class Clock:
    """One search's time, threads and memory, and whether Ctrl-C has been pressed."""

    def __init__(self, limit: Limit, default_seconds: float, progress: OnProgress = None) -> None:
        self.threads, self.memory = thread_count(limit.threads), int(limit.memory)
        self.interrupted = False
        self._paused = False
        self._progress = progress
        self._start = time.perf_counter()
        self._limit = default_seconds if limit.seconds is None else limit.seconds
        self._allowed = self._limit  # to the step in hand
        self._overtime = 0.0  # until when that step may run on, even after Ctrl-C
        self._must_stop = given_up_test()
        self._cancellation = limit.cancellation

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._start

    def _current_limit(self) -> float:
        if self._cancellation.is_set:
            self._limit = min(self._limit, self.elapsed)
        return self._limit

    @property
    def left(self) -> float:
        if self._must_stop():
            return 0.0
        limit = self._current_limit()
        end = max(min(self._allowed, limit), min(self._overtime, limit + MOST_OVERTIME))
        return max(0.0, end - self.elapsed)

    @property
    def expired(self) -> bool:
        return self.left == 0

    @property
    def overdue(self) -> float:
        """Seconds since the limit."""
        return max(0.0, self.elapsed - self._current_limit())

    def threads_for(self, bytes_each: int) -> int:
        """How many of the threads have room in half of the memory. Even the smallest allows two."""
        return min(self.threads, max(2, self.memory // 2 // bytes_each))

    def alone(self, memory: int) -> "Clock":
        """A clock for a small search on one thread, which ends when this clock's time does."""
        small = Clock(Limit(threads=1, memory=memory), math.inf)
        small._must_stop = lambda: self.expired
        return small

    @contextmanager
    def until(self, condition: Callable[[], bool]) -> Iterator[None]:
        """Time is also up for the block once the condition holds."""
        before = self._must_stop
        self._must_stop = lambda: before() or condition()
        try:
            yield
        finally:
            self._must_stop = before

    def report(self, depth: int, value: float, bound: float, lower: float | None = None) -> None:
        if self._progress:
            self._progress(Progress(depth, value, bound, self.elapsed, lower))

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock within the block, as for loading CP-SAT in the middle of a search."""
        before, was_paused, self._paused = time.perf_counter(), self._paused, True
        try:
            yield
        finally:
            self._paused = was_paused
            self._start += 0 if was_paused else time.perf_counter() - before

    def interrupt(self) -> None:
        self.interrupted, self._limit = True, min(self._limit, self.elapsed)

    def as_limit(self) -> Limit:
        """A limit for a search with a clock of its own, in the time that is left."""
        return Limit(min(self.left, MAX_SECONDS), self.threads, self.memory, cancellation=self._cancellation)

    def _on_ctrl_c(self) -> None:
        self.interrupt()
        if self._paused:  # there is no answer to wait for
            raise KeyboardInterrupt

    @contextmanager
    def part(self, seconds: float) -> Iterator[None]:
        """Give the block at most `seconds` of the time left."""
        before, end = (self._allowed, self._overtime), self.elapsed + seconds
        self._allowed, self._overtime = min(self._allowed, end), min(self._overtime, end)
        try:
            yield
        finally:
            self._allowed, self._overtime = before

    @contextmanager
    def overtime(self, seconds: float) -> Iterator[None]:
        """Give the block at least `seconds`, even after the limit, as far as MOST_OVERTIME allows."""
        before, self._overtime = self._overtime, max(self._overtime, self.elapsed + seconds)
        try:
            yield
        finally:
            self._overtime = before

    @contextmanager
    def quiet(self) -> Iterator[None]:
        """Keep a sub-search's figures out of the progress display."""
        progress, self._progress = self._progress, None
        try:
            yield
        finally:
            self._progress = progress

    def catching_ctrl_c(self) -> AbstractContextManager[None]:
        """Let Ctrl-C run the clock out rather than raise."""
        return on_ctrl_c(self._on_ctrl_c)

    def run(self, tasks: Sequence[Callable[[], T]], halt: Callable[[], None]) -> list[T]:
        """Run tasks on threads, and call `halt` when time is up.

        Compiled code never sees a signal or the time, so this thread watches both for it.
        """
        with ThreadPoolExecutor(len(tasks)) as pool:
            futures = [pool.submit(task) for task in tasks]
            try:
                while wait(futures, min(0.05, self.left or 0.005)).not_done:
                    if self.expired:
                        halt()
            except BaseException:
                halt()
                raise
            return [future.result() for future in futures]
