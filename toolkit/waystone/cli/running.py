"""Running one command, and turning its errors into a message and an exit status."""

import gc
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from waystone.cli import console
from waystone.cli.app import app_for
from waystone.support.files.reading import protecting_inputs
from waystone.support.messages.errors import InputError, WaystoneError

YOUNG_OBJECTS = 50_000  # between two collections. At the usual 700, importing numpy alone sets off a hundred.


@contextmanager
def _showing_notices() -> Iterator[None]:
    log, notices = logging.getLogger("waystone"), console.Notices()
    level = log.level
    log.addHandler(notices)
    log.setLevel(logging.INFO)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it would complain of a read-only home folder
    try:
        yield
    finally:
        log.removeHandler(notices)
        log.setLevel(level)


def run(words: Sequence[str]) -> None:
    """Always ends with SystemExit."""
    console.set_up_streams()
    try:
        try:
            app = app_for(words)
            if not gc.isenabled():  # `main` has paused it, since what the imports make stays to the end
                gc.freeze()
                gc.set_threshold(YOUNG_OBJECTS)
                gc.enable()
            with _showing_notices(), protecting_inputs():
                app(list(words), prog_name="waystone")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        raise
    except WaystoneError as error:
        console.warn(str(error))
        sys.exit(2 if isinstance(error, InputError) else 1)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # nothing is left to fail again at exit
        console.warn(f"{error.filename or 'output'}: {error.strerror or error}.")
        sys.exit(2)
