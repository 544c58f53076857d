"""What waystone raises."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, Self, TypeVar

Word = TypeVar("Word", bound=str)


class Problem(str):
    """One thing that is wrong with an input: where it is, why, and what would help.

    As a string it is worded for somebody who edits the file. A front end reads the parts instead, and may have a
    remedy of its own for this `kind` of problem (see `support/messages/remedies.py`), into which it fills the `values`.
    """

    source: str
    place: str
    cause: str
    remedy: str
    kind: str
    values: Mapping[str, Any]

    def __new__(
        cls, source: object = "", place: str = "", cause: str = "", remedy: str = "", kind: str = "", **values: Any
    ) -> "Problem":
        where = ", ".join(filter(None, [str(source), place]))
        problem = super().__new__(cls, " ".join(filter(None, [where and f"{where}:", cause, remedy])))
        vars(problem).update(source=str(source), place=place, cause=cause, remedy=remedy, kind=kind, values=values)
        return problem

    def __getnewargs_ex__(self) -> tuple[tuple[str, ...], Mapping[str, Any]]:
        return (self.source, self.place, self.cause, self.remedy, self.kind), self.values

    def but(self, **changes: str) -> "Problem":
        """The same problem with some parts changed."""
        parts = {name: part for name, part in vars(self).items() if name != "values"}
        return Problem(**parts | changes, **self.values)


class WaystoneError(Exception):
    """The base of waystone's errors. The message is written for the user."""


class InputError(WaystoneError, ValueError):
    """A file or an argument that cannot be used. The message has a line for each of its `problems`.

    `field` names the argument at fault, if it is one. The cause may name the `related` ones, in backticks. If
    work was finished before the error, `result` has its answer.
    """

    result: Any = None

    def __init__(self, cause: str = "", *, field: str | None = None, related: Iterable[str] = ()) -> None:
        super().__init__(f"{field}: {cause}" if field else cause)
        self.cause, self.field, self.related = cause, field, tuple(related)
        self.problems = [cause if isinstance(cause, Problem) else Problem(place=field or "", cause=cause)]

    @classmethod
    def at(cls, source: object, place: str, cause: str, remedy: str = "", kind: str = "", **values: Any) -> Self:
        """An error with one problem, at a `place` in a file. The place is empty if it is the whole file."""
        return cls(Problem(source, place, cause, remedy, kind, **values))

    @classmethod
    def of(cls, problems: list[Problem]) -> Self:
        error = cls("\n".join(problems))
        error.problems = problems
        return error

    def spelled(self, spell: Callable[[str], str]) -> str:
        """The message with the arguments' names as a front end has them, such as --turns for `turns`."""
        cause = self.cause
        for name in self.related:
            cause = cause.replace(f"`{name}`", spell(name))
        return f"{spell(self.field)}: {cause}" if self.field else cause


class NotationError(InputError):
    """Text that is not a card or a move."""


class IllegalMove(InputError):
    """A well-formed move that the rules forbid in this position."""


class Reading(NamedTuple):
    """One answer to the question of an UnclearMove."""

    key: str  # what a person types to choose it
    label: str
    text: str  # the move with that answer in it. It may still be unclear.
    long_key: str = ""  # what they may type instead


class UnclearMove(IllegalMove):
    """A short move that fits several legal ones. A prompt asks its `question`."""

    def __init__(self, cause: str = "", *, field: str | None = None, readings: Iterable[Reading] = ()) -> None:
        super().__init__(cause, field=field)
        self.question, self.readings = cause, tuple(readings)


class InvalidPosition(InputError):
    """A position that breaks a rule or a limit."""


class FileChanged(InputError):
    """A file that was to be edited has changed since it was read. Nothing was written."""


class PlayerFailed(InputError):
    """An outside player crashed, hung or gave no legal move. `result` sums up the games that were finished, if any."""


class EngineError(WaystoneError):
    """An engine's answer failed its check against the rules or the other engine: a fault in waystone."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended a search. `result` is its best answer so far, with true bounds."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


@contextmanager
def keeping(result: Any) -> Iterator[None]:
    """Keep the result if a step after the work fails, such as writing a file.

    If it fails, the answer is not lost with it.
    """
    try:
        yield
    except InputError as error:
        error.result = result
        raise


def quoted(value: object) -> str:
    """A user's value for a message: short, and with control characters spelled out."""
    text = repr(value)
    return text if len(text) <= 80 else text[:77] + "..."


def nearest(word: str, choices: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(word[:80].lower(), choices, n=1)), None)


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that names the nearest choice, or else all of them. A player's is `language.did_you_mean`."""
    near = nearest(word, choices := list(choices))
    return f"Did you mean {near}?" if near else f"Use one of: {', '.join(choices)}."


def one_of(field: str, word: str, choices: Iterable[Word]) -> Word:
    """The choice that `word` names, in any letter case."""
    named, name = {str(choice): choice for choice in choices}, str(word).strip().lower()
    if name not in named:
        raise InputError(f"{quoted(word)} is not known. {suggestion(name, named)}", field=field)
    return named[name]


def in_range(field: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{quoted(value)} is out of range. Use {low:,} to {high:,}.", field=field)
