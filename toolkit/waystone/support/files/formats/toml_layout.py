"""The one writer of TOML values, which lays them out as a person would."""

import datetime
import json
import re
from typing import Any

LINE_LENGTH = 100


def _key_text(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key_text(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, float):
        return repr(float(value))  # JSON has no inf
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def value_text(key: str, value: Any) -> str:
    """A long list is wrapped, and `moves` has a line for each."""
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(_inline(line)[1:-1] for line in value.split("\n")) + '"""'
    text = _inline(value)
    if isinstance(value, list) and value and (len(text) > LINE_LENGTH or key == "moves"):
        step = 1 if key == "moves" else max(1, (LINE_LENGTH - 4) // (len(text) // len(value) + 1))
        rows = (", ".join(map(_inline, value[start : start + step])) for start in range(0, len(value), step))
        return "[\n" + "".join(f"  {row},\n" for row in rows) + "]"
    return text


def assignment(key: str, value: Any) -> str:
    return f"{_key_text(key)} = {value_text(key, value)}"


def table_text(name: str, table: dict[str, Any]) -> str:
    return "\n".join([f"[{name}]", *(assignment(key, value) for key, value in table.items())])
