"""How a command is declared: as a function whose parameters are annotated with what a front end needs to know."""

import functools
import inspect
import types
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from waystone.games.base.options import Option
from waystone.games.options import Kind, all_options, owners
from waystone.support.messages.errors import InputError, quoted
from waystone.support.results import Result, json_fields

FROM_THE_FRONT_END = ("progress", "as_json", "options")  # parameters of a command that are no flags of its own
REQUIRED: Any = inspect.Parameter.empty
WHOLE = ("result",)  # as the columns of a result that is a position, which a CSV file keeps in one cell
Writer = Callable[[Any, Path, Mapping[str, Any]], object]  # makes an output from the result and all values; names it


@dataclass(frozen=True)
class Parameter:
    """A parameter's `role` says what its value is to a front end that is not the user's own terminal:

    position   a position file. Such a front end passes the Record that it has read itself.
    input      another file that the command reads
    policies   names of policies, with commas between, each of which may name a file
    output     something that makes the command write or connect, which such a front end must refuse
    job        a batch job's command, which a front end can check before any work
    """

    help: str
    metavar: str | None = None
    positional: bool = False
    role: Literal["value", "position", "input", "policies", "output", "job"] = "value"
    may_be_a_game: bool = False  # a position for which a game's name will do too
    spelling: str = ""  # if it is not the name
    field: str = ""  # what the library's errors call it, if that is not the name
    check: Callable[[Any], object] | None = None  # raises InputError for a bad value, before any work
    write: Writer | None = None
    is_idle: bool = False  # accepted, but without effect
    name: str = ""  # the rest come from the function's signature
    kind: type = str
    many: bool = False
    default: Any = REQUIRED

    @property
    def flag(self) -> str:
        return "--" + (self.spelling or self.name).replace("_", "-")

    @property
    def takes_one_value(self) -> bool:
        return not (self.positional or self.many or self.kind is bool)

    def only_value(self, given: Sequence[Any] | None) -> Any:
        """A front end collects all that were given, since its parser would drop all but the last in silence."""
        first, *others = dict.fromkeys(given or [None])
        if others:
            cause = f"it is given twice, as {quoted(str(first))} and as {quoted(str(others[0]))}. Keep one."
            raise InputError(f"{self.flag}: {cause}")
        return first


# Every command of a batch job takes these, so that a script can add them to all of its jobs.
IDLE_PARAMETERS = tuple(
    Parameter("Has no effect here.", is_idle=True, name=name, kind=int, default=None) for name in ("seed", "at_move")
)


@dataclass(frozen=True)
class Command:
    name: str
    function: Callable[..., Any]
    parameters: tuple[Parameter, ...]
    columns: tuple[str, ...]  # of its result as a row of CSV; none if a job may not run it
    counts: str  # what its `progress` counts. Otherwise that reports a search's bounds.

    @functools.cached_property
    def _names(self) -> set[str]:
        return set(inspect.signature(self.function).parameters)

    @property
    def has_progress(self) -> bool:
        return "progress" in self._names

    def spell(self, field: str) -> str:
        """A library's name for an argument as the flag that sets it."""
        flags = (it.flag for it in self.parameters if field in (it.name, it.field) and not it.positional)
        return next(flags, field)

    @contextmanager
    def own_spelling(self) -> Iterator[None]:
        """For a front end that takes flags: errors from the block speak of those."""
        try:
            yield
        except InputError as error:
            spelled = type(error)(error.spelled(self.spell))
            spelled.result = error.result
            raise spelled from None

    def check(self, values: Mapping[str, Any]) -> None:
        for parameter in self.parameters:
            if parameter.check and values.get(parameter.name) is not None:
                parameter.check(values[parameter.name])

    def run(self, values: Mapping[str, Any], progress: Any = None) -> Any:
        """`values` are by name, and may lack those that have a default."""
        given = {it.name: values[it.name] for it in self.parameters if it.name in values and not it.is_idle}
        supplied = {"progress": progress, "as_json": values.get("as_json", False)}
        return self.function(**given, **{name: supplied[name] for name in supplied.keys() & self._names})


def _kind_of(hint: Any) -> tuple[type, bool]:
    """The type that a word is read as, which is a union's first, and whether there may be many."""
    if typing.get_origin(hint) in (types.UnionType, typing.Union):
        hint = typing.get_args(hint)[0]
    if typing.get_origin(hint) is list:
        return typing.get_args(hint)[0], True
    return (str if typing.get_origin(hint) is Literal else hint), False


def _from_signature(declared: inspect.Parameter) -> Parameter:
    hint, parameter = typing.get_args(declared.annotation)
    kind, many = _kind_of(hint)
    return replace(parameter, name=declared.name, kind=kind, many=many, default=declared.default)


def _from_game(option: Option, games: str) -> Parameter:
    if option.repeated_as:
        flag, metavar = option.repeated_as
        return Parameter(option.help, metavar, spelling=flag, name=option.name, many=True, default=None)
    return Parameter(
        f"{games}: {option.help}" + f" Default: {option.default}." * bool(option.words),
        metavar="FILE" if option.is_file else "|".join(option.words) or None,
        role="input" if option.is_file else "value",
        name=option.name,
        kind=Path if option.is_file else _kind_of(option.hint)[0],
        default=None if option.words else option.default,  # so that a command can tell whether it was given
    )


def command(
    *options: Kind, columns: type[Result] | tuple[str, ...] = (), counts: str = "", only_files: bool = False
) -> Callable[[Callable[..., Any]], Command]:
    """The function's docstring is the command's help. Its **options get the games' own of those kinds."""

    def declare(function: Callable[..., Any]) -> Command:
        own = [it for it in inspect.signature(function).parameters.values() if it.name not in FROM_THE_FRONT_END]
        parameters = [_from_signature(declared) for declared in own]
        parameters += [
            _from_game(option, owners(name, *options))
            for name, option in all_options(*options, only_files=only_files).items()
        ]
        names = {parameter.name for parameter in parameters}
        parameters += [idle for idle in IDLE_PARAMETERS if columns and idle.name not in names]
        titles = columns if isinstance(columns, tuple) else json_fields(columns)
        return Command(function.__name__, function, tuple(parameters), titles, counts)

    return declare
