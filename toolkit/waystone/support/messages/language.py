"""The language of what a player reads. Help, errors about files and reports stay English, and do not come here.

A message is a whole sentence with named holes, which are filled in after it is translated. Call these functions when
the sentence is needed, and never at import, where it would stay in the language of that moment. `N_` marks a message
for later.
"""

import functools
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from waystone.support.messages.errors import nearest, one_of
from waystone.support.messages.words import listing, spoken

if TYPE_CHECKING:
    from contextlib import _GeneratorContextManager

    from waystone.support.messages.translation import Translation

ENGLISH, VARIABLE = "en", "WAYSTONE_LANG"
CATALOGUES = Path(__file__).with_name("catalogues")
CHOSEN: ContextVar[str | None] = ContextVar("language", default=None)


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


@functools.cache
def _known(code: str, field: str) -> str:
    """Of de_AT.UTF-8, only de counts."""
    return one_of(field, code.replace("-", "_").partition("_")[0], languages())


def current() -> str:
    return CHOSEN.get() or _known(os.environ.get(VARIABLE) or ENGLISH, VARIABLE)


@contextmanager
def _chosen(code: str) -> Iterator[None]:
    token = CHOSEN.set(code)
    try:
        yield
    finally:
        CHOSEN.reset(token)


def language(lang: str | None) -> "_GeneratorContextManager[None]":
    """Within the block, what a player reads is in that language: "en", "de" or "nl". Other threads keep their own.

    Ask for a result's text within the block too.

    >>> with waystone.language("de"):
    ...     print(str(waystone.new("keltis", seed=7)).splitlines()[0])
    Keltis, Spieler 1 am Zug
    """
    return _chosen(current() if lang is None else _known(str(lang), "lang"))


@functools.cache
def _loaded(code: str) -> "Translation":
    from waystone.support.messages.translation import Translation

    return Translation(CATALOGUES / f"{code}.po")


def translation() -> "Translation | None":
    """English needs none, and so never loads Babel."""
    return None if (code := current()) == ENGLISH else _loaded(code)


def _(message: str, /, **values: Any) -> str:
    if own := translation():
        return own.format(own.messages.gettext(message), **values)
    return message.format(**values)


def ngettext(singular: str, plural: str, n: int, /, **values: Any) -> str:
    """The count `n` chooses the form, and fills the hole {n}."""
    if own := translation():
        return own.format(own.messages.ngettext(singular, plural, n), n=n, **values)
    return (singular if n == 1 else plural).format(n=n, **values)


def pgettext(context: str, message: str, /, **values: Any) -> str:
    """The `context` tells a translator which of a short message's meanings it has."""
    if own := translation():
        return own.format(own.messages.pgettext(context, message), **values)
    return message.format(**values)


def N_(message: str) -> str:
    return message


def NP_(context: str, message: str) -> tuple[str, str]:
    """Marks a message with its context, for `pgettext`."""
    return context, message


def unfilled(message: str) -> str:
    """Translate a text whose braces are no holes, as one from a user's file."""
    return own.messages.gettext(message) if message and (own := translation()) else message


def in_digits(value: float, style: str) -> str:
    """As `format`, with the language's own decimal and percent signs."""
    return own.format_field(value, style) if (own := translation()) else format(value, style)


def _listed(items: Iterable[object], word: str, style: Literal["standard", "or"]) -> str:
    if own := translation():
        return own.listed([str(spoken(item)) for item in items], style)
    return listing(items, word)


def all_of(items: Iterable[object]) -> str:
    """List items, as in: a, b and c."""
    return _listed(items, "and", "standard")


def any_of(items: Iterable[object]) -> str:
    """List choices, as in: a, b or c."""
    return _listed(items, "or", "or")


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    near = nearest(word, choices := list(choices))
    return _("Did you mean {word}?", word=near) if near else _("Use one of: {words}.", words=", ".join(choices))


def chance_words(chance: float) -> str:
    """A percentage. Only what is certain reads as 0% or 100%."""
    if 0 < chance < 0.01:
        return _("under 1%")
    if 0.99 < chance < 1:
        return _("over 99%")
    return in_digits(chance, ".0%")
