"""What the page needs to know of Labyrinth."""

from collections.abc import Mapping
from typing import Any

from waystone.games.base.drafts import as_words, respelled_in_common, spelt, with_cards
from waystone.games.labyrinth.cards import PRINTED_CARDS, SIDE_LETTERS, Cell
from waystone.games.labyrinth.deck import read_deck, stand_in_deck
from waystone.games.labyrinth.maze import Way, matches
from waystone.games.labyrinth.notation import close_up, parse_card, parse_cell
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.views import look
from waystone.games.labyrinth.words import TREASURES, the_treasure, treasure_name
from waystone.support.messages.errors import InputError
from waystone.support.messages.language import N_, _, all_of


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

    def taken(cell: Cell) -> str:
        """With its cell, if another card that matches has the same treasure."""
        name = found[cell].treasure
        if any(match.treasure == name and other not in move.take for other, match in found.items()):
            return _("{treasure} at {cell}", treasure=the_treasure(name), cell=cell)
        return the_treasure(name)

    card = "+".join(map(treasure_name, sorted(move.card.treasures))) or _("a card")
    words = [_("lay {card} at {cell}", card=card, cell=move.cell)]
    if take:
        words.append(_("take {treasures}", treasures=all_of(map(taken, move.take))))
    return {"card": str(move.card), "cell": move.cell, "take": take, "words": words}


def palette() -> dict[str, Any]:
    cards = stand_in_deck().cards
    return {
        "shapes": sorted({str(card.shape) for card in cards}, key=lambda shape: ("/" in shape, len(shape), shape)),
        "treasures": sorted({name for card in cards for name in card.treasures}),
        "names": {name: treasure_name(name) for _context, name in TREASURES},
        **look.as_json(),
    }


PLACES: Mapping[str, str] = {
    "maze": N_("the maze"),
    "origin": N_("the maze"),
    "gone": N_("the cards that are won"),
    "deck": N_("your deck"),
    "won": N_("cards won"),
    "maze, hands and pile": N_("the cards"),
}


def key_in_words(key: str) -> str:
    return _("cell {cell}", cell=key.removeprefix("cell ")) if key.startswith("cell ") else key


def respelled(table: dict[str, Any]) -> dict[str, Any]:
    lines = (close_up(line).split() for line in as_words(table.get("maze"), "\n"))
    maze = "\n".join(" ".join(spelt(parse_card, token) for token in line) for line in lines)
    try:
        origin = list(parse_cell(",".join(as_words(table.get("origin")))))
    except InputError:
        origin = [1, 1]
    return with_cards(respelled_in_common(table, parse_card), ["gone"], parse_card) | {"maze": maze, "origin": origin}


def own_equipment(table: Mapping[str, Any]) -> dict[str, Any]:
    cards = read_deck(table).cards
    return {"deck": list(map(str, cards))} if len(cards) >= PRINTED_CARDS else {}
