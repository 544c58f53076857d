"""The command that deals new positions."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from waystone.commands.declaring import WHOLE, Parameter, command
from waystone.commands.positions import PositionText
from waystone.commands.shared import GameName, Open, Players, Seed
from waystone.games.base.position import Position, Record
from waystone.positions.equipment import ShownEquipment, write_equipment
from waystone.positions.saving import write_record
from waystone.simulation.dealing import deal
from waystone.support.files.collections import adding_to
from waystone.support.files.output import replacing
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import seed_or_fresh
from waystone.support.messages.errors import InputError
from waystone.support.results import Result


@dataclass(frozen=True)
class Dealt(Result):
    count: int
    output: str
    seed: int


def _counted(positions: Iterable[Position], count: int, progress: OnCount) -> Iterator[tuple[int, Position]]:
    for number, position in enumerate(positions, 1):
        yield number, position
        if progress:
            progress(number, count)


def _write_jobs(positions: Iterable[tuple[int, Position]], job_command: str, path: Path) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        for _, position in positions:
            file.write(json.dumps({"position": position.to_json(), "command": job_command}) + "\n")


def _write_folder(positions: Iterable[tuple[int, Position]], digits: int, path: Path) -> None:
    with adding_to(path, "position") as folder:
        last = folder.last_number(r"\w+-(\d+)")
        for _, position in positions:
            folder.add(f"{position.game.name}-{last + folder.added + 1:0{digits}}.toml", position.to_toml())


@command("setup_options", columns=WHOLE, counts="positions")
def new(
    game: GameName,
    players: Players = 2,
    seed: Seed = None,
    count: Annotated[int, Parameter("How many positions. More than one needs --output.")] = 1,
    after_moves: Annotated[int, Parameter("Play this many moves first.", "M")] = 0,
    policy: Annotated[str, Parameter("Who plays them: any policy of `simulate`.", role="policies")] = "greedy",
    output: Annotated[Path | None, Parameter("A folder, or a .jsonl file of jobs.", "DIR", role="output")] = None,
    job_command: Annotated[
        str, Parameter("The command of those jobs.", "COMMAND", spelling="command", role="job")
    ] = "solve",
    progress: OnCount = None,
    **options: Any,
) -> PositionText | Dealt:
    """Deal a game and print its position, with each key explained.

    Example: waystone new keltis --players 3 --seed 7 > game.toml
    """
    seed = seed_or_fresh(seed)
    dealt = deal(game, count, after_moves=after_moves, policy=policy, players=players, seed=seed, **options)
    if output is None:
        if count > 1:
            cause = "more than one position needs `output`, a folder or a .jsonl file."
            raise InputError(cause, field="count", related=["output"])
        return PositionText(Record(next(dealt)), with_comments=True)
    if output.suffix.lower() == ".jsonl":
        _write_jobs(_counted(dealt, count, progress), job_command, output)
    elif count == 1 and output.suffix.lower() in (".toml", ".json"):
        write_record(Record(next(dealt)), output)
    else:
        _write_folder(_counted(dealt, count, progress), len(str(count)), output)
    return Dealt(count, str(output), seed)


@command()
def deck(
    records: Annotated[list[str], Parameter("Games with your set, or folders of them.", "RECORD...", positional=True)],
    output: Annotated[Path, Parameter("The file to write, for --deck or --board.", "FILE", role="output")],
    open: Open = False,
) -> ShownEquipment:
    """Write the Labyrinth cards, or the Keltis board, that games have shown.

    Example: waystone deck friday.toml --output my-deck.toml
    """
    return write_equipment(records, output, open=open)
