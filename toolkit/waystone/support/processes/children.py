"""A pool of Python processes that answer pickled tasks. The compiler and the batch runner use it.

Neither `multiprocessing` nor `loky` fits. When one child dies, both fail every task of the pool, so a batch could not
tell which job to blame. `multiprocessing` also runs the user's script again in each child.
"""

import os
import pickle
import queue
import secrets
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

# A parent ends its children itself, so they ignore Ctrl-C from their first line on.
_START = "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # on Windows, that keeps Ctrl-C away
Submit = Callable[..., "Future[Any]"]


def python_running(code: str) -> list[str]:
    """The command for a Python that finds the same modules as this one."""
    return [sys.executable, "-c", _START + code, *map(os.path.abspath, sys.path)]


class Family:
    """A process and all that it starts. A mark in their environment finds even those that have detached themselves."""

    def __init__(self, mark: str | None = None) -> None:
        self.mark = mark or f"WAYSTONE_FAMILY_{secrets.token_hex(8).upper()}"
        self.known: list[Any] = []

    def environment(self) -> dict[str, str]:
        """The environment for its first process."""
        return {**os.environ, self.mark: "1"}

    def note_descendants(self, process_id: int) -> None:
        """While their parent lives, which also finds those that have an environment of their own."""
        import psutil

        with suppress(psutil.Error):
            self.known += psutil.Process(process_id).children(recursive=True)

    def end(self) -> None:
        """Kill them all, but for this very process."""
        import psutil

        for process in (*self.known, *psutil.process_iter()):
            with suppress(psutil.Error, OSError):
                if process.pid != os.getpid() and (process in self.known or self.mark in process.environ()):
                    process.kill()


class Died(Exception):
    """A child ended without an answer."""

    def __init__(self, status: int | None) -> None:
        self.status = status


class Child:
    """A process that runs `code`, which must call `answer_tasks`. It starts when needed, and again if it has died."""

    def __init__(self, code: str, *, family: Family | None = None, **popen_options: Any) -> None:
        """With a `family`, all that the process starts ends with it."""
        self.command, self.options, self.family = python_running(code), popen_options, family
        if family:
            self.options["env"] = family.environment()
        self.process: subprocess.Popen[bytes] | None = None
        self.is_closed = False

    def start(self) -> None:
        if not self.is_closed and (self.process is None or self.process.poll() is not None):
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=_OWN_GROUP, **self.options
            )

    def answers(self, task: Any) -> Iterator[Any]:
        """Send a task, and wait for each of its answers. The caller knows how many there are."""
        self.start()
        if not self.is_closed:
            assert self.process and self.process.stdin and self.process.stdout
            with suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
                pickle.dump(task, self.process.stdin)
                self.process.stdin.flush()
                while True:
                    yield pickle.load(self.process.stdout)
        raise Died(self._end())

    def ask(self, task: Any) -> Any:
        return next(self.answers(task))

    def _end(self) -> int | None:
        if (process := self.process) is None:
            return None
        with suppress(subprocess.TimeoutExpired):
            process.wait(0 if self.is_closed else 1)
        if self.family:
            if process.poll() is None:
                self.family.note_descendants(process.pid)
            self.family.end()
        process.kill()
        for pipe in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):
                pipe.close()
        return process.wait()

    def close(self) -> None:
        self.is_closed = True
        self._end()


@contextmanager
def process_pool(children: list[Child]) -> Iterator[Submit]:
    """Gives `submit(work, *arguments)`, which calls `work` with the next idle child and those arguments."""
    idle: queue.SimpleQueue[Child] = queue.SimpleQueue()
    for child in children:
        idle.put(child)

    def run(work: Callable[..., Any], *arguments: Any) -> Any:
        child = idle.get()
        try:
            return work(child, *arguments)
        finally:
            idle.put(child)

    with ThreadPoolExecutor(len(children)) as threads:
        try:
            yield lambda *call: threads.submit(run, *call)
        finally:
            for child in children:
                child.close()


def answer_tasks(answer: Callable[[Any], Iterable[Any]]) -> None:
    """In a child: send all the answers to each task on standard input, until the input ends."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get among the answers
    with suppress(EOFError, BrokenPipeError):
        while True:
            for part in answer(pickle.load(sys.stdin.buffer)):
                pickle.dump(part, answers)
                answers.flush()
