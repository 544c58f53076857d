"""Running a batch: work out what is missing, run it, and append each result as it comes."""

import functools
import hashlib
import itertools
import json
import os
import queue
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from waystone.batches.commands import COMMANDS, parse_command
from waystone.batches.jobs import Job, read_jobs
from waystone.batches.results import SUFFIXES, ResultsFile
from waystone.batches.tasks import Outcome, Task, pack
from waystone.batches.worker import Worker, run_on_own_worker
from waystone.core.cluster import connected
from waystone.core.errors import InputError, Interrupted, in_range
from waystone.core.limit import MAX_SECONDS, MAX_THREADS, Limit, OnCount, core_count, seed_or_fresh
from waystone.core.output import writing
from waystone.core.results import Result
from waystone.core.text import FilePath

DEFAULT_TIMEOUT = 3600.0
LISTED_ERRORS = 5
MAX_JOB_KEYS = 200
Input = FilePath | Mapping[str, Any]
Submit = Callable[[Task], "Future[Outcome]"]


@dataclass(frozen=True)
class Batch(Result):
    """`done` and `failed` count this run's jobs; `skipped` ones were already in the results."""

    done: int
    failed: int
    skipped: int
    jobs: int
    errors: tuple[str, ...]  # the first few
    output: str
    seed: int
    seconds: float


@contextmanager
def _local(count: int) -> Iterator[tuple[Submit, int]]:
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
    workers = [Worker() for _ in range(count)]
    for worker in workers:
        idle.put(worker)

    def run(task: Task) -> Outcome:
        worker = idle.get()
        try:
            return worker.run(task)
        finally:
            idle.put(worker)

    with ThreadPoolExecutor(count) as pool:
        try:
            yield (lambda task: pool.submit(run, task)), count
        finally:
            for worker in workers:
                worker.close()


@contextmanager
def _remote(address: str) -> Iterator[tuple[Submit, int]]:
    with connected(address) as (submit, width):
        yield functools.partial(submit, run_on_own_worker), width


def _as_they_end(submit: Submit, tasks: Iterable[Task], window: int) -> Iterator[tuple[Task, Outcome]]:
    ended: queue.SimpleQueue[Future[Outcome]] = queue.SimpleQueue()
    running: dict[Future[Outcome], Task] = {}
    for task in itertools.chain(tasks, [None]):
        if task and task.problem:
            yield task, {"error": task.problem}
        elif task:
            future = submit(task)
            running[future] = task
            future.add_done_callback(ended.put)
        while len(running) > (window if task else 0):
            future = ended.get()
            if type(future.exception()).__name__ == "KilledWorker":
                yield running.pop(future), {"error": "the cluster's workers died each time that they ran this job."}
            else:
                yield running.pop(future), future.result()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system frees the lock when its holder dies, so a killed run never blocks the next."""
    import filelock

    path.resolve().parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(path.resolve().with_name(f".{path.resolve().name}.lock"), timeout=0).acquire()
    except filelock.Timeout:
        raise InputError(f"{path}: another run is writing to this file. Wait for it, or name another file.") from None
    with lock:
        yield


def _identity(inputs: Sequence[Input], output: Path) -> str:
    """Where the jobs are as seen from the results, so that the two can be moved together."""
    places = {
        "" if isinstance(item, Mapping) else os.path.relpath(Path(item).resolve(), output.resolve().parent)
        for item in inputs
    }
    return "b" + hashlib.sha256(json.dumps(sorted(places)).encode()).hexdigest()[:11]


def _survey(jobs: Iterable[Job]) -> tuple[int, list[str], list[str]]:
    """How many jobs there are, their keys, and the keys of their results."""
    total = 0
    job_keys: dict[str, None] = {}
    result_keys: dict[str, None] = {}
    for job in jobs:
        total += 1
        if len(job_keys) < MAX_JOB_KEYS:
            job_keys |= dict.fromkeys(job.fields)
        with suppress(InputError):
            result_keys |= dict.fromkeys(COMMANDS[parse_command(str(job.fields.get("command"))).name].columns)
    return total, list(job_keys), list(result_keys)


def _take_up(
    results: ResultsFile, tasks_for: Callable[[int], Iterable[Task]], seed: int | None
) -> tuple[int, set[int]]:
    """Drop torn, failed and outdated rows. Gives the batch's seed and the jobs that need not run."""
    entries = list(results.entries())
    seed = seed_or_fresh(entries[0].seed if entries and seed is None else seed)
    by_fingerprint = {entry.fingerprint: entry for entry in entries}
    current = (
        [by_fingerprint[t.fingerprint] for t in tasks_for(seed) if t.fingerprint in by_fingerprint] if entries else []
    )
    if len(current) < len(entries) and any(entry.batch != results.batch for entry in set(entries) - set(current)):
        raise results.foreign()
    kept = [entry for entry in current if not entry.failed]
    if len(kept) < len(entries) or not results.is_clean:
        results.keep_only(entry.offset for entry in kept)
    return seed, {entry.job for entry in kept}


