"""Folders of puzzles: a user's, and each game's own."""

from contextlib import suppress
from dataclasses import replace
from importlib import resources
from pathlib import Path

from waystone.games.base.position import Position
from waystone.games.registry import game_named
from waystone.positions.hidden import open_record
from waystone.positions.loading import load_record
from waystone.puzzles.result import Puzzles
from waystone.puzzles.solved import key_of
from waystone.support.files.collections import adding_to
from waystone.support.files.reading import FilePath, documents_in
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


def titles_in(folder: FilePath | None) -> dict[str, str]:
    """The titles of the puzzles that a folder has, by each puzzle's key."""
    titles = {}
    for path in Path(folder).glob("[!.]*.toml") if folder else ():
        with suppress(InputError):  # it need not be a puzzle
            puzzle = load_record(path).start
            titles[key_of(puzzle)] = str(puzzle.notes.info.get("title", ""))
    return titles


def add_to_folder(result: Puzzles, output: FilePath) -> Puzzles:
    """They are numbered on from those that it has."""
    if not result.puzzles:
        return result
    written = []
    with adding_to(output, "puzzle") as folder:
        last = folder.last_number(r"\w+-\d+-turn-(\d+)")
        for puzzle in result.puzzles:
            name = f"{puzzle.start.game.name}-{puzzle.turns}-turn-{last + folder.added + 1:02}.toml"
            written.append(replace(puzzle, position=str(Path(output, folder.add(name, puzzle.start.to_toml())))))
    return replace(result, puzzles=tuple(written), files=tuple(str(puzzle.position) for puzzle in written))
