"""The base of all results: immutable, and shown as the command line's JSON, as its text, or as a table."""

import dataclasses
import functools
import html
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from waystone.support.messages.words import printable

Rows = list[dict[str, Any]]
MOST_ROWS_SHOWN = 60
_UNLISTED = {"json": False}


def unlisted(**options: Any) -> Any:
    """A field for Python callers only."""
    return dataclasses.field(repr=False, compare=False, metadata=_UNLISTED, **options)


def as_json(value: Any) -> Any:
    if hasattr(value, "to_json"):
        return value.to_json()
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, PurePath) or dataclasses.is_dataclass(value):  # a move is its text
        return str(value)
    return value


@functools.singledispatch
def text_of(result: object) -> str:
    """`text/results.py` registers one for each command's result."""
    return repr(result)


@functools.singledispatch
def rows_of(result: object) -> Rows:
    """`text/frames.py` registers those for results."""
    raise TypeError(f"a {type(result).__name__} has no rows")


@dataclasses.dataclass(frozen=True)
class Result:
    def to_json(self) -> dict[str, Any]:
        """What the command prints with --json."""
        return {name: as_json(getattr(self, name)) for name in json_fields(type(self))}

    def to_frame(self) -> Any:
        """Its main table, as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(rows_of(self))

    def __str__(self) -> str:
        return printable(text_of(self))

    def _repr_html_(self) -> str:
        """For notebooks. They would read a $ as the start of a formula, unless told not to."""
        lines = [*filter(None, [getattr(self, "headline", "")]), *getattr(self, "assumed", ())]
        table = self.to_frame().to_html(index=False, na_rep="", max_rows=MOST_ROWS_SHOWN, border=0)
        notes = "".join(f"<p><small>{html.escape(line)}</small></p>" for line in lines)
        return printable(f'<div class="tex2jax_ignore mathjax_ignore">{table}{notes}</div>')


def json_fields(kind: type[Result]) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(kind) if field.metadata != _UNLISTED)
