"""Labyrinth's things as a player's sentences name them."""

from waystone.games.labyrinth.cards import Card
from waystone.support.messages.language import ENGLISH, NP_, _, all_of, current, pgettext
from waystone.support.messages.words import fold_word

# A translation has the name, its form as an object, and any other form after "with": Drache|den Drachen|dem Drachen.
TREASURES = (
    NP_("treasure", "bat"),
    NP_("treasure", "beetle"),
    NP_("treasure", "book"),
    NP_("treasure", "candle"),
    NP_("treasure", "chest"),
    NP_("treasure", "coins"),
    NP_("treasure", "crown"),
    NP_("treasure", "dragon"),
    NP_("treasure", "fairy"),
    NP_("treasure", "gem"),
    NP_("treasure", "genie"),
    NP_("treasure", "ghost"),
    NP_("treasure", "helmet"),
    NP_("treasure", "key"),
    NP_("treasure", "lizard"),
    NP_("treasure", "map"),
    NP_("treasure", "moth"),
    NP_("treasure", "mouse"),
    NP_("treasure", "owl"),
    NP_("treasure", "potion"),
    NP_("treasure", "ring"),
    NP_("treasure", "skull"),
    NP_("treasure", "spider"),
    NP_("treasure", "sword"),
    NP_("treasure", "troll"),
)


def _forms(name: str) -> list[str]:
    """A name that the language does not have stays as it is."""
    for context, own in () if current() == ENGLISH else TREASURES:
        forms = pgettext(context, own).split("|")
        if name in (own, fold_word(forms[0])):
            return forms
    return [name]


def treasure_name(name: str) -> str:
    return _forms(name)[0]


def the_treasure(name: str, *, after_with: bool = False) -> str:
    bare, *with_article = _forms(name)
    if not with_article:
        return _("the {treasure}", treasure=bare)
    return with_article[-1 if after_with else 0]


def the_card(card: Card) -> str:
    if not card.treasures:
        return _("the card without a treasure")
    names = (the_treasure(name, after_with=True) for name in sorted(card.treasures))
    return _("the card with {treasures}", treasures=all_of(names))
