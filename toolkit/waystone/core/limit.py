"""How long and how large a search may be, and the clock that holds it to that."""

import os
import re
import secrets
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from waystone.core.errors import InputError, in_range, quoted

T = TypeVar("T")
MAX_SECONDS = 10_000_000
MAX_THREADS = 256
MAX_SEED = 2**63 - 1


def core_count() -> int:
    return min(MAX_THREADS, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def thread_count(threads: int | None) -> int:
    if threads is not None:
        in_range("--threads", threads, 1, MAX_THREADS)
    return threads or core_count()


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(10**9)
    in_range("--seed", seed, 0, MAX_SEED)
    return seed


def parse_memory(text: str) -> int:
    """Bytes from "512MB" or "2G". A bare number counts megabytes."""
    found = re.fullmatch(r"(\d{1,15}(?:\.\d+)?)\s*(?:([kmgt])i?b?|(b))?", text.strip().lower())
    if not found:
        raise InputError(f"--memory: {quoted(text)} is not a size. Write it as 512MB or 2GB.")
    return int(float(found[1]) * 1024 ** "bkmgt".index(found[2] or found[3] or "m"))


@dataclass(frozen=True)
class Limit:
    """What a search may use. By default: the command's usual time, all cores, and 1 GB for its tables."""

    seconds: float | None = None
    threads: int | None = None
    memory: int = 1 << 30

    def __post_init__(self) -> None:
        if self.seconds is not None:
            in_range("--time-limit", self.seconds, 0, MAX_SECONDS)
        thread_count(self.threads)
        if not 1 << 10 <= self.memory <= 1 << 40:
            raise InputError(f"--memory: {self.memory:,} bytes is out of range. Use 1KB to 1TB.")


@dataclass(frozen=True)
class Progress:
    """Where a search stands: the depth in hand, the best value so far and the proven upper limit."""

    depth: int
    value: int
    bound: int
    seconds: float


OnProgress = Callable[[Progress], None] | None
OnCount = Callable[[int, int], None] | None  # done, total


class Clock:
    """One search's time, threads and memory, and whether Ctrl-C has been pressed."""

    def __init__(self, limit: Limit, default_seconds: float, progress: OnProgress = None) -> None:
        self.threads, self.memory = thread_count(limit.threads), limit.memory
        self.interrupted = False
        self._paused = False
        self._progress = progress
        self._start = time.perf_counter()
        self._allowed = default_seconds if limit.seconds is None else limit.seconds

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._start

    @property
    def left(self) -> float:
        return 0.0 if self.interrupted else max(0.0, self._allowed - self.elapsed)

    @property
    def expired(self) -> bool:
        return self.left == 0

    def report(self, depth: int, value: int, bound: int) -> None:
        if self._progress:
            self._progress(Progress(depth, value, bound, self.elapsed))

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For imports and compiling, which do not count."""
        before, was_paused, self._paused = time.perf_counter(), self._paused, True
        try:
            yield
        finally:
            self._paused = was_paused
            self._start += 0 if was_paused else time.perf_counter() - before

    def _on_ctrl_c(self, *_: object) -> None:
        self.interrupted = True
        if self._paused:  # there is no answer to wait for
            raise KeyboardInterrupt

    @contextmanager
    def part(self, seconds: float) -> Iterator[None]:
        """Give the block at most `seconds` of the time left."""
        whole, self._allowed = self._allowed, min(self._allowed, self.elapsed + seconds)
        try:
            yield
        finally:
            self._allowed = whole

    @contextmanager
    def overtime(self, seconds: float) -> Iterator[None]:
        """Give the block at least `seconds`, even after the limit, to write down what is already proven."""
        whole, was_interrupted = self._allowed, self.interrupted
        self._allowed, self.interrupted = self.elapsed + max(self.left, seconds), False
        try:
            yield
        finally:
            self._allowed, self.interrupted = whole, was_interrupted or self.interrupted

    @contextmanager
    def quiet(self) -> Iterator[None]:
        """Keep a sub-search's figures out of the progress display."""
        progress, self._progress = self._progress, None
        try:
            yield
        finally:
            self._progress = progress

    @contextmanager
    def catching_ctrl_c(self) -> Iterator[None]:
        """Let Ctrl-C run the clock out rather than raise, unless the caller has a handler of their own."""
        in_main = threading.current_thread() is threading.main_thread()
        if not in_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, self._on_ctrl_c)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def run(self, tasks: Sequence[Callable[[], T]], halt: Callable[[], None]) -> list[T]:
        """Run tasks on threads, and call `halt` when time is up.

        Compiled code never sees a signal or the time, so this thread watches both for it.
        """
        with ThreadPoolExecutor(len(tasks)) as pool:
            futures = [pool.submit(task) for task in tasks]
            try:
                while wait(futures, min(0.05, self.left or 0.005)).not_done:
                    if self.expired:
                        halt()
            except BaseException:
                halt()
                raise
            return [future.result() for future in futures]
