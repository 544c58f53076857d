"""Changing the values in a record's TOML text, while its layout and its comments stay where they are."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, Table

from waystone.support.files.fields import key_name
from waystone.support.files.formats.documents import mend_toml, strings_and_comments
from waystone.support.files.formats.toml_layout import assignment, table_text, value_text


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
    if isinstance(value, dict) and table is container:
        table[key] = tomlkit.parse(table_text(key, value) + "\n")[key]
    elif plain:
        plain[-1].trivia.trail += assignment(key, value) + "\n"
    else:
        table[key] = tomlkit.value(value_text(key, value))


def _edit(
    table: Any, old: Mapping[str, Any], new: Mapping[str, Any], adds_all_keys: bool, unchanged_moves: int = 0
) -> None:
    """Change a table that reads as `old` into one that reads as `new`.

    Additions come last, as they hang on a value that must stay.
    """
    spelling = {key_name(name): name for name in table}
    changed = [key for key in {**old, **new} if old.get(key) != new.get(key)]
    for key in (key for key in {**old, **new} if key_name(key) in spelling):
        name, value = spelling[key_name(key)], new.get(key)
        item = table[name]
        if isinstance(item, Table) and isinstance(value, dict):
            _edit(item, old.get(key, {}), value, adds_all_keys)
        elif isinstance(item, AoT) and value and len(item) == len(old.get(key, ())) == len(value):
            for tables in zip(item, old[key], value, strict=True):
                _edit(*tables, adds_all_keys)
        elif key not in changed:
            continue
        elif key_name(key) == "moves" and isinstance(item, Array):
            table[name] = tomlkit.value(_moves_text(item, value or [], unchanged_moves))
        elif value is None:
            del table[name]
        else:
            table[name] = tomlkit.value(value_text(key, value))
    for key in (key for key in (new if adds_all_keys else changed) if key_name(key) not in spelling):
        if new.get(key) not in (None, [], {}) or key == "hand":
            _add(table, key, new[key])


def edited(
    text: str, old: Mapping[str, Any], new: Mapping[str, Any], unchanged_moves: int, *, adds_all_keys: bool
) -> str:
    """Text that reads as `old`, changed so that it reads as `new`. The first `unchanged_moves` keep their comments."""
    document = tomlkit.parse(mend_toml(text, "the file").rstrip("\n") + "\n")
    _edit(document, old, new, adds_all_keys, unchanged_moves)
    return tomlkit.dumps(document)
