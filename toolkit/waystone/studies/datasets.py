"""A batch's results as plain columns of numbers and words, for a study or a data frame."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

from waystone.games.compiled.columns import Column
from waystone.games.registry import GAMES
from waystone.studies.expressions import Kinds
from waystone.support.files.fields import key_name
from waystone.support.files.formats.csv_reading import cells_of, csv_rows, separator_of
from waystone.support.files.reading import note_input, open_text
from waystone.support.messages.errors import InputError
from waystone.support.messages.notes import STAND_IN, Note
from waystone.support.messages.words import plural
from waystone.support.results import INFO

Row = dict[str, Any]
MOST_ITEMS = 6  # of a list of numbers that becomes columns, such as one for each seat
BOOKKEEPING = ("batch", "batch_seed", "fingerprint")
POSITION_COLUMNS = {
    "position_players": Column("", noun="number of players", phrase="{} player(s)"),
    "position_to_move": Column("", noun="player to move", phrase="player {} to move"),
    "position_pile": Column("", noun="size of the pile", phrase="a pile of {}"),
    "position_score": Column("", noun="score so far", phrase="a score of {}"),
    "position_lead": Column("", noun="lead so far", phrase="a lead of {}"),
    "seconds": Column("", noun="time in seconds"),
}
GAME_COLUMNS = ("position_game", "game")


def _cell_value(text: str, sign: str) -> Any:
    """A value as it was before it became a cell. A spreadsheet may have respelled a number or a switch."""
    text = text.removeprefix("'")
    if sign != "," and re.fullmatch(r"-?\d+,\d+(e[-+]?\d+)?", text, re.IGNORECASE):
        text = text.replace(",", ".")
    switch = {"true": True, "wahr": True, "waar": True, "false": False, "falsch": False, "onwaar": False}
    with suppress(ValueError, RecursionError):
        return switch[text.lower()] if text.lower() in switch else json.loads(text)
    return text or None


def _csv_rows(lines: Iterable[str], first: str, path: Path) -> Iterator[Row]:
    sign = separator_of(first)
    header = cells_of(first, sign)
    for _number, cells in csv_rows(lines, sign, path, 2):
        if any(cells):
            yield {title: _cell_value(cell, sign) for title, cell in zip(header, cells, strict=False) if title}


def _json_rows(lines: Iterable[str], path: Path) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        try:
            row = json.loads(line) if line.strip() else {}
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise InputError(f"{path}, line {number}: this is no result. If its batch was cut off, run that again.")
        yield from filter(None, [row])


def stored_rows(path: Path) -> list[Row]:
    """Read a batch's rows, with the fields of each row's result beside its own."""
    note_input(path)
    with open_text(path) as file:
        is_csv = path.suffix.lower() == ".csv"
        rows = list(_csv_rows(file, file.readline(), path) if is_csv else _json_rows(file, path))
    for row in rows:
        if isinstance(row.get("result"), dict):
            row |= {("result_" if key in row else "") + key: value for key, value in row.pop("result").items()}
    return rows


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e300


def flat_row(row: Mapping[Any, Any]) -> Row:
    """Its numbers and words. A switch is 1 or 0, and a short list of numbers becomes NAME_1, NAME_2 and so on."""
    flat: Row = {}
    for key, value in row.items():
        name, value = key_name(str(key)), value.item() if hasattr(value, "item") else value
        if isinstance(value, list | tuple) and len(value) <= MOST_ITEMS and all(map(_is_number, value)):
            flat |= {f"{name}_{number}": item for number, item in enumerate(value, 1)}
        elif (isinstance(value, str) or _is_number(value)) and name not in BOOKKEEPING:
            flat[name] = int(value) if isinstance(value, bool) else value
    return flat


@dataclass(frozen=True)
class Dataset:
    """The rows of one game."""

    name: str
    game_title: str
    columns: dict[str, list[Any]]  # an empty cell is None among words, and NaN among numbers
    words: Kinds
    notes: tuple[str, ...]
    deals: tuple[str, ...]  # by row: the same for all rows that belong together, in any dataset
    varied: ClassVar[tuple[str, ...]] = ()

    @property
    def kept_apart(self) -> tuple[str, ...]:
        return tuple(name for name in ("command", "position_players") if name in self.columns)

    def kinds(self, table: str) -> Kinds:
        return self.words

    def descriptions(self, table: str) -> dict[str, Column]:
        named = {name: Column("", phrase="“{}”") for name, words in self.words.items() if words}
        info = (name for name in self.words if name.startswith(INFO))
        named |= {
            name: replace(named.get(name, Column("")), noun=name.removeprefix(INFO).replace("_", " ")) for name in info
        }
        return named | POSITION_COLUMNS


def _deals_of(name: str, rows: Iterable[Mapping[Any, Any]]) -> Iterator[str]:
    """Rows belong together if they have the same `deal`, or else the same `position`. Any other stands alone."""
    repeats = Counter[str]()
    for row in rows:
        cells = {key_name(str(key)): value for key, value in row.items()} | flat_row(row)
        known = (
            key
            for key in ("deal", "position")
            if isinstance(cells.get(key), str | Mapping) or _is_number(cells.get(key))
        )
        if key := next(known, None):
            value = float(cells[key]) if _is_number(cells[key]) else cells[key]
            yield json.dumps([key, value], sort_keys=True, default=str)
        else:
            text = json.dumps([name, flat_row(row)], sort_keys=True)
            repeats[text] += 1
            yield f"{text} {repeats[text]}"


def _dataset(name: str, game: str, given: list[Mapping[Any, Any]], notes: Iterable[str]) -> Dataset:
    rows = [{"run": name} | flat_row(row) for row in given]
    columns, kinds = dict[str, list[Any]](), dict[str, tuple[str, ...] | None]()
    for key in dict.fromkeys(key for row in rows for key in row):
        values = [row.get(key) for row in rows]
        if any(isinstance(value, str) for value in values):
            columns[key] = [None if value is None else str(value) for value in values]
            kinds[key] = tuple(dict.fromkeys(str(value) for value in values if value is not None))
        else:
            columns[key], kinds[key] = [math.nan if value is None else value for value in values], None
    title = GAMES[game].title if game in GAMES else game
    count = plural(len(rows), "row")
    first = f"Data {name}: {count} of {title}." if title else f"Data {name}: {count}."
    return Dataset(name, title, columns, kinds, (first, *dict.fromkeys(notes)), tuple(_deals_of(name, given)))


def _notes_of(name: str, row: Mapping[Any, Any]) -> list[str]:
    """What a report must say of a row."""
    if row.get("stand_in") is None:  # results that were stored without the marks tell it only in their sentences
        assumed = list(map(str, row["assumed"])) if isinstance(row.get("assumed"), list | tuple) else []
        stand_ins = [Note(STAND_IN, note) for note in assumed if "stand-in" in note]
        return [*stand_ins, *(note for note in assumed if note.startswith("House rule"))]
    notes = [row["house_rules"]] if isinstance(row.get("house_rules"), str) and row["house_rules"] else []
    if row["stand_in"]:
        notes.append(Note(STAND_IN, f"Data {name}: it rests on a stand-in deck or board."))
    return notes


def datasets_of(name: str, rows: list[Mapping[Any, Any]]) -> list[Dataset]:
    """One for each game. Jobs that failed are left out."""
    by_game: dict[str, list[Mapping[Any, Any]]] = {}
    for row in (row for row in rows if not isinstance(row.get("error"), str)):
        game = next((row[key] for key in GAME_COLUMNS if isinstance(row.get(key), str)), "")
        by_game.setdefault(game, []).append(row)
    if not by_game:
        raise InputError("it holds no result.")
    failed = len(rows) - sum(map(len, by_game.values()))
    found = []
    for game, own in by_game.items():
        notes = [note for row in own for note in _notes_of(name, row)]
        if failed:
            notes.append(f"Data {name}: {plural(failed, 'failed job')} left out.")
        found.append(_dataset(name, game, own, notes))
    return found
