"""The declared commands as a Typer application."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Any

import typer

from waystone.api import Puzzles
from waystone.batches.calls import parse_command
from waystone.batches.command import batch
from waystone.batches.run import Batch
from waystone.cli import console, engine, serving, sessions
from waystone.commands.declaring import REQUIRED, Command, Parameter
from waystone.commands.positions import PositionText
from waystone.commands.registry import COMMANDS
from waystone.games.registry import GAMES
from waystone.positions.questions import Moves
from waystone.support.messages.errors import InputError, Interrupted
from waystone.support.results import text_of
from waystone.version import __version__

JSON = Parameter("Print one JSON document and nothing else.", spelling="json", name="as_json", kind=bool, default=False)

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 110,
        "token_normalize_func": str.lower,
    },
)


def _print_version(asked: bool) -> None:
    if asked:
        console.say(f"waystone {__version__}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """A solver and analysis toolkit for the Labyrinth card game and Keltis.

    Example: waystone demo
    """


def _progress_display(command: Command) -> AbstractContextManager[Any]:
    if not command.has_progress:
        return nullcontext()
    return console.counting(command.counts) if command.counts else console.searching()


def _write_outputs(command: Command, values: Mapping[str, Any], result: Any) -> None:
    for parameter in command.parameters:
        if parameter.write and values[parameter.name]:
            console.warn(f"Wrote {parameter.write(result, values[parameter.name], values)}")


def _show(result: Any, *, as_json: bool) -> None:
    """Print a command's result, and on standard error what would get in the way of its reader."""
    if as_json:
        console.say_json(result.to_json())
    elif isinstance(result, PositionText) and not result.is_saved:
        console.say_file(result.record.to_toml(comments=result.with_comments))
    else:
        console.say(text_of(result))
    if isinstance(result, Moves) and not as_json:
        for note in result.assumed:
            console.warn(f"Assumes: {note}")
    if isinstance(result, Puzzles) and not result.complete:
        found = f"Found only {len(result.puzzles)} of {result.wanted} puzzles in the time."
        console.warn(f"{found} Raise --time-limit for more.")


def _answer(command: Command, values: Mapping[str, Any]) -> None:
    """Print the result after its files are written. Ctrl-C prints the best so far, and exits 130."""
    command.check(values)
    for parameter in command.parameters:
        if parameter.role == "job" and values[parameter.name] is not None:
            for text in values[parameter.name] if parameter.many else [values[parameter.name]]:
                parse_command(text)
    try:
        with _progress_display(command) as progress:
            result, interrupted = command.run(values, progress), False
    except Interrupted as stop:
        result, interrupted = stop.result, True
    except InputError as failure:
        if failure.result:
            _show(failure.result, as_json=values[JSON.name])
        raise
    try:
        if not interrupted:
            _write_outputs(command, values, result)
    finally:  # a file that cannot be written must not cost the answer
        _show(result, as_json=values[JSON.name])
    if interrupted:
        raise SystemExit(130)
    if isinstance(result, Batch) and result.failed:
        raise SystemExit(1)


def _for_typer(parameter: Parameter) -> inspect.Parameter:
    shown: dict[str, Any] = {"help": parameter.help, "metavar": parameter.metavar}
    if parameter.takes_one_value and not parameter.metavar:
        shown["metavar"] = {int: "N", float: "NUMBER"}.get(parameter.kind, "TEXT")
    if parameter.metavar == "GAME":
        shown["autocompletion"] = lambda: list(GAMES)
    declared = (
        typer.Argument(**shown)
        if parameter.positional
        else typer.Option(parameter.flag, hidden=parameter.is_idle, **shown)
    )
    kind: Any = list[str] if parameter.many else parameter.kind
    default = parameter.default
    if parameter.takes_one_value:
        kind, default = list[kind], default if default in (None, REQUIRED) else [default]
    hint = Annotated[kind | None if parameter.default is None else kind, declared]  # type: ignore[valid-type]
    return inspect.Parameter(parameter.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=hint)


def _callback(command: Command) -> Callable[..., None]:
    """The function from which Typer reads a command's name, help and parameters."""

    def call(**values: Any) -> None:
        values |= {it.name: it.only_value(values[it.name]) for it in command.parameters if it.takes_one_value}
        with command.own_spelling():
            _answer(command, values)

    parameters = [_for_typer(parameter) for parameter in (*command.parameters, JSON)]
    call.__name__, call.__doc__ = command.name, command.function.__doc__
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return call


for declared_command in (sessions.play, sessions.follow, serving.serve, *COMMANDS.values(), batch, engine.engine):
    app.command()(_callback(declared_command))
