"""The page's folder of games. Each is an ordinary record, read and written anew for every request."""

import functools
import itertools
import os
import re
import secrets
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from waystone.games.base.position import Notes, Position, Record
from waystone.playing.game_in_progress import GameInProgress
from waystone.positions.dates import begun_now
from waystone.positions.hidden import visible
from waystone.positions.loading import load_record
from waystone.positions.saving import write_record
from waystone.support.files.fields import find_key
from waystone.support.files.formats.documents import read_document
from waystone.support.files.output import writing
from waystone.support.messages.errors import InputError, quoted
from waystone.web import replies
from waystone.web.kept.documents import IDENTITY
from waystone.web.replies import Json

OPENED = "opened"  # the name of the game that the command line gave
BIN = "bin"  # a folder within
_A_NAME = re.compile(r"\w([\w ,'\u2019()&+-]{0,58}[\w)'\u2019])?")


def _is_saved(info: Any) -> bool:
    return isinstance(info, Mapping) and isinstance(info.get("seat"), int)


def is_game(record: Record) -> bool:
    """Whether `play`, `follow` or the page has saved it."""
    return _is_saved(record.start.notes.info)


def _game_of(record: Record, path: Path) -> GameInProgress:
    if not is_game(record):
        raise InputError(f"{path}: this is not a saved game.")
    info = record.start.notes.info
    opponents = [name.strip() for name in str(info["against"]).split(",")] if "against" in info else []
    return GameInProgress(record, info["seat"], opponents, path, info.get("seed", 0), allow_code=False)


def summary(game: GameInProgress) -> replies.Summary:
    return {
        "game": game.view.game.name,
        "seat": game.seat,
        "opponents": game.opponents,
        "names": game.record.start.notes.names,
        "moves": len(game.record.moves),
        "is_over": game.is_over,
        "scores": game.view.scores(),
    }


def _summary_of_any(record: Record, path: Path) -> Json:
    """A record that is no saved game has no `seat`."""
    notes, end = record.start.notes, record.at()
    found: Json = {"game": end.game.name, "seat": None, "moves": len(record.moves), "is_over": end.is_over}
    found |= {"scores": end.scores(), "names": notes.names, "is_reviewed": bool(notes.review)}
    policies = notes.info.get("policies")
    found["opponents"] = list(map(str, policies)) if isinstance(policies, list) else []
    return {**found, **summary(_game_of(record, path))} if is_game(record) else found


@functools.lru_cache(1 << 14)
def _listing_of(path: Path, *version: int) -> Json | str | None:
    """A summary, or why the file cannot be opened. None for a sound file that is no position."""
    try:
        table = read_document(path)
        is_position = _is_saved(find_key(table, "info")) or find_key(table, "players") is not None
        return _summary_of_any(load_record(path), path) if is_position else None
    except InputError as error:
        return str(error)


def _files_in(folder: Path) -> dict[str, Path]:
    """A request's name is only ever looked up here, so it cannot lead to another file."""
    paths = (path for suffix in ("json", "toml") for path in folder.glob(f"[!.]*.{suffix}"))
    return {path.stem.encode(errors="replace").decode(): path for path in paths if path.is_file()}


def _is_free(folder: Path, name: str) -> bool:
    return name != OPENED and not any(os.path.lexists(folder / f"{name}.{suffix}") for suffix in ("json", "toml"))


def _moved(path: Path, folder: Path, name: str) -> str:
    """Gives its new name, which gets a number if it is taken."""
    names = itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2)))
    free = next(name for name in names if _is_free(folder, name))
    with writing(folder / free):
        folder.mkdir(exist_ok=True)
        path.rename(folder / f"{free}{path.suffix}")
    return free


class SavedGames:
    def __init__(self, folder: Path, opened: Path | None) -> None:
        self.folder, self.opened, self.lock = folder, opened, threading.Lock()

    def _paths(self) -> dict[str, Path]:
        return _files_in(self.folder) | ({OPENED: self.opened} if self.opened and self.opened.is_file() else {})

    def _among(self, paths: Mapping[str, Path], name: str) -> Path:
        if name not in paths:
            raise InputError(f"{self.folder} has no game {quoted(name)}.")
        return paths[name]

    def _found(self) -> list[tuple[str, float, Json | str | None]]:
        """The latest first."""
        files = sorted(((it.stat(), name, it) for name, it in self._paths().items()), key=lambda it: -it[0].st_mtime_ns)
        return [(name, at.st_mtime, _listing_of(path, at.st_mtime_ns, at.st_size)) for at, name, path in files]

    def damaged(self) -> dict[str, str]:
        """The problem of each file that cannot be opened, by its name."""
        return {name: entry for name, _time, entry in self._found() if isinstance(entry, str)}

    def entries(self) -> list[replies.Entry]:
        """A summary of each game, record and position, with the time of its last change."""
        return [
            cast(replies.Entry, entry | {"name": name, "time": time})
            for name, time, entry in self._found()
            if isinstance(entry, dict)
        ]

    @contextmanager
    def game(self, name: str) -> Iterator[GameInProgress]:
        """One request at a time."""
        with self.lock:
            path = self._among(self._paths(), name)
            yield _game_of(load_record(path), path)

    def versions(self) -> dict[str, tuple[Path, int, int]]:
        """Each file, with what changes when it does."""
        return {
            name: (path, at.st_mtime_ns, at.st_size) for name, path in self._paths().items() for at in [path.stat()]
        }

    def whole_record(self, name: str) -> Record:
        return load_record(self._among(self._paths(), name))

    def shown_record(self, name: str) -> Record:
        return visible(self.whole_record(name))

    def _write_new(self, record: Record) -> str:
        with writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        names = (f"{record.start.game.name}-{number}" for number in itertools.count(1))
        name = next(name for name in names if _is_free(self.folder, name))
        write_record(record, self.folder / f"{name}.toml")
        return name

    def add(self, start: Position, seat: int, against: str | None, seed: int) -> str:
        """Save a new game, which without opponents is a real table. Gives its name."""
        info = {"seat": seat, "seed": seed, IDENTITY: secrets.token_hex(8)} | ({"against": against} if against else {})
        info |= {key: value for key, value in start.notes.info.items() if key == "stand_in"}
        record = begun_now(Record(replace(start, notes=Notes(info=info, names=start.notes.names))))
        GameInProgress(record, seat, [against] if against else [])  # so that a bad one is refused before it is saved
        with self.lock:
            return self._write_new(record)

    def add_record(self, record: Record) -> str:
        """Gives the name under which the folder has that game, which it may have had already."""
        info = {
            key: value for key, value in record.start.notes.info.items() if key not in ("seat", "against", IDENTITY)
        }
        with self.lock:
            for entry in self.entries():
                if entry["moves"] == len(record.moves) and self.shown_record(entry["name"]) == record:
                    return entry["name"]
            return self._write_new(record.with_notes(info=info))

    def rename(self, name: str, new_name: str) -> str:
        if not _A_NAME.fullmatch(new_name := " ".join(new_name.split())):
            raise InputError("A name has up to 60 letters, digits, spaces and hyphens, and no dot or slash.")
        with self.lock:
            path = self._among(_files_in(self.folder), name)
            return name if new_name == name else _moved(path, self.folder, new_name)

    def move_to_the_bin(self, name: str) -> str:
        with self.lock:
            return _moved(self._among(_files_in(self.folder), name), self.folder / BIN, name)

    def binned(self) -> list[str]:
        return sorted(_files_in(self.folder / BIN))

    def restore(self, name: str) -> str:
        with self.lock:
            return _moved(self._among(_files_in(self.folder / BIN), name), self.folder, name)
