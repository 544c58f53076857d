"""Changing the values in a record's TOML text, while its layout and its comments stay where they are."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, Table

from waystone.io.documents import mend_toml, strings_and_comments
from waystone.io.fields import key_name
from waystone.io.toml_layout import assignment, table_text, value_text


def _moves_text(old: Array, moves: list[str], unchanged: int) -> str:
    """Each comment stays above or beside its move. One beside a move that has gone stays too, and says so."""
    above, beside = defaultdict[int, list[str]](list), dict[int, str]()
    count, is_on_a_moves_line = 0, False
    for token in strings_and_comments(old.as_string()):
        if not token.startswith("#"):
            is_on_a_moves_line = token != "\n"
            count += is_on_a_moves_line
        elif is_on_a_moves_line and count <= unchanged:
            beside[count - 1] = f"  {token}"
        else:
            gone = (
                f"# Of {value_text('', str(old[count - 1]))}, which is no longer here: " if is_on_a_moves_line else ""
            )
            above[min(count, unchanged)].append(f"  {gone}{token}\n")
    lines = []
    for number, move in enumerate(moves):
        lines += [*above[number], f"  {value_text('', move)},{beside.get(number, '')}\n"]
    return "".join(["[\n", *lines, *above[len(moves)], "]"])


def _add(table: Any, key: str, value: Any) -> None:
    """tomlkit would put it below the comments that introduce the next table."""
    container = table.value if isinstance(table, Table) else table
    plain = [item for name, item in container.body if name and not isinstance(item, Table | AoT)]
    if key == "review":  # at the end, and with a line for each move
        table[key] = tomlkit.parse(table_text(key, value) + "\n")[key]
    elif isinstance(value, dict) and table is container:
        table[key] = value
    elif plain:
        plain[-1].trivia.trail += assignment(key, value) + "\n"
    else:
        table[key] = tomlkit.value(value_text(key, value))


def _edit(table: Any, new: Mapping[str, Any], keys: Collection[str], unchanged_moves: int = 0) -> None:
    """Give those keys their new values. Additions come last, as they hang on a value that must stay."""
    spelling = {key_name(name): name for name in table}
    for key in (key for key in keys if key_name(key) in spelling):
        name, value = spelling[key_name(key)], new.get(key)
        old = table[name]
        if key_name(key) == "moves" and isinstance(old, Array):
            table[name] = tomlkit.value(_moves_text(old, value or [], unchanged_moves))
        elif value is None:
            del table[name]
        elif isinstance(old, Table) and isinstance(value, dict):
            _edit(old, value, _all_keys(old, value))
        elif isinstance(old, AoT) and len(old) == len(value):
            for old_table, new_table in zip(old, value, strict=True):
                _edit(old_table, new_table, _all_keys(old_table, new_table))
        elif old != value:
            table[name] = tomlkit.value(value_text(key, value))
    for key in (key for key in keys if key_name(key) not in spelling):
        if new.get(key) not in (None, [], {}) or key == "hand":
            _add(table, key, new[key])


def _all_keys(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """The new keys, and the old ones that are no other spelling of those."""
    names = set(map(key_name, new))
    return [*new, *(key for key in old if key_name(key) not in names)]


def edited(text: str, new: Mapping[str, Any], keys: Collection[str] | None, unchanged_moves: int) -> str:
    """The text with the `new` values of those keys, or of all. The first `unchanged_moves` keep their comments."""
    document = tomlkit.parse(mend_toml(text, "the file").rstrip("\n") + "\n")
    _edit(document, new, _all_keys(document, new) if keys is None else keys, unchanged_moves)
    return tomlkit.dumps(document)
