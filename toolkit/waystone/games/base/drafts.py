"""Reading what can be read of a faulty file, for the page's editor."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from waystone.support.files.fields import key_name
from waystone.support.messages.errors import InputError


def as_table(value: Any, read_key: Callable[[str], object] = key_name) -> dict[str, Any]:
    return {spelt(read_key, key): item for key, item in value.items()} if isinstance(value, dict) else {}


def as_words(value: Any, separators: str = ",;\n") -> list[str]:
    """A list may be written as one text."""
    parts = value if isinstance(value, list) else re.split(f"[{separators}]", "" if value is None else str(value))
    return [word for part in parts if (word := str(part).strip())]


def spelt(read: Callable[[str], object], text: object) -> str:
    with suppress(InputError):
        return str(read(str(text)))
    return str(text)


def with_cards(table: dict[str, Any], keys: Iterable[str], parse: Callable[[str], object]) -> dict[str, Any]:
    return table | {key: [spelt(parse, word) for word in as_words(table[key])] for key in keys if key in table}


def respelled_in_common(table: dict[str, Any], parse: Callable[[str], object]) -> dict[str, Any]:
    players = table.get("players")
    seats = map(as_table, players if isinstance(players, list) and players else [players])
    own = {
        "players": [with_cards(seat, ["hand", "seen"], parse) for seat in seats],
        "rules": as_table(table.get("rules")),
    }
    return with_cards(table, ["draw_pile"], parse) | own
