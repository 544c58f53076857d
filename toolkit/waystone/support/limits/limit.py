"""How long and how large a search may be."""

import os
import re
import secrets
from dataclasses import dataclass, field

from waystone.support.declaring.checking import Check
from waystone.support.messages.errors import InputError, in_range, quoted

MAX_SAMPLES = 10_000_000


class MemoryWatch:
    """Whether this process has grown by more than `allowed` bytes. Once it has, that stays so."""

    def __init__(self, allowed: int) -> None:
        import psutil

        self._process = psutil.Process()
        self._most = self._resident() + allowed
        self.was_exceeded = False

    def _resident(self) -> int:
        return self._process.memory_info().rss

    def is_exceeded(self) -> bool:
        self.was_exceeded = self.was_exceeded or self._resident() > self._most
        return self.was_exceeded


MAX_SECONDS = 10_000_000
MAX_THREADS = 256
MAX_SEED = 2**63 - 1
THREADS_A_CORE = 4  # more gain nothing, and would keep the thread that watches the clock from running


def core_count() -> int:
    return min(MAX_THREADS, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def thread_count(threads: int | None) -> int:
    if threads is not None:
        in_range("threads", threads, 1, MAX_THREADS)
    return min(threads or core_count(), THREADS_A_CORE * core_count())


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(10**9)
    in_range("seed", seed, 0, MAX_SEED)
    return int(seed)


def parse_memory(text: str) -> int:
    """Bytes from "512MB" or "2G". A bare number counts megabytes."""
    found = re.fullmatch(r"(\d{1,15}(?:\.\d+)?)\s*(?:([kmgt])i?b?|(b))?", text.strip().lower())
    if not found:
        raise InputError(f"{quoted(text)} is not a size. Write it as 512MB or 2GB.", field="memory")
    return int(float(found[1]) * 1024 ** "bkmgt".index(found[2] or found[3] or "m"))


class Cancellation:
    """A flag that one thread sets and others read. Unlike an Event, it can be pickled along with its Limit."""

    is_set = False


_CHECKS = Check("seconds", float), Check("threads", int), Check("memory", float)


@dataclass(frozen=True)
class Limit:
    """What a search may use. By default: the command's usual time, all cores, and 1 GB for its tables."""

    seconds: float | None = None
    threads: int | None = None
    memory: int = 1 << 30
    cancellation: Cancellation = field(default_factory=Cancellation, kw_only=True, compare=False, repr=False)

    def __post_init__(self) -> None:
        for check in _CHECKS:
            if getattr(self, check.name) is not None:
                check(getattr(self, check.name))
        if self.seconds is not None:
            in_range("seconds", self.seconds, 0, MAX_SECONDS)
        thread_count(self.threads)
        if not 1 << 10 <= self.memory <= 1 << 40:
            raise InputError(f"{self.memory:,} bytes is out of range. Use 1KB to 1TB.", field="memory")

    def cancel(self) -> None:
        """From any thread: end every search under this limit as if its time were up, and any later one at once."""
        self.cancellation.is_set = True
