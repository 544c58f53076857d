"""Writing positions and records to their files."""

import os
from contextlib import suppress
from pathlib import Path

from waystone.games.base.position import Position, Record
from waystone.games.base.position_files import table_toml
from waystone.positions.editing import edited_file, is_json, json_text, record_in, table_for
from waystone.positions.loading import read_record
from waystone.support.declaring.checking import checked
from waystone.support.files.formats.documents import parse_document
from waystone.support.files.output import Writing, check_file, utf_8, write_bytes
from waystone.support.files.reading import MAX_FILE_BYTES, FilePath, file_text
from waystone.support.files.revisions import Revision, write_lock
from waystone.support.messages.errors import FileChanged, InputError


def check_reads_back(record: Record) -> None:
    """Refuse a record that play has carried beyond the limits of a file."""
    try:
        text = record.to_toml()
        if len(utf_8(text)) > MAX_FILE_BYTES:
            raise InputError("it is larger than the limit of 1 MB.")
        read_record(parse_document(text, "the result"), "the result", Path())
    except InputError as error:
        raise InputError(f"{record.start.notes.source}: the result could not be read again.\n{error}") from None


def _fresh_text(record: Record, path: FilePath, old_text: str) -> str:
    table = table_for(record, path)
    return json_text(table) if Path(path).suffix.lower() == ".json" or is_json(old_text) else table_toml(table, None)


def _continues(record: Record, path: FilePath, old_text: str) -> bool:
    """Whether the old text is just what an earlier part of this record would be written as."""
    with suppress(InputError):
        earlier = Record(record.start, record.moves[: len(record_in(old_text, path).moves)])
        return _fresh_text(earlier, path, old_text) == old_text
    return False


def _contents(path: FilePath) -> tuple[bytes, str]:
    """The file's bytes and its text. Both are empty if there is none that can be read."""
    with suppress(InputError, OSError):
        if os.path.isfile(path) and os.path.getsize(path) <= MAX_FILE_BYTES:
            data = Path(path).read_bytes()
            return data, file_text(data, str(path))[0]
    return b"", ""


def write_record(record: Record, path: FilePath, *, is_lossy: bool = False) -> None:
    """Every record is written here. The file that it was read from is edited, unless that has changed since.

    The old file is backed up if the edit `is_lossy`, or if it is any other file and holds something that would be lost.
    """
    check_reads_back(record)
    revision = record.start.notes.revision
    revision = revision if revision and revision.is_of(path) else Revision.of(path)
    with write_lock():
        old_data, old_text = _contents(path)
        if revision.digest is not None and os.path.isfile(path):
            if not revision.matches(old_text):
                cause = "the file has changed since it was read, so it is left as it is. Open it again."
                raise FileChanged(f"{path}: {cause}")
            data, keeps_layout = edited_file(old_data, record, path)
            kind = Writing.EDIT if keeps_layout and not is_lossy else Writing.LOSSY_EDIT
        else:
            check_file(path, edit=revision.digest is not None)
            data = utf_8(_fresh_text(record, path, old_text))
            kind = Writing.EDIT if revision.digest or _continues(record, path, old_text) else Writing.WORK
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"{path}: the file would be larger than the limit of 1 MB, so it is not written.")
        write_bytes(path, data, kind)
        revision.update(file_text(data, str(path))[0])


def _drops_moves(subject: Position | Record, path: FilePath) -> bool:
    """Whether the file is a record, and the subject something else than that record with other moves."""
    with suppress(InputError):
        old = record_in(_contents(path)[1], path)
        return bool(old.moves) and not (isinstance(subject, Record) and subject.start == old.start)
    return False


@checked
def save(subject: Position | Record, path: FilePath) -> None:
    """Write a position or a record, whole or not at all: JSON if the name or the old file says so, else TOML.

    The file that it was read from is edited in place, and keeps its comments. If somebody else has changed that file
    meanwhile, this raises FileChanged. If anything else would be lost, the old file is kept as NAME.bak.

    >>> _ = waystone.save(waystone.new("keltis", seed=7), "game.json")
    """
    record = subject if isinstance(subject, Record) else Record(subject)
    write_record(record, path, is_lossy=_drops_moves(subject, path))
