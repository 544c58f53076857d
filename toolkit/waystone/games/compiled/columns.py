"""The columns in which simulated games are recorded. They follow from the structs that the kernels fill in."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

MAX_MOVES = 1000  # a game that lasts this long counts as stalled
MAX_SEATS = 6
STAGES = 10  # the winner's lead is noted at the start of each tenth of a game
WHOLE_WIN = 60  # with that many seats, every shared win is a whole number of sixtieths


@dataclass(frozen=True)
class Column:
    """The note on a member of a row's struct."""

    meaning: str
    labels: tuple[str, ...] = ()  # for a column of words: what the kernel's numbers stand for
    noun: str = ""  # what a report's finding calls it, if its name will not do
    phrase: str = ""  # how a finding names a value, with {} in its place. (s) is an s unless that is 1.
    words: tuple[str, ...] = ()  # in place of a phrase: what a finding calls the rows with 0 and those with 1
    parts: int = 1  # the kernel counts in so many parts of a whole
    is_text: bool = False  # of too many kinds for labels; the simulator spells it
    path: tuple[str, ...] = ()  # the names that lead to it in the row, its own last

    @property
    def name(self) -> str:
        return self.path[-1]


def columns_of(row: Any) -> tuple[Column, ...]:
    """The columns that a Struct class declares."""
    return tuple(replace(column, path=path) for path, column in row.notes().items())


class Columns(NamedTuple):
    game: tuple[Column, ...]  # once a game
    seat: tuple[Column, ...]  # once for each of its seats
    move: tuple[Column, ...]

    @property
    def endings(self) -> tuple[str, ...]:
        return next(column.labels for column in self.game if column.name == "ending")

    @property
    def points(self) -> tuple[str, ...]:
        """The seat's columns that add up to its score."""
        return tuple(column.name for column in self.seat if column.path[0] == "points")
