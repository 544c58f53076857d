"""A language with no Latin letters, made from all the messages that Babel finds in the source."""

import functools
import gettext
import io
import re
import string

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.mofile import write_mo

from helpers import ROOT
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
def compiled_catalogue():
    catalogue, methods = (
        Catalog(locale="el"),
        [("**/kernels/**", "ignore"), ("**.py", "python"), ("**.js", "javascript")],
    )
    for _file, _line, message, _comments, context in extract_from_dir(
        ROOT / "toolkit/waystone", methods, keywords=DEFAULT_KEYWORDS
    ):
        translation = tuple(map(_translated, message)) if isinstance(message, tuple) else _translated(message)
        catalogue.add(message, translation, context=context)
    write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def translations():
    return gettext.GNUTranslations(io.BytesIO(compiled_catalogue()))


def english_in(text):
    """The Latin words that are no notation and no name."""
    return re.findall(r"[A-Za-z]{2,}", re.sub("|".join(_NAMES), "", " ".join(text.split())))
