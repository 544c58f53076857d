"""Between positions and moves, and the kernels' states and actions."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from waystone.games.keltis.cards import COLOURS, MAX_HAND, PATHS, VALUES, Card, Row, direction
from waystone.games.keltis.house_rules import Rules
from waystone.games.keltis.kernels.core.layouts import (
    BONUS,
    DISCARD,
    DRAW,
    PILE,
    PLAY,
    ROWS,
    UNKNOWN,
    action_of,
    card_of,
    is_big,
    kind_of,
    operand_of,
    row_step_of,
)
from waystone.games.keltis.kernels.core.state import CARD_DUE, OVER, Seat, State
from waystone.games.keltis.rules import Bonus, Move, Player, Position
from waystone.jit.structs import Bytes, Ints


@functools.lru_cache(1 << 12)
def row_index(row: Row) -> int:
    return ROWS.index((row[-1], direction(row))) if row else 0


@functools.cache
def row_steps(must_rise: bool) -> Ints:
    """For each of ROWS and each value: a ROW_STEP, with the row after that card."""
    fits = Rules(rows="rising" if must_rise else "either").fits
    rows = [() if last < 0 else (last - way, last) for last, way in ROWS]
    steps = [[(*row[-1:], v) if row and v != row[-1] else (*row, v) for v in range(VALUES)] for row in rows]
    return np.array(
        [
            [
                row_step_of(row_index(after), 1) if fits(row, after[-1]) else row_step_of(index, 0)
                for after in steps[index]
            ]
            for index, row in enumerate(rows)
        ]
    )


def _numbers(cards: Sequence[Card | None]) -> list[int]:
    return [UNKNOWN if card is None else card.number for card in cards]


def _fill_seat(seat: Seat, player: Player, rules: Rules) -> None:
    seat.must_rise = rules.rows == "rising"
    seat.hand[:] = _numbers(player.hand) + [UNKNOWN] * (MAX_HAND - len(player.hand))
    seat.steps[:PATHS] = player.figures
    seat.last[:PATHS] = [row[-1] if row else -1 for row in player.rows]
    seat.low[:PATHS] = [row[-1] if rules.direction(row) > 0 else 0 for row in player.rows]
    seat.low[PATHS:] = VALUES  # UNKNOWN fits nowhere
    seat.high[:PATHS] = [row[-1] if direction(row) < 0 else VALUES - 1 for row in player.rows]
    seat.held, seat.out = len(player.hand), sum(map(bool, player.figures))
    seat.big, seat.stones, seat.points = -1 if player.big is None else player.big, player.stones, player.points


def fill_state(state: State, pile: Bytes, position: Position, solo: bool = False) -> None:
    """With `solo` the mover is the only player, though everyone's figures count towards the end."""
    numbers = [position.mover] if solo else range(len(position.players))
    state.players, state.mover = len(numbers), 0 if solo else position.mover
    state.phase, state.drawn, state.pile_size = OVER if position.is_over else CARD_DUE, 0, len(position.pile)
    state.in_goal, state.bonus_enters, state.stones_gone = position.in_goal, position.bonus_enters, 0
    state.step_points[:], state.stone_points[:] = position.points_by_step, position.stone_points
    state.figures_to_end = position.figures_to_end
    state.tiles[:] = position.tiles
    for colour, values in zip(COLOURS, position.discards, strict=True):
        state.height[colour] = len(values)
        state.discards[colour, : len(values)] = [card_of(colour, value) for value in values]
    for seat, number in zip(state.seats, numbers, strict=False):
        _fill_seat(seat, position.players[number], position)
        seat.points += position.head_start_of(number)
    pile[:] = UNKNOWN
    pile[: len(position.pile)] = _numbers(position.pile)


@functools.lru_cache(1 << 12)
def pack_move(move: Move) -> list[int]:
    """A move's actions, but for DECLINE, which is implied by drawing while a bonus is due."""
    actions = [action_of(PLAY if move.played else DISCARD, move.big, move.card.number)]
    actions += [action_of(BONUS, big, colour) for colour, big in move.bonuses]
    if move.draw is not None:
        actions.append(action_of(DRAW, False, PILE if move.draw == "pile" else move.draw))
    return actions


def unpack_moves(actions: Iterable[int]) -> list[Move]:
    moves: list[Move] = []
    for action in actions:
        kind, operand, big = kind_of(action), operand_of(action), bool(is_big(action))
        if kind in (PLAY, DISCARD):
            moves.append(Move(Card.numbered(operand), kind == PLAY, big))
        elif kind == BONUS:
            moves[-1] = replace(moves[-1], bonuses=(*moves[-1].bonuses, Bonus(COLOURS[operand], big)))
        elif kind == DRAW:
            moves[-1] = replace(moves[-1], draw="pile" if operand == PILE else COLOURS[operand])
    return moves
