"""Notes on what an answer takes for granted. Code tells them apart by their kind, and never by their words."""

from collections.abc import Iterable
from typing import Any, Self

STAND_IN, HOUSE_RULES = "stand-in", "house rules"


class Note(str):
    """A sentence, with the kind and the values that it was worded from."""

    kind: str
    values: dict[str, Any]

    def __new__(cls, kind: str, text: str, **values: Any) -> Self:
        note = super().__new__(cls, text)
        note.kind, note.values = kind, values
        return note

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.kind, str(self)


def of_kind(notes: Iterable[str], *kinds: str) -> list[str]:
    return [note for note in notes if getattr(note, "kind", None) in kinds]
