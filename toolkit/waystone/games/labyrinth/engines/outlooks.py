"""When the cards of Labyrinth playouts are taken, and which ones the opponents take next."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from waystone.games.base import wording
from waystone.games.base.explanations import opponents_of
from waystone.games.labyrinth.cards import Cell
from waystone.games.labyrinth.rules import Move, Position
from waystone.support.messages.language import N_

UNITS = N_("cards")
SOURCES = {
    "won_before": (N_("won before"), N_("so far")),
    "this_round": (N_("this round"), N_("this round")),
    "next_round": (N_("next round"), N_("next round")),
    "later": (N_("later"), N_("later on")),
    "head_start": (N_("head start"), N_("from the head start")),
}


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


def detail(position: Position, source: str, board: Mapping[str, Any], other: Mapping[str, Any]) -> str:
    """The cards that are lost need no sentence here, since the reply names them."""
    return ""
