"""What the page needs to know of Labyrinth."""

from typing import Any

from waystone.games.labyrinth.cards import SIDE_LETTERS, Cell
from waystone.games.labyrinth.deck import stand_in_deck
from waystone.games.labyrinth.maze import Way, matches
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.views import look
from waystone.games.labyrinth.words import the_treasure
from waystone.support.messages.language import _, all_of


def facts(position: Position) -> dict[str, Any]:
    return {"example_condition": "win 2,3; avoid 1,4"}


def _way(way: Way) -> dict[str, Any]:
    cell, corridor = way
    return {"cell": cell, "sides": "".join(SIDE_LETTERS[side] for side in corridor.sides)}


def move_facts(position: Position, move: Move) -> dict[str, Any]:
    maze = {**position.maze, move.cell: move.card}
    found = matches(maze, move.cell) if move.take else dict[Cell, Any]()
    take = [
        {"cell": at, "treasure": found[at].treasure, "path": list(map(_way, found[at].path))}
        | {"line": look.path_points(maze, found[at]), "card": str(maze[at])}
        for at in move.take
    ]
    card = "+".join(sorted(move.card.treasures)) or _("a card")
    words = [_("lay {card} at {cell}", card=card, cell=move.cell)]
    if take:
        words.append(_("take {treasures}", treasures=all_of(the_treasure(found[at].treasure) for at in move.take)))
    return {"card": str(move.card), "cell": move.cell, "take": take, "words": words}


def palette() -> dict[str, Any]:
    cards = stand_in_deck().cards
    return {
        "shapes": sorted({str(card.shape) for card in cards}, key=lambda shape: ("/" in shape, len(shape), shape)),
        "treasures": sorted({name for card in cards for name in card.treasures}),
        **look.as_json(),
    }
