"""The table of commands as a Typer application, and the printing of their answers."""

import functools
import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Any

import typer

from waystone.cli import console
from waystone.cli.parsing import for_typer, new_app, parse_job
from waystone.commands import COMMANDS, command_named
from waystone.support.declaring.command import Command, Values
from waystone.support.messages.errors import InputError, Interrupted
from waystone.support.results import Result
from waystone.version import __version__


def _print_version(asked: bool) -> None:
    if asked:
        console.say(f"waystone {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """A solver and analysis toolkit for the Labyrinth card game and Keltis.

    Example: waystone demo
    """


def _progress_display(command: Command) -> AbstractContextManager[Any]:
    if not (progress := command.supplied("progress")):
        return nullcontext()
    return console.counting(progress.counts) if progress.counts else console.searching()


def _show(command: Command, result: Any, values: Values, as_json: bool) -> None:
    if as_json:
        console.say_json(result.to_json())
    elif command.prints:
        console.say(command.prints(result, values))
    else:
        console.say(result.text())


def _answer(command: Command, values: Values, as_json: bool) -> None:
    """Run the command and print its result. Ctrl-C prints the best so far, and so does an error after the work."""
    for option in command.with_role("job"):
        if option.name in values:
            parse_job(values[option.name])
    supplied: dict[str, Any] = {"as_json": as_json}
    if command.supplied("console"):
        from waystone.cli.prompt import terminal

        supplied["console"] = terminal(console.warn if as_json else console.say, may_draw=not as_json)
    try:
        with command.own_spelling(), _progress_display(command) as progress:
            result = command.run(values, progress=progress, **supplied)
    except Interrupted as stop:
        _show(command, stop.result, values, as_json)
        raise SystemExit(130) from None
    except InputError as error:
        if error.result is not None:
            _show(command, error.result, values, as_json)
        raise
    if result is not None:
        _show(command, result, values, as_json)
    if isinstance(result, Result) and result.has_failures():
        raise SystemExit(1)


def app_for(words: Sequence[str]) -> typer.Typer:
    """Only the command that the words name is loaded. The others are just listed, unless a shell is completing."""
    app = new_app(no_args_is_help=True)
    app.callback()(_root)
    named = next((word.lower() for word in words if not word.startswith("-")), None)
    for name, entry in COMMANDS.items():
        if name == named or "_WAYSTONE_COMPLETE" in os.environ:
            command = command_named(name)
            app.command(name)(for_typer(name, functools.partial(_answer, command), list(command.options.values())))
        elif named not in COMMANDS:
            app.command(name, help=entry.help)(lambda: None)
    return app
