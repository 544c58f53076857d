"""Running pieces of work in order on threads, or on whatever else can do the same."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Mapper(Protocol):
    """Gives function(item) for each item, in order, with only a few under way at a time."""

    def __call__(self, function: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]: ...


def in_order(submit: Callable[[Any], Any], items: Iterable[Any], window: int) -> Iterator[Any]:
    """Results of the futures that `submit` makes, with at most `window` of them alive."""
    items = iter(items)
    waiting = deque(map(submit, itertools.islice(items, window)))
    try:
        while waiting:
            result = waiting[0].result()
            waiting.popleft()
            waiting.extend(map(submit, itertools.islice(items, 1)))
            yield result
    finally:
        for future in waiting:
            future.cancel()


def on_threads(threads: int) -> Mapper:
    def run(function: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
        if threads == 1:
            yield from map(function, items)
            return
        with ThreadPoolExecutor(threads) as pool:
            yield from in_order(lambda item: pool.submit(function, item), items, 2 * threads)

    return run
