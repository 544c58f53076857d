"""A long-lived process that runs tasks one by one, and the handle that starts it again if it dies."""

import contextlib
import math
import os
import pickle
import subprocess
import sys
import threading
import time

import psutil

from waystone.batches.tasks import Outcome, Task, run_task
from waystone.jit.loading import is_loading

TIMED_OUT = 124
WATCH_SECONDS = 0.05
# The batch ends its workers itself, so they ignore Ctrl-C from their first line on.
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[2:]; "
    "from waystone.batches.worker import serve; serve(int(sys.argv[1]))"
)
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # on Windows, that keeps Ctrl-C away


class Worker:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.closed = False

    def run(self, task: Task) -> Outcome:
        if self.closed:
            return {"error": "the batch was stopped."}
        if self.process is None or self.process.poll() is not None:
            self.process = subprocess.Popen(
                [sys.executable, "-c", _START, str(os.getpid()), *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=_OWN_GROUP,
            )
        process = self.process
        assert process.stdin and process.stdout
        try:
            pickle.dump(task, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            status = self._end()
        if status == TIMED_OUT:
            return {"error": f"the job timed out after {task.timeout:g} s. Raise the time-out, or ask for less."}
        return {"error": f"the worker process crashed during this job (exit status {status})."}

    def _end(self) -> int | None:
        process = self.process
        if process is None:
            return None
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0 if self.closed else 1)
        process.kill()
        for pipe in filter(None, (process.stdin, process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()
        return process.wait()

    def close(self) -> None:
        self.closed = True
        self._end()


_own = threading.local()


def run_on_own_worker(task: Task) -> Outcome:
    """For a cluster: each of its threads keeps a worker process, so a crash or time-out is handled as it is here."""
    if not hasattr(_own, "worker"):
        _own.worker = Worker()
    return _own.worker.run(task)


def _is_alive(process: psutil.Process) -> bool:
    """Asked of the process itself, since on Windows `getppid` keeps the id of a dead parent."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def serve(owner_id: int) -> None:
    """Answer the tasks on standard input, until they end, one takes too long, or their sender is gone."""
    try:
        owner = psutil.Process(owner_id)
    except psutil.Error:
        return
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get among the answers
    deadline = math.inf

    def watch() -> None:
        nonlocal deadline
        while _is_alive(owner) and time.monotonic() < deadline:
            before = time.monotonic()
            time.sleep(WATCH_SECONDS)
            if is_loading():  # that time is no job's
                deadline += time.monotonic() - before
        os._exit(TIMED_OUT)

    threading.Thread(target=watch, daemon=True).start()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            task = pickle.load(sys.stdin.buffer)
            deadline = time.monotonic() + task.timeout
            outcome = run_task(task)
            deadline = math.inf
            pickle.dump(outcome, answers)
            answers.flush()
    os._exit(0)
