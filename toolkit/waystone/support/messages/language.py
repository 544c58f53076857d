"""The language of what a player reads. Help, errors about files and reports stay English, and do not come here.

A message is a whole sentence with named holes, which are filled in after it is translated. Call these functions when
the sentence is needed, and never at import, where it would stay in the language of that moment. `N_` marks a message
for later.
"""

from collections.abc import Iterable
from gettext import NullTranslations
from typing import Any

_translations = NullTranslations()


def use(translations: NullTranslations) -> None:
    """Speak that language from now on."""
    global _translations
    _translations = translations


def _(message: str, /, **values: Any) -> str:
    return _translations.gettext(message).format(**values)


def ngettext(singular: str, plural: str, n: int, /, **values: Any) -> str:
    """The count `n` chooses the form, and fills the hole {n}."""
    return _translations.ngettext(singular, plural, n).format(n=n, **values)


def pgettext(context: str, message: str, /, **values: Any) -> str:
    """The `context` tells a translator which of a short message's meanings it has."""
    return _translations.pgettext(context, message).format(**values)


def N_(message: str) -> str:
    return message


def unfilled(message: str) -> str:
    """Translate a text whose braces are no holes, as one from a user's file."""
    return _translations.gettext(message)


def catalogue() -> dict[str, Any]:
    """All translations, for the page. A message with a count has a list of its forms."""
    messages: dict[str, Any] = {}
    for key, text in getattr(_translations, "_catalog", {}).items():  # gettext has no public way to list them
        if isinstance(key, tuple):
            messages.setdefault(key[0], []).append(text)
        elif key:
            messages[key] = text
    return {"language": _translations.info().get("language", "en-GB").replace("_", "-"), "messages": messages}


def all_of(items: Iterable[object]) -> str:
    """List items, as in: a, b and c."""
    *others, last = map(str, items)
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def any_of(items: Iterable[object]) -> str:
    """List choices, as in: a, b or c."""
    *others, last = map(str, items)
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last


def chance_words(chance: float) -> str:
    """A percentage. Only what is certain reads as 0% or 100%."""
    if 0 < chance < 0.01:
        return _("under 1%")
    if 0.99 < chance < 1:
        return _("over 99%")
    return f"{chance:.0%}"
