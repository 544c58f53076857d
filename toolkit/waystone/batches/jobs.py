"""Reading jobs, one at a time: JSON Lines, CSV as spreadsheets save it, or position files with one command."""

import difflib
import io
import itertools
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from waystone.commands import COMMANDS
from waystone.support.files.decoding import not_text
from waystone.support.files.fields import key_name
from waystone.support.files.formats.csv_reading import SEPARATORS, cells_of, csv_rows, open_quote
from waystone.support.files.formats.documents import parse_document
from waystone.support.files.reading import MAX_FILE_BYTES, FilePath, open_text
from waystone.support.messages.errors import InputError, quoted

JOB_SUFFIXES = (".jsonl", ".ndjson", ".csv", ".tsv")
POSITION_SUFFIXES = (".toml", ".json")
OWN_KEYS = ("position", "command")
MAX_LINE = 2 * MAX_FILE_BYTES
MAX_TITLE_LINES = 50


@dataclass(frozen=True)
class Job:
    number: int
    fields: dict[str, Any]
    folder: str  # that its files are relative to, with / between its parts on any system
    place: str
    problem: str | None = None  # a bad row costs only its own job


Row = tuple[str, dict[str, Any], str | None]  # place, fields, problem


def _tidy(place: str, pairs: Sequence[tuple[str, Any]]) -> Row:
    fields, problem = {}, None
    for key, value in pairs:
        name = key_name(key) if key_name(key) in OWN_KEYS else key
        if name in fields:
            problem = f"{place}: the key {quoted(name)} is given twice. Keep one."
        if name not in OWN_KEYS or value not in ("", None):
            fields[name] = Path(value).as_posix() if isinstance(value, os.PathLike) else value
    for missing in set(OWN_KEYS) - fields.keys():
        for near in difflib.get_close_matches(missing, map(key_name, fields), n=1, cutoff=0.8):
            problem = f"{place}: {quoted(near)} is not a key here. Did you mean {missing}?"
    return place, fields, problem


def _lines(file: io.TextIOBase, path: Path) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
        if len(line) > MAX_LINE:
            raise InputError(f"{path}, line {number}: it is longer than the limit of 2 MB. Put one job on each line.")
        if "\0" in line:
            raise not_text(str(path))
        yield line


def _json_rows(lines: Iterator[str], path: Path) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        place = f"{path}, line {number}"
        if line.strip(" \t\n\x1a"):
            try:
                if not line.lstrip("\ufeff \t").startswith("{"):
                    raise InputError(f'{place}: this is not a job. Write {{"position": "...", "command": "..."}}.')
                yield _tidy(place, list(parse_document(line, place).items()))
            except InputError as error:
                yield place, {}, str(error)


def _header(line: str) -> tuple[list[str], str] | None:
    """A line's cells and the sign between them, if it names one of a job's own keys."""
    splits = {sign: cells_of(line[:10_000], sign) for sign in SEPARATORS}
    named = {sign: sum(key_name(cell) in OWN_KEYS for cell in cells) for sign, cells in splits.items()}
    sign = max(named, key=named.__getitem__)
    return ([cell.strip() for cell in splits[sign]], sign) if named[sign] else None


def _holds_a_job(cell: str, header: list[str], sign: str) -> bool:
    """Whether a later line of a cell reads as a job, as when a second stray quote has closed the first."""
    for line in cell.splitlines()[1:]:
        for name, text in zip(map(key_name, header), line.lower().split(sign), strict=False):
            words = text.replace("waystone ", "").strip(' "').split()
            if name == "command" and words and words[0] in COMMANDS:
                return True
            if name == "position" and text.strip(' "').endswith(POSITION_SUFFIXES):
                return True
    return False


def _csv_rows(lines: Iterator[str], path: Path) -> Iterator[Row]:
    headers = ((number, _header(line)) for number, line in enumerate(itertools.islice(lines, MAX_TITLE_LINES), 1))
    skipped, found = next((pair for pair in headers if pair[1]), (0, None))
    if found is None:
        raise InputError(f"{path}: no header was found. Name the columns `position` and `command` in the first row.")
    header, sign = found
    for number, cells in csv_rows(lines, sign, path, skipped + 1, is_typed=True):
        if any(_holds_a_job(cell, header, sign) for cell in cells if "\n" in cell):
            raise open_quote(path, number)
        if any(cells) and cells != header:
            place = f"{path}, line {number}"
            _, fields, problem = _tidy(place, [pair for pair in zip(header, cells, strict=False) if pair[0]])
            if any(cells[len(header) :]):
                problem = f"{place}: it has more cells than the header. Quote any cell with a {sign} in it."
            yield place, fields, problem


def _file_rows(path: Path) -> Iterator[Row]:
    with open_text(path) as file:
        lines = _lines(file, path)
        start = list(itertools.islice(lines, MAX_TITLE_LINES))
        is_json = path.suffix.lower() in JOB_SUFFIXES[:2] or "".join(start).lstrip().startswith("{")
        yield from (_json_rows if is_json else _csv_rows)(itertools.chain(start, lines), path)


def _position_files(folder: Path, results: Path) -> list[Path]:
    files = sorted(file for file in folder.rglob("*") if file.suffix.lower() in POSITION_SUFFIXES)
    return [file for file in files if file.name != results.name or file.resolve() != results.resolve()]


def read_jobs(inputs: Sequence[FilePath | Mapping[str, Any]], commands: Sequence[str], results: Path) -> Iterator[Job]:
    """With `commands`, inputs are position files or folders of them, or jobs files whose commands those replace."""
    numbers = itertools.count(1)
    for item in inputs:
        rows: Iterator[Row]
        path, folder = Path() if isinstance(item, Mapping) else Path(item), Path()
        if isinstance(item, Mapping):
            rows = iter([_tidy("a job", list(item.items()))])
        elif not commands or (path.suffix.lower() in JOB_SUFFIXES and not path.is_dir()):
            if path.is_dir() or path.suffix.lower() == ".toml":
                raise InputError(
                    f'{path}: this is no jobs file. To run positions, give a `command`, such as "solve".',
                    related=["command"],
                )
            if os.path.realpath(path) == os.path.realpath(results):
                raise InputError(f"{results}: this is the jobs file. Name another file for the results.")
            rows, folder = _file_rows(path), path.parent
        elif not path.exists():
            raise InputError(f"{path}: there is no such file or folder. Check the name.")
        else:
            files = _position_files(path, results) if path.is_dir() else [path]
            rows = ((str(file), {"position": file.as_posix()}, None) for file in files)
        for place, fields, problem in rows:
            for own in [fields | {"command": command} for command in commands] or [fields]:
                yield Job(next(numbers), own, folder.as_posix(), place, problem)
