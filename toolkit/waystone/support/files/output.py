"""Writing files whole or not at all and with nothing lost."""

import enum
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from waystone.support.files.backups import keep_users_files
from waystone.support.files.drafts import draft_beside
from waystone.support.files.reading import FilePath, is_input, note_input
from waystone.support.messages.errors import InputError, one_of

FORMATS = ("png", "svg", "pdf")


class Writing(enum.Enum):
    """What is written. That decides what happens to a file which is there already."""

    WORK = "a position, record, deck, board or evaluator: the old file is backed up"
    EDIT = "a change to a file that was read, which loses nothing but what the user asked to remove: no backup"
    LOSSY_EDIT = "any other change to a file that was read: it is backed up"
    REMAKE = "a picture, report or table: the old file is backed up, unless it is one such as waystone left it"

    @property
    def is_edit(self) -> bool:
        return self in (Writing.EDIT, Writing.LOSSY_EDIT)


def picture_format(path: FilePath) -> str:
    suffix = Path(path).suffix.lower()[1:]
    if suffix not in FORMATS:
        raise InputError(f"{path}: a picture's name must end in .png, .svg or .pdf.")
    return suffix


def picture_formats(names: Iterable[str] | str) -> list[str]:
    listed = filter(None, names.split(",")) if isinstance(names, str) else names
    return [one_of("formats", name, FORMATS) for name in listed]


@contextmanager
def writing(path: FilePath) -> Iterator[None]:
    """Report a failure to write `path` as bad input."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = "a file is in the way of its folder" if isinstance(error, FileExistsError) else error.strerror or error
        raise InputError(f"{path}: it cannot be written: {cause}.") from None


def check_file(path: FilePath, *, edit: bool = False) -> None:
    """Refuse, before the work, a file that may not be replaced. Only an `edit` may replace an input."""
    target = Path(path)
    if os.path.isdir(target):
        raise InputError(f"{path}: this is a folder. Name a file in it.")
    if os.path.exists(target) and not os.path.isfile(target):  # a pipe or a device
        return
    check_folder(Path(os.path.realpath(target)).parent if os.path.islink(target) else target.parent)
    if not os.path.exists(target):
        return
    if not edit and is_input(target):
        raise InputError(f"{path}: the command also reads or writes this file. Name another for the output.")
    if not target.stat().st_mode & 0o222 or not os.access(target, os.W_OK):  # root may write to any file
        raise InputError(f"{path}: this file is read-only. Name another, or make it writable.")


def _move_in(draft: Path, target: Path) -> None:
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target)


@contextmanager
def replacing(path: FilePath, kind: Writing = Writing.WORK) -> Iterator[Path]:
    """A draft file that takes the place of `path` if the block ends well."""
    check_file(path, edit=kind.is_edit)
    with writing(path):
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device cannot be replaced
            yield Path(path)
            return
        target = Path(path).resolve()
        with draft_beside(target) as draft:
            draft.touch()
            yield draft
            if kind is not Writing.EDIT:
                keep_users_files([(draft, target)], are_work=kind is not Writing.REMAKE)
            _move_in(draft, target)
    note_input(target)  # a second output of the same command must not take its place


def check_folder(path: FilePath) -> None:
    """Refuse, before the work, a place where no folder can be made."""
    nearest = next(place for place in (Path(path).resolve(), *Path(path).resolve().parents) if os.path.exists(place))
    if not nearest.is_dir():
        raise InputError(f"{path}: a file is in the way. Name a folder.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{path}: you may not write there. Name another folder.")


@contextmanager
def filling(path: FilePath, kind: Writing = Writing.WORK) -> Iterator[Path]:
    """A draft folder whose files move into `path` if the block ends well. Other files there stay."""
    check_folder(path)
    target = Path(path).resolve()
    with writing(path), draft_beside(target / "draft" if target.exists() else target) as draft:
        draft.mkdir()
        yield draft
        files = sorted(draft.iterdir(), key=lambda file: file.name == "index.html")
        for file in files:
            if (target / file.name).is_dir():
                raise InputError(f"{Path(path, file.name)}: a folder is in the way. Move it.")
            check_file(Path(path, file.name))
        target.mkdir(exist_ok=True)
        keep_users_files([(file, target / file.name) for file in files], are_work=kind is not Writing.REMAKE)
        for file in files:
            _move_in(file, target / file.name)


def write_bytes(path: FilePath, data: bytes, kind: Writing = Writing.WORK) -> None:
    with replacing(path, kind) as draft:
        draft.write_bytes(data)


def write_text(path: FilePath, text: str, kind: Writing = Writing.WORK) -> None:
    write_bytes(path, utf_8(text), kind)


def utf_8(text: str) -> bytes:
    """Encode text, even with a lone surrogate in it, as a file's name may have."""
    return text.encode(errors="backslashreplace")


def relative_path(path: FilePath, folder: FilePath) -> str:
    """The way to `path` from `folder`. On Windows there is none between two drives, and the full path serves."""
    try:
        return os.path.relpath(path, folder)
    except ValueError:
        return os.path.abspath(path)
