"""Keltis's things as a player's sentences name them. A card is one word, as in red5."""

from waystone.games.keltis.cards import CLOVER, STONE, Card, Colour, Tile, tile_name
from waystone.support.messages.language import N_, _, ngettext
from waystone.support.messages.words import spoken

_COLOUR_NAMES = N_("red"), N_("yellow"), N_("pink"), N_("green"), N_("blue")


def colour_name(colour: Colour) -> str:
    return _(_COLOUR_NAMES[colour])


def the_figure(colour: Colour, is_big: bool = False) -> str:
    if is_big:
        return _("the big {colour} figure", colour=colour_name(colour))
    return _("the {colour} figure", colour=colour_name(colour))


def place(colour: Colour, step: int) -> str:
    return _("{colour} step {step}", colour=colour_name(colour), step=step)


def stones_in_words(count: int) -> str:
    return ngettext("{n} stone", "{n} stones", count)


def points_in_words(count: int) -> str:
    return ngettext("{n:,} point", "{n:,} points", count)


def tile_words(tile: Tile) -> str:
    if tile == STONE:
        return _("stone")
    return _("clover") if tile == CLOVER else tile_name(tile)


@spoken.register
def _card_name(card: Card) -> str:
    """It can be typed as it stands."""
    return f"{colour_name(card.colour)}{card.value}"
