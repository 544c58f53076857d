"""Keeping a position file in step with a game at a table."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from waystone.core.documents import comments_in
from waystone.core.errors import InputError
from waystone.core.output import write_text
from waystone.core.position import Move, Position, Record
from waystone.core.position_files import MAX_RECORD_MOVES, table_toml, template_lines
from waystone.core.text import FilePath, read_text


def extend(record: Record, moves: Sequence[Move | str], *, at_move: int | None = None) -> Record:
    """The record with these moves appended, after its first `at_move` if that is given."""
    record.at(at_move).play_all(moves)
    played = record.moves[:at_move] + tuple(record.start.game.parse_move(str(move)) for move in moves)
    if len(played) > MAX_RECORD_MOVES:
        raise InputError(f"{record.start.notes.source}, moves: a record holds at most {MAX_RECORD_MOVES:,}.")
    return Record(record.start, played)


def save(subject: Position | Record, path: FilePath) -> None:
    """Write a position or a record, whole or not at all: JSON if the name or the old file says so, else TOML.

    The comments of a file that is replaced are kept, at its top.
    """
    record = subject if isinstance(subject, Record) else Record(subject)
    table, old = record.to_json(), read_text(path) if Path(path).is_file() else ""
    if isinstance(table.get("deck"), str):
        table["deck"] = Path(os.path.relpath(table["deck"], Path(path).parent.resolve())).as_posix()
    if Path(path).suffix.lower() == ".json" or old.lstrip().startswith("{"):
        write_text(path, json.dumps(table, indent=2, ensure_ascii=False) + "\n")
        return
    comments, kept = record.start.game.comments, comments_in(old)
    own = [comment for comment in kept if comment not in template_lines(comments)]
    write_text(path, "".join(f"{line}\n" for line in own) + table_toml(table, comments if own != kept else None))
