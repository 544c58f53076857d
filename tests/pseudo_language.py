"""A language with no Latin letters, made from all the messages that Babel finds in the source."""

import functools
import re
import string

from babel.messages import Catalog

import catalogues
from waystone.games.labyrinth.deck import stand_in_deck

_GREEK = "αβψδεφγηιξκλμνοπϙρστθωςχυζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
_COLOUR = "(?:red|yellow|pink|green|blue)"
_CELL = r"-?\d+,-?\d+"
# What is the same in every language: notation, treasures, and the names of games, policies, engines and options.
_NAMES = [
    rf"(?:play|discard) \w+(?: big)?(?: bonus {_COLOUR}(?: big)?)*(?: draw \w+)?(?: got \S+)?",
    rf"{_COLOUR}\d+",
    rf"\S+ at {_CELL}(?: take(?: {_CELL})+)?(?: got \S+)?",
    r"\b[NESW]+\b",
    r"`[^`]*`|--[a-z-]+",
    *sorted({name for card in stand_in_deck().cards for name in card.treasures}, key=len, reverse=True),
    "Keltis|Labyrinth|expert|greedy|search|cpsat|both|CP-SAT",
]


def _translated(message):
    parts = re.split(r"(\{[^}]*\})", message)
    return "".join(part if part.startswith("{") else part.translate(_LETTERS) for part in parts)


@functools.cache
def catalogue():
    found = Catalog(locale="el", fuzzy=False)
    for it in filter(lambda it: it.id, catalogues.template()):
        found.add(it.id, tuple(map(_translated, it.id)) if it.pluralizable else _translated(it.id), context=it.context)
    return found


def install(folder):
    """Gives a folder of catalogues in which it is the language `el`."""
    folder.mkdir(exist_ok=True)
    catalogues.write(catalogue(), folder / "el.po")
    return folder


def english_in(text):
    """The Latin words that are no notation and no name."""
    return re.findall(r"[A-Za-z]{2,}", re.sub("|".join(_NAMES), "", " ".join(text.split())))
