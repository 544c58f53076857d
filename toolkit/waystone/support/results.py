"""The base of all results: immutable, and shown as the command line's JSON, as its text, or as a table."""

import dataclasses
import html
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import Any, ClassVar

from waystone.support.messages.words import printable

Rows = list[dict[str, Any]]
MOST_ROWS_SHOWN = 60
MOST_IN_A_REPR = 5  # fields
MOST_SEATS = 6  # that have columns of their own, such as scores_1
LONGEST_IN_A_REPR = 40  # letters of a text
INFO = "info_"  # in a batch's row, before a key of its position's `info`
_UNLISTED = {"json": False}


def unlisted(**options: Any) -> Any:
    """A field for Python callers only."""
    return dataclasses.field(repr=False, compare=False, metadata=_UNLISTED, **options)


def as_json(value: Any) -> Any:
    if value is None or type(value) in (str, int, float, bool):
        return value
    if hasattr(value, "to_json"):
        return value.to_json()
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, PurePath) or dataclasses.is_dataclass(value):  # a move is its text
        return str(value)
    return value


def seat_columns(name: str, values: Sequence[Any] = (None,) * MOST_SEATS) -> dict[str, Any]:
    """Columns such as scores_1 and scores_2. Without `values`, all that there can be."""
    return {f"{name}_{seat}": value for seat, value in enumerate(values, 1)}


def rows_of(results: Iterable["Result"]) -> Rows:
    """A row for each. An interval becomes two columns, and a list of sentences or moves one text."""
    rows: Rows = []
    for result in results:
        rows.append(row := {})
        for name, value in result.to_json().items():
            if name.endswith("_interval"):
                stem = name.removesuffix("_interval")
                row[f"{stem}_low"], row[f"{stem}_high"] = value if isinstance(value, list) else (None, None)
            elif isinstance(value, list) and all(isinstance(item, str) for item in value):
                row[name] = (" " if value and value[0].endswith(".") else "; ").join(value)
            elif not isinstance(value, list | dict):
                row[name] = value
    return rows


def _short_repr(result: Any) -> str:
    shown = []
    for name, value in vars(result).items():
        if isinstance(value, int | float):
            shown.append(f"{name}={round(value, 4) if isinstance(value, float) else value}")
        elif isinstance(value, str) and 0 < len(value) <= LONGEST_IN_A_REPR:
            shown.append(f"{name}={str(value)!r}")
        elif name == "move" and value is not None:
            shown.append(f"move={str(value)!r}")
    return f"<{' '.join([type(result).__name__, *shown[:MOST_IN_A_REPR]])}>"


@dataclasses.dataclass(frozen=True)
class Result:
    """The base of all results. A subclass describes its fields as here, and the reference is made from that.

    Attributes:
        assumed: sentences on what was taken for granted, such as a stand-in deck or a house rule
        seconds: how long the work took, without start-up and compiling
        seed: the seed that was used, given or not. Pass it again to repeat the run.
    """

    HEADLINE_FIGURES: ClassVar[tuple[str, ...]] = ()  # the few that a batch's row also has as plain columns

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.__repr__ = _short_repr  # type: ignore[method-assign]

    @classmethod
    def columns(cls) -> tuple[str, ...]:
        """The fields of its JSON that a batch's CSV file has a column for."""
        return json_fields(cls)

    def headline_figures(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.HEADLINE_FIGURES}

    def has_failures(self) -> bool:
        """Whether the command is to end with the exit status 1."""
        return False

    def text(self) -> str:
        """What the command prints."""
        return repr(self)

    def rows(self) -> Rows:
        """Its main table."""
        return rows_of([self])

    def shown_rows(self) -> Rows:
        """What a notebook shows of that table."""
        return self.rows()

    def to_json(self) -> dict[str, Any]:
        """What the command prints with --json."""
        return {name: as_json(getattr(self, name)) for name in json_fields(type(self))}

    def to_frame(self) -> Any:
        """Its main table, as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(self.rows())

    def __str__(self) -> str:
        return printable(self.text())

    def _repr_html_(self) -> str:
        """Its table for notebooks. They would read a $ as the start of a formula, unless told not to."""
        import pandas as pd

        lines = [*filter(None, [getattr(self, "headline", "")]), *getattr(self, "assumed", ())]
        table = pd.DataFrame(self.shown_rows()).to_html(index=False, na_rep="", max_rows=MOST_ROWS_SHOWN, border=0)
        notes = "".join(f"<p><small>{html.escape(line)}</small></p>" for line in lines)
        return printable(f'<div class="tex2jax_ignore mathjax_ignore">{table}{notes}</div>')


def json_fields(kind: type[Result]) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(kind) if field.metadata != _UNLISTED)
