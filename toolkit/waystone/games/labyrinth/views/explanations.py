"""Finding the facts of a Labyrinth move, those that matter most first. Chances are counted from the unseen cards."""

import math
from collections.abc import Collection

from waystone.games.base.explanations import Fact, ending_facts, opponents_of
from waystone.games.labyrinth.cards import Cell
from waystone.games.labyrinth.deck import unseen
from waystone.games.labyrinth.maze import matches
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.takes import TakeFinder
from waystone.games.labyrinth.views import facts
from waystone.support.messages.language import N_


def _chance_of_holding(position: Position, seat: int, names: Collection[str]) -> float:
    """The chance that the seat has a card with one of these treasures."""
    hand, stock = position.players[seat].hand, unseen(position)
    if any(card and card.treasures.intersection(names) for card in hand):
        return 1.0
    if stock.treasures is None:
        pool, drawn = len(stock.cards), hand.count(None)
        misses = sum(not card.treasures.intersection(names) for card in stock.cards)
    else:
        pool, drawn = len(stock.treasures), 2 * hand.count(None)
        misses = sum(name not in names for name in stock.treasures)
    return 1 - math.comb(misses, drawn) / math.comb(pool, drawn) if drawn <= pool else 0.0


def _open_to(position: Position, seat: int, finder: TakeFinder) -> dict[str, set[Cell]]:
    """The exposed treasures that the seat may hold."""
    copies, known = unseen(position).copies(), [card for card in position.players[seat].hand if card]
    may_draw = None in position.players[seat].hand
    return {
        name: cells
        for name, cells in finder.exposed().items()
        if (may_draw and copies[name]) or any(name in card.treasures for card in known)
    }


def _exposure(position: Position, seat: int, exposed: dict[str, set[Cell]], is_threat: bool = False) -> facts.Exposes:
    cells = tuple(sorted({cell for own in exposed.values() for cell in own}))
    return facts.Exposes(seat + 1, tuple(exposed), cells, _chance_of_holding(position, seat, exposed), is_threat)


def _next_opponent(position: Position) -> int | None:
    return next((seat for seat in opponents_of(position) if position.players[seat].hand), None)


def move_facts(position: Position, move: Move) -> list[Fact]:
    after, rival = position.play(move), _next_opponent(position)
    found, left = matches({**position.maze, move.cell: move.card}, move.cell), [*facts.matches_left(position, move)]
    takes = facts.Takes(tuple(found[cell].treasure for cell in move.take), move.take)
    listed = list(ending_facts(position, after))
    if move.take or not left:
        listed.append(takes)
    listed += left[:1]
    if not after.is_over:
        finder, kept = after.take_finder(), list(position.players[position.mover].hand)
        listed += [] if rival is None else [_exposure(after, rival, _open_to(after, rival, finder))]
        kept.remove(position.players[position.mover].copy_of(move.card))
        listed += [facts.Keeps(card, most) for card in filter(None, kept) if (most := finder.most_taken(card))]
    return listed + left[1:]


def threats(position: Position) -> list[Fact]:
    rival, found = _next_opponent(position), list[Fact]()
    if rival is None:
        return []
    if len(position.pile) < len(position.players):
        found.append(facts.MovesLeft(len(position.players[position.mover].hand) + len(position.pile[:1])))
    if exposed := _open_to(position, rival, position.take_finder()):
        found.append(_exposure(position, rival, exposed, is_threat=True))
    return found + [
        facts.OpenTwice(rival + 1, name, tuple(sorted(cells)), _chance_of_holding(position, rival, [name]))
        for name, cells in exposed.items()
        if len(cells) > 1
    ]


def kind_of_decision(position: Position, played: Move, best: Move) -> str:
    if len(played.take) != len(best.take):
        return N_("takes missed") if len(played.take) < len(best.take) else N_("taking too soon")
    if played.card.face != best.card.face:
        return N_("the card to keep")
    if (played.cell, played.take) == (best.cell, best.take):
        return N_("how a card is turned")
    own, least = (
        sum(fact.chance for fact in move_facts(position, move) if isinstance(fact, facts.Exposes))
        for move in (played, best)
    )
    return N_("twins left open") if own > least else N_("preparing the next take")
