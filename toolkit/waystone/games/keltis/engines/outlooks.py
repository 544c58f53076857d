"""Where the points of Keltis playouts come from, how far the figures get, and who takes each stone."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from waystone.games.base.explanations import opponents_of
from waystone.games.keltis.cards import COLOURS, END, MOST_STONES, STONE, Card, Colour
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.words import colour_name, place, points_in_words
from waystone.support.messages.language import N_, _, chance_words
from waystone.support.messages.notes import Note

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
HARMS = {
    "ending": N_("In {chance} of the playouts, player {player}'s next move ends the game with you behind."),
    "stone": N_("In {chance} of the playouts, player {player}'s next move takes the wishing stone on {place}."),
    "pickup": N_("In {chance} of the playouts, player {player}'s next move picks up the {card}."),
}
TELLING_CHANCE, TELLING_STEPS = 0.15, 0.5  # the least differences that are worth a sentence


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


def harms(position: Position, move: Move, endings: Any) -> dict[tuple[int, Note], float]:
    after, seats, found = position.play(move), _seats(position, endings), {}
    scores = sum(items(position, endings).values())
    is_lost = np.max(scores, axis=1) > np.take(scores, position.mover, axis=1)
    for order, seat in enumerate(opponents_of(position), 2):
        found[seat, Note("ending", "ends the game with you behind")] = ((endings["moves"] == order) & is_lost).mean()
        for colour, step, bit in _stones(after):
            deed = Note("stone", f"takes the wishing stone on {colour} step {step}", place=place(colour, step))
            found[seat, deed] = (seats["first_stones"][:, seat] & bit != 0).mean()
        for card in (Card(colour, pile[-1]) for colour, pile in zip(COLOURS, after.discards, strict=True) if pile):
            if after.fits(after.players[seat].rows[card.colour], card.value):
                deed = Note("pickup", f"picks up the {card}", card=card)
                found[seat, deed] = (seats["picked_up"][:, seat] == card.number + 1).mean()
    return found


def detail(position: Position, source: str, board: Mapping[str, Any], other: Mapping[str, Any]) -> str:
    me = position.mover
    if source == "stones":
        pairs = [
            (a["taken_by"][me], b["taken_by"][me], a) for a, b in zip(board["stones"], other["stones"], strict=True)
        ]
        way = 1 if sum(a - b for a, b, _ in pairs) > 0 else -1
        own, theirs, stone = max(pairs, key=lambda pair: way * (pair[0] - pair[1]))
        if abs(own - theirs) < TELLING_CHANCE:
            return ""
        return _(
            "The stone on {place} becomes yours in {own} of the playouts, against {other}.",
            place=place(Colour[stone["colour"].upper()], stone["step"]),
            own=chance_words(own),
            other=chance_words(theirs),
        )
    if source in ("tiles", "head_start"):
        return ""
    own, theirs = (float(np.dot(it["steps"][me][source], range(END + 1))) for it in (board, other))
    if abs(own - theirs) < TELLING_STEPS:
        return ""
    text = N_("Your {colour} figure ends near step {own:.1f} on average, against {other:.1f}.")
    return _(text, colour=colour_name(Colour[source.upper()]), own=own, other=theirs)
