"""Lines and tables of plain text."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from waystone.support.messages.words import TERMINAL_WIDTH

NARROWEST_COLUMN = 6


def with_assumptions(lines: Sequence[str], assumed: Sequence[str] = ()) -> str:
    return "\n".join([*lines, *wrapped(assumed, "Assumes: ")])


def range_text(interval: tuple[float, float], style: str) -> str:
    return f"{interval[0]:{style}} to {interval[1]:{style}}"


def wrapped(sentences: Iterable[str], indent: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(
        TERMINAL_WIDTH,
        initial_indent=indent,
        subsequent_indent=" " * len(indent),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line for sentence in sentences for line in wrapper.wrap(sentence)]


def table(rows: Sequence[Sequence[object]]) -> str:
    """Where it would be too wide for a terminal, its widest columns run on in further lines."""
    from rich.cells import cell_len, chop_cells, set_cell_size

    widths = [max(cell_len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    while sum(widths) + 2 * len(widths) > TERMINAL_WIDTH and max(widths) > NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1

    def cell_lines(cell: object, width: int) -> list[str]:
        if cell_len(str(cell)) <= width:
            return [str(cell)]
        lines = textwrap.wrap(str(cell), width, break_on_hyphens=False)
        return [part for line in lines for part in chop_cells(line, width)]

    lines = (line for row in rows for line in zip_longest(*map(cell_lines, row, widths), fillvalue=""))
    return "\n".join("  " + "  ".join(map(set_cell_size, line, widths)).rstrip() for line in lines)
