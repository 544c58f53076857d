"""A batch's worker process. It runs a group of tasks one by one, and ends itself if one takes too long."""

import gc
import math
import os
import threading
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import psutil

from waystone.batches.tasks import Outcome, Task, run_task
from waystone.jit.loading import is_loading
from waystone.support.processes.children import Child, Died, Family, answer_tasks

TIMED_OUT = 124
WATCH_SECONDS = 0.05
GROUP_SECONDS = 0.1  # after that, the rest of a group is handed back, since another worker may be idle
_own = threading.local()


class Done(NamedTuple):
    outcomes: list[Outcome]  # of a group's first tasks
    seconds: float


def new_worker() -> Child:
    family = Family()
    return Child(f"from waystone.batches.worker import serve; serve({os.getpid()}, {family.mark!r})", family=family)


def _cause_of(death: Died, task: Task) -> str:
    if death.status == TIMED_OUT:
        return f"the job timed out after {task.timeout:g} s. Raise the time-out, or ask for less."
    return f"the worker process crashed during this job (exit status {death.status})."


def run_on(worker: Child, tasks: Sequence[Task]) -> Done:
    """Run at least one of the tasks. Each outcome comes by itself, so a death costs only one task."""
    outcomes, begun = list[Outcome](), time.monotonic()
    try:
        for outcome in worker.answers(tasks):
            if outcome is None:
                break
            outcomes.append(outcome)
    except Died as death:
        if len(outcomes) < len(tasks):
            outcomes.append({"error": _cause_of(death, tasks[len(outcomes)])})
    return Done(outcomes, time.monotonic() - begun)


def run_on_own_worker(tasks: Sequence[Task]) -> Done:
    """Run tasks on a cluster.

    Each of its threads keeps a worker process, so a crash or time-out is handled as it is here.
    """
    if not hasattr(_own, "worker"):
        _own.worker = new_worker()
    return run_on(_own.worker, tasks)


def _is_alive(process: psutil.Process) -> bool:
    """Asked of the process itself, since on Windows `getppid` keeps the id of a dead parent."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def serve(owner_id: int, mark: str) -> None:
    """Answer the tasks on standard input, until they end, one takes too long, or their sender is gone."""
    try:
        owner = psutil.Process(owner_id)
    except psutil.Error:
        return
    deadline = math.inf

    def watch() -> None:
        nonlocal deadline
        while _is_alive(owner) and time.monotonic() < deadline:
            before = time.monotonic()
            time.sleep(WATCH_SECONDS)
            if is_loading():  # that time is no job's
                deadline += time.monotonic() - before
        family = Family(mark)
        family.note_descendants(os.getpid())
        family.end()
        os._exit(TIMED_OUT)

    def answer(tasks: Sequence[Task]) -> Iterator[Outcome | None]:
        nonlocal deadline
        begun = time.monotonic()
        for task in tasks:
            deadline = time.monotonic() + task.timeout
            outcome = run_task(task)
            deadline = math.inf
            yield outcome
            if time.monotonic() > begun + GROUP_SECONDS:
                break
        yield None

    gc.freeze()  # spares the collector the modules, again and again
    threading.Thread(target=watch, daemon=True).start()
    answer_tasks(answer)
    os._exit(0)
