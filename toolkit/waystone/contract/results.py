"""The base of all results: immutable, and convertible to the command line's JSON."""

import dataclasses
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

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


@dataclasses.dataclass(frozen=True)
class Result:
    def to_json(self) -> dict[str, Any]:
        """What the command prints with --json."""
        return {name: as_json(getattr(self, name)) for name in json_fields(type(self))}


def json_fields(kind: type[Result]) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(kind) if field.metadata != _UNLISTED)
