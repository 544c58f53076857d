"""The lock under which kernels are imported and compiled. This module itself loads nothing heavy."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LOCK = threading.RLock()
_depth = 0


@contextmanager
def loading() -> Iterator[None]:
    """A block for work that is done once in a process, by one thread at a time, and that no time limit counts."""
    global _depth
    with _LOCK:
        _depth += 1
        try:
            yield
        finally:
            _depth -= 1


def is_loading() -> bool:
    return _depth > 0
