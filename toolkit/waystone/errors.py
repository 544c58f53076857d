"""What waystone raises."""

import difflib
from collections.abc import Iterable
from typing import Any


class WaystoneError(Exception):
    """The base of waystone's errors. The message is written for the user."""


class InputError(WaystoneError, ValueError):
    """A file or an option that cannot be used. The message has one problem a line."""


class NotationError(InputError):
    """Text that is not a card or a move."""


class IllegalMove(InputError):
    """A well-formed move that the rules forbid in this position."""


class InvalidPosition(InputError):
    """A position that breaks a rule or a limit."""


class EngineError(WaystoneError):
    """An engine's answer failed its check against the rules or the other engine: a fault in waystone."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended a search. `result` is its best answer so far, with true bounds."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


def quoted(value: object) -> str:
    """A user's value for a message: short, and with control characters spelled out."""
    text = repr(value)
    return text if len(text) <= 80 else text[:77] + "..."


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that names the nearest choice, or else all of them."""
    choices = list(choices)
    near = difflib.get_close_matches(word[:80].lower(), choices, n=1)
    return f"Did you mean {near[0]}?" if near else f"Use one of: {', '.join(choices)}."


def one_of(what: str, word: str, choices: Iterable[str]) -> str:
    """The choice that `word` names, in any letter case."""
    choices, name = list(choices), str(word).strip().lower()
    if name not in choices:
        raise InputError(f"{what}: {quoted(word)} is not known. {suggestion(name, choices)}")
    return name


def in_range(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{what}: {quoted(value)} is out of range. Use {low:,} to {high:,}.")
