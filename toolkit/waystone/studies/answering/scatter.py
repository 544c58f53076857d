"""A scatter plot: its dots, and a finding on the line through all its rows."""

from collections.abc import Mapping, Sequence

from waystone.studies.answering.sums import VALUE, Key, Sums
from waystone.studies.findings.plain import MOST_NAMED, Wording
from waystone.support.charts.figures import Point
from waystone.support.messages.words import sentence
from waystone.support.statistics.buckets import Cell
from waystone.support.statistics.clustered import slope_of
from waystone.support.statistics.intervals import LEVEL, MANY


def dots_of(sums: Sums, columns: Sequence[str]) -> list[Point]:
    """`columns` are those of the axis and of the series."""
    rows = sums.dots.sort_values([*columns[1:], columns[0], VALUE])
    values = zip(*(rows[name].tolist() for name in (VALUE, *columns)), strict=True)
    return [Point(x, y, ", ".join(map(str, series))) for y, x, *series in values]


def _trend(words: Wording, key: Key, cell: Cell) -> str:
    question = words.question
    across, opening = f"the {question.noun(words.columns[0])}", f"for {words.group(key, 1)}, " if key[1:] else ""
    if cell.deals < MANY:
        return f"{opening}there are fewer than the {MANY} deals that an answer needs"
    if not (found := slope_of(cell)):
        return f"{opening}{across} or {question.subject} is always the same"
    slope, correlation = found
    way = "has no clear trend with" if slope.p >= LEVEL else "rises with" if slope.value > 0 else "falls with"
    return (
        f"{opening}{question.subject} {way} {across}: one more goes with {words.gap(slope, '+')}, "
        f"and the correlation is {correlation:z.2f}"
    )


def trends(words: Wording, cells: Mapping[Key, Cell]) -> str:
    keys = list(cells)
    return " ".join(
        sentence(_trend(words, key, cells[key])) for key in (keys if len(keys) <= MOST_NAMED else (keys[0], keys[-1]))
    )
