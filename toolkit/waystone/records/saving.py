"""Writing positions and records to their files."""

import json
import os
from contextlib import suppress
from contextvars import Context
from itertools import takewhile
from pathlib import Path
from typing import Any

from waystone.arguments import checked
from waystone.errors import FileChanged, InputError
from waystone.game.game import game_of
from waystone.game.position import Position, Record
from waystone.game.position_files import table_toml, template_lines
from waystone.games.loading import read_record
from waystone.io.documents import comments_in, parse_document
from waystone.io.output import relative_path, write_text
from waystone.io.reading import MAX_FILE_BYTES, FilePath, read_text
from waystone.io.revisions import Revision, write_lock
from waystone.records.replay import without_got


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


def _table_for(record: Record, path: FilePath) -> dict[str, Any]:
    """The files that it names are given relative to its own."""
    table = record.to_json()
    for key in game_of(record.start).file_keys:
        if isinstance(table.get(key), str):
            table[key] = Path(relative_path(table[key], Path(path).parent.resolve())).as_posix()
    return table


def _record_in(text: str, path: FilePath) -> Record:
    return Context().run(read_record, parse_document(text, str(path)), str(path), Path(path).parent)


def _edited_in_place(record: Record, path: FilePath, old_text: str) -> str | None:
    """None if the text is laid out in a way that cannot be edited so that it reads back."""
    from tomlkit.exceptions import TOMLKitError

    from waystone.io.toml_editing import edited

    with suppress(InputError, TOMLKitError):
        old_record = _record_in(old_text, path)
        old, new = _table_for(old_record, path), _table_for(record, path)
        changed = [key for key in old | new if old.get(key) != new.get(key)]
        has_same_start = set(changed) <= {"moves", "info", "review"}  # else the defaults of absent keys may change
        pairs = zip(old_record.moves, record.moves, strict=False) if has_same_start else ()
        unchanged = len(list(takewhile(lambda pair: str(without_got(pair[0])) == str(without_got(pair[1])), pairs)))
        text = edited(old_text, new, changed if has_same_start else None, unchanged)
        if _table_for(_record_in(text, path), path) == new:
            return text
    return None


def _file_text(record: Record, path: FilePath, old: str, is_edit: bool) -> str:
    """A comment of the old text that has no place in the new one goes to its top."""
    game, table = game_of(record.start), _table_for(record, path)
    if Path(path).suffix.lower() == ".json" or old.lstrip().startswith("{"):
        return json.dumps(table, indent=2, ensure_ascii=False) + "\n"
    comments = comments_in(old)
    own = [comment for comment in comments if comment not in template_lines(game.comments)]
    text = _edited_in_place(record, path, old) if is_edit else None
    text = text or table_toml(table, game.comments if own != comments else None)
    return "".join(f"{comment}\n" for comment in own if comment not in text) + text


def write_record(record: Record, path: FilePath, *, writer: str = "output") -> None:
    """Every record is written here. The file that it was read from is edited, unless that has changed since.

    Any other file is replaced, and `writer` decides on a backup as in `replacing`.
    """
    check_reads_back(record)
    revision = record.start.notes.revision
    revision = revision if revision and revision.is_of(path) else Revision.of(path)
    with write_lock():
        old, is_edit = _old_text(path), revision.digest is not None
        if is_edit and os.path.isfile(path) and not revision.matches(old):
            raise FileChanged(f"{path}: the file has changed since it was read, so it is left as it is. Open it again.")
        text = _file_text(record, path, old, is_edit)
        if len(text.encode(errors="backslashreplace")) > MAX_FILE_BYTES:
            raise InputError(f"{path}: the file would be larger than the limit of 1 MB, so it is not written.")
        write_text(path, text, edit=is_edit, writer=writer)
        revision.update(text)


@checked
def save(subject: Position | Record, path: FilePath) -> None:
    """Write a position or a record, whole or not at all: JSON if the name or the old file says so, else TOML.

    The file that it was read from is edited in place, and keeps its comments. If somebody else has changed that file
    meanwhile, this raises FileChanged. Any other file is backed up, unless it is as an earlier `save` left it.

    >>> _ = waystone.save(waystone.new("keltis", seed=7), "game.json")
    """
    write_record(subject if isinstance(subject, Record) else Record(subject), path, writer="save")
