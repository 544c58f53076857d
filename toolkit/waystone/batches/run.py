"""Running a batch: work out what is missing, run it, and append each result as it comes."""

import hashlib
import json
import logging
import os
import time
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from waystone.batches.calls import parse_command
from waystone.batches.jobs import Job, read_jobs
from waystone.batches.pools import as_they_end, cluster_pool, local_pool
from waystone.batches.results import SUFFIXES, ResultsFile
from waystone.batches.resuming import take_up
from waystone.batches.tasks import Task, pack
from waystone.games.players.outside import refuse_code
from waystone.support.declaring.command import Command, Flag
from waystone.support.declaring.command import command as declared
from waystone.support.declaring.shared import AllowCode, CsvStyleName, Memory, Scheduler, Seed, Threads, about, counting
from waystone.support.files.formats.spreadsheets import csv_style_named
from waystone.support.files.locks import locked
from waystone.support.files.output import check_file, relative_path, writing
from waystone.support.files.reading import FilePath
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import MAX_SECONDS, Limit, core_count, seed_or_fresh
from waystone.support.messages.errors import InputError, Interrupted
from waystone.support.messages.layout import joined, styled
from waystone.support.messages.words import plural
from waystone.support.results import Result, Rows

DEFAULT_TIMEOUT = 3600.0
LISTED_ERRORS = 5
Input = FilePath | Mapping[str, Any]


@dataclass(frozen=True)
class Batch(Result):
    """How a run of jobs went.

    Attributes:
        jobs: how many jobs there are
        done, failed, skipped: how many this run finished, could not finish, and found finished already
        errors: the first few failures
        warnings: what resuming noticed
        output: the path of the [results](batch.md#results)
    """

    done: int
    failed: int
    skipped: int
    jobs: int
    errors: tuple[str, ...]
    output: str
    seed: int
    seconds: float
    warnings: tuple[str, ...] = ()

    def has_failures(self) -> bool:
        return bool(self.failed)

    def rows(self) -> Rows:
        """All rows of its results file."""
        from waystone.studies.datasets import flat_row, stored_rows

        return list(map(flat_row, stored_rows(Path(self.output))))

    def text(self) -> str:
        counts = f"{self.done:,} done, {self.failed:,} failed, {self.skipped:,} skipped"
        summary = f"{plural(self.jobs, 'job')}: {counts}, in {self.seconds:.1f} s. Results: {self.output}"
        return joined([*self.errors, summary, styled("dim", f"Seed {self.seed}.")])


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    path.resolve().parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(path.resolve().with_name(f".{path.resolve().name}.lock"), timeout=0))
        except TimeoutError:
            cause = "another run is writing to this file. Wait for it, or name another file."
            raise InputError(f"{path}: {cause}") from None
        yield


def _identity(inputs: Sequence[Input], output: Path) -> str:
    """Where the jobs are as seen from the results, so that the two can be moved together."""
    places = {
        "" if isinstance(item, Mapping) else relative_path(Path(item).resolve(), output.resolve().parent)
        for item in inputs
    }
    return "b" + hashlib.sha256(json.dumps(sorted(places)).encode()).hexdigest()[:11]


def _without_code(jobs: Iterable[Job], trusted: Sequence[str]) -> Iterator[Job]:
    """`trusted` are the commands that the user has given for all jobs."""
    for job in jobs:
        policies = []
        if (command := job.fields.get("command")) not in trusted:
            with suppress(InputError):
                policies = parse_command(str(command)).outside_players()
        refuse_code(policies, job.place)
        yield job


def _survey(jobs: Iterable[Job]) -> tuple[int, list[str], list[Command]]:
    """How many jobs there are, their keys, and the keys of their results."""
    total = 0
    job_keys: dict[str, None] = {}
    commands: dict[str, Command] = {}
    for job in jobs:
        total += 1
        job_keys |= dict.fromkeys(job.fields)
        with suppress(InputError):
            call = parse_command(str(job.fields.get("command")))
            commands[call.name] = call.command
    return total, list(job_keys), list(commands.values())


