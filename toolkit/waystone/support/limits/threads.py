"""Running pieces of work in order on threads, or on whatever else can do the same."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import Context, ContextVar
from typing import Any, Protocol, TypeVar

from waystone.support.messages.language import CHOSEN

T = TypeVar("T")
WAKE_SECONDS = 0.1  # Windows cannot interrupt a wait that has no time-out
_GIVEN_UP: ContextVar[threading.Event | None] = ContextVar("given_up", default=None)


class Mapper(Protocol):
    """Gives function(item) for each item, in order, with only a few under way at a time."""

    def __call__(self, function: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]: ...


def in_order(submit: Callable[[Any], Any], items: Iterable[Any], window: int) -> Iterator[Any]:
    """Results of the futures that `submit` makes, with at most `window` of them alive."""
    items = iter(items)
    waiting = deque(map(submit, itertools.islice(items, window)))
    try:
        while waiting:
            while wait([waiting[0]], WAKE_SECONDS).not_done and not waiting[0].done():
                pass
            result = waiting[0].result()
            waiting.popleft()
            waiting.extend(map(submit, itertools.islice(items, 1)))
            yield result
    finally:
        for future in waiting:
            future.cancel()


def given_up_test() -> Callable[[], bool]:
    """Tells whether nobody waits any more for the piece of work that this thread is doing."""
    given_up = _GIVEN_UP.get()
    return given_up.is_set if given_up else lambda: False


def stop_if_given_up() -> None:
    """Stop if the caller has given up. Long work calls this now and then, so that Ctrl-C need not wait for its end."""
    if given_up_test()():
        raise CancelledError


class Pace:
    """How many units of work to hand a kernel at once, so that it is soon back to hear the clock and Ctrl-C."""

    SECONDS = 0.03
    GROWTH = 8
    MOST = 1 << 16

    def __init__(self) -> None:
        self.units = 2

    def seconds_for(self, units: int) -> float:
        """A guess, which errs on the long side at first."""
        return self.SECONDS * units / self.units

    @contextmanager
    def timing(self, units: int) -> Iterator[None]:
        start = time.perf_counter()
        yield
        affordable = units * self.SECONDS / max(time.perf_counter() - start, 1e-9)
        self.units = max(1, int(min(affordable, max(self.units, self.GROWTH * units), self.MOST)))


def _given_up_by(given_up: threading.Event) -> Context:
    """A task's own context, with the caller's language."""
    context = Context()
    context.run(_GIVEN_UP.set, given_up)
    context.run(CHOSEN.set, CHOSEN.get())
    return context


def on_threads(threads: int) -> Mapper:
    def run(function: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
        if threads == 1:
            yield from map(function, items)
            return
        given_up = threading.Event()
        with ThreadPoolExecutor(threads) as pool:
            try:
                yield from in_order(
                    lambda item: pool.submit(_given_up_by(given_up).run, function, item), items, 2 * threads
                )
            finally:
                given_up.set()

    return run
