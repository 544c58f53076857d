"""Running one command, and turning its errors into a message and an exit status."""

import gc
import logging
import os
import sys

from waystone.cli import console
from waystone.cli.app import app
from waystone.support.files.reading import protecting_inputs
from waystone.support.messages.errors import InputError, WaystoneError


def run() -> None:
    console.set_up_streams()
    logging.getLogger("waystone").addHandler(console.Notices())
    logging.getLogger("waystone").setLevel(logging.INFO)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it would complain of a read-only home folder
    try:
        try:
            with protecting_inputs():
                app(prog_name="waystone")
        finally:
            gc.freeze()  # spares the exit a walk through all objects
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
