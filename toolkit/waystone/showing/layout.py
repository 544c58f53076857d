"""Lines and tables of plain text."""

from collections.abc import Sequence


def with_assumptions(lines: Sequence[str], assumed: Sequence[str] = ()) -> str:
    return "\n".join([*lines, *(f"Assumes: {note}" for note in assumed)])


def range_text(interval: tuple[float, float], style: str) -> str:
    return f"{interval[0]:{style}} to {interval[1]:{style}}"


def table(rows: Sequence[Sequence[object]]) -> str:
    from rich.cells import cell_len, set_cell_size

    widths = [max(cell_len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    return "\n".join("  " + "  ".join(map(set_cell_size, map(str, row), widths)).rstrip() for row in rows)
