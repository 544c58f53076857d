"""Taking Ctrl-C over for a while, and tidying up before another signal ends the process."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_tidying: list[Callable[[], None]] = []


@contextmanager
def on_ctrl_c(handler: Callable[[], None]) -> Iterator[None]:
    """Call `handler` rather than raise, unless the program has a handler of its own or this is not its main thread."""
    in_main = threading.current_thread() is threading.main_thread()
    if not in_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: handler())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def postponing_ctrl_c() -> Iterator[None]:
    """Hold Ctrl-C back, for a short block that must not be cut in two."""
    pressed = threading.Event()
    with on_ctrl_c(pressed.set):
        yield
    if pressed.is_set():
        raise KeyboardInterrupt


def tidy_up() -> None:
    """Do all that `before_ending` has been given, for a process that is about to end without unwinding."""
    for action in _tidying[::-1]:
        action()


def _end_tidily(number: int, _frame: object) -> None:
    tidy_up()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


@contextmanager
def before_ending(action: Callable[[], None]) -> Iterator[None]:
    """Call `action` if SIGTERM or SIGHUP ends the process within the block. A program's own handlers stay in place."""
    in_main = threading.current_thread() is threading.main_thread()
    unhandled = [number for number in _ENDING_SIGNALS if in_main and signal.getsignal(number) == signal.SIG_DFL]
    _tidying.append(action)
    for number in unhandled:
        signal.signal(number, _end_tidily)
    try:
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)
        _tidying.remove(action)
