"""The command line: parse, call the API, print."""

import gc
import os
import sys

INTERRUPTED = 130


def _comes_of(error: BaseException | None, kind: type[BaseException]) -> bool:
    """Libraries turn Ctrl-C and a closed pipe into errors of their own."""
    return error is not None and (isinstance(error, kind) or _comes_of(error.__cause__ or error.__context__, kind))


def _end_if_interrupted(error: BaseException | None) -> None:
    """While modules load or kernels compile, Ctrl-C can land in a callback, where Python would print it and go on."""
    if _comes_of(error, KeyboardInterrupt):
        if signals := sys.modules.get("waystone.support.processes.signals"):
            signals.tidy_up()
        if sys.stderr.isatty():
            os.write(2, b"\x1b[?25h")  # a progress line has hidden the cursor
        os._exit(INTERRUPTED)


def _on_unraisable(unraisable: "sys.UnraisableHookArgs") -> None:
    _end_if_interrupted(unraisable.exc_value)
    sys.__unraisablehook__(unraisable)


def _on_uncaught(kind: type[BaseException], error: BaseException, traceback: object) -> None:
    _end_if_interrupted(error)
    sys.__excepthook__(kind, error, error.__traceback__)


def main() -> None:
    """Everything else is imported from within, so that Ctrl-C is quiet from the start."""
    sys.unraisablehook, sys.excepthook = _on_unraisable, _on_uncaught
    try:
        gc.disable()
        from waystone.cli.running import run

        run(sys.argv[1:])
    except BaseException as error:
        if _comes_of(error, BrokenPipeError):  # whoever was reading has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # nothing is left to fail again at exit
            sys.exit(0)
        if _comes_of(error, KeyboardInterrupt):
            sys.exit(INTERRUPTED)
        raise
    finally:
        gc.freeze()  # spares the exit a walk through all objects
