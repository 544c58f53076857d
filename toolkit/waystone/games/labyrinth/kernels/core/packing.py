"""Between a position's cards, cells and moves, and the numbers that kernels know them by."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from waystone.games.labyrinth.cards import MAX_CARDS, Card, Cell
from waystone.games.labyrinth.kernels.core.layouts import (
    CELL_MASK,
    WIDTH,
    card_of,
    cell_of,
    column_of,
    place_of,
    rotation_of,
    row_of,
    sides_of,
)
from waystone.games.labyrinth.kernels.core.maze import EMPTY, Maze, lay
from waystone.games.labyrinth.kernels.core.state import State, make_move
from waystone.games.labyrinth.rules import Move, Position
from waystone.jit.bits import numbers_in, word_of
from waystone.jit.declaring import kernel


@kernel
def lay_card(state: State, card: int, cell: int) -> None:
    lay(state.maze, card, state.maze.turned[card][0], cell)


@kernel
def play_move(state: State, place: int, taken: int) -> None:
    make_move(state, place, taken)


KERNELS = lay_card, play_move


@functools.lru_cache(4096)
def turned_sides(card: Card) -> list[int]:
    """The `sides` of each of `card.rotations`. A corridor keeps its number however the card is turned."""
    turns = []
    for quarters in range(len(card.rotations)):
        first, *others = (sum(1 << (side + quarters) % 4 for side in corridor.sides) for corridor in card.corridors)
        turns.append(sides_of(sum(others), first))
    return turns


@functools.lru_cache(4096)
def _description(card: Card | None) -> tuple[int, list[int], list[tuple[int, str]]]:
    """Its number of rotations, their sides, and each treasure with its corridor."""
    if card is None:
        return 0, [0] * 4, []
    treasures = [(index, name) for index, corridor in enumerate(card.corridors) for name in corridor.treasures]
    return len(card.rotations), (turned_sides(card) + [0] * 4)[:4], treasures


def describe_cards(maze: Maze, cards: Sequence[Card | None]) -> None:
    """Fill in the shapes and twins of an empty maze."""
    rotations, turned, treasures = zip(*map(_description, cards), strict=True)
    holders: dict[str, list[int]] = defaultdict(lambda: [0, 0])  # the cards that have it in each corridor
    for number, own in enumerate(treasures):
        for index, name in own:
            holders[name][index] |= 1 << number
    twins = [0] * (4 * MAX_CARDS)
    for number, own in enumerate(treasures):
        for index, name in own:
            twins[4 * number + 2 * index] |= holders[name][0] & ~(1 << number)
            twins[4 * number + 2 * index + 1] |= holders[name][1] & ~(1 << number)
    faces: dict[Card, int] = {}
    maze.grid[:], maze.face[:] = EMPTY, range(MAX_CARDS)
    maze.face[: len(cards)] = [faces.setdefault(card.face, n) if card else n for n, card in enumerate(cards)]
    maze.rotations[: len(cards)], maze.turned[: len(cards)] = rotations, turned
    maze.twins[:] = np.array(twins, np.uint64).view(np.int64).reshape(-1, 2)
    maze.partners[:] = np.bitwise_or.reduce(maze.twins.reshape(MAX_CARDS, 4), axis=1)


@functools.lru_cache(4096)
def cell_at(corner: Cell, cell: int) -> Cell:
    return Cell(corner.row + row_of(cell), corner.column + column_of(cell))


class Packing:
    """Cards are numbered in the order of `Position.cards_in_play`: maze, hands, pile."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.cards: Sequence[Card | None] = position.cards_in_play()
        rows, columns = zip(*position.maze, strict=True)
        self.corner = Cell((min(rows) + max(rows) + 1 - WIDTH) // 2, (min(columns) + max(columns) + 1 - WIDTH) // 2)

    def fill(self, state: State, solo: bool = False) -> None:
        """Set up a zeroed state. With `solo` the mover is its only player."""
        describe_cards(state.maze, self.cards)
        state.maze.max_take = self.position.take_limit
        for number, (cell, _) in enumerate(self.position.laid):
            lay_card(state, number, self.pack_cell(cell))
        numbers = iter(range(len(self.position.laid), len(self.cards)))
        hands = [word_of([next(numbers) for _ in player.hand]) for player in self.position.players]
        seats = list(zip(hands, self.position.scores(), strict=True))
        if solo:
            seats = [seats[self.position.mover]]
        state.players, state.mover = len(seats), 0 if solo else self.position.mover
        state.hands[: len(seats)], state.won[: len(seats)] = zip(*seats, strict=True)
        state.pile[: len(self.position.pile)] = [word_of([number]) for number in numbers]
        state.known = word_of(number for number, card in enumerate(self.cards) if card)

    def pack_cell(self, cell: Cell) -> int:
        return (cell.row - self.corner.row) * WIDTH + cell.column - self.corner.column & CELL_MASK

    def number_in_hand(self, hand: int, card: Card) -> tuple[int, Card]:
        """The first of these cards that has the same face, and how it is turned here."""
        for number in numbers_in(hand):
            held = self.cards[number]
            if held and (held.face is card.face or held.face == card.face):
                return number, held
        raise AssertionError(f"{card} is not in the hand")

    def pack_move(self, state: State, move: Move) -> tuple[int, int]:
        number, card = self.number_in_hand(int(state.hands[state.mover]), move.card)
        place = place_of(number, card.rotations.index(move.card), self.pack_cell(move.cell))
        return place, word_of(int(state.maze.grid[self.pack_cell(cell)]) for cell in move.take)

    def unpack_take(self, taken: int, cells: Sequence[int]) -> tuple[Cell, ...]:
        return tuple(sorted(cell_at(self.corner, cells[number]) for number in numbers_in(taken)))

    def unpack_moves(self, packed: Iterable[tuple[int, int]], cells: Sequence[int]) -> list[Move]:
        """Moves from their (place, taken) in order. `cells` says where the cards lie before the first."""
        cells, moves = list(cells), []
        for place, taken in packed:
            card = self.cards[card_of(place)]
            assert card
            cells[card_of(place)] = cell_of(place)
            take = self.unpack_take(taken, cells) if taken else ()
            moves.append(Move(card.rotations[rotation_of(place)], cell_at(self.corner, cell_of(place)), take))
        return moves
