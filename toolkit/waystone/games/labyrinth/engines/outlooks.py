"""When the cards of Labyrinth playouts are taken, and which ones the opponents take next."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from waystone.games.base import wording
from waystone.games.base.explanations import opponents_of
from waystone.games.labyrinth.cards import Cell
from waystone.games.labyrinth.rules import Move, Position
from waystone.support.messages.language import N_, _, chance_words
from waystone.support.messages.notes import Note

UNITS = N_("cards")
SOURCES = {
    "won_before": (N_("won before"), N_("so far")),
    "this_round": (N_("this round"), N_("this round")),
    "next_round": (N_("next round"), N_("next round")),
    "later": (N_("later"), N_("later on")),
    "head_start": (N_("head start"), N_("from the head start")),
}
HARMS = {
    "laid": N_("In {chance} of the playouts, player {player}'s next move takes the card that you lay at {cell}."),
    "other": N_("In {chance} of the playouts, player {player}'s next move takes the {treasures} card at {cell}."),
}
TELLING_CHANCE = 0.1  # the least difference that is worth a sentence


def amount(count: int) -> str:
    return wording.cards(count)


def items(position: Position, endings: Any) -> dict[str, Any]:
    won = endings["seats"]["won"][:, : len(position.players)]
    before, head_start = (
        np.broadcast_to(points, won.shape[:2])
        for points in ([own.won for own in position.players], position.head_start or 0)
    )
    found = [before, *np.moveaxis(won, 2, 0)]
    if position.head_start:
        found.append(head_start)
    return dict(zip(SOURCES, found, strict=False))


def _taken_next(position: Position, move: Move, endings: Any, seat: int) -> dict[Cell, float]:
    """The kernels number the maze's cards in the order of their cells."""
    numbers = {cell: number for number, cell in enumerate(position.maze)} | {move.cell: endings["laid"]}
    takes = endings["seats"]["first_take"][:, seat]
    return {cell: float((takes >> number & 1).mean()) for cell, number in numbers.items()}


def board(position: Position, move: Move, endings: Any) -> dict[str, Any]:
    by_seat = [_taken_next(position, move, endings, seat) for seat in opponents_of(position)]
    chances = {str(cell): round(sum(own[cell] for own in by_seat), 4) for cell in by_seat[0]}
    return {"given_away": {cell: chance for cell, chance in chances.items() if chance}}


def harms(position: Position, move: Move, endings: Any) -> dict[tuple[int, Note], float]:
    def deed(cell: Cell) -> Note:
        if cell == move.cell:
            return Note("laid", f"takes the card that you lay at {cell}", cell=cell)
        treasures = "+".join(sorted(position.maze[cell].treasures))
        return Note("other", f"takes the {treasures} card at {cell}", cell=cell, treasures=treasures)

    return {
        (seat, deed(cell)): chance
        for seat in opponents_of(position)
        for cell, chance in _taken_next(position, move, endings, seat).items()
    }


def detail(position: Position, source: str, board: Mapping[str, Any], other: Mapping[str, Any]) -> str:
    """The card that is lost most often needs no sentence here, as it is the reply that hurts."""
    own, theirs = board["given_away"], other["given_away"]
    cell = max(own, key=lambda cell: own[cell] - theirs.get(cell, 0), default=None)
    if source != "this_round" or cell is None or own[cell] - theirs.get(cell, 0) < TELLING_CHANCE:
        return ""
    if own[cell] == max(own.values()):
        return ""
    text = N_("The card at {cell} goes to an opponent at once in {chance} of the playouts.")
    return _(text, cell=cell, chance=chance_words(own[cell]))
