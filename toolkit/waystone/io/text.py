"""Reading text files of every kind, and small helpers for words."""

import io
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from waystone.errors import InputError
from waystone.io.decoding import decode, encoding_notes, encoding_of, not_text, sample_of, warn_once
from waystone.io.inputs import note_input

FilePath = str | os.PathLike[str]
MAX_FILE_BYTES = 1 << 20
TERMINAL_WIDTH = 80
_SUPPLIED: ContextVar[Mapping[str, str] | None] = ContextVar("supplied", default=None)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def source_name(path: FilePath) -> str:
    return "standard input" if str(path) == "-" else str(path)


def unreadable(source: str, error: Exception) -> InputError:
    if os.path.isdir(source):
        return InputError(f"{source}: this is a folder. Name a file in it.")
    if isinstance(error, FileNotFoundError):
        return InputError(f"{source}: there is no such file. Check the name and the folder.")
    return InputError(f"{source}: it cannot be read: {getattr(error, 'strerror', error)}.")


def supplied_name(path: FilePath) -> str:
    """A file's key in `supplying`: the same on any system, also where a Windows drive ends up behind a folder."""
    return re.sub(r"^.*/(?=[A-Za-z]:/)", "", Path(path).as_posix())


@contextmanager
def supplying(files: Mapping[str, str]) -> Iterator[None]:
    """Within the block, files are read from this mapping and never from the disk."""
    token = _SUPPLIED.set(files)
    try:
        yield
    finally:
        _SUPPLIED.reset(token)


@contextmanager
def open_text(path: Path) -> Iterator[io.TextIOBase]:
    """A file that is too long to read at once."""
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            raise InputError(f"{path}: this is read more than once, so it must be a plain file.")
        file = path.open("rb")
    except OSError as error:
        raise unreadable(str(path), error) from None
    with file:
        sample = sample_of(file)
        encoding = encoding_of(sample, str(path))
        for note in encoding_notes(sample, encoding, str(path)):
            warn_once(note)
        try:
            yield io.TextIOWrapper(file, "utf_8_sig" if encoding == "utf_8" else encoding)
        except UnicodeError:
            raise not_text(str(path)) from None


def read_text(path: FilePath) -> str:
    """The text of a file, or of standard input for "-", with plain line ends."""
    source, supplied = source_name(path), _SUPPLIED.get()
    if supplied is not None:
        if supplied_name(path) not in supplied:
            raise unreadable(source, FileNotFoundError())
        return supplied[supplied_name(path)]
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
            with suppress(io.UnsupportedOperation, AttributeError):
                note_input(sys.stdin.fileno())
        else:
            note_input(path)
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(source, error) from None
    text, notes = file_text(data, source)
    for note in notes:
        warn_once(note)
    return text


def file_text(data: bytes, source: str) -> tuple[str, list[str]]:
    """A whole file's text with plain line ends, and any warning about its encoding."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{source}: the file is larger than the limit of 1 MB. Check that it is the right one.")
    text, notes = decode(data, source)
    if re.search("[\x00-\x08]", text):
        raise not_text(source)
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a"), notes


def fold_word(word: str) -> str:
    """A word as it is compared and kept: trimmed, in lower case and NFC."""
    return unicodedata.normalize("NFC", word.strip().lower())


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that a user's words cannot steer a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def listing(items: Iterable[object], last: str = "and") -> str:
    """As in: a, b and c."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def chance_words(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    return "under 1%" if 0 < chance < 0.01 else "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def packed(items: Iterable[str], opening: str = "", gap: str = " ") -> list[str]:
    """As few lines as fit a terminal. No item is split."""
    lines, is_first = [opening], True
    for item in items:
        if not is_first and len(lines[-1] + gap + item) >= TERMINAL_WIDTH:
            lines[-1] += gap.rstrip()
            lines.append(" " * min(len(opening), 10) + item)
        else:
            lines[-1] += gap * (not is_first) + item
        is_first = False
    return [line.rstrip() for line in lines if line.strip()]
