"""Why a Labyrinth move is good or bad, in sentences. Chances are counted from the unseen cards alone."""

import math
from collections.abc import Collection, Mapping

from waystone.game.explanations import ending_reasons
from waystone.games.labyrinth.cards import Cell
from waystone.games.labyrinth.deck import unseen
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.takes import TakeFinder
from waystone.games.labyrinth.views.display import explain_move
from waystone.words import chance_words, listing, plural, sentence

MOST_NAMED = 5


def _chance_of_holding(position: Position, seat: int, names: Collection[str]) -> float:
    """That the seat has a card with one of these treasures."""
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


def _treasures_at(exposed: Mapping[str, set[Cell]]) -> str:
    named = [f"the {name} at {' and '.join(map(str, sorted(cells)))}" for name, cells in exposed.items()]
    more = [plural(len(named) - MOST_NAMED, "more treasure")] * (len(named) > MOST_NAMED)
    return listing(named[:MOST_NAMED] + more)


def _next_opponent(position: Position) -> int | None:
    seats = (seat % len(position.players) for seat in range(position.mover + 1, position.mover + len(position.players)))
    return next((seat for seat in seats if position.players[seat].hand), None)


def reasons(position: Position, move: Move) -> list[str]:
    after, rival = position.play(move), _next_opponent(position)
    lines = [sentence(f"it {fact}") for fact in explain_move(position, move)]
    if after.is_over:
        return [*ending_reasons(position, after), *lines]
    finder = after.take_finder()
    if rival is not None:
        exposed = _open_to(after, rival, finder)
        chance = chance_words(_chance_of_holding(after, rival, exposed))
        lines.append(
            f"It leaves open {_treasures_at(exposed)}. Player {rival + 1} holds a match with a chance of {chance}."
            if exposed
            else f"It leaves no single card that player {rival + 1} can take."
        )
    kept = list(position.players[position.mover].hand)
    kept.remove(position.players[position.mover].copy_of(move.card))
    for card in filter(None, kept):
        twins = sum(bool(card.treasures & other.treasures) for other in after.maze.values())
        if most := finder.most_taken(card):
            lines.append(f"You keep {card}, which could then take {plural(most, 'card')}.")
        elif twins:
            lines.append(f"You keep {card}. It has {plural(twins, 'twin')} in the maze, but could take none yet.")
    return lines


def threats(position: Position) -> list[str]:
    rival, finder = _next_opponent(position), position.take_finder()
    if rival is None:
        return []
    exposed, lines = _open_to(position, rival, finder), []
    if exposed:
        chance = chance_words(_chance_of_holding(position, rival, exposed))
        lines.append(
            f"As the maze lies, player {rival + 1} could take {_treasures_at(exposed)}, "
            f"and holds a match with a chance of {chance}."
        )
    for name, cells in exposed.items():
        if len(cells) > 1:
            chance = chance_words(_chance_of_holding(position, rival, [name]))
            lines.append(
                f"The {name} is open on {len(cells)} cards, and player {rival + 1} has it with a chance of {chance}."
            )
    if len(position.pile) < len(position.players):
        moves = len(position.players[position.mover].hand) + len(position.pile[:1])
        lines.append("This is your last move." if moves == 1 else f"You have {moves} moves left, counting this one.")
    return lines
