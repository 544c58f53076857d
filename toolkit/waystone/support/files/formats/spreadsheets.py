"""CSV as spreadsheets read it: in their own style, and with users' text kept as text."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import IO, Any

from waystone.support.files.reading import FilePath
from waystone.support.messages.errors import one_of
from waystone.support.messages.words import printable

_LIKE_A_DATE = re.compile(r"\d{1,4}([-/]\d{1,2}){1,2}")


def csv_cell(value: Any) -> Any:
    """Control characters are spelled out, and text that a spreadsheet would run gets an apostrophe in front."""
    if not isinstance(value, str):
        return value
    is_risky = re.match(r"\s*[=+\-@]|[\t\r]", value) and not re.fullmatch(r"-[\d.]+", value)
    return "'" + printable(value) if is_risky else printable(value)


@dataclass(frozen=True)
class CsvStyle:
    separator: str = ","
    line_end: str = "\n"
    mark: bytes = b""  # Excel knows UTF-8 by it alone

    def spelled(self, value: Any) -> Any:
        """Where semicolons part the cells, numbers have decimal commas. Excel would turn 4-2-2 into a date."""
        if isinstance(value, float) and self.separator == ";":
            return repr(float(value)).replace(".", ",")
        return "'" + value if self.mark and isinstance(value, str) and _LIKE_A_DATE.fullmatch(value) else value

    def write_rows(self, file: IO[str], rows: Iterable[Iterable[Any]]) -> None:
        """Write rows of cells that `csv_cell` has seen."""
        writer = csv.writer(file, delimiter=self.separator, lineterminator=self.line_end)
        writer.writerows(rows if self == PLAIN else (map(self.spelled, row) for row in rows))

    def opened(self, path: FilePath) -> IO[str]:
        encoding = "utf-8-sig" if self.mark else "utf-8"
        return open(path, "w", encoding=encoding, errors="backslashreplace", newline="")


PLAIN = CsvStyle()
_EXCEL, _WITH_SEMICOLONS = CsvStyle(",", "\r\n", codecs.BOM_UTF8), CsvStyle(";", "\r\n", codecs.BOM_UTF8)
CSV_STYLES = {"plain": PLAIN, "excel": _EXCEL, "excel-de": _WITH_SEMICOLONS, "excel-nl": _WITH_SEMICOLONS}


def csv_style_named(name: str) -> CsvStyle:
    return CSV_STYLES[one_of("csv_style", name, CSV_STYLES)]


def write_csv(draft: FilePath, header: Sequence[str], rows: Iterable[Sequence[Any]], style: CsvStyle = PLAIN) -> None:
    with style.opened(draft) as file:
        style.write_rows(file, (map(csv_cell, row) for row in (header, *rows)))
