"""Where the points of Keltis playouts come from, how far the figures get, and who takes each stone."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from waystone.games.keltis.cards import COLOURS, END, MOST_STONES, STONE, Colour
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.words import place, points_in_words
from waystone.support.messages.language import N_, _, chance_words

UNITS = N_("points")
SOURCES = {
    "red": (N_("red"), N_("on the red path")),
    "yellow": (N_("yellow"), N_("on the yellow path")),
    "pink": (N_("pink"), N_("on the pink path")),
    "green": (N_("green"), N_("on the green path")),
    "blue": (N_("blue"), N_("on the blue path")),
    "stones": (N_("stones"), N_("from the wishing stones")),
    "tiles": (N_("tiles"), N_("from the tiles")),
    "head_start": (N_("head start"), N_("from the head start")),
}
TELLING_CHANCE = 0.15  # the least difference that is worth a sentence


def amount(count: int) -> str:
    return points_in_words(count)


def _seats(position: Position, endings: Any) -> Any:
    return endings["seats"][:, : len(position.players)]


def _stones(position: Position) -> Iterator[tuple[Colour, int, int]]:
    """The stones on the board, each with its bit in the kernels' sets."""
    for colour in COLOURS:
        for step in (step for step, tile in enumerate(position.tiles[colour]) if tile == STONE):
            yield colour, step, 1 << (END + 1) * colour + step


def items(position: Position, endings: Any) -> dict[str, Any]:
    seats, by_step = _seats(position, endings)["seat"], np.array(position.points_by_step)
    paths = {str(it): by_step[seats["steps"][..., it]] * (1 + (seats["big"] == it)) for it in COLOURS}
    stones = np.array(position.stone_points)[np.minimum(seats["stones"], MOST_STONES)]
    head_start = np.broadcast_to(position.head_start or 0, stones.shape)  # the kernels count it with the tiles
    found = paths | {"stones": stones, "tiles": seats["points"] - head_start}
    return found | ({"head_start": head_start} if position.head_start else {})


def board(position: Position, move: Move, endings: Any) -> dict[str, Any]:
    seats = _seats(position, endings)
    steps = [
        {str(it): (np.bincount(own[:, it], minlength=END + 1) / len(own)).round(4).tolist() for it in COLOURS}
        for own in seats["seat"]["steps"].swapaxes(0, 1)
    ]
    stones = [
        {"colour": str(colour), "step": step, "taken_by": (seats["stones_taken"] & bit != 0).mean(0).round(4).tolist()}
        for colour, step, bit in _stones(position)
    ]
    return {"steps": steps, "stones": stones}


def detail(position: Position, source: str, board: Mapping[str, Any], other: Mapping[str, Any]) -> str:
    me, stones = position.mover, zip(board["stones"], other["stones"], strict=True)
    pairs = [(own["taken_by"][me], theirs["taken_by"][me], own) for own, theirs in stones]
    if source != "stones" or not pairs:
        return ""
    own, theirs, stone = max(pairs, key=lambda pair: pair[1] - pair[0])
    if theirs - own < TELLING_CHANCE:
        return ""
    return _(
        "The stone on {place} becomes yours in {own} of the games, against {other}.",
        place=place(Colour[stone["colour"].upper()], stone["step"]),
        own=chance_words(own),
        other=chance_words(theirs),
    )
