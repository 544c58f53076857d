"""Hidden drafts of files and folders, which are gone when their writer ends or is told to."""

import os
import secrets
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_open_drafts: set[Path] = set()


def _remove(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        draft.unlink()


def remove_open_drafts() -> None:
    """For a process that is about to end without unwinding."""
    for draft in list(_open_drafts):
        _remove(draft)


def _end_tidily(number: int, _frame: object) -> None:
    remove_open_drafts()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


@contextmanager
def _tidying_up_on_signals() -> Iterator[None]:
    """A program's own handlers are left in place."""
    in_main = threading.current_thread() is threading.main_thread()
    unhandled = [number for number in _ENDING_SIGNALS if in_main and signal.getsignal(number) == signal.SIG_DFL]
    for number in unhandled:
        signal.signal(number, _end_tidily)
    try:
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """A free name in the target's folder. Whatever has that name at the end of the block is removed."""
    os.makedirs(target.parent, exist_ok=True)
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.part")
    _open_drafts.add(draft)
    with _tidying_up_on_signals():
        try:
            yield draft
        finally:
            _remove(draft)
            _open_drafts.discard(draft)