@declared(example='waystone batch positions/ --command "solve --turns 2" --output results.csv')
def batch(
    jobs: Annotated[
        Input | Sequence[Input],
        about("A JSON Lines or CSV file; with --command, files or folders."),
        Flag("JOBS...", positional=True, role="input"),
    ],
    output: Annotated[
        FilePath, about("A .jsonl or .csv file. Run again to finish it."), Flag("RESULTS", role="output")
    ],
    *,
    command: Annotated[Sequence[str] | str | None, about("Run this on every position. There may be several.")] = None,
    workers: Annotated[Threads, about("Processes on this machine. Default: one a thread.")] = None,
    threads: Annotated[Threads, about("On this machine, shared out among the workers. Default: all cores.")] = None,
    scheduler: Scheduler = None,
    seed: Seed = None,
    memory: Annotated[Memory, about("For search tables, shared out among the workers. Default: 1GB.")] = Limit.memory,
    timeout: Annotated[
        float, Field(ge=0.01, le=MAX_SECONDS, description="End a job that takes longer."), Flag("SECONDS")
    ] = DEFAULT_TIMEOUT,
    allow_code: AllowCode = False,
    csv_style: CsvStyleName = "plain",
    progress: Annotated[OnCount, *counting("jobs")] = None,
) -> Batch:
    """Run the jobs that the results lack. In Python, a job may also be a table.

    >>> waystone.batch([{"command": "stats keltis"}], "results.jsonl", workers=1).done
    1
    """
    inputs = [jobs] if isinstance(jobs, str | os.PathLike | Mapping) else list(jobs)
    path, started = Path(output), time.perf_counter()
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: the results' name must end in .jsonl or .csv.")
    for name, count in {"workers": workers, "threads": threads}.items():
        if count is not None and scheduler is not None:
            cause = f"`{name}` is for this machine and `scheduler` for a cluster. Give one of them."
            raise InputError(cause, related=[name, "scheduler"])
    Limit(memory=memory)
    for_all = list(dict.fromkeys([command] if isinstance(command, str) else command or ()))
    for text in for_all:
        parse_command(text)

    def all_jobs() -> Iterator[Job]:
        every = iter(read_jobs(inputs, for_all, path))
        return every if allow_code else _without_code(every, for_all)

    total, job_keys, commands = _survey(all_jobs())
    if not total:
        raise InputError(f"{', '.join(map(str, inputs)) or 'jobs'}: there are no jobs here.")
    check_file(path, edit=True)
    results = ResultsFile(path, _identity(inputs, path), job_keys, commands, csv_style_named(csv_style))
    folders = [Path(item) for item in inputs if not isinstance(item, Mapping) and os.path.isdir(item)]
    counts: Counter[str] = Counter()
    errors: list[str] = []
    interrupted = False
    workers = workers or threads or core_count()
    job_threads = max(1, (threads or 1) // workers)
    pool = local_pool(workers) if scheduler is None else cluster_pool(scheduler)
    with pool as (submit, width), writing(path), _locked(path):
        entries = list(results.entries())
        batch_seed = seed_or_fresh(entries[0].seed if entries and seed is None else seed)

        def tasks_but(numbers: Container[int]) -> Iterator[Task]:
            others = (job for job in all_jobs() if job.number not in numbers)
            return (pack(job, batch_seed, job_threads, max(1 << 10, memory // width), timeout) for job in others)

        earlier = take_up(results, entries, tasks_but, total, folders, for_all)
        warnings = [
            f"The results use the name {old}, so the jobs' own {old} is kept as {new}."
            for old, new in results.renamed.items()
        ]
        for warning in warnings + earlier.warnings:
            logging.getLogger("waystone").warning(warning)
        if progress:
            progress(len(earlier.finished), total)
        try:
            with results.appending() as append:
                for task, outcome in as_they_end(submit, tasks_but(earlier.finished), 2 * width):
                    append(task, outcome, earlier.added_by_user.get(task.job.number, {}))
                    counts["error" if "error" in outcome else "result"] += 1
                    if "error" in outcome and len(errors) < LISTED_ERRORS:
                        errors.append(f"job {task.job.number}: {outcome['error']}")
                    if progress:
                        progress(len(earlier.finished) + counts.total(), total)
            results.put_in_order()
        except KeyboardInterrupt:
            interrupted = True
    summary = Batch(
        done=counts["result"],
        failed=counts["error"],
        skipped=len(earlier.finished),
        jobs=total,
        errors=tuple(errors),
        output=str(path),
        seed=batch_seed,
        seconds=time.perf_counter() - started,
        warnings=(*warnings, *earlier.warnings),
    )
    if interrupted:
        raise Interrupted(summary)
    return summary
