"""A job packed with the contents of its files, so that it can run on any machine."""

import hashlib
import json
import random
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from waystone.batches.commands import FILE_OPTIONS, Call, file_of, parse_command, run_call
from waystone.batches.jobs import Job
from waystone.core.documents import parse_document
from waystone.core.errors import InputError, WaystoneError
from waystone.core.fields import find_key
from waystone.core.limit import MAX_SEED
from waystone.core.text import read_text, supplying
from waystone.games import load_record, read_record

Outcome = dict[str, Any]  # {"result": ...} or {"error": ...}


@dataclass(frozen=True)
class Task:
    job: Job
    call: Call | None
    files: dict[str, str]
    seed: int
    memory: int
    timeout: float
    fingerprint: str  # changes with anything that the result depends on
    problem: str | None


def _add_deck(files: dict[str, str], data: Mapping[str, Any], folder: Path) -> None:
    deck = find_key(data, "deck")
    if isinstance(deck, str):
        files[str(file_of(folder, deck))] = read_text(file_of(folder, deck))


def _add_file(files: dict[str, str], path: Path) -> None:
    text = files[str(path)] = read_text(path)
    if "deck" in text.lower():  # parsing every position here would make this process the bottleneck
        _add_deck(files, parse_document(text, str(path)), path.parent)


def pack(job: Job, batch_seed: int, memory: int, timeout: float) -> Task:
    files: dict[str, str] = {}
    call, problem, position = None, job.problem, job.fields.get("position")
    try:
        if problem is None:
            if not isinstance(job.fields.get("command"), str):
                raise InputError(f'{job.place}: the job has no command. Add one, such as "solve --turns 2".')
            call = parse_command(job.fields["command"])
            for name in [position, *map(call.options.get, FILE_OPTIONS)]:
                if isinstance(name, str):
                    _add_file(files, file_of(job.folder, name))
            if isinstance(position, Mapping):
                _add_deck(files, position, job.folder)
            elif not isinstance(position, str | None):
                raise InputError(f"{job.place}, position: this is neither a path nor a position.")
    except InputError as error:
        problem = str(error)
    content = json.dumps([job.number, batch_seed, job.fields, list(files.values())], default=str)
    seed = random.Random(f"{batch_seed} {job.number}").randrange(MAX_SEED)
    return Task(job, call, files, seed, memory, timeout, hashlib.sha256(content.encode()).hexdigest()[:16], problem)


def run_task(task: Task) -> Outcome:
    assert task.call
    job, position = task.job, task.job.fields.get("position")
    try:
        with supplying(task.files):
            record = None
            if isinstance(position, str):
                record = load_record(file_of(job.folder, position))
            elif position is not None:
                record = read_record(position, job.place, job.folder)
            return {"result": run_call(task.call, record, job.folder, task.seed, task.memory)}
    except WaystoneError as error:
        return {"error": str(error)}
    except Exception as error:  # a fault in waystone costs one job too
        return {"error": f"internal error: {error!r}"}
