"""A batch's worker process. It runs tasks one by one, and ends itself if one takes too long."""

import math
import os
import threading
import time

import psutil

from waystone.batches.tasks import Outcome, Task, run_task
from waystone.jit.loading import is_loading
from waystone.support.processes.children import Child, Died, Family, answer_tasks

TIMED_OUT = 124
WATCH_SECONDS = 0.05
_own = threading.local()


def new_worker() -> Child:
    family = Family()
    return Child(f"from waystone.batches.worker import serve; serve({os.getpid()}, {family.mark!r})", family=family)


def run_on(worker: Child, task: Task) -> Outcome:
    try:
        return worker.ask(task)
    except Died as death:
        if death.status == TIMED_OUT:
            return {"error": f"the job timed out after {task.timeout:g} s. Raise the time-out, or ask for less."}
        return {"error": f"the worker process crashed during this job (exit status {death.status})."}


def run_on_own_worker(task: Task) -> Outcome:
    """Run a task on a cluster.

    Each of its threads keeps a worker process, so a crash or time-out is handled as it is here.
    """
    if not hasattr(_own, "worker"):
        _own.worker = new_worker()
    return run_on(_own.worker, task)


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

    def answer(task: Task) -> Outcome:
        nonlocal deadline
        deadline = time.monotonic() + task.timeout
        outcome = run_task(task)
        deadline = math.inf
        return outcome

    threading.Thread(target=watch, daemon=True).start()
    answer_tasks(answer)
    os._exit(0)
