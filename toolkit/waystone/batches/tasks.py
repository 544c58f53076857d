"""A job packed with the contents of its files, so that it can run on any machine."""

import hashlib
import json
import os
import random
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from waystone.batches.calls import Call, file_of, parse_command, run_call
from waystone.batches.jobs import Job
from waystone.batches.rows import MARKS, POSITION_FIGURES
from waystone.games.base.position import Position
from waystone.games.players.outside import PATIENCE, OutsidePolicy, read_outside
from waystone.games.registry import GAMES
from waystone.positions.hidden import visible
from waystone.positions.loading import load_record, read_record
from waystone.support.files.fields import find_key
from waystone.support.files.formats.documents import parse_document
from waystone.support.files.reading import read_text, supplied_name, supplying
from waystone.support.limits.limit import MAX_SEED
from waystone.support.messages.errors import InputError, WaystoneError
from waystone.support.messages.language import current, language
from waystone.support.messages.notes import HOUSE_RULES, STAND_IN, of_kind
from waystone.support.results import INFO, Result, as_json

Outcome = dict[str, Any]  # {"result": ..., "figures": ..., "headlines": ...} or {"error": ...}
FINGERPRINT_LENGTH = 16
FILE_KEYS = [key for game in GAMES.values() for key in game.file_keys]
_NAMES_A_FILE = re.compile(rf"(?:{'|'.join(FILE_KEYS)})\W*[=:]", re.IGNORECASE)


@dataclass(frozen=True)
class Task:
    """Plain values only: a worker may run another system, where a Path cannot be unpickled."""

    job: Job
    call: Call | None
    files: dict[str, str]  # the contents, by `supplied_name`
    batch_seed: int
    threads: int
    memory: int
    timeout: float
    problem: str | None  # why it cannot run
    lacks_a_file: bool
    players: tuple[str, ...] = ()  # a digest of each outside player's files
    move_seconds: float | None = None  # that those may take
    language: str = field(default_factory=current)

    @property
    def seed(self) -> int:
        return random.Random(f"{self.batch_seed} {self.job.number}").randrange(MAX_SEED)

    def _digest(self, *first: int) -> str:
        content = json.dumps(
            [*first, self.batch_seed, self.job.fields, [*self.files.values(), *self.players]], default=str
        )
        return hashlib.sha256(content.encode()).hexdigest()[:FINGERPRINT_LENGTH]

    @property
    def fingerprint(self) -> str:
        """Changes with what the job is, but not with its number. The letter keeps spreadsheets from rounding it."""
        return "j" + self._digest()[1:]

    def has_made(self, fingerprint: str, number: int) -> bool:
        """Whether a row of that number is this job's. In format 1 the number was part of the fingerprint."""
        return fingerprint == (self.fingerprint if fingerprint.startswith("j") else self._digest(number))


class _Unreadable(InputError):
    """A file that may be back at the next run."""


def _read_into(files: dict[str, str], path: Path, name: str | None = None) -> str:
    """`name` is what the command will ask for, if that is not the path."""
    try:
        text = files[supplied_name(name or path)] = read_text(path)
    except InputError as error:
        raise _Unreadable(str(error)) from None
    return text


def _player_in(folder: Path, name: str) -> OutsidePolicy:
    try:
        return read_outside(name, "command", folder)
    except InputError as error:
        raise _Unreadable(str(error)) from None


def _add_equipment(files: dict[str, str], position: Mapping[str, Any], folder: Path) -> None:
    for key in FILE_KEYS:
        if isinstance(name := find_key(position, key), str):
            _read_into(files, file_of(folder, name))


def _add_file(files: dict[str, str], path: Path) -> None:
    text = _read_into(files, path)
    if _NAMES_A_FILE.search(text):  # parsing every position here would make this process the bottleneck
        _add_equipment(files, parse_document(text, str(path)), path.parent)


def pack(job: Job, batch_seed: int, threads: int, memory: int, timeout: float) -> Task:
    files: dict[str, str] = {}
    call, problem, lacks_a_file, players = None, job.problem, False, list[OutsidePolicy]()
    position, folder = job.fields.get("position"), Path(job.folder)
    try:
        if problem is None:
            if not isinstance(job.fields.get("command"), str):
                raise InputError(f'{job.place}: the job has no command. Add one, such as "solve --turns 2".')
            call = parse_command(job.fields["command"])
            position = job.fields.get("position", call.position)
            for name in [position, *(name for _, name in call.files())]:
                if isinstance(name, str):
                    _add_file(files, file_of(folder, name))
            for name in call.evaluator_files():
                _read_into(files, file_of(folder, name), name)
            players = [_player_in(folder, name) for name in call.outside_players()]
            if isinstance(position, Mapping):
                _add_equipment(files, position, folder)
            elif not isinstance(position, str | None):
                raise InputError(f"{job.place}, position: this is neither a path nor a position.")
    except InputError as error:
        problem, lacks_a_file = str(error), isinstance(error, _Unreadable)
    digests, seconds = tuple(player.digest() for player in players), players[0].seconds if players else None
    return Task(job, call, files, batch_seed, threads, memory, timeout, problem, lacks_a_file, digests, seconds)


def _figures_of(position: Position) -> dict[str, Any]:
    """Score and lead are those of the player to move."""
    standing = position.scores()[position.mover], position.lead(position.mover)
    figures = position.game.name, len(position.players), position.to_move, len(position.pile), *standing
    return dict(zip(POSITION_FIGURES, figures, strict=True))


def _info_of(position: Position) -> dict[str, Any]:
    """Its plain values. A date or a time is its text."""
    plain = {key: value for key, value in position.notes.info.items() if not isinstance(value, Mapping | list | None)}
    return {INFO + str(key): it if isinstance(it, str | int | float) else it.isoformat() for key, it in plain.items()}


def _marks_of(result: Any, position: Position | None) -> dict[str, Any]:
    """What a study must say of the row: that it rests on a stand-in, or was played by house rules."""
    notes = [*getattr(result, "assumed", ()), *(position.stand_in_notes() if position else ())]
    return dict(zip(MARKS, (bool(of_kind(notes, STAND_IN)), " ".join(of_kind(notes, HOUSE_RULES))), strict=True))


def run_task(task: Task) -> Outcome:
    assert task.call
    position, folder = task.job.fields.get("position", task.call.position), Path(task.job.folder)
    if task.move_seconds:  # this process may be on another machine, and it does one job at a time
        os.environ[PATIENCE] = str(task.move_seconds)
    try:
        with supplying(task.files), language(task.language):
            record = None
            if isinstance(position, str):
                record = load_record(file_of(folder, position))
            elif position is not None:
                record = read_record(position, task.job.place, folder)
            record = record and visible(record, open=task.call.values.get("open", False))
            usual = {"seed": task.seed, "threads": task.threads, "memory": task.memory}
            result = run_call(task.call, record, folder, usual)
            position = record.at(task.call.values.get("at_move")) if record else None
            figures = (_figures_of(position) if position else {}) | _marks_of(result, position)
            headlines = result.headline_figures() if isinstance(result, Result) else {}
            figures |= _info_of(position) if position else {}
            return {"result": result.to_json(), "figures": figures, "headlines": as_json(headlines)}
    except WaystoneError as error:
        return {"error": str(error)}
    except Exception as error:  # a fault in waystone costs one job too
        return {"error": f"internal error: {error!r}"}
