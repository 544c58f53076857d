"""Phrases that both games' texts and pictures use."""

from waystone.games.base.position import Position
from waystone.support.messages.language import _, ngettext


def cards(count: int) -> str:
    return ngettext("{n:,} card", "{n:,} cards", count)


def unknown_cards(count: int) -> str:
    return ngettext("{n:,} unknown card", "{n:,} unknown cards", count)


def heading(position: Position) -> str:
    if position.is_over:
        return _("{game}, game over: {ending}", game=position.game.title, ending=position.ending)
    return _("{game}, player {player} to move", game=position.game.title, player=position.to_move)


def picture_heading(position: Position) -> str:
    return _("{heading}, {count} in the pile", heading=heading(position), count=len(position.pile))


def pile_opening(position: Position, is_top_known: bool) -> str:
    """The words before the pile's known cards."""
    if is_top_known:
        return "  " + _("Pile: {cards}, on top", cards=cards(len(position.pile))) + " "
    return "  " + _("Pile: {cards}", cards=cards(len(position.pile)))


def draws_label(count: int) -> str:
    return ngettext("next draw", "next draws", count)
