"""The one reader of CSV: for a batch's jobs, for its results, and for a study's data."""

import csv
from collections.abc import Iterable, Iterator

from waystone.support.messages.errors import InputError

SEPARATORS = ",;\t|"
MAX_CELL = 1 << 27  # characters. A cell may hold a whole result.


def separator_of(header: str) -> str:
    return max(SEPARATORS, key=header.count)


def cells_of(line: str, separator: str) -> list[str]:
    """Split one line by itself, as for trying whether it is a header."""
    return next(csv.reader([line], delimiter=separator), [])


def open_quote(source: object, number: int) -> InputError:
    return InputError(
        f"{source}, line {number}: a quote is not closed, so the lines after it would be lost in one cell. "
        'Close it, or write a quote within a cell as "".'
    )


def csv_rows(
    lines: Iterable[str], separator: str, source: object, first: int = 1, *, is_typed: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Yield the number of each row's first line, and its cells. A file that `is_typed` has its cells trimmed."""
    at_end = False

    def noting_the_end() -> Iterator[str]:
        nonlocal at_end
        yield from lines
        at_end = True

    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    reader, number = csv.reader(noting_the_end(), delimiter=separator, skipinitialspace=is_typed), first
    try:
        for cells in reader:
            if at_end:  # only an open quote makes the reader ask for a line that is not there
                raise open_quote(source, number)
            yield number, [cell.strip() for cell in cells] if is_typed else cells
            number = first + reader.line_num
    except csv.Error as error:
        raise InputError(f"{source}, line {number}: this is not valid CSV ({error}).") from None
