"""Draws that a record forgets to name, which leave a ? in a hand that is otherwise known."""

import dataclasses
from typing import Any, NamedTuple

from waystone.games.base.position import Record, with_item
from waystone.positions.replay import replayed
from waystone.support.messages.errors import IllegalMove, Problem
from waystone.support.messages.language import N_, _, ngettext


class UnnamedDraw(NamedTuple):
    number: int  # of the move
    seat: int

    def __str__(self) -> str:
        text = N_("Move {number} does not name the card that player {player} drew, so that hand has a ?.")
        return _(text, number=self.number, player=self.seat + 1)


def unnamed_draws(record: Record) -> list[UnnamedDraw]:
    """Oldest first. An unknown card that has since been played is taken to be the oldest."""
    past, last = replayed(record)
    found = {seat: list[int]() for seat, player in enumerate(record.start.players) if None not in player.hand}
    for number, ((before, move), after) in enumerate(
        zip(past, [*(at for at, _move in past), last][1:], strict=True), 1
    ):
        if (seat := before.mover) in found:
            kept = before.holding(move.card).players[seat].hand.count(None)
            drew_unknown = after.players[seat].hand.count(None) > kept
            found[seat] = found[seat][len(found[seat]) - kept :]
            if drew_unknown:
                found[seat].append(number)
    return sorted(UnnamedDraw(number, seat) for seat, numbers in found.items() for number in numbers)


def name_draw(record: Record, card: Any, seat: int | None = None, number: int | None = None) -> Record:
    """The record with `got` added to the oldest unnamed draw, of that seat and in that move if they are given."""
    draws = (draw for draw in unnamed_draws(record) if seat in (None, draw.seat) and number in (None, draw.number))
    draw = next(draws, None)
    if draw is None:
        raise IllegalMove.at(record.start.notes.source, "", "no draw of a known hand lacks its card.")
    named = dataclasses.replace(record.moves[draw.number - 1], got=card)  # type: ignore[type-var]
    mended = Record(record.start, with_item(record.moves, draw.number - 1, named))
    mended.at()
    return mended


def draw_notes(record: Record | None, seat: int | None = None) -> list[str]:
    draws = [draw for draw in unnamed_draws(record) if seat in (None, draw.seat)] if record else []
    if not draws:
        return []
    cause = str(draws[0])
    if later := len(draws) - 1:
        cause += " " + ngettext("The same goes for {n} later move.", "The same goes for {n} later moves.", later)
    remedy = _("To give it now: {command}.", command='apply --record --in-place FILE "got CARD"')
    return [Problem(cause=cause, remedy=remedy, kind="unnamed draw")]
