"""A job's command line. It is parsed here, never given to a shell, and may not write a file."""

import argparse
import functools
import shlex
from collections.abc import Iterator, Mapping
from contextlib import chdir, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from waystone.commands.declaring import REQUIRED, Command, Parameter
from waystone.commands.registry import COMMANDS
from waystone.games.base.position import Record
from waystone.games.players.outside import is_outside
from waystone.games.players.policies import evaluator_file
from waystone.positions.loading import load_record
from waystone.support.messages.errors import InputError, quoted, suggestion

JOB_COMMANDS = {name: command for name, command in COMMANDS.items() if command.columns}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}.", field="command")


@dataclass(frozen=True)
class Call:
    name: str
    values: Mapping[str, Any]  # of the parameters that the job gives. A file is still its name.

    @property
    def command(self) -> Command:
        return JOB_COMMANDS[self.name]

    def files(self) -> Iterator[tuple[Parameter, str]]:
        """Those that its options name: the equipment, and then a position."""
        for role in "input", "position":
            for parameter in self.command.parameters:
                if parameter.role == role and not parameter.positional and parameter.name in self.values:
                    yield parameter, self.values[parameter.name]

    def policies(self) -> Iterator[str]:
        for parameter in self.command.parameters:
            if parameter.role == "policies":
                yield from self.values.get(parameter.name, "").split(",")

    def evaluator_files(self) -> Iterator[str]:
        return filter(None, map(evaluator_file, self.policies()))

    def outside_players(self) -> list[str]:
        """Those that it would start. As `opponents`, they are refused anyway."""
        return [] if "opponents" in self.values else list(filter(is_outside, self.policies()))


def _split(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""  # backslashes belong to Windows paths
    try:
        words = list(lexer)
    except ValueError:
        raise InputError(f"a quote in {quoted(text)} is not closed.", field="command") from None
    words = [word.lower() if word.startswith("--") and "=" not in word else word for word in words]
    return words[1:] if words and words[0].lower() == "waystone" else words


def _parser_for(command: Command) -> _Parser:
    parser = _Parser(add_help=False, allow_abbrev=False, argument_default=argparse.SUPPRESS)
    parser.add_argument("words", nargs="*", default=[])
    parser.add_argument("--json", action="store_true")
    for option in (parameter for parameter in command.parameters if not parameter.positional):
        if option.kind is bool:
            parser.add_argument(option.flag, dest=option.name, action="store_true")
        else:
            kind = str if option.kind is Path else option.kind
            parser.add_argument(
                option.flag, dest=option.name, action="append", type=kind, required=option.default is REQUIRED
            )
    return parser


def _positional_values(command: Command, words: list[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for parameter in command.parameters:
        if parameter.positional and words and (parameter.role != "position" or parameter.may_be_a_game):
            values[parameter.name], words = (words, []) if parameter.many else (words[0], words[1:])
    if words:
        raise InputError(f"{quoted(words[0])} is not understood. The position has a field of its own.", field="command")
    return values


@functools.lru_cache(1024)
def parse_command(text: str) -> Call:
    name, *words = _split(text) or [""]
    command = JOB_COMMANDS.get(name.lower())
    if command is None:
        raise InputError(f"{quoted(name)} is not allowed in a job. {suggestion(name, JOB_COMMANDS)}", field="command")
    outputs = {parameter.flag for parameter in command.parameters if parameter.role == "output"}
    for flag in outputs.intersection(word.partition("=")[0] for word in words):
        raise InputError(f"{flag} writes a file or leaves the machine, which a job may not do.", field="command")
    values = vars(_parser_for(command).parse_intermixed_args(words))
    values |= {
        it.name: it.only_value(values[it.name]) for it in command.parameters if it.takes_one_value and it.name in values
    }
    values |= _positional_values(command, values.pop("words"))
    with command.own_spelling():
        command.check(values)
    return Call(command.name, values)


def file_of(folder: Path, name: str) -> Path:
    """A file that a job names. The leading folder keeps a - from meaning standard input."""
    if name.strip() == "-":
        raise InputError("a job cannot read standard input. Name a file.")
    return folder / name.strip().replace("\\", "/")


def run_call(call: Call, record: Record | None, folder: Path, seed: int, memory: int) -> dict[str, Any]:
    """The command's JSON. Unless it says otherwise, it gets one thread, `memory` and `seed`."""
    command, values = call.command, {"threads": 1, "seed": seed, "memory": f"{memory}B", **call.values}
    for parameter, name in call.files():
        path = file_of(folder, name)
        values[parameter.name] = load_record(path) if parameter.role == "position" else path
    for parameter in command.parameters:
        if parameter.role == "position" and record and (parameter.positional or parameter.name not in values):
            values[parameter.name] = record
        if parameter.default is REQUIRED and parameter.name not in values:
            if parameter.role == "position" and not parameter.may_be_a_game:
                raise InputError(f"{call.name} needs one. Give the job a `position`.", field="position")
            raise InputError(f"{call.name} needs a game, as in `{call.name} keltis`.", field="command")
    # A job's paths count from its folder, and a worker does one job at a time.
    with command.own_spelling(), chdir(folder) if call.outside_players() else nullcontext():
        return command.run(values).to_json()
