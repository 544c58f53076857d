"""Which files a command has read, so that it never writes over one of them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

_INPUTS: ContextVar[set[tuple[int, int]] | None] = ContextVar("inputs", default=None)


def _identity(file: str | os.PathLike[str] | int) -> tuple[int, int] | None:
    """The same for all of a file's names and links."""
    with suppress(OSError, ValueError):
        status = os.stat(file)
        if status.st_ino:
            return status.st_dev, status.st_ino
    return None


def note_input(file: str | os.PathLike[str] | int) -> None:
    """Protect a file, given by its path or its descriptor, until the outermost `protecting_inputs` ends."""
    inputs = _INPUTS.get()
    if inputs is not None and (identity := _identity(file)):
        inputs.add(identity)


def is_input(path: str | os.PathLike[str]) -> bool:
    return _identity(path) in (_INPUTS.get() or ())


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Within the block, a file that has been read is refused as an output."""
    outer = _INPUTS.get()
    token = _INPUTS.set(set() if outer is None else outer)
    try:
        yield
    finally:
        _INPUTS.reset(token)
