"""House rules. A game lists them in a subclass of HouseRules, which its positions and its equipment both inherit:

    @dataclass(frozen=True, kw_only=True)
    class Rules(HouseRules):
        jokers: Annotated[int, Rule(N_("how many jokers are in the deck"), between(0, 4))] = 0

That gives position files, `--rule`, studies and Python the rule, with its checks.
"""

import functools
import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, fields
from itertools import pairwise
from typing import Annotated, Any, cast, get_args, get_type_hints

from waystone.support.files.fields import as_text, key_among, whole_number
from waystone.support.messages.errors import InputError, quoted
from waystone.support.messages.language import N_, _, all_of, ngettext
from waystone.support.messages.notes import HOUSE_RULES, Note
from waystone.support.messages.words import plural

MOST_HEAD_START = 50
Reader = Callable[[Any], Any]  # from a value as a file or a command line spells it. Raises InputError.
Changes = Mapping[str, Any]  # by name: the rules that differ from the printed game


@dataclass(frozen=True)
class Rule:
    meaning: str
    read: Reader


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    @property
    def house_rules(self) -> dict[str, Any]:
        """The rules that differ from the printed game, by name."""
        kind = type(self)
        return {name: value for name in rules_of(kind) if (value := getattr(self, name)) != getattr(kind, name)}


@functools.cache
def _declared(kind: Any) -> dict[str, Rule]:
    hints = get_type_hints(kind, include_extras=True)
    notes = {field.name: get_args(hints[field.name])[-1:] for field in fields(kind)}
    return {name: note[0] for name, note in notes.items() if note and isinstance(note[0], Rule)}


def rules_of(kind: type[HouseRules]) -> dict[str, Rule]:
    return _declared(cast(Hashable, kind))


def between(low: int, high: int) -> Reader:
    return lambda value: whole_number(value, low, high)


def _listed(value: Any) -> Any:
    """A list may be text with commas."""
    return re.split(r"\s*[,;]\s*|\s+", value.strip(" [](),")) if isinstance(value, str) else value


def _head_starts(value: Any) -> tuple[int, ...]:
    if not isinstance(items := _listed(value), list | tuple):
        raise InputError(f"{quoted(value)} is not a list. Give a number for each seat, with commas between.")
    return tuple(whole_number(item, 0, MOST_HEAD_START) for item in items)


@dataclass(frozen=True, kw_only=True)
class SeatRules(HouseRules):
    """Checkpoints of format 1 hold a digest of their equipment's repr, so later rules stay out of that."""

    head_start: Annotated[tuple[int, ...], Rule(N_("added to each seat's score"), _head_starts)] = field(
        default=(), repr=False
    )

    def head_start_of(self, seat: int) -> int:
        return self.head_start[seat] if seat < len(self.head_start) else 0

    def head_start_items(self, seat: int) -> dict[str, int]:
        return {_("head start"): self.head_start_of(seat)} if self.head_start else {}

    def misfit_of_seats(self, players: int) -> str | None:
        if len(self.head_start) in (0, players):
            return None
        return (
            f"it has {plural(len(self.head_start), 'number')}, for {plural(players, 'player')}. Give one for each seat."
        )

    def require_seats(self, players: int) -> None:
        if cause := self.misfit_of_seats(players):
            raise InputError(f"head_start: {cause}", field="rules")


def never_falling(count: int, low: int, high: int) -> Reader:
    """A scoring table, as a list or as text with commas."""

    def read(value: Any) -> tuple[int, ...]:
        items = _listed(value)
        if not isinstance(items, list | tuple) or len(items) != count:
            raise InputError(f"{quoted(value)} is not {count} numbers. Give {count}, with commas between.")
        numbers = tuple(whole_number(item, low, high) for item in items)
        for before, after in pairwise(numbers):
            if after < before:
                raise InputError(f"{after} comes after {before}, but the points may never fall.")
        return numbers

    return read


def spelled(rules: Changes) -> list[str]:
    """The rules as `--rule` takes them."""

    def text(value: Any) -> str:
        return ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value).lower()

    return [f"{name}={text(value)}" for name, value in rules.items()]


def rules_notes(rules: Changes) -> list[str]:
    if not rules:
        return []
    text = ngettext("House rule: {rules}.", "House rules: {rules}.", len(rules), rules=all_of(spelled(rules)))
    return [Note(HOUSE_RULES, text, **rules)]


def _split(text: Any) -> tuple[str, str]:
    name, equals, value = as_text(text).partition("=")
    if not equals:
        raise InputError(f"{quoted(text)} has no value. Write KEY=VALUE, as in hand_size=3.")
    return name, value.strip().strip("\"'")


def given_rules(kind: type[HouseRules], given: Any) -> dict[str, Any]:
    """The checked values of a `rules` argument: a table, or texts of the form KEY=VALUE."""
    declared, found = rules_of(kind), dict[str, Any]()
    try:
        texts = [given] if isinstance(given, str) else given or ()
        for key, value in given.items() if isinstance(given, Mapping) else map(_split, texts):
            name = key_among(declared)(str(key))
            if name in found:
                raise InputError(f"{name} is given twice. Keep one.")
            try:
                found[name] = getattr(kind, name) if value is None else declared[name].read(value)
            except InputError as error:
                raise InputError(f"{name}: {error.cause}") from None
    except InputError as error:
        raise InputError(error.cause, field="rules") from None
    return found
