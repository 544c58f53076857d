"""Rows of results as JSON Lines or CSV, read so that whatever the user has added to them survives."""

import codecs
import csv
import io
import itertools
import json
from collections.abc import Collection, Iterable, Sequence
from typing import IO, Any, Protocol

from waystone.support.files.decoding import LINE_ENCODINGS, encoding_notes, encoding_of, sample_of, warn_once
from waystone.support.files.formats.csv_reading import csv_rows, separator_of
from waystone.support.files.formats.spreadsheets import CsvStyle, csv_cell
from waystone.support.messages.words import printable
from waystone.support.results import INFO

Row = dict[Any, Any]  # by field; in CSV, a column of the user's goes by its index
STAMP = ("batch", "batch_seed", "fingerprint")
POSITION_FIGURES = tuple(f"position_{name}" for name in ("game", "players", "to_move", "pile", "score", "lead"))
MARKS = ("stand_in", "house_rules")  # what a study must say of a row
RESERVED = ("job", "result", "error", *STAMP)


def flat(value: Any) -> Any:
    """A value as one CSV cell."""
    if isinstance(value, dict | list | bool):
        return printable(json.dumps(value, ensure_ascii=False, default=str))
    return csv_cell(" ".join(value.splitlines()) if isinstance(value, str) else value)


def free_name(name: str, prefix: str, taken: Collection[str]) -> str:
    while name in taken:
        name = prefix + name
    return name


class RowFormat(Protocol):
    is_current: bool  # whether new rows can be appended to the file as it is

    def opening(self) -> bytes:
        """What comes before the first row."""

    def read_opening(self, file: IO[bytes]) -> None:
        """Take over the file's own layout. Raises ValueError if it holds no results."""

    def read(self, file: IO[bytes]) -> Row:
        """The next row, which is empty for a blank line. Raises ValueError if it is none."""

    def encode(self, row: Row) -> bytes: ...

    def cells(self, fields: Row) -> Row:
        """Fields in the form that `read` gives and `encode` takes."""

    def result_cells(self, result: dict[str, Any], headlines: Row, in_one_cell: bool) -> Row: ...

    def added_by_user(self, row: Row) -> Row: ...

    def lacking(self, names: Iterable[str]) -> list[str]:
        """Those of the fields that it cannot write yet."""

    def add_columns(self, names: Iterable[str]) -> None:
        """The file must then be written again."""


class JsonRows:
    is_current = True

    def __init__(self, job_keys: Collection[str], headlines: Iterable[Iterable[str]]) -> None:
        self.job_keys, self.headlines = job_keys, {name for names in headlines for name in names}
        self.own_keys = {*job_keys, *RESERVED, *POSITION_FIGURES, *MARKS}

    def opening(self) -> bytes:
        return b""

    def read_opening(self, file: IO[bytes]) -> None:
        pass

    def read(self, file: IO[bytes]) -> Row:
        line = file.readline()
        row = json.loads(line) if line.strip() else {}
        if not isinstance(row, dict):
            raise ValueError
        return row

    def encode(self, row: Row) -> bytes:
        return json.dumps(row, default=str).encode() + b"\n"

    def cells(self, fields: Row) -> Row:
        return fields

    def result_cells(self, result: dict[str, Any], headlines: Row, in_one_cell: bool) -> Row:
        own = {key: value for key, value in headlines.items() if key not in self.job_keys and value is not None}
        return own | {"result": result}

    def added_by_user(self, row: Row) -> Row:
        """A row's info and headlines stand just before its result. A field of such a name elsewhere is the user's."""
        before = list(itertools.takewhile(lambda key: key != "result", row)) if "result" in row else []
        ours = {*self.own_keys, *itertools.takewhile(self._may_be_ours, reversed(before))}
        return {key: value for key, value in row.items() if key not in ours}

    def _may_be_ours(self, key: str) -> bool:
        return key in self.headlines or key.startswith(INFO)

    def lacking(self, names: Iterable[str]) -> list[str]:
        return []

    def add_columns(self, names: Iterable[str]) -> None:
        pass


