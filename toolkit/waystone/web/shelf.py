"""The games that are played on the page. Each is an ordinary record, read and written anew for every request."""

import itertools
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from waystone.analysis.records import write_record
from waystone.contract.position import Notes, Position, Record
from waystone.errors import InputError, quoted
from waystone.games.loading import load_record
from waystone.io.output import writing
from waystone.table.game_in_progress import GameInProgress

OPENED = "opened"  # the name of the game that the command line gave
MOST_LISTED = 30


def is_game(record: Record) -> bool:
    """Whether `play`, `follow` or the page has saved it."""
    return isinstance(record.start.notes.info.get("seat"), int)


def _game_in(path: Path) -> GameInProgress:
    record = load_record(path)
    if not is_game(record):
        raise InputError(f"{path}: this is not a saved game.")
    info = record.start.notes.info
    opponents = [name.strip() for name in str(info["against"]).split(",")] if "against" in info else []
    return GameInProgress(record, info["seat"], opponents, path, info.get("seed", 0))


class Shelf:
    def __init__(self, folder: Path, opened: Path | None) -> None:
        self.folder, self.opened, self.lock = folder, opened, threading.Lock()

    def _paths(self) -> dict[str, Path]:
        """A request's name is only ever looked up here, so it cannot lead to another file."""
        paths = {path.stem: path for path in self.folder.glob("[!.]*.toml") if path.is_file()}
        return paths | ({OPENED: self.opened} if self.opened else {})

    def games(self) -> dict[str, GameInProgress]:
        """The latest first."""
        games = {}
        for name, path in sorted(self._paths().items(), key=lambda item: -item[1].stat().st_mtime)[:MOST_LISTED]:
            with suppress(InputError):
                games[name] = _game_in(path)
        return games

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
            write_record(record, path)
        return path.stem
