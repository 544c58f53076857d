"""Reading text files, and remembering which ones a command has read so that it never writes over them."""

import io
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from waystone.support.files.decoding import decode, encoding_notes, encoding_of, not_text, sample_of, warn_once
from waystone.support.messages.errors import InputError

FilePath = str | os.PathLike[str]
MAX_FILE_BYTES = 1 << 20
_SUPPLIED: ContextVar[Mapping[str, str] | None] = ContextVar("supplied", default=None)


def source_name(path: FilePath) -> str:
    return "standard input" if str(path) == "-" else str(path)


def unreadable(source: str, error: Exception) -> InputError:
    if os.path.isdir(source):
        return InputError.at(source, "", "this is a folder. Name a file in it.")
    if isinstance(error, FileNotFoundError):
        return InputError.at(source, "", "there is no such file. Check the name and the folder.")
    return InputError.at(source, "", f"it cannot be read: {getattr(error, 'strerror', error)}.")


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
            yield io.TextIOWrapper(file, encoding)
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
        raise InputError.at(source, "", "the file is larger than the limit of 1 MB. Check that it is the right one.")
    text, notes = decode(data, source)
    if re.search("[\x00-\x08]", text):
        raise not_text(source)
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a"), notes


_INPUTS: ContextVar[set[tuple[int, int]] | None] = ContextVar("inputs", default=None)


def _identity(file: str | os.PathLike[str] | int) -> tuple[int, int] | None:
    """The same for all of a file's names and links."""
    with suppress(OSError, ValueError):
        status = os.stat(file)
        if status.st_ino:
            return status.st_dev, status.st_ino
    return None


def note_input(file: str | os.PathLike[str] | int) -> None:
    """Protect a file, given by its path or its descriptor, until the outermost `protecting_inputs` ends."""
    inputs = _INPUTS.get()
    if inputs is not None and (identity := _identity(file)):
        inputs.add(identity)


def is_input(path: str | os.PathLike[str]) -> bool:
    return _identity(path) in (_INPUTS.get() or ())


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Within the block, a file that has been read is refused as an output."""
    outer = _INPUTS.get()
    token = _INPUTS.set(set() if outer is None else outer)
    try:
        yield
    finally:
        _INPUTS.reset(token)


def in_natural_order(path: Path) -> list[int | str]:
    """A key by which game-9 comes before game-10."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split("([0-9]+)", path.name))]


def documents_in(folder: FilePath) -> list[Path]:
    """Its TOML and JSON files, by their names."""
    paths = (path for path in Path(folder).glob("[!.]*") if path.suffix.lower() in (".toml", ".json"))
    return sorted(paths, key=in_natural_order)
