"""How the solutions of a Labyrinth puzzle differ, and the edits that can rule some out."""

from collections.abc import Hashable
from functools import partial

from waystone.games.base.duals import Solutions, interchangeable, swap_sentences
from waystone.games.base.parts import Edit
from waystone.games.base.position import updated
from waystone.games.labyrinth.cards import SIDES, Card, Cell
from waystone.games.labyrinth.maze import is_joined
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.words import the_card
from waystone.support.messages.language import N_, _
from waystone.support.messages.words import capitalised

MOST_CELLS_NAMED = 8
_TURNS = {
    1: N_("Turn the card at {cell} a quarter to the right, so that it lies as {card}."),
    2: N_("Turn the card at {cell} half round, so that it lies as {card}."),
    3: N_("Turn the card at {cell} a quarter to the left, so that it lies as {card}."),
}


def parts_of(position: Position, move: Move) -> list[Hashable]:
    return [(move.card.face, move.cell)]


def differences(position: Position, solutions: Solutions) -> list[str]:
    faces = list(dict.fromkeys(face for own in solutions for face, _cell in own))
    groups = interchangeable(faces, solutions, lambda part, swap: (swap.get(part[0], part[0]), part[1]))
    found = list(map(capitalised, swap_sentences(map(the_card, group) for group in groups)))
    for face in faces:
        places = [frozenset(cell for own, cell in solution if own == face) for solution in solutions]
        cells, laid = sorted(frozenset[Cell]().union(*places)), sum(map(bool, places))
        values = {
            "card": the_card(face),
            "count": len(cells),
            "cells": "; ".join(map(str, cells)),
            "laid": laid,
            "all": len(places),
        }
        if laid < len(solutions):
            found.append(capitalised(_("{card} is laid in {laid} of the {all}.", **values)))
        if len(set(filter(None, places))) > 1 and len(cells) > MOST_CELLS_NAMED:
            found.append(capitalised(_("{card} can go on any of {count} cells.", **values)))
        elif len(set(filter(None, places))) > 1:
            found.append(capitalised(_("{card} can go on any of {count} cells: {cells}.", **values)))
    return found


def _replaced(cell: Cell, old: Card, new: Card | None, position: Position) -> Position | None:
    """Without a `new` card, the old one has left the game. A card is edited only once."""
    if position.maze.get(cell) != old:
        return None
    if new:
        return updated(position, laid=tuple((at, new if at == cell else card) for at, card in position.laid))
    maze = {at: card for at, card in position.laid if at != cell}
    return updated(position, laid=tuple(maze.items()), gone=(*position.gone, old)) if maze and is_joined(maze) else None


def edits(position: Position) -> list[Edit]:
    found = []
    for cell, card in position.laid:
        for quarters, turned in enumerate(card.rotations[1:], 1):
            values, text = {"cell": str(cell), "card": str(turned)}, _(_TURNS[quarters], cell=cell, card=turned)
            found.append(Edit("turn", values, text, partial(_replaced, cell, card, turned), may_help=True))
    for cell, card in position.laid:
        values, text = (
            {"cell": str(cell), "card": str(card)},
            _("Remove {card} at {cell}.", card=the_card(card), cell=cell),
        )
        found.append(Edit("remove", values, text, partial(_replaced, cell, card, None), may_help=True))
    return found


def conditions(position: Position, turns: int) -> list[str]:
    cells, faces = set(position.maze), [card.face for card in position.cards_to_come(turns)]
    for _turn in range(turns):
        cells |= {cell.beside(side) for cell in cells for side in SIDES}
    return [
        *(f"avoid {cell}" for cell in sorted(cells)),
        *(f"{verb} {cell}" for verb in ("leave", "win") for cell in position.maze),
        *(f"keep {face}" for face in dict.fromkeys(faces)),
        *(f"use {face}" for face in faces),
    ]
