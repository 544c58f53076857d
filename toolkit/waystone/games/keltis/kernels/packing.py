"""Between positions and moves, and the kernels' states and actions."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace

from waystone.games.keltis.cards import COLOURS, HAND_SIZE, VALUES, Card, Row, direction, fits
from waystone.games.keltis.kernels.state import (
    BIG,
    BONUS,
    CARD_DUE,
    DISCARD,
    DRAW,
    KIND,
    OPERAND,
    OVER,
    PILE,
    PLAY,
    UNKNOWN,
    Seat,
    State,
)
from waystone.games.keltis.rules import Bonus, Move, Player, Position
from waystone.jit.structs import Bytes

MAX_PILE = 128
ROWS = [(-1, 0), *((last, way) for last in range(VALUES) for way in (-1, 0, 1))]  # by last value and direction


def row_index(row: Row) -> int:
    return ROWS.index((row[-1], direction(row))) if row else 0


@functools.cache
def row_steps() -> list[list[int]]:
    """For each of ROWS and each value: the row after that card, doubled, plus 1 if it fits."""
    rows = [() if last < 0 else (last - way, last) for last, way in ROWS]
    steps = [[(*row[-1:], v) if row and v != row[-1] else (*row, v) for v in range(VALUES)] for row in rows]
    return [
        [2 * row_index(after) + 1 if fits(row, after[-1]) else 2 * index for after in steps[index]]
        for index, row in enumerate(rows)
    ]


def _numbers(cards: Sequence[Card | None]) -> list[int]:
    return [UNKNOWN if card is None else card.number for card in cards]


def _fill_seat(seat: Seat, player: Player) -> None:
    seat.hand[:] = _numbers(player.hand) + [UNKNOWN] * (HAND_SIZE - len(player.hand))
    seat.steps[:5] = player.figures
    seat.last[:5] = [row[-1] if row else -1 for row in player.rows]
    seat.low[:] = [row[-1] if direction(row) > 0 else 0 for row in player.rows] + [VALUES] * 3  # UNKNOWN fits nowhere
    seat.high[:5] = [row[-1] if direction(row) < 0 else VALUES - 1 for row in player.rows]
    seat.held, seat.out = len(player.hand), sum(map(bool, player.figures))
    seat.big, seat.stones, seat.points = -1 if player.big is None else player.big, player.stones, player.points


def fill_state(state: State, pile: Bytes, position: Position, solo: bool = False) -> None:
    """With `solo` the mover is the only player, though everyone's figures count towards the end."""
    players = [position.players[position.mover]] if solo else position.players
    state.players, state.mover = len(players), 0 if solo else position.mover
    state.phase, state.drawn, state.pile_size = OVER if position.is_over else CARD_DUE, 0, len(position.pile)
    state.in_goal, state.bonus_enters, state.stones_gone = position.in_goal, position.bonus_enters, 0
    state.tiles[:] = position.tiles
    for colour, values in zip(COLOURS, position.discards, strict=True):
        state.height[colour] = len(values)
        state.discards[colour, : len(values)] = [colour << 4 | value for value in values]
    for seat, player in zip(state.seats, players, strict=False):
        _fill_seat(seat, player)
    pile[:] = UNKNOWN
    pile[: len(position.pile)] = _numbers(position.pile)


def pack_move(move: Move) -> list[int]:
    """A move's actions, but for DECLINE, which is implied by drawing while a bonus is due."""
    actions = [(PLAY if move.played else DISCARD) | BIG * move.big | move.card.number]
    actions += [BONUS | BIG * big | colour for colour, big in move.bonuses]
    return actions if move.draw is None else [*actions, DRAW | (PILE if move.draw == "pile" else move.draw)]


def unpack_moves(actions: Iterable[int]) -> list[Move]:
    moves: list[Move] = []
    for action in actions:
        kind, operand, big = action & KIND, action & OPERAND, bool(action & BIG)
        if kind in (PLAY, DISCARD):
            moves.append(Move(Card.numbered(operand), kind == PLAY, big))
        elif kind == BONUS:
            moves[-1] = replace(moves[-1], bonuses=(*moves[-1].bonuses, Bonus(COLOURS[operand], big)))
        elif kind == DRAW:
            moves[-1] = replace(moves[-1], draw="pile" if operand == PILE else COLOURS[operand])
    return moves
