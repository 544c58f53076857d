"""The conditions that a Labyrinth plan can be held to, and why a plan leaves a card in the maze."""

import re
from collections.abc import Sequence

from waystone.games.base.conditions import AT_LEAST_ONCE, Condition, Kind, common_kinds
from waystone.games.base.options import Options
from waystone.games.labyrinth.cards import Card, Cell
from waystone.games.labyrinth.notation import parse_card, parse_cell
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.views.shorthand import with_treasures
from waystone.games.labyrinth.words import the_treasure
from waystone.support.messages.errors import InputError, quoted
from waystone.support.messages.language import N_, _, all_of
from waystone.support.messages.words import fold_word, listing


def _no_card_at(position: Position, cell: Cell, turns: int, options: Options) -> str | None:
    return None if cell in position.maze else f"no card lies at {cell}."


def _takes(move: Move, cell: Cell) -> bool:
    """The first card that is taken from a cell is the one that lay there at the start."""
    return cell in move.take


FATE = "won"
VERDICTS = {
    "free": N_("{thing} can be won at no cost, in another plan that scores {score}."),
    "costs": N_("{thing} can be won, but that costs {cost} and scores {score}."),
    "costs at most": N_("{thing} can be won, but that costs at most {cost} and scores {score}."),
    "not found": N_("{thing} was not won by any plan found in the time."),
    "misses the target": N_("No plan in which {thing} is won scores {target} or more in {turns}."),
    "misses the conditions": N_("No plan in which {thing} is won meets the conditions."),
    "misses both": N_("No plan in which {thing} is won scores {target} or more in {turns} and meets the conditions."),
    "blocked": N_("{thing} cannot be won: {cause}."),
    "impossible": N_("{thing} cannot be won."),
}
KINDS = [
    *common_kinds(parse_card, face_of=lambda card: card.face, example="NE:dragon+ring"),
    Kind("win", "win 2,3", _takes, read=parse_cell, limits=AT_LEAST_ONCE, missing=_no_card_at),
    Kind("leave", "leave 2,3", _takes, read=parse_cell, missing=_no_card_at),
    Kind("avoid", "avoid 2,3", lambda move, cell: move.cell == cell, read=parse_cell),
]


def in_full(text: str, cards: Sequence[Card]) -> str:
    """As in a move, a treasure or the start of its name will do, or two with a + between them."""
    if not (found := re.fullmatch(r"(use|keep)\s+([^:]+)", fold_word(text))):
        return text
    verb, name = found.groups()
    faces = with_treasures(cards, [part.strip() for part in name.split("+")])
    if len(faces) > 1:
        raise InputError(f"{quoted(text)} fits {listing(faces)}. Name both of the card's treasures.")
    if not faces and cards and not re.fullmatch("[neswoz/]+", name):
        raise InputError(f"{quoted(text)}: no card in the hand, or to be drawn in time, has {quoted(name)}.")
    return f"{verb} {faces[0]}" if faces else text


def left_out(position: Position, plan: Sequence[Move], turns: int) -> dict[str, str]:
    coming = position.cards_to_come(turns)
    names, won = {name for card in coming for name in card.treasures}, {cell for move in plan for cell in move.take}
    twins = {cell: sorted(card.treasures & names) for cell, card in position.laid if cell not in won}
    return {
        f"win {cell}": _("{treasures} at {cell}", treasures=all_of(map(the_treasure, shared)), cell=cell)
        for cell, shared in twins.items()
        if shared
    }


def obstacle(position: Position, plan: Sequence[Move], condition: Condition) -> str | None:
    """What stands in the way at each turn of the plan in which a twin is held."""
    is_held = is_reached = False
    for move in plan:
        finder = position.take_finder()
        for face in position.faces_in_hand():
            is_held |= bool(face.treasures & position.maze[condition.subject].treasures)  # type: ignore[index]
            for _card, cell, matching in finder.placements(face):
                if condition.subject in matching:
                    is_reached = True
                    if any(condition.subject in take for take in finder.takes(cell, matching)):
                        return None
        position = position.play(move, solo=True)
    return _("the maze would split") if is_reached else _("no path reaches it") if is_held else None
