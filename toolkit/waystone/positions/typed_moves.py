"""Moves as people type them: short, and with slips."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from waystone.games.base.game import game_of
from waystone.games.base.position import Move, OneOrMoreMoves, Position, Record, listed_moves, updated
from waystone.games.base.position_files import MAX_RECORD_MOVES
from waystone.positions.unnamed_draws import name_draw
from waystone.support.declaring.checking import checked
from waystone.support.messages.errors import IllegalMove, InputError, NotationError, UnclearMove
from waystone.support.messages.language import _


def _late_card(record: Record, text: str) -> Any:
    """The card of a `got CARD` that stands alone, or None."""
    game, found = game_of(record.start), re.fullmatch(r"\s*got\s+(\S+|[^\s\d]+ \d+)\s*", text, re.IGNORECASE)
    shorthand = game.shorthand()
    return (shorthand.read_card if shorthand else game.parse_card)(found[1]) if found else None


@checked
def extend(record: Record, moves: OneOrMoreMoves, *, at_move: int | None = None) -> Record:
    """The record with these moves appended, after its first `at_move` if that is given. They may be short.

    One of the form `got CARD` names a card that an earlier move drew.

    >>> position = waystone.new("keltis", seed=7)
    >>> len(waystone.extend(waystone.Record(position), position.legal_moves()[0]).moves)
    1
    """
    position, played = record.at(at_move), record.moves[:at_move]
    for typed in listed_moves(moves):
        if (card := _late_card(record, str(typed))) is not None:
            mended = name_draw(Record(record.start, played), card)
            position, played = mended.at(), mended.moves
        else:
            played += (*moves_meant(position, typed, first=len(played) + 1),)
            position = position.play(played[-1])
    if len(played) > MAX_RECORD_MOVES:
        raise InputError.at(record.start.notes.source, "moves", f"a record holds at most {MAX_RECORD_MOVES:,}.")
    return Record(record.start, played)


MOST_LISTED = 12


def move_meant(position: Position, typed: Move | str, *, solo: bool = False) -> Move:
    """The one legal move that a full or a short spelling fits."""
    game = game_of(position)
    if position.is_over:
        raise IllegalMove(_("the game is over: {ending}.", ending=position.ending))
    if isinstance(typed, game.move_type):
        move = typed
    elif shorthand := game.shorthand():
        move = shorthand.expand(position.with_mover_on_turn(), str(typed))
    else:
        move = game.parse_move(str(typed))
    position.play(move, solo=solo)
    return move


def _fitting(position: Position, unclear: UnclearMove) -> Iterator[Move]:
    for reading in unclear.readings:
        try:
            yield move_meant(position, reading.text)
        except UnclearMove as still:
            yield from _fitting(position, still)
        except IllegalMove:
            continue


def _holds(position: Position, card: Any) -> bool:
    """Whether it is among the mover's known cards."""
    with suppress(IllegalMove):
        return position.holding(card).players == position.players
    return False


def _on_other_turns(position: Position) -> Iterator[Position]:
    seats = (seat for seat in range(len(position.players)) if seat != position.mover and position.has_known_card(seat))
    return (updated(position, turn=seat) for seat in seats)


def _could_make(position: Position, typed: str) -> bool:
    try:
        moves = [move_meant(position, typed)]
    except UnclearMove as unclear:
        moves = list(itertools.islice(_fitting(position, unclear), 1))
    except InputError:
        return False
    return any(_holds(position, move.card) for move in moves)


def cause_of_refusal(position: Position, typed: str, error: InputError) -> str:
    """Say why a move is refused, with what may have been meant. Only the hands that `position` shows are looked at."""
    if isinstance(error, UnclearMove):
        moves = list(itertools.islice(_fitting(position, error), MOST_LISTED + 1))
        listed = [*map(str, moves[:MOST_LISTED]), *(_("and more") for _move in moves[MOST_LISTED:])]
        return _("it fits several moves. Write one of: {moves}.", moves="; ".join(listed))
    if None in position.players[position.mover].hand:
        for other in (other for other in _on_other_turns(position) if _could_make(other, typed)):
            hint = _("It fits the hand of player {player}: is a move missing before it?", player=other.to_move)
            return f"{error} {hint}"
    return f"{error}{position.nearest_moves(typed)}"


def moves_meant(position: Position, typed: OneOrMoreMoves, *, solo: bool = False, first: int = 1) -> list[Move]:
    """Read typed moves that follow each other. An error counts them from `first`."""
    moves, position = [], position.with_mover_on_turn()
    for number, text in enumerate(listed_moves(typed), first):
        try:
            moves.append(move_meant(position, text, solo=solo))
        except (NotationError, IllegalMove) as error:
            raise position.refusal(number, str(text), cause_of_refusal(position, str(text), error), error) from None
        position = position.play(moves[-1], solo=solo)
    return moves


def likely_slips(position: Position, move: Move) -> list[str]:
    """Sentences on a legal move that may not be what was meant."""
    shorthand = game_of(position).shorthand()
    slips = shorthand.left_unused(position.with_mover_on_turn(), move) if shorthand else []
    if not _holds(position, move.card):
        slips += [
            _(
                "This counts as player {player}'s move, but player {other} holds that card too. "
                "If it was theirs, a move is missing.",
                player=position.to_move,
                other=other.to_move,
            )
            for other in _on_other_turns(position)
            if _holds(other, move.card)
        ]
    return slips
