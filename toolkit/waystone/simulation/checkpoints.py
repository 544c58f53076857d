"""The file from which a stopped simulation goes on. It is an SQLite database, so that a kill cannot tear it."""

import hashlib
import io
import json
import os
import sqlite3
import time
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from waystone.games.compiled.totals import Totals
from waystone.games.players.outside import OutsidePolicy
from waystone.games.players.policies import policy_name
from waystone.simulation.chunks import Sums
from waystone.simulation.rows import ColumnArrays, columns_of_game
from waystone.simulation.setup import Setup
from waystone.simulation.summary.pairing import STORY, DealSquares
from waystone.support.files.output import check_file, writing
from waystone.support.files.reading import FilePath, note_input
from waystone.support.messages.errors import InputError

APPLICATION_ID, FORMAT = int.from_bytes(b"WAYS"), 2
SAVE_SECONDS = 0.5
_SCHEMA = f"""
    BEGIN;
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE run (settings TEXT, seed TEXT, sums BLOB);
    CREATE TABLE chunks (tables BLOB, records TEXT);
    COMMIT;
"""
Parts = dict[str, dict[str, Any]]  # arrays by part and name


def _packed(parts: Parts) -> bytes:
    data, arrays = io.BytesIO(), {f"{part} {name}": it for part, own in parts.items() for name, it in own.items()}
    np.savez_compressed(data, **arrays)
    return data.getvalue()


def _unpacked(data: bytes) -> Parts:
    parts: Parts = {}
    for key, array in np.load(io.BytesIO(data)).items():
        part, _, name = key.partition(" ")
        parts.setdefault(part, {})[name] = array
    return parts


def settings_of(setup: Setup, margin: float | None, outputs: Sequence[str]) -> dict[str, Any]:
    """All but the seed that decides which games are played and what is kept, each under its name for the user."""
    learned = b"".join(policy.learned_weights() or b"" for policy in setup.lineup if policy)
    table = {key: value for key, value in setup.layout().to_json().items() if key != "info"}
    return {
        "game": setup.game_name,
        "list of policies": list(map(policy_name, setup.policies)),
        "evaluator": hashlib.sha256(learned).hexdigest(),
        "position, equipment or rule": [table, setup.equipment is None],
        "seating": str(setup.seating),
        "number of samples": setup.samples,
        "margin": margin,
        "choice of rows and records to keep": sorted(outputs),
    } | {f"version of {it}": it.digest() for it in setup.policies if isinstance(it, OutsidePolicy)}


class Checkpoint:
    """It holds the sums so far and, if the run keeps any, its rows and records."""

    def __init__(self, path: FilePath, database: sqlite3.Connection, settings: Mapping[str, Any]) -> None:
        self.path, self.database, self.settings, self.saved_at = path, database, settings, time.monotonic()
        database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
        if not database.execute("SELECT * FROM sqlite_master").fetchone():
            database.executescript(_SCHEMA)
        if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise sqlite3.DatabaseError
        self.format, self.games = database.execute("PRAGMA user_version").fetchone()[0], 0
        if self.format > FORMAT:
            raise InputError(f"{path}: format {self.format} is newer than this release. Upgrade waystone.")

    def _refuse(self, difference: str) -> InputError:
        return InputError(f"{self.path}: its run had another {difference}. Repeat that command, or name a new file.")

    def earlier(self, seed: int | None, setup: Setup) -> tuple[int, Sums | None] | None:
        """The seed and the sums of the run so far, if it is the same run.

        Format 1 did not follow the course of its games. Compiled players soon play them again, so then there are
        no sums. With other players, those of the course start from nothing.
        """
        if not (row := self.database.execute("SELECT * FROM run").fetchone()):
            return None
        settings, own_seed, parts = json.loads(row[0]), int(row[1]), _unpacked(row[2])
        for name, value in json.loads(json.dumps(self.settings)).items():
            if settings.get(name, value) != value:  # the first checkpoints have no version of an outside player
                raise self._refuse(name)
        if seed not in (None, own_seed):
            raise self._refuse(f"seed, {own_seed}")
        self.games = int(parts["totals"]["endings"].sum())
        if self.format == 1 and None not in setup.lineup:
            self.database.execute("DELETE FROM chunks")  # for good only at the next `save`
            return own_seed, None
        empty = Totals.empty(columns_of_game(setup.game), len(setup.policies), setup.layout().score_range())
        totals = replace(empty, lowest_score=int(parts["totals"].pop("lowest_score")), **parts["totals"])
        squares = {"stories": np.zeros(len(STORY), np.int64)} | parts.get("squares", {})
        return own_seed, Sums(totals, DealSquares(**squares) if "squares" in parts else None)

    def earlier_chunks(self) -> Iterator[tuple[dict[str, ColumnArrays], list[str]]]:
        for tables, records in self.database.execute("SELECT * FROM chunks ORDER BY rowid"):
            yield _unpacked(tables), json.loads(records)

    def add(self, tables: dict[str, ColumnArrays], records: Sequence[str]) -> None:
        """They count from the next `save` on."""
        if tables or records:
            self.database.execute("INSERT INTO chunks VALUES (?, ?)", (_packed(tables), json.dumps(records)))

    @property
    def is_due(self) -> bool:
        return time.monotonic() > self.saved_at + SAVE_SECONDS

    def save(self, seed: int, sums: Sums) -> None:
        if sums.games < self.games:  # they are being played again
            return
        given = {"totals": sums.totals, "squares": sums.deal_squares}
        parts = {part: {it.name: getattr(own, it.name) for it in fields(own)} for part, own in given.items() if own}
        self.database.execute("DELETE FROM run")
        self.database.execute(
            "INSERT INTO run VALUES (?, ?, ?)", (json.dumps(self.settings), str(seed), _packed(parts))
        )
        self.database.execute(f"PRAGMA user_version = {FORMAT}")
        self.database.commit()
        self.saved_at = time.monotonic()


@contextmanager
def open_checkpoint(path: FilePath, settings: Mapping[str, Any]) -> Iterator[Checkpoint]:
    check_file(path)
    with writing(path):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(os.path.abspath(path), timeout=0)) as database:
            checkpoint = Checkpoint(path, database, settings)
            note_input(path)
            yield checkpoint
    except sqlite3.OperationalError as error:
        is_in_use = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        raise InputError(f"{path}: {'another run is using it' if is_in_use else error}.") from None
    except (sqlite3.DatabaseError, zipfile.BadZipFile):
        raise InputError(f"{path}: this is no checkpoint of a simulation, or it is damaged. Name a new file.") from None
