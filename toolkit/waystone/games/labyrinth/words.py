"""Labyrinth's things as a player's sentences name them."""

from waystone.games.labyrinth.cards import Card
from waystone.support.messages.language import _, all_of


def the_treasure(name: str) -> str:
    return _("the {treasure}", treasure=name)


def the_card(card: Card) -> str:
    if not card.treasures:
        return _("the card without a treasure")
    return _("the card with {treasures}", treasures=all_of(map(the_treasure, sorted(card.treasures))))
