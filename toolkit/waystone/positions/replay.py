"""Replaying a record: the position before each move, and what each player could see of the game."""

import dataclasses
from collections.abc import Sequence

from waystone.games.base.position import Move, Position, Record, as_others_see, updated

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


def history_for(seat: int, past: Past, now: Position) -> Record:
    """The moves that led to `now`, with no card that the player cannot see, and with each that they drew."""
    moves, positions = [], [*(before for before, _ in past), now]
    for (before, move), after in zip(past, positions[1:], strict=True):
        drew = before.mover == seat and len(after.pile) < len(before.pile)
        moves.append(dataclasses.replace(move, got=before.pile[0] or move.got) if drew else without_got(move))  # type: ignore[type-var]
    return Record(positions[0].view_of(seat), tuple(moves))


def as_seen_by(record: Record, seat: int) -> Record:
    return history_for(seat, *replayed(record))


def record_of(position: Position) -> Record | None:
    """None, unless the position is just as it came from a record, or is the mover's view of that."""
    record = position.notes.record
    return record if record and position in (last := record.at(), last.view()) else None


def past_of(position: Position) -> Past:
    record = record_of(position)
    return in_public(replayed(record)[0]) if record else ()
