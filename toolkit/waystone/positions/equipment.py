"""The cards or the board that games at a real table have shown, as a file for `--deck` or `--board`."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from waystone.games.base.game import game_of
from waystone.games.base.parts import Shown
from waystone.games.base.position import Record
from waystone.games.compiled.compiled_game import compiled
from waystone.positions.hidden import open_record
from waystone.positions.sources import Open
from waystone.support.declaring.command import Flag, command
from waystone.support.declaring.shared import OUTPUT_FILE, about
from waystone.support.files.fields import FORMAT
from waystone.support.files.formats.toml_layout import assignment, table_text
from waystone.support.files.output import Writing, write_text
from waystone.support.files.reading import FilePath, documents_in, protecting_inputs
from waystone.support.messages.errors import InputError
from waystone.support.messages.layout import wrapped
from waystone.support.results import Result


@dataclass(frozen=True)
class ShownEquipment(Result):
    """A deck or a board, as far as games have shown it.

    Attributes:
        game, records, output: the game, how many records were read, and the file that was written
        found, missing, complete: how many cards or fields they show, how many of the printed set's they do not, and
            whether that is none
        findings: sentences on that, and on what may be mistyped
    """

    game: str
    output: str
    records: int
    found: int
    missing: int
    complete: bool
    findings: tuple[str, ...]

    def text(self) -> str:
        return "\n".join([*wrapped(self.findings), f"Wrote {self.output}"])


def shown_by(records: Sequence[Record]) -> Shown:
    if not records:
        raise InputError("name at least one game.", field="records")
    game = compiled(game_of(records[0].start), "a file of equipment")
    for other in (record.start for record in records if record.start.game is not game):
        raise InputError.at(
            other.notes.source, "", f"this is a game of {other.game.title}, and the first is {game.title}."
        )
    return game.shown_in(records)


def write_table(output: FilePath, game: str, own: Mapping[str, Any], kind: Writing = Writing.WORK) -> None:
    table = {"game": game, "format": FORMAT, **own}
    lines = [
        table_text(key, value) if isinstance(value, dict) else assignment(key, value) for key, value in table.items()
    ]
    text = json.dumps(table, indent=2) if Path(output).suffix.lower() == ".json" else "\n".join(lines)
    write_text(output, text + "\n", kind)


@command(example="waystone deck friday.toml --output my-deck.toml")
@protecting_inputs()
def write_equipment(
    records: Annotated[
        Sequence[Record | FilePath] | Record | FilePath,
        about("Games with your set, or folders of them."),
        Flag("RECORD...", positional=True),
    ],
    output: Annotated[FilePath, about("The file to write, for --deck or --board."), OUTPUT_FILE],
    *,
    open: Open = False,
) -> ShownEquipment:
    """Write the Labyrinth cards or the Keltis board that these records, files or folders of them have shown.

    >>> waystone.write_equipment(waystone.Record(waystone.new("labyrinth", seed=1)), "my-deck.toml").complete
    True
    """
    games: list[Record] = []
    for source in [records] if isinstance(records, Record | str | os.PathLike) else records:
        if isinstance(source, Record):
            games.append(source)
        else:
            games += (
                open_record(it, open=open) for it in (documents_in(source) if os.path.isdir(source) else [source])
            )
    shown, game = shown_by(games), games[0].start.game
    write_table(output, game.name, shown.table)
    return ShownEquipment(
        game.name, str(output), len(games), shown.found, shown.missing, not shown.missing, tuple(shown.notes)
    )
