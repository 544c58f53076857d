"""A record's file with a change made to it, and all else as it was: its comments, its layout and its other keys."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from contextvars import Context
from itertools import takewhile
from pathlib import Path
from typing import Any

from waystone.games.base.game import game_of
from waystone.games.base.position import Record
from waystone.games.base.position_files import table_toml, template_lines
from waystone.positions.loading import read_record
from waystone.positions.replay import without_got
from waystone.support.files.decoding import WINDOWS, TextForm, stray_byte
from waystone.support.files.fields import key_name
from waystone.support.files.formats.documents import comments_in, parse_document
from waystone.support.files.output import relative_path
from waystone.support.files.reading import FilePath, file_text
from waystone.support.messages.errors import InputError

Table = Mapping[str, Any]


def table_for(record: Record, path: FilePath) -> dict[str, Any]:
    """The record as the file at `path` holds it. The files that it names are given relative to that one."""
    table = record.to_json()
    for key in game_of(record.start).file_keys:
        if isinstance(table.get(key), str):
            table[key] = Path(relative_path(table[key], Path(path).parent.resolve())).as_posix()
    return table


def record_in(text: str, path: FilePath) -> Record:
    """Read in a context of its own, where the files that it names do not become the command's inputs."""
    return Context().run(read_record, parse_document(text, str(path)), str(path), Path(path).parent)


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def json_text(table: Table, *, indent: int | None = 2, in_ascii: bool = False) -> str:
    return json.dumps(table, indent=indent, ensure_ascii=in_ascii) + "\n"


def _merged(written: Any, old: Any, new: Any) -> Any:
    """A JSON value as it is `written`, which reads as `old`, with only those parts changed in which `new` differs."""
    if old == new:
        return written
    if all(isinstance(value, dict) for value in (written, old, new)):
        spelling, merged = {key_name(key): key for key in written}, dict(written)
        for key in (key for key in old | new if old.get(key) != new.get(key)):
            name = spelling.get(key_name(key), key)
            merged[name] = _merged(written.get(name), old.get(key), new.get(key))
            if key not in new:
                del merged[name]
        return merged
    if all(isinstance(value, list) for value in (written, old, new)) and len(written) == len(old) == len(new):
        return list(map(_merged, written, old, new))
    return new


def _attempts(text: str, old: Record, new: Record, path: FilePath, form: TextForm) -> Iterator[str]:
    """The smallest edit first. It may not do, as when a move changes the default of a key that the file leaves out."""
    before, after = table_for(old, path), table_for(new, path)
    if is_json(text):
        indent = 2 if "\n" in text.strip() else None
        for table in _merged(parse_document(text, str(path)), before, after), after:
            yield json_text(table, indent=indent, in_ascii=form.encoding == WINDOWS)
        return
    from tomlkit.exceptions import TOMLKitError

    from waystone.support.files.formats.toml_editing import edited

    pairs = zip(old.moves, new.moves, strict=False) if old.start == new.start else ()
    unchanged = len(list(takewhile(lambda pair: str(without_got(pair[0])) == str(without_got(pair[1])), pairs)))
    for adds_all_keys in False, True:
        with suppress(TOMLKitError):
            yield edited(text, before, after, unchanged, adds_all_keys=adds_all_keys)


def _laid_out_anew(text: str, record: Record, path: FilePath) -> str:
    """Write the whole record again, with the user's comments at the top."""
    game, comments = game_of(record.start), comments_in(text)
    own = [comment for comment in comments if comment not in template_lines(game.comments)]
    anew = table_toml(table_for(record, path), game.comments if own != comments else None)
    return "".join(f"{comment}\n" for comment in own) + anew


def _with_lost_comments(edit: str, text: str, record: Record) -> str:
    """A comment whose key has gone moves to the top."""
    template = template_lines(game_of(record.start).comments)
    return "".join(f"{it}\n" for it in comments_in(text) if it not in template and it not in edit) + edit


def _refuse_garbling(data: bytes, edit: bytes, path: FilePath) -> None:
    """UTF-8 with a stray byte reads as garbled text. Letters written anew would stay so once that is mended."""
    letters = re.compile(rb"[\x80-\xff]+")
    if not data.decode(errors="ignore").isascii() and set(letters.findall(edit)) - set(letters.findall(data)):
        cause = f"{stray_byte(data)} is not UTF-8, though other letters are, so this change would garble them."
        raise InputError.at(path, "", cause, "Retype that place, and save the file as UTF-8.")


def edited_file(data: bytes, record: Record, path: FilePath) -> tuple[bytes, bool]:
    """The file's bytes with `record` in place of its own, and whether it was possible to keep the file's layout."""
    text, form = file_text(data, str(path))[0], TextForm.of(data, str(path))
    edit, is_kept = None, True
    for attempt in _attempts(text, record_in(text, path), record, path, form):
        with suppress(InputError):
            if table_for(record_in(attempt, path), path) == table_for(record, path):
                edit = attempt if is_json(text) else _with_lost_comments(attempt, text, record)
                break
    if edit is None:
        edit, is_kept = _laid_out_anew(text, record, path), False
    if form.encoding == WINDOWS:
        _refuse_garbling(data, form.encoded(edit), path)
    return form.encoded(edit), is_kept
