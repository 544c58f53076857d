"""Lines and tables of text for a terminal."""

import io
import textwrap
from collections.abc import Iterable, Sequence

from waystone.support.messages.language import _
from waystone.support.messages.words import TERMINAL_WIDTH, printable


class Text(str):
    """Lines, of which a terminal shows some in a style such as "bold" or "dim"."""

    styles: dict[int, str]  # by the number of the line


class FileText(str):
    """A file's contents, which are printed as they are and in UTF-8."""


def styled(style: str, *parts: str) -> Text:
    text = Text("\n".join(parts))
    text.styles = dict.fromkeys(range(text.count("\n") + 1), style)
    return text


def joined(parts: Iterable[str]) -> Text:
    """One below the other, each with its styles."""
    lines, styles = list[str](), dict[int, str]()
    for part in parts:
        if isinstance(part, Text):
            styles |= {len(lines) + number: style for number, style in part.styles.items()}
        lines += part.split("\n")
    text = Text("\n".join(lines))
    text.styles = styles
    return text


def with_assumptions(lines: Sequence[str], assumed: Sequence[str] = ()) -> Text:
    return joined([*lines, *(styled("dim", line) for line in wrapped(assumed, _("Assumes:") + " "))])


def range_text(interval: tuple[float, float], style: str) -> str:
    return _("{low} to {high}", low=format(interval[0], style), high=format(interval[1], style))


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
    """Indented columns. Where they would be too wide for a terminal, the widest run on in further lines."""
    import rich.console
    import rich.table
    import rich.text

    grid = rich.table.Table.grid(*(rich.table.Column(overflow="fold") for _cell in rows[0]), padding=(0, 2, 0, 0))
    for row in rows:
        grid.add_row(*(rich.text.Text(printable(str(cell))) for cell in row))  # as Text, a cell is never markup
    output = io.StringIO()
    rich.console.Console(
        file=output, width=TERMINAL_WIDTH - 2, color_system=None, force_jupyter=False, _environ={}, legacy_windows=False
    ).print(grid)
    return "\n".join(f"  {line}".rstrip() for line in output.getvalue().splitlines())
