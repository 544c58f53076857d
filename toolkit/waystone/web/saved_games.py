"""The games that are played on the page. Each is an ordinary record, read and written anew for every request."""

import functools
import itertools
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from waystone.errors import InputError, quoted
from waystone.game.position import Notes, Position, Record
from waystone.games.loading import load_record
from waystone.interactive.game_in_progress import GameInProgress
from waystone.io.documents import read_document
from waystone.io.fields import find_key
from waystone.io.output import writing
from waystone.records.saving import write_record
from waystone.web.scenes import Json

OPENED = "opened"  # the name of the game that the command line gave


def _is_saved(info: Any) -> bool:
    return isinstance(info, Mapping) and isinstance(info.get("seat"), int)


def is_game(record: Record) -> bool:
    """Whether `play`, `follow` or the page has saved it."""
    return _is_saved(record.start.notes.info)


def _game_in(path: Path) -> GameInProgress:
    record = load_record(path)
    if not is_game(record):
        raise InputError(f"{path}: this is not a saved game.")
    info = record.start.notes.info
    opponents = [name.strip() for name in str(info["against"]).split(",")] if "against" in info else []
    return GameInProgress(record, info["seat"], opponents, path, info.get("seed", 0), allow_code=False)


def summary(game: GameInProgress) -> Json:
    return {
        "game": game.view.game.name,
        "seat": game.seat,
        "opponents": game.opponents,
        "moves": len(game.record.moves),
        "is_over": game.is_over,
        "scores": game.view.scores(),
    }


@functools.lru_cache(1 << 14)
def _listing_of(path: Path, *version: int) -> Json | str | None:
    """A game's summary, or why it cannot be opened. None for a sound file that is no saved game."""
    try:
        return summary(_game_in(path)) if _is_saved(find_key(read_document(path), "info")) else None
    except InputError as error:
        return str(error)


class SavedGames:
    def __init__(self, folder: Path, opened: Path | None) -> None:
        self.folder, self.opened, self.lock = folder, opened, threading.Lock()

    def _paths(self) -> dict[str, Path]:
        """A request's name is only ever looked up here, so it cannot lead to another file."""
        paths = {path.stem: path for path in self.folder.glob("[!.]*.toml")}
        paths |= {OPENED: self.opened} if self.opened else {}
        return {name: path for name, path in paths.items() if path.is_file()}

    def listing(self) -> tuple[dict[str, Json], dict[str, str]]:
        """By name, the latest first: the summaries of the games, and the problems of the damaged ones."""
        files = [(name, path, path.stat()) for name, path in self._paths().items()]
        files.sort(key=lambda file: -file[2].st_mtime_ns)
        found = {name: _listing_of(path, status.st_mtime_ns, status.st_size) for name, path, status in files}
        games = {name: entry for name, entry in found.items() if isinstance(entry, dict)}
        return games, {name: entry for name, entry in found.items() if isinstance(entry, str)}

    @contextmanager
    def game(self, name: str) -> Iterator[GameInProgress]:
        """One request at a time."""
        with self.lock:
            if name not in (paths := self._paths()):
                raise InputError(f"{self.folder} has no game {quoted(name)}.")
            yield _game_in(paths[name])

    def add(self, start: Position, seat: int, against: str | None, seed: int) -> str:
        """Without opponents it is a real table. Gives its name."""
        info = {"seat": seat, "seed": seed} | ({"against": against} if against else {})
        info |= {key: value for key, value in start.notes.info.items() if key == "stand_in"}
        record = Record(replace(start, notes=Notes(info=info)))
        GameInProgress(record, seat, [against] if against else [])  # so that a bad one is refused before it is saved
        with self.lock:
            with writing(self.folder):
                self.folder.mkdir(parents=True, exist_ok=True)
            paths = (self.folder / f"{start.game.name}-{number}.toml" for number in itertools.count(1))
            path = next(path for path in paths if not os.path.lexists(path))
            write_record(record, path, writer=f"page {seed}")
        return path.stem
