"""Declaring a command, and what front ends read from that declaration.

    @command(example='waystone perft game.toml --depth 2', in_jobs=[Perft])
    def perft(position: APosition, depth: Annotated[int, Field(ge=0, le=20, description="How many moves.")]) -> Perft:

A parameter becomes the flag of its name, unless its annotation has a `Flag`, `Parts`, `InPython` or `Supplied`.
"""

import functools
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_origin

from waystone.support.declaring.checking import Check, F, checked, members, split
from waystone.support.messages.errors import InputError, quoted
from waystone.support.results import Result

REQUIRED: Any = inspect.Parameter.empty
Values = Mapping[str, Any]  # those that were given, by the names of their options
Mark = TypeVar("Mark")


@dataclass(frozen=True)
class Flag:
    """How a command line spells a parameter. Its `role` says what the value is to a batch or the page:

    position   a position, which a job has a field of its own for
    input      another file that the command reads
    policies   names of policies, with commas between, each of which may name a file
    output     something that makes the command write or connect, which they refuse
    job        a batch job's command line, which can be checked before any work
    """

    metavar: str | None = None
    positional: bool = False
    role: Literal["value", "position", "input", "policies", "output", "job"] = "value"
    spelling: str = ""  # if it is not the name
    in_one_word: bool = False  # a list, or a size, that is written as one text
    required: bool = False  # although Python has a default
    trailing: bool = False  # a switch, whose values are the words at the end of the line
    may_be_a_game: bool = False  # a position for which a game's name will do too
    completions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Parts:
    """A parameter that a command line gives in parts, as a Limit is made of --time-limit, --threads and --memory."""

    make: Callable[..., Any]
    hints: Mapping[str, Any] = field(hash=False)  # each part's annotation, by its keyword in `make`


@dataclass(frozen=True)
class InPython:
    """A parameter that has no flag. Front ends pass the value `elsewhere`, if there is one."""

    elsewhere: Any = REQUIRED


@dataclass(frozen=True)
class Supplied:
    """A parameter that the command line fills itself, by its name: `progress`, `console` or `as_json`."""

    counts: str = ""  # what a `progress` counts. Without it, that reports a search's bounds.


def mark_in(hint: Any, kind: type[Mark]) -> Mark | None:
    """The last one, so that a command can override that of a shared annotation."""
    return next((note for note in reversed(split(hint)[1]) if isinstance(note, kind)), None)


def description_in(hint: Any) -> str:
    """The last one, so that a command can describe a shared annotation in its own words."""
    return [text for note in split(hint)[1] if (text := getattr(note, "description", None))][-1]


@dataclass(frozen=True)
class Option:
    """A flag or a positional word of a command."""

    name: str
    hint: Any
    default: Any
    part_of: str = ""  # the parameter that is made of it

    @functools.cached_property
    def form(self) -> Flag:
        return mark_in(self.hint, Flag) or Flag()

    @property
    def flag(self) -> str:
        return "--" + (self.form.spelling or self.name).replace("_", "-")

    @property
    def is_required(self) -> bool:
        return self.default is REQUIRED or self.form.required

    @property
    def kind(self) -> type:
        """The type that a word is read as."""
        first = members(self.hint)[0]
        return first if first in (bool, int, float) and not self.form.in_one_word else str

    @property
    def is_repeatable(self) -> bool:
        return any(get_origin(it) is Sequence for it in members(self.hint)) and not self.form.in_one_word

    def only_value(self, given: Sequence[Any]) -> Any:
        """A parser would drop all but the last in silence."""
        first, *others = dict.fromkeys(given)
        if others:
            cause = f"it is given twice, as {quoted(str(first))} and as {quoted(str(others[0]))}. Keep one."
            raise InputError(f"{self.flag}: {cause}")
        return first


@dataclass(frozen=True)
class Command:
    function: Callable[..., Any]
    example: str
    results: Sequence[type[Result]] | None  # that a job may give. None if no job may run it, and empty for a position.
    prints: Callable[[Any, Values], str] | None

    @functools.cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self.function).parameters

    @functools.cached_property
    def options(self) -> Mapping[str, Option]:
        found = []
        for name, parameter in self.parameters.items():
            if parts := mark_in(parameter.annotation, Parts):
                found += [Option(part, hint, None, name) for part, hint in parts.hints.items()]
            elif not mark_in(parameter.annotation, InPython) and not mark_in(parameter.annotation, Supplied):
                found.append(Option(name, parameter.annotation, parameter.default))
        return {option.name: option for option in found}

    def with_role(self, role: str) -> list[Option]:
        return [option for option in self.options.values() if option.form.role == role]

    def supplied(self, name: str) -> Supplied | None:
        return mark_in(self.parameters[name].annotation, Supplied) if name in self.parameters else None

    def spell(self, name: str) -> str:
        """A parameter's name as the flag that sets it."""
        return self.options[name].flag if name in self.options and not self.options[name].form.positional else name

    @contextmanager
    def own_spelling(self) -> Iterator[None]:
        """Within the block, errors speak of flags and not of keywords."""
        try:
            yield
        except InputError as error:
            spelled = type(error)(error.spelled(self.spell))
            spelled.result = error.result
            raise spelled from None

    def check(self, values: Values) -> None:
        """Raise InputError for a bad value, without running anything."""
        for name, value in values.items():
            Check(name, self.options[name].hint)(value)

    @functools.cached_property
    def _not_plain(self) -> dict[str, tuple[Parts | None, InPython | None]]:
        """The parameters that are made of several options, or of none."""
        hints = {name: parameter.annotation for name, parameter in self.parameters.items()}
        marks = {name: (mark_in(hint, Parts), mark_in(hint, InPython)) for name, hint in hints.items()}
        return {name: own for name, own in marks.items() if any(own)}

    def run(self, values: Values, **supplied: Any) -> Any:
        """Call the function with the `values` of its options. What is `supplied` goes to it only if it takes that."""
        keywords = {name: value for name, value in values.items() if not self.options[name].part_of}
        for name, (parts, own) in self._not_plain.items():
            if parts:
                keywords[name] = parts.make(**{part: values[part] for part in parts.hints if part in values})
            elif own and own.elsewhere is not REQUIRED:
                keywords[name] = own.elsewhere
        return self.function(**keywords | {name: it for name, it in supplied.items() if name in self.parameters})


def command(
    *,
    example: str,
    options: Sequence[inspect.Parameter] = (),
    in_jobs: Sequence[type[Result]] | None = None,
    prints: Callable[[Any, Values], str] | None = None,
) -> Callable[[F], F]:
    """Declare a function as a command, and check its arguments. List it in `commands.py` too.

    `options` are the games' own, which its **options may be. With `in_jobs`, the kinds of its result, a batch may
    run it. `prints` gives the text for a result that is a position, and so has none of its own.
    """

    def declare(function: F) -> F:
        call = checked(function, options)
        call.command = Command(call, example, in_jobs, prints)  # type: ignore[attr-defined]
        return call

    return declare
