"""Writing files whole or not at all, and CSV that spreadsheets take as text."""

import csv
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from waystone.core.errors import InputError
from waystone.core.text import FilePath

FORMATS = ("png", "svg", "pdf")


def picture_format(path: FilePath) -> str:
    suffix = Path(path).suffix.lower()[1:]
    if suffix not in FORMATS:
        raise InputError(f"{path}: a picture's name must end in .png, .svg or .pdf.")
    return suffix


@contextmanager
def writing(path: FilePath) -> Iterator[None]:
    """Report a failure to write `path` as bad input."""
    try:
        yield
    except OSError as error:
        cause = "a file is in the way of its folder" if isinstance(error, FileExistsError) else error.strerror or error
        raise InputError(f"{path}: it cannot be written: {cause}.") from None


def _draft_beside(target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    return target.with_name(f".{target.name[:80]}.{secrets.token_hex(4)}.part")


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """A draft file that takes the place of `path` if the block ends well."""
    target = Path(path).resolve()
    if target.is_dir():
        raise InputError(f"{path}: this is a folder. Name a file in it.")
    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device cannot be replaced
        with writing(path):
            yield Path(path)
        return
    with writing(path):
        draft = _draft_beside(target)
        try:
            draft.touch()
            yield draft
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def check_folder(path: FilePath) -> None:
    """Refuse, before the work, a place where no folder can be made."""
    nearest = next(place for place in (Path(path).resolve(), *Path(path).resolve().parents) if os.path.exists(place))
    if not nearest.is_dir():
        raise InputError(f"{path}: a file is in the way. Name a folder.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{path}: you may not write there. Name another folder.")


@contextmanager
def filling(path: FilePath) -> Iterator[Path]:
    """A draft folder whose files move into `path` if the block ends well. Other files there stay."""
    check_folder(path)
    target = Path(path).resolve()
    with writing(path):
        draft = _draft_beside(target / "draft" if target.exists() else target)
        draft.mkdir()
        try:
            yield draft
            files = sorted(draft.iterdir(), key=lambda file: file.name == "index.html")
            for file in files:
                if (target / file.name).is_dir():
                    raise InputError(f"{Path(path, file.name)}: a folder is in the way. Move it.")
            target.mkdir(exist_ok=True)
            for file in files:
                file.replace(target / file.name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def write_text(path: FilePath, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")


def csv_cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    risky = isinstance(value, str) and re.match(r"\s*[=+\-@]|[\t\r]", value) and not re.fullmatch(r"-[\d.]+", value)
    return "'" + value if risky else value


def write_csv(path: FilePath, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(csv_cell, header))
        writer.writerows(map(csv_cell, row) for row in rows)
