"""What a command may see of a file: a game against the engine is saved with cards that its user must not see."""

from collections.abc import Mapping
from typing import Any

from waystone.games.base.position import Record
from waystone.positions.loading import load_record
from waystone.positions.replay import history_for, replayed
from waystone.support.files.reading import FilePath
from waystone.support.messages.errors import Problem
from waystone.support.messages.language import N_, _

TO_OPEN = N_("To use the whole deal, add --open.")
WITHHELD = f"This game goes on, so its other cards are hidden. {TO_OPEN}"  # the remedy where an answer needs such cards


def is_against_the_engine(record: Record) -> bool:
    """Whether `play` or the page has saved it, with all of its cards."""
    against = record.start.notes.info.get("against")
    return bool(against) and isinstance(against, str) and record.start.is_open


def _users_seat(record: Record) -> int:
    """Counted from 0. Where the file names none, `play` seats its user at the player who starts."""
    seat = record.start.notes.info.get("seat")
    return seat - 1 if isinstance(seat, int) and 1 <= seat <= len(record.start.players) else record.start.mover


def _review_of(numbers: list[int], review: Mapping[str, Any]) -> Mapping[str, Any]:
    """A saved review with the judgements of those moves only. Another's better move would name a hidden card."""
    if not isinstance(judged := review.get("judged"), list):
        return {}
    return {**review, "judged": [it for it in judged if isinstance(it, dict) and it.get("move") in numbers]}


def visible(record: Record, *, open: bool = False) -> Record:
    """An unfinished game against the engine as its user's seat sees it, unless `open`. Any other record as it is."""
    if open or not is_against_the_engine(record):
        return record
    past, end = replayed(record)
    if end.is_over:
        return record
    seat, notes = _users_seat(record), record.start.notes
    own_moves = [number for number, (position, _) in enumerate(past, 1) if position.mover == seat]
    cause = _("This game goes on, so only what player {player} can see is used.", player=seat + 1)
    hidden = {
        "info": {key: value for key, value in notes.info.items() if key != "seed"},  # the seed would deal it again
        "review": _review_of(own_moves, notes.review),
        "assumed": (*notes.assumed, Problem(cause=cause, remedy=_(TO_OPEN), kind="withheld cards")),
        "seen_by": seat,
    }
    return history_for(seat, past, end).with_notes(**vars(notes) | hidden)


def open_record(path: FilePath, *, open: bool = False) -> Record:
    """The record in a file, as commands read it."""
    return visible(load_record(path), open=open)
