"""Keltis's colours, cards, tiles and scoring tables."""

from enum import IntEnum
from typing import NamedTuple

VALUES = 11
VALUE_BITS = 4  # in a card's number
COPIES = 2
DECK_SIZE = 110
SWING = 10.0  # points: a typical change of the lead, and the unit in which the evaluator forecasts it
HAND_SIZE = 8
MAX_PLAYERS = 4
SET_ASIDE = 30  # cards that leave a two-player game unseen
GOAL, END = 7, 9  # the first step of the goal area, and the end stone
FIGURES_TO_END = 5
SMALL_FIGURES = 4
STEP_POINTS = (0, -4, -3, -2, 1, 2, 3, 6, 7, 10)
STONE_POINTS = (-4, -3, 2, 3, 6, 10)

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
MOST_STONES = len(STONE_POINTS) - 1  # that count
Row = tuple[int, ...]


class Card(NamedTuple):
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


DECK = tuple(Card(colour, value) for colour in COLOURS for value in range(VALUES) for _ in range(COPIES))


def direction(row: Row) -> int:
    """1 for a rising row, -1 for a falling one, 0 while that is open."""
    return (row[-1] > row[0]) - (row[-1] < row[0]) if row else 0


def fits(row: Row, value: int) -> bool:
    return not row or (value - row[-1]) * direction(row) >= 0


def gap(row: Row, value: int) -> int:
    return abs(value - row[-1]) if row else min(value, VALUES - 1 - value)


def stone_points(stones: int) -> int:
    return STONE_POINTS[min(stones, MOST_STONES)]


def tile_name(tile: Tile) -> str:
    return {STONE: "stone", CLOVER: "clover"}.get(tile, f"+{tile}")
