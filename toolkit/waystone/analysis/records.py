"""Keeping a position file in step with a game at a table."""

import json
import os
import re
from contextlib import suppress
from contextvars import Context
from pathlib import Path
from typing import Any

from waystone.analysis.typed_moves import moves_meant
from waystone.analysis.unnamed_draws import name_draw
from waystone.arguments import checked
from waystone.contract.game import game_of
from waystone.contract.position import OneOrMoreMoves, Position, Record, listed_moves
from waystone.contract.position_files import MAX_RECORD_MOVES, table_toml, template_lines
from waystone.errors import InputError
from waystone.games.loading import read_record
from waystone.io.documents import comments_in, parse_document
from waystone.io.output import relative_path, write_text
from waystone.io.text import MAX_FILE_BYTES, FilePath, read_text


def _late_card(record: Record, text: str) -> Any:
    """The card of a `got CARD` that stands alone, or None."""
    game, found = game_of(record.start), re.fullmatch(r"\s*got\s+(\S+|[^\s\d]+ \d+)\s*", text, re.IGNORECASE)
    shorthand = game.shorthand()
    return (shorthand.read_card if shorthand else game.parse_card)(found[1]) if found else None


@checked
def extend(record: Record, moves: OneOrMoreMoves, *, at_move: int | None = None) -> Record:
    """The record with these moves appended, after its first `at_move` if that is given. They may be short.

    One of the form `got CARD` names a card that an earlier move drew.
    """
    position, played = record.at(at_move), record.moves[:at_move]
    for typed in listed_moves(moves):
        if (card := _late_card(record, str(typed))) is not None:
            mended = name_draw(Record(record.start, played), card)
            position, played = mended.at(), mended.moves
        else:
            played += (*moves_meant(position, typed, first=len(played) + 1),)
            position = position.play(played[-1])
    if len(played) > MAX_RECORD_MOVES:
        raise InputError(f"{record.start.notes.source}, moves: a record holds at most {MAX_RECORD_MOVES:,}.")
    return Record(record.start, played)


def check_reads_back(record: Record) -> None:
    """Refuse a record that play has carried beyond the limits of a file."""
    try:
        text = record.to_toml()
        if len(text.encode(errors="backslashreplace")) > MAX_FILE_BYTES:
            raise InputError("it is larger than the limit of 1 MB.")
        read_record(parse_document(text, "the result"), "the result", Path())
    except InputError as error:
        raise InputError(f"{record.start.notes.source}: the result could not be read again.\n{error}") from None


def _old_text(path: FilePath) -> str:
    """In a context of its own, where reading the file does not make it an input."""
    with suppress(InputError):
        return Context().run(read_text, path) if os.path.isfile(path) else ""
    return ""


def _file_text(record: Record, path: FilePath, old: str) -> str:
    game, table = game_of(record.start), record.to_json()
    for key in game.file_keys:
        if isinstance(table.get(key), str):
            table[key] = Path(relative_path(table[key], Path(path).parent.resolve())).as_posix()
    if Path(path).suffix.lower() == ".json" or old.lstrip().startswith("{"):
        return json.dumps(table, indent=2, ensure_ascii=False) + "\n"
    comments, kept = game.comments, comments_in(old)
    own = [comment for comment in kept if comment not in template_lines(comments)]
    return "".join(f"{line}\n" for line in own) + table_toml(table, comments if own != kept else None)


def write_record(record: Record, path: FilePath, *, edit: bool = False, writer: str = "output") -> None:
    """`edit` and `writer` decide on a backup, as in `replacing`."""
    check_reads_back(record)
    text = _file_text(record, path, _old_text(path))
    if len(text.encode(errors="backslashreplace")) > MAX_FILE_BYTES:
        raise InputError(f"{path}: the file would be larger than the limit of 1 MB, so it is not written.")
    write_text(path, text, edit=edit, writer=writer)


@checked
def save(subject: Position | Record, path: FilePath) -> None:
    """Write a position or a record, whole or not at all: JSON if the name or the old file says so, else TOML.

    The comments of a file that is replaced are kept, at its top. If the position was not read from that file, the
    file is also backed up, unless it is as an earlier `save` left it.
    """
    record = subject if isinstance(subject, Record) else Record(subject)
    is_its_source = os.path.realpath(record.start.notes.source) == os.path.realpath(path)
    write_record(record, path, edit=is_its_source, writer="save")
