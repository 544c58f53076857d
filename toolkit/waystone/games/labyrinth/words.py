"""Labyrinth's things as a player's sentences name them."""

from waystone.support.messages.language import _


def the_treasure(name: str) -> str:
    return _("the {treasure}", treasure=name)
