"""Phrases that the answers of `solve` and `endgame` share."""

from collections.abc import Sequence

from waystone.games.base.position import Move
from waystone.support.messages.language import _, ngettext
from waystone.support.messages.words import packed


def turns_in_words(count: int) -> str:
    return ngettext("{n:,} turn", "{n:,} turns", count)


def in_a_row(moves: Sequence[Move], opening: str) -> list[str]:
    return packed([*(f"{move};" for move in moves[:-1]), *map(str, moves[-1:])], opening)


def no_move(ending: str | None) -> str:
    return _("There is no move: {ending}.", ending=ending)


def proof_in_words(status: str, bound: int | None) -> str:
    return _("proven optimal") if status == "optimal" else _("not proven; no plan beats {bound}", bound=bound)
