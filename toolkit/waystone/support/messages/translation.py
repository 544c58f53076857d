"""One language other than English: its catalogue, and its lists and numbers from Babel."""

import gettext
import io
import string
from pathlib import Path
from typing import Any, Literal

from babel import Locale
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from waystone.support.messages.words import spoken


class Translation(string.Formatter):
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self.catalogue = read_po(file)
        write_mo(compiled := io.BytesIO(), self.catalogue, use_fuzzy=False)
        self.messages, self.locale = gettext.GNUTranslations(io.BytesIO(compiled.getvalue())), Locale.parse(path.stem)
        signs = {".": get_decimal_symbol(self.locale), ",": get_group_symbol(self.locale)}
        self.signs = str.maketrans(signs | {"%": self.locale.percent_formats[None].suffix[0] or "%"})

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, int | float):
            return format(value, format_spec).translate(self.signs)
        return format(spoken(value), format_spec)

    def listed(self, items: list[str], style: Literal["standard", "or"]) -> str:
        return format_list(items, style, self.locale)

    def for_the_page(self) -> dict[str, Any]:
        """A message with a count has a list of its forms."""
        return {
            (it.id[0] if it.pluralizable else it.id): it.string  # type: ignore[misc]
            for it in self.catalogue
            if it.id and it.string and not it.fuzzy and not it.context
        }
