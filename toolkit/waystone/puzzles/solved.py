"""Which puzzles the user has solved: a line for each, in a file in their data folder."""

import hashlib
import json
import logging
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import platformdirs

from waystone.games.base.position import Position


def _file() -> Path:
    return Path(os.environ.get("WAYSTONE_DATA") or platformdirs.user_data_path("waystone"), "solved-puzzles.txt")


def key_of(puzzle: Position) -> str:
    """The same under any title and file name."""
    table = replace(puzzle, notes=replace(puzzle.notes, info={})).to_json()
    return hashlib.sha256(json.dumps(table, sort_keys=True).encode()).hexdigest()[:20]


def solved_keys() -> set[str]:
    try:
        return set(_file().read_text("ascii", "replace").split())
    except OSError:
        return set()


def are_solved(puzzles: Iterable[Position]) -> list[bool]:
    """A puzzle whose cells have been numbered anew has its earlier key in its `info`."""
    keys = solved_keys()
    return [key_of(puzzle) in keys or str(puzzle.notes.info.get("earlier_key")) in keys for puzzle in puzzles]


def remember(puzzle: Position) -> None:
    """Appending needs no lock, so a terminal and the page can both do it."""
    if (key := key_of(puzzle)) in solved_keys():
        return
    try:
        _file().parent.mkdir(parents=True, exist_ok=True)
        with _file().open("a", encoding="ascii") as file:
            file.write(f"{key}\n")
    except OSError as error:
        logging.getLogger("waystone").warning(
            "warning: %s: solved puzzles cannot be kept: %s.", _file(), error.strerror
        )
