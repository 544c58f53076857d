"""The next player's take that hurts most. Chances are counted from the unseen cards."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from waystone.games.base.explanations import RARE_REPLY, Reply
from waystone.games.labyrinth.cards import Card
from waystone.games.labyrinth.deck import unseen
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.takes import Take
from waystone.games.labyrinth.words import the_treasure
from waystone.support.messages.language import _, all_of, any_of, chance_words, ngettext

MOST_NAMED = 2  # cards, where no treasure tells them
MOST_TWINS = 6  # as in the printed deck. Each further one would double the takes to try.


def _some_of(pool: int, misses: int, drawn: int) -> float:
    return 1 - math.comb(misses, drawn) / math.comb(pool, drawn) if drawn <= pool else 0.0


def chance_of_holding(position: Position, seat: int, names: Collection[str]) -> float:
    """The chance that the seat has a card with one of these treasures."""
    hand, stock = position.players[seat].hand, unseen(position)
    if any(card and card.treasures.intersection(names) for card in hand):
        return 1.0
    if stock.treasures is None:
        misses = sum(not card.treasures.intersection(names) for card in stock.cards)
        return _some_of(len(stock.cards), misses, hand.count(None))
    return _some_of(len(stock.treasures), sum(name not in names for name in stock.treasures), 2 * hand.count(None))


@dataclass(frozen=True)
class Answer(Reply):
    holding: str  # the cards, in words

    @property
    def deed(self) -> str:
        cells = self.move.take
        return ngettext("takes the card at {cells}", "takes the cards at {cells}", len(cells), cells=all_of(cells))

    def __str__(self) -> str:
        values = {"player": self.player, "cards": self.holding, "chance": chance_words(self.chance), "deed": self.deed}
        return _("With {cards} ({chance}), player {player} {deed}.", **values)


def _possible_cards(position: Position) -> list[Card]:
    """What the mover may hold.

    Without a deck, only the treasures are known. A dead end with one of them then stands for every card that has it,
    since any card can do what that can.
    """
    hand, stock = position.players[position.mover].hand, unseen(position)
    hidden = stock.cards
    if stock.treasures is not None:
        in_maze = {name for card in position.maze.values() for name in card.treasures}
        hidden = tuple(Card.of([([0], [name])]).face for name in sorted(in_maze.intersection(stock.treasures)))
    return list(dict.fromkeys([*(card.face for card in hand if card), *(hidden if None in hand else ())]))


def _answer(position: Position, moves: dict[Card, Move], possible: Sequence[Card]) -> Answer:
    """`moves` has, for each card that can make one and the same take, a way to do it."""
    seat, cards, first = position.mover, tuple(moves), next(iter(moves.values()))
    hand, stock = position.players[seat].hand, unseen(position)
    held = [card for card in hand if card and card.face in moves]
    if held:
        cards = tuple(dict.fromkeys([held[0].face, *cards]))
        return Answer(seat + 1, cards, 1.0, moves[cards[0]], str(held[0]))
    taken = {name for cell in first.take for name in position.maze[cell].treasures}
    names = sorted(taken - {name for card in possible if card not in moves for name in card.treasures})
    names = [name for name in names if any(name in card.treasures for card in cards)]
    if all(card.treasures.intersection(names) for card in cards):
        holding = any_of(the_treasure(name, after_with=True) for name in names)
        return Answer(seat + 1, cards, chance_of_holding(position, seat, names), first, holding)
    holding = (
        any_of(cards)
        if len(cards) <= MOST_NAMED
        else _("one of {count} cards, such as {card}", count=len(cards), card=cards[0])
    )
    chance = _some_of(len(stock.cards), sum(card not in moves for card in stock.cards), hand.count(None))
    return Answer(seat + 1, cards, chance, first, holding)


def worst_answer(position: Position) -> Answer | None:
    """Of the largest takes of the mover's possible cards, the likeliest. One of two cards counts four times."""
    finder, possible = position.take_finder(), _possible_cards(position)
    by_take, largest = defaultdict[Take, dict[Card, Move]](dict), dict[Take, None]()
    for face in possible:
        own: dict[Take, Move] = {}
        for card, cell, matching in finder.placements(face):
            for take in filter(None, finder.takes(cell, matching[:MOST_TWINS])):
                own.setdefault(take, Move(card, cell, take))
        for take, move in own.items():
            by_take[take][face] = move
        most = max(map(len, own), default=0)
        largest |= dict.fromkeys(take for take in own if len(take) == most)
    likely = [it for it in (_answer(position, by_take[take], possible) for take in largest) if it.chance >= RARE_REPLY]
    return max(likely, key=lambda it: it.chance * len(it.move.take) ** 2, default=None)
