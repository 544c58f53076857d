"""Keltis's colours, cards and tiles."""

from enum import IntEnum
from typing import NamedTuple

VALUES = 11
VALUE_BITS = 4  # in a card's number
COPIES = 2
DECK_SIZE = 110
SWING = 10.0  # points: a typical change of the lead, and the unit in which the evaluator forecasts it
MAX_HAND = 8
MAX_PLAYERS = 4
GOAL, END = 7, 9  # the first step of the goal area, and the end stone
SMALL_FIGURES = 4
MOST_STONES = 5  # that count

Tile = int  # its points, or one of these:
NO_TILE, STONE, CLOVER = 0, -1, -2
MAX_TILE_POINTS = 9


class Colour(IntEnum):
    RED = 0
    YELLOW = 1
    PINK = 2
    GREEN = 3
    BLUE = 4

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


COLOURS = tuple(Colour)
PATHS = len(COLOURS)
Row = tuple[int, ...]


class Card(NamedTuple):
    """A card of Keltis.

    Attributes:
        colour, value: its colour, and its number from 0 to 10
        number: both in one whole number: 16 times the colour, and the value
    """

    colour: Colour
    value: int

    @property
    def number(self) -> int:
        """How kernels know the card: colour * 16 + value."""
        return self.colour << VALUE_BITS | self.value

    @staticmethod
    def numbered(number: int) -> "Card":
        colour, value = divmod(number, 1 << VALUE_BITS)
        return Card(COLOURS[colour], value)

    def __str__(self) -> str:
        return f"{self.colour}{self.value}"

    def __repr__(self) -> str:
        return f"<Card {self}>"


DECK = tuple(Card(colour, value) for colour in COLOURS for value in range(VALUES) for _ in range(COPIES))


def direction(row: Row) -> int:
    """1 for a rising row, -1 for a falling one, 0 while that is open."""
    return (row[-1] > row[0]) - (row[-1] < row[0]) if row else 0


def gap(row: Row, value: int) -> int:
    return abs(value - row[-1]) if row else min(value, VALUES - 1 - value)


def tile_name(tile: Tile) -> str:
    return {STONE: "stone", CLOVER: "clover"}.get(tile, f"+{tile}")
