"""Reading jobs, one at a time: JSON Lines, CSV as spreadsheets save it, or position files with one command."""

import csv
import difflib
import io
import itertools
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from waystone.core.documents import parse_document
from waystone.core.errors import InputError, quoted
from waystone.core.fields import key_name
from waystone.core.text import MAX_FILE_BYTES, FilePath, open_text

JOB_SUFFIXES = (".jsonl", ".ndjson", ".csv", ".tsv")
POSITION_SUFFIXES = (".toml", ".json")
OWN_KEYS = ("position", "command")
MAX_LINE = 2 * MAX_FILE_BYTES
MAX_TITLE_LINES = 50


@dataclass(frozen=True)
class Job:
    number: int
    fields: dict[str, Any]
    folder: Path  # that its files are relative to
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
            fields[name] = value
    for missing in set(OWN_KEYS) - fields.keys():
        for near in difflib.get_close_matches(missing, map(key_name, fields), n=1, cutoff=0.8):
            problem = f"{place}: {quoted(near)} is not a key here. Did you mean {missing}?"
    return place, fields, problem


def _lines(file: io.TextIOBase, path: Path) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
        if len(line) > MAX_LINE:
            raise InputError(f"{path}, line {number}: it is longer than the limit of 2 MB. Put one job on each line.")
        if "\0" in line:
            raise InputError(f"{path}: this is a binary file, not text. Save it as plain text (UTF-8).")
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
    splits = {sign: next(csv.reader([line[:10_000]], delimiter=sign), []) for sign in ",;\t|"}
    named = {sign: sum(key_name(cell) in OWN_KEYS for cell in cells) for sign, cells in splits.items()}
    sign = max(named, key=named.__getitem__)
    return ([cell.strip() for cell in splits[sign]], sign) if named[sign] else None


def _csv_rows(lines: Iterator[str], path: Path) -> Iterator[Row]:
    headers = ((number, _header(line)) for number, line in enumerate(itertools.islice(lines, MAX_TITLE_LINES), 1))
    skipped, found = next((pair for pair in headers if pair[1]), (0, None))
    if found is None:
        raise InputError(f"{path}: no header was found. Name the columns `position` and `command` in the first row.")
    header, sign = found
    reader = csv.reader(lines, delimiter=sign, skipinitialspace=True)
    try:
        for cells in reader:
            place, cells = f"{path}, line {skipped + reader.line_num}", [cell.strip() for cell in cells]
            if any(cells) and cells != header:
                _, fields, problem = _tidy(place, [pair for pair in zip(header, cells, strict=False) if pair[0]])
                if any(cells[len(header) :]):
                    problem = f"{place}: it has more cells than the header. Quote any cell with a {sign} in it."
                yield place, fields, problem
    except csv.Error as error:
        raise InputError(f"{path}, line {skipped + reader.line_num}: this is not valid CSV ({error}).") from None


def _file_rows(path: Path) -> Iterator[Row]:
    with open_text(path) as file:
        lines = _lines(file, path)
        start = list(itertools.islice(lines, MAX_TITLE_LINES))
        is_json = path.suffix.lower() in JOB_SUFFIXES[:2] or "".join(start).lstrip().startswith("{")
        yield from (_json_rows if is_json else _csv_rows)(itertools.chain(start, lines), path)


def read_jobs(inputs: Sequence[FilePath | Mapping[str, Any]], command: str | None, results: Path) -> Iterator[Job]:
    """With `command`, inputs are position files or folders of them, or jobs files whose commands it replaces."""
    numbers = itertools.count(1)
    for item in inputs:
        rows: Iterator[Row]
        path, folder = Path() if isinstance(item, Mapping) else Path(item), Path()
        if isinstance(item, Mapping):
            rows = iter([_tidy("a job", list(item.items()))])
        elif command is None or (path.suffix.lower() in JOB_SUFFIXES and not path.is_dir()):
            if path.is_dir() or path.suffix.lower() == ".toml":
                raise InputError(f'{path}: this is no jobs file. To run positions, add a command: --command "solve".')
            if os.path.realpath(path) == os.path.realpath(results):
                raise InputError(f"{results}: this is the jobs file. Name another file for the results.")
            rows, folder = _file_rows(path), path.parent
        elif not path.exists():
            raise InputError(f"{path}: there is no such file or folder. Check the name.")
        else:
            files = (
                sorted(file for file in path.rglob("*") if file.suffix.lower() in POSITION_SUFFIXES)
                if path.is_dir()
                else [path]
            )
            rows = ((str(file), {"position": file.as_posix()}, None) for file in files)
        for place, fields, problem in rows:
            yield Job(next(numbers), fields | ({} if command is None else {"command": command}), folder, place, problem)
