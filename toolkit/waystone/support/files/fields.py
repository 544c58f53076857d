"""Typed values out of a file's tables, with all of the file's problems collected before any is raised."""

import functools
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from waystone.support.messages.errors import InputError, Problem, quoted, suggestion
from waystone.support.messages.remedies import IN_THE_FILE
from waystone.support.messages.words import fold_word

T = TypeVar("T")
FORMAT = 1
MAX_LISTED_PROBLEMS = 40


class Problems:
    """What is wrong with one file."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.found: list[Problem] = []

    def add(self, place: str, cause: str, **values: Any) -> None:
        self.found.append(Problem(self.source, place, cause, **values))

    def note(self, place: str, error: InputError) -> None:
        """A problem that has a place of its own, such as one in a deck's file, keeps it as part of the cause."""
        self.found += [Problem(self.source, place, problem) for problem in error.problems]

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Note bad input that the block raises, and carry on after it."""
        try:
            yield
        except InputError as error:
            self.note(place, error)

    def raise_any(self, kind: type[InputError] = InputError) -> None:
        if self.found:
            unlisted = len(self.found) - MAX_LISTED_PROBLEMS
            more = [Problem(self.source, "", f"and {unlisted:,} more problems.")] if unlisted > 0 else []
            raise kind.of(self.found[:MAX_LISTED_PROBLEMS] + more)


def whole_number(value: Any, low: int, high: int) -> int:
    if type(value) is int and low <= value <= high:
        return value
    if isinstance(value, str) and re.fullmatch(r"\s*[-+−]?[0-9]{1,30}(\.0*)?\s*", value):
        value = int(value.replace("−", "-").partition(".")[0])
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise InputError(f"{quoted(value)} is not a whole number. Use {low:,} to {high:,}.")
    if not low <= value <= high:
        cause = "negative" if value < 0 <= low else "out of range"
        raise InputError(f"{quoted(value)} is {cause}. Use {low:,} to {high:,}.")
    return value


def as_text(value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"{quoted(value)} is not text. Put the text in quotes.")
    return value


def as_switch(value: Any) -> bool:
    word = fold_word(str(value))
    if word not in ("true", "false", "yes", "no", "1", "0"):
        raise InputError(f"{quoted(value)} is not a switch. Use true or false.")
    return word in ("true", "yes", "1")


@functools.lru_cache(1 << 10)
def key_name(key: str) -> str:
    return re.sub(r"[\s-]+", "_", fold_word(key))


def key_among(known: Collection[str]) -> Callable[[str], str]:
    def read(key: str) -> str:
        name = key_name(key)
        if name not in known:
            raise InputError(f"{quoted(key)} is not a key here. {suggestion(name, known)}")
        return name

    return read


def find_key(data: Mapping[str, Any], name: str) -> Any:
    """One value, before it is known which keys the table may have."""
    return next((value for key, value in data.items() if key_name(str(key)) == name), None)


class Fields:
    """One table of a file. `read_key` turns each key into its proper name, or refuses it."""

    def __init__(self, data: Any, read_key: Callable[[str], Any], problems: Problems, place: str = "") -> None:
        self.problems, self.place = problems, place
        self.values: dict[Any, Any] = {}
        if not isinstance(data, Mapping):
            problems.add(place, f"{quoted(data)} is not a table. Write it as {{ key = value }}.")
            return
        for key, value in data.items():
            try:
                name = read_key(str(key))
                if name in self.values:
                    raise InputError(f"the key {name} is given twice. Keep one.")
                if value is not None:
                    self.values[name] = value
            except InputError as error:
                problems.note(self.path(str(key)[:40]), error)

    def __contains__(self, key: object) -> bool:
        return key in self.values

    def path(self, key: object) -> str:
        return f"{self.place}.{key}" if self.place else str(key)

    def complain(self, key: object, cause: str, remedy: str = "", **values: Any) -> None:
        """A `remedy` is for somebody who edits the file. The page, where there is none, leaves it out."""
        self.problems.add(self.path(key), cause, remedy=remedy, kind=IN_THE_FILE if remedy else "", **values)

    def get(self, key: object, read: Callable[[Any], T], default: T) -> T:
        """The value under `key`, or the default if it is absent or bad."""
        if key in self.values:
            try:
                return read(self.values[key])
            except InputError as error:
                self.problems.note(self.path(key), error)
        return default

    def number(self, key: object, low: int, high: int, default: int = 0) -> int:
        return self.get(key, lambda value: whole_number(value, low, high), default)

    def items(self, key: object, read: Callable[[Any], T], most: int, separators: str = ",;\n") -> list[T]:
        """A list, which may also be written as one string with separators, or as its only item."""
        value = self.values.get(key, [])
        if isinstance(value, str):
            value = [part for part in re.split(f"[{separators}]", value) if part.strip()]
        elif not isinstance(value, list | tuple):
            value = [value]
        if len(value) > most:
            self.complain(key, f"it has {len(value):,} items. The limit is {most:,}.")
            return []
        found = []
        for number, item in enumerate(value, 1):
            try:
                found.append(read(item))
            except InputError as error:
                self.problems.note(f"{self.path(key)}[{number}]", error)
        return found

    def table(self, key: object, read_key: Callable[[str], Any]) -> "Fields":
        return Fields(self.values.get(key, {}), read_key, self.problems, self.path(key))

    def tables(self, key: str, read_key: Callable[[str], Any], most: int) -> list["Fields"]:
        tables = self.values.get(key, [])
        tables = tables if isinstance(tables, list | tuple) else [tables]
        if len(tables) > most:
            self.complain(key, f"there are too many: {len(tables):,}. The limit is {most}.")
        return [
            Fields(table, read_key, self.problems, f"{self.path(key)}[{number}]")
            for number, table in enumerate(tables[:most], 1)
        ]


def open_fields(data: Mapping[str, Any], keys: Collection[str], source: str) -> Fields:
    """The top table of a file of any kind. A newer format is refused at once: its keys may mean anything."""
    problems = Problems(source)
    with problems.at("format"):
        version = find_key(data, "format")
        if version is not None and whole_number(version, 1, 10**9) > FORMAT:
            raise InputError(f"format {version} is newer than this release, which reads {FORMAT}. Upgrade waystone.")
    problems.raise_any()
    return Fields(data, key_among(["format", *keys]), problems)
