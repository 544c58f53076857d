"""Sides, cells, corridors and cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

Side = int  # 0 to 3, clockwise from north
SIDE_LETTERS = "NESW"
SIDES = range(4)

SWING = 2.5  # cards: a typical change of the lead, and the unit in which the evaluator forecasts it
MAX_HAND = 3
MAX_PLAYERS = 6
MAX_CARDS = 64
MAX_TREASURES = 64
MAX_COPIES = 6  # cards with the same treasure
PRINTED_CARDS, PRINTED_TREASURES, PRINTED_COPIES = 50, 25, 4


def opposite(side: Side) -> Side:
    return side ^ 2


class Cell(NamedTuple):
    row: int
    column: int

    def beside(self, side: Side) -> "Cell":
        return _cells_round(self)[side]

    def __str__(self) -> str:
        return f"{self.row},{self.column}"


@lru_cache(1 << 12)
def _cells_round(cell: Cell) -> tuple[Cell, ...]:
    row, column = cell
    return Cell(row - 1, column), Cell(row, column + 1), Cell(row + 1, column), Cell(row, column - 1)


class Corridor(NamedTuple):
    sides: tuple[Side, ...]
    treasures: tuple[str, ...] = ()

    def __str__(self) -> str:
        letters = "".join(SIDE_LETTERS[side] for side in self.sides)
        return f"{letters}:{'+'.join(self.treasures)}" if self.treasures else letters


@dataclass(frozen=True, order=True)
class Card:
    """A card as it lies. `Card.of` builds it in canonical order, so equal cards compare equal.

    Attributes:
        corridors: each with its `sides` (0 to 3, clockwise from north) and its `treasures`
        mouths: the corridor at each open side
        treasures: the names of all its treasures
        rotations: the distinct ways in which it can lie
        face, shape: a card that is the same however this one is turned, and that card without treasures
    """

    corridors: tuple[Corridor, ...]

    @staticmethod
    def of(corridors: Iterable[tuple[Iterable[Side], Iterable[str]]]) -> "Card":
        return _only_one(
            tuple(sorted(Corridor(tuple(sorted(sides)), tuple(sorted(names))) for sides, names in corridors))
        )

    def turned(self, quarters: int = 1) -> "Card":
        return Card.of(([(side + quarters) % 4 for side in sides], names) for sides, names in self.corridors)

    @cached_property
    def rotations(self) -> tuple["Card", ...]:
        """The distinct ways in which the card can lie, this one first."""
        return tuple(dict.fromkeys(self.turned(quarters) for quarters in range(4)))

    @cached_property
    def face(self) -> "Card":
        """The same for a card however it is turned."""
        return min(self.rotations)

    @cached_property
    def treasures(self) -> frozenset[str]:
        return frozenset(name for corridor in self.corridors for name in corridor.treasures)

    @cached_property
    def shape(self) -> "Card":
        """The card without its treasures or rotation."""
        return Card.of((corridor.sides, ()) for corridor in self.corridors).face

    @cached_property
    def mouths(self) -> dict[Side, Corridor]:
        """The open sides, each with its corridor."""
        return {side: corridor for corridor in self.corridors for side in corridor.sides}

    @cached_property
    def _text(self) -> str:
        return "/".join(map(str, self.corridors))

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Card {self}>"


@lru_cache(1 << 12)
def _only_one(corridors: tuple[Corridor, ...]) -> Card:
    """Equal cards are mostly one object (interning), so that each is turned only once."""
    return Card(corridors)
