"""Replaying a record: the position before each move, and what each player could see of the game."""

import dataclasses
from collections.abc import Sequence

from waystone.game.position import Move, Position, Record, as_others_see, updated

Past = Sequence[tuple[Position, Move]]  # moves, each with the position before it
ROUNDS_REMEMBERED = 5


def without_got(move: Move) -> Move:
    return dataclasses.replace(move, got=None) if move.got else move  # type: ignore[type-var]


def _as_all_see(position: Position) -> Position:
    seen = position.view()
    return updated(seen.with_mover_on_turn(), players=tuple(map(as_others_see, seen.players)))


def in_public(past: Past) -> Past:
    """The last few rounds, without any hidden card."""
    recent = past[-ROUNDS_REMEMBERED * len(past[0][0].players) :] if past else ()
    return [(_as_all_see(position), without_got(move)) for position, move in recent]


def replayed(record: Record) -> tuple[list[tuple[Position, Move]], Position]:
    """Each move with the position before it, and the last position."""
    past, position = [], record.start
    for move in record.moves:
        past.append((position, move if not isinstance(move, str) else position.game.parse_move(move)))
        position = position.play(move)
    return past, position


def as_seen_by(record: Record, seat: int) -> Record:
    """With no card that the player cannot see, and with each that they drew."""
    past, moves = replayed(record)[0], []
    for before, move in past:
        drew = before.mover == seat and len(before.play(move).pile) < len(before.pile)
        moves.append(dataclasses.replace(move, got=before.pile[0] or move.got) if drew else without_got(move))  # type: ignore[type-var]
    return Record(record.start.view_of(seat), tuple(moves))


def record_of(position: Position) -> Record | None:
    """None, unless the position is just as it came from a record."""
    record = position.notes.record
    return record if record and record.at() == position else None


def past_of(position: Position) -> Past:
    record = record_of(position)
    return in_public(replayed(record)[0]) if record else ()
