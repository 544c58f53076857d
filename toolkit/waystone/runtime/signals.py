"""Taking Ctrl-C over for a while."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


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
    """For a short block that must not be cut in two."""
    pressed = threading.Event()
    with on_ctrl_c(pressed.set):
        yield
    if pressed.is_set():
        raise KeyboardInterrupt
