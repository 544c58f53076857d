"""A job's command with its values: the files that it needs, and running it."""

import functools
from collections.abc import Iterator, Mapping
from contextlib import chdir, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from waystone.commands import command_named
from waystone.games.base.position import Record
from waystone.games.players.outside import is_outside
from waystone.games.players.policies import evaluator_file
from waystone.support.declaring.command import Command, Option
from waystone.support.messages.errors import InputError


@dataclass(frozen=True)
class Call:
    name: str
    values: Mapping[str, Any]  # of the options that the job gives. A file is still its name.

    @property
    def command(self) -> Command:
        return command_named(self.name)

    @property
    def position(self) -> str | None:
        """The file that it names where a game's name would do too, as in `stats FILE`. A bare word is a game's."""
        named = (self.values.get(option.name) for option in self.command.options.values() if option.form.may_be_a_game)
        return next((name for name in named if name and not name.strip().isalpha()), None)

    def files(self) -> Iterator[tuple[Option, str]]:
        """The files that its options name: the equipment, and then a position."""
        for option in (*self.command.with_role("input"), *self.command.with_role("position")):
            if not option.form.positional and option.name in self.values:
                yield option, self.values[option.name]

    def policies(self) -> Iterator[str]:
        for option in self.command.with_role("policies"):
            yield from self.values.get(option.name, "").split(",")

    def evaluator_files(self) -> Iterator[str]:
        return filter(None, map(evaluator_file, self.policies()))

    def outside_players(self) -> list[str]:
        """The outside players that it would start. As `opponents`, they are refused anyway."""
        return [] if "opponents" in self.values else list(filter(is_outside, self.policies()))


@functools.lru_cache(1024)
def parse_command(line: str) -> Call:
    from waystone.cli.parsing import parse_job  # a worker gets its calls parsed, and so is spared Typer

    return Call(*parse_job(line))


def file_of(folder: Path, name: str) -> Path:
    """A file that a job names. The leading folder keeps a - from meaning standard input."""
    if name.strip() == "-":
        raise InputError("a job cannot read standard input. Name a file.")
    return folder / name.strip().replace("\\", "/")


def run_call(call: Call, record: Record | None, folder: Path, usual: Mapping[str, Any]) -> Any:
    """The command's result. It gets the `usual` values of those options that it has and does not give."""
    command = call.command
    values: dict[str, Any] = {name: value for name, value in usual.items() if name in command.options} | dict(
        call.values
    )
    values |= {option.name: file_of(folder, name) for option, name in call.files()}
    for option in command.options.values():
        if option.form.role == "position" and record and (option.form.positional or option.name not in values):
            values[option.name] = record
        if option.is_required and option.name not in values:
            if option.form.role == "position" and not option.form.may_be_a_game:
                raise InputError(f"{call.name} needs one. Give the job a `position`.", field="position")
            raise InputError(f"{call.name} needs a game, as in `{call.name} keltis`.", field="command")
    # A job's paths count from its folder, and a worker does one job at a time.
    with command.own_spelling(), chdir(folder) if call.outside_players() else nullcontext():
        return command.run(values)