class CsvRows:
    """The file may have been through a spreadsheet. Its columns, separator, encoding and line ends stay as they are."""

    def __init__(
        self, job_keys: Sequence[str], result_keys: Iterable[str], headlines: Iterable[Iterable[str]], style: CsvStyle
    ) -> None:
        """`headlines` are by command."""
        self.result_columns = {key: free_name(key, "result_", job_keys) for key in result_keys}
        figures = [
            key for key in ((*POSITION_FIGURES, *MARKS) if "position" in job_keys else MARKS) if key not in job_keys
        ]
        self.own_columns = ["job", *job_keys, *self.result_columns.values(), *figures, "error", *STAMP]
        self.by_command = [[name for name in names if name not in self.own_columns] for names in headlines]
        self.headlines = list(dict.fromkeys(name for names in self.by_command for name in names))
        self.own_columns += self.headlines
        self.columns: list[str | int] = list(self.own_columns)
        self.header = [flat(name) for name in self.own_columns]
        self.style, self.encoding = style, "utf-8"
        self.is_current = True

    def opening(self) -> bytes:
        return self.style.mark + self._line(self.header)

    def read_opening(self, file: IO[bytes]) -> None:
        sample = sample_of(file).rpartition(b"\n")[0] + b"\n"  # a run that was cut off may have torn its last letter
        self.encoding = encoding_of(sample, file.name, LINE_ENCODINGS).removesuffix("-sig")
        line = file.readline()
        self.style = CsvStyle(
            separator=separator_of(line.decode(self.encoding, "replace")),
            line_end="\r\n" if line.endswith(b"\r\n") else "\n",
            mark=codecs.BOM_UTF8 if line.startswith(codecs.BOM_UTF8) else b"",
        )
        for note in encoding_notes(sample, self.encoding, file.name):
            warn_once(note)
        file.seek(0)
        header = self._cells(file)
        if not {"job", *STAMP} <= set(header):
            raise ValueError
        if not any(names and set(names) <= set(header) for names in self.by_command):
            # In results that were stored without headline figures, a column of such a name is the user's.
            self.own_columns, self.headlines = [it for it in self.own_columns if it not in self.headlines], []
        unplaced = {flat(name): name for name in self.own_columns}
        self.columns = [unplaced.pop(title, index) for index, title in enumerate(header)]
        self.columns += unplaced.values()
        self.header = [*header, *unplaced]
        self.is_current &= not unplaced

    def _cells(self, file: IO[bytes]) -> list[str]:
        lines = (line.decode(self.encoding).removeprefix("\ufeff") for line in iter(file.readline, b""))
        return next(csv_rows(lines, self.style.separator, "the results"), (0, []))[1]

    def _line(self, cells: Iterable[Any]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.style.separator, lineterminator=self.style.line_end).writerow(cells)
        return text.getvalue().encode(self.encoding, "backslashreplace")

    def read(self, file: IO[bytes]) -> Row:
        cells = self._cells(file)
        for index in range(len(self.columns), len(cells)):  # notes beside the table, under no title
            self.columns.append(index)
            self.header.append("")
        return {column: cell for column, cell in zip(self.columns, cells, strict=False) if cell}

    def encode(self, row: Row) -> bytes:
        return self._line(map(row.get, self.columns))

    def cells(self, fields: Row) -> Row:
        return {key: self.style.spelled(flat(value)) for key, value in fields.items()}

    def result_cells(self, result: dict[str, Any], headlines: Row, in_one_cell: bool) -> Row:
        parts = {"result": result} if in_one_cell else result | headlines
        columns = self.result_columns | {name: name for name in self.headlines}
        return self.cells({column: parts.get(key) for key, column in columns.items()})

    def added_by_user(self, row: Row) -> Row:
        return {column: cell for column, cell in row.items() if isinstance(column, int)}

    def lacking(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if name not in self.own_columns]

    def add_columns(self, names: Iterable[str]) -> None:
        """One that an earlier run has added counts as the user's until now."""
        for name in names:
            self.own_columns.append(name)
            if flat(name) in self.header:
                self.columns[self.header.index(flat(name))] = name
            else:
                self.columns.append(name)
                self.header.append(flat(name))