def batch(
    jobs: Input | Sequence[Input],
    output: FilePath,
    *,
    command: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    seed: int | None = None,
    memory: int = Limit.memory,
    timeout: float = DEFAULT_TIMEOUT,
    progress: OnCount = None,
) -> Batch:
    """Run the jobs that `output` lacks. `jobs` are jobs files or job tables, or with `command` files and folders."""
    inputs = [jobs] if isinstance(jobs, str | os.PathLike | Mapping) else list(jobs)
    path, started = Path(output), time.perf_counter()
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: the results' name must end in .jsonl or .csv.")
    if workers is not None and scheduler is not None:
        raise InputError("--workers is for this machine and --scheduler for a cluster. Give one of them.")
    in_range("--workers", 1 if workers is None else workers, 1, MAX_THREADS)
    in_range("--timeout", timeout, 0.01, MAX_SECONDS)
    Limit(memory=memory)
    seed_or_fresh(seed)
    if command is not None:
        parse_command(command)
    total, job_keys, result_keys = _survey(read_jobs(inputs, command, path))
    if not total:
        raise InputError(f"{', '.join(map(str, inputs)) or 'jobs'}: there are no jobs here.")
    results = ResultsFile(path, _identity(inputs, path), job_keys, result_keys)
    counts: Counter[str] = Counter()
    errors: list[str] = []
    interrupted = False
    pool = _local(workers or core_count()) if scheduler is None else _remote(scheduler)
    with pool as (submit, width), writing(path), _locked(path):

        def tasks_for(seed: int, finished: Iterable[int] = ()) -> Iterator[Task]:
            missing = (job for job in read_jobs(inputs, command, path) if job.number not in finished)
            return (pack(job, seed, max(1 << 10, memory // width), timeout) for job in missing)

        seed, finished = _take_up(results, tasks_for, seed)
        if progress:
            progress(len(finished), total)
        try:
            with path.open("ab") as file:
                for task, outcome in _as_they_end(submit, tasks_for(seed, finished), 2 * width):
                    file.write(results.line(task, seed, outcome))
                    file.flush()
                    counts.update(outcome.keys())
                    if "error" in outcome and len(errors) < LISTED_ERRORS:
                        errors.append(f"job {task.job.number}: {outcome['error']}")
                    if progress:
                        progress(len(finished) + counts.total(), total)
            order = [(entry.job, entry.offset) for entry in results.entries()]
            if order != sorted(order):
                results.keep_only(offset for _, offset in sorted(order))
        except KeyboardInterrupt:
            interrupted = True
    summary = Batch(
        counts["result"],
        counts["error"],
        len(finished),
        total,
        tuple(errors),
        str(path),
        seed,
        time.perf_counter() - started,
    )
    if interrupted:
        raise Interrupted(summary)
    return summary
