"""Folders of puzzles: a user's, and each game's own."""

from importlib import resources
from pathlib import Path

from waystone.games.base.position import Position
from waystone.games.registry import game_named
from waystone.positions.hidden import open_record
from waystone.support.files.reading import documents_in
from waystone.support.messages.errors import InputError


def puzzles_in(folder: Path, *, open: bool = False) -> list[Position]:
    """A folder's puzzles in the order of their names, unless each has a `number` in its info."""
    if not (paths := documents_in(folder)):
        raise InputError(f"{folder}: this folder has no position file. `waystone puzzle` composes some.")
    puzzles = [open_record(path, open=open).at() for path in paths]
    is_numbered = all(isinstance(puzzle.notes.info.get("number"), int) for puzzle in puzzles)
    return sorted(puzzles, key=lambda puzzle: puzzle.notes.info["number"]) if is_numbered else puzzles


def shipped_puzzles(game: str) -> Path:
    folder = resources.files(f"waystone.games.{game_named(game).name}").joinpath("puzzles")
    if not folder.is_dir():
        raise game_named(game).lacks("puzzles of its own")
    return Path(str(folder))
