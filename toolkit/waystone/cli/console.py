"""Standard output and error. Nothing is ever read as markup, so users' text stays text."""

import json
import locale
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from waystone.support.limits.clock import OnCount, OnProgress, Progress
from waystone.support.messages.layout import FileText, Text
from waystone.support.messages.words import printable

_PLAIN = str.maketrans(
    dict(zip("─│━┃═║╹╻╺╸╲╱·↑↓“”’", '-|~!=H!!~~\\/.^v""\'', strict=True))
    | dict.fromkeys("└┌┘┐", "+")
    | dict.fromkeys("┗┏┣┛┻┓┫┳╋╪", "o")
    | {"—": "-", "→": "->", "±": "+-"}
)
_GRID = "[·┌┐└┘─│]"


def set_up_streams() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115 - it stays open
    for stream in sys.stdout, sys.stderr:
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")


def _has_unicode(stream: IO[str]) -> bool:
    chosen = os.environ.get("PYTHONIOENCODING") or os.environ.get("PYTHONUTF8") or os.name == "nt"
    encodings = [getattr(stream, "encoding", "utf-8"), *([] if chosen else [locale.getencoding()])]
    return all("utf" in encoding.lower() for encoding in encodings)


def _fitted(text: str, stream: IO[str]) -> str:
    return printable(text) if _has_unicode(stream) else printable(text).translate(_PLAIN)


def _coloured(text: str, fitted: str) -> Any:
    """The `fitted` text with the styles of its lines, and with the games' colours on their cards and paths."""
    import rich.text

    from waystone.games.registry import GAMES

    styles = text.styles if isinstance(text, Text) else {}
    lines = (rich.text.Text(line, styles.get(number, "")) for number, line in enumerate(fitted.split("\n")))
    coloured = rich.text.Text("\n").join(lines)
    for game in GAMES.values():
        for word, style in game.coloured_words().items():
            coloured.highlight_regex(rf"(?<!\w){re.escape(word)}\d*(?!\w)", style)
    coloured.highlight_regex(_GRID, "dim")
    return coloured


def say(text: str = "", end: str = "\n") -> None:
    if isinstance(text, FileText):
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
    elif not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        print(_fitted(text, sys.stdout), end=end, flush=True)
    else:
        from rich.console import Console

        Console(soft_wrap=True).print(_coloured(text, _fitted(text, sys.stdout)), end=end)


def say_json(document: Any) -> None:
    print(json.dumps(document, indent=2))


def warn(text: str, end: str = "\n") -> None:
    try:
        print(_fitted(text, sys.stderr), end=end, file=sys.stderr, flush=True)
    except OSError:  # nobody is listening, which must not cost the answer
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


class Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        """Steps of progress replace each other on a terminal, and are left out elsewhere."""
        if not hasattr(record, "is_last_step"):
            warn(record.getMessage())
        elif sys.stderr.isatty():
            text = record.getMessage()
            print(" " * len(text) if record.is_last_step else text, end="\r", file=sys.stderr, flush=True)


@contextmanager
def _live(*columns: Any) -> Iterator[Any]:
    from rich.console import Console
    from rich.progress import Progress as Display

    with Display(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        yield display


@contextmanager
def counting(label: str) -> Iterator[OnCount]:
    """A progress bar, on a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, TimeRemainingColumn

    with _live(label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()) as display:
        task = display.add_task("", total=None)
        yield lambda done, total: display.update(task, completed=done, total=total)


@contextmanager
def searching() -> Iterator[OnProgress]:
    """A line with the depth, the best value and the bound, on a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import TimeElapsedColumn

    with _live(TimeElapsedColumn(), "{task.description}") as display:
        task = display.add_task("searching", total=None)

        def show(progress: Progress) -> None:
            display.update(task, description=f"depth {progress.depth}, best {progress.value}, bound {progress.bound}")

        yield show
