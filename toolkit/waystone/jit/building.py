"""Compiling on all cores, in two steps: each module to bitcode, then each module with kernels to an object file."""

import importlib.metadata
import logging
import os
import pickle
import queue
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from waystone.errors import EngineError
from waystone.jit import cache
from waystone.jit.cache_folder import cache_folder
from waystone.jit.declaring import CHECKED, Declared
from waystone.jit.units import Unit

MOST_COMPILERS = 8  # each takes about 250 MB
POLL_SECONDS = 0.2  # on Windows, a wait without a timeout cannot be interrupted
_log = logging.getLogger("waystone")


class _Compilers:
    """Processes of their own, so that the caller never imports numba, and its settings never matter."""

    def __init__(self, count: int, steps: int) -> None:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
        environment["NUMBA_BOUNDSCHECK"] = str(CHECKED)
        start = "import sys; sys.path[:] = sys.argv[1:]; import waystone.jit.compiler.__main__"
        command = [sys.executable, "-c", start, *map(os.path.abspath, sys.path)]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.processes = [subprocess.Popen(command, env=environment, **pipes) for _ in range(count)]
        self.idle: queue.SimpleQueue[Any] = queue.SimpleQueue()
        for process in self.processes:
            self.idle.put(process)
        self.threads = ThreadPoolExecutor(count)
        self.done, self.steps = 0, steps

    def _answer(self, name: str, task: tuple[Any, ...]) -> bytes:
        process = self.idle.get()
        try:
            pickle.dump(task, process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError):
            answer = "the compiler has stopped. `python -m waystone.jit.compiler` shows whether it can start."
        finally:
            self.idle.put(process)
        if isinstance(answer, str):
            raise EngineError(f"{name} cannot be compiled: {answer}")
        with suppress(OSError):  # without a cache, the next run only compiles again
            cache.store(cache.kept_code(), name, answer)
        return answer

    def run(self, tasks: dict[str, tuple[Any, ...]]) -> dict[str, bytes]:
        futures = {name: self.threads.submit(self._answer, name, task) for name, task in tasks.items()}
        waiting = set(futures.values())
        while waiting:
            finished, waiting = wait(waiting, POLL_SECONDS)
            for future in finished:
                future.result()
                self.done += 1
                _log.info("Compiling: %d of %d", self.done, self.steps, extra={"is_last_step": self.done == self.steps})
        return {name: future.result() for name, future in futures.items()}

    def stop(self) -> None:
        for process in self.processes:
            process.kill()
        self.threads.shutdown(cancel_futures=True)
        for process in self.processes:
            with suppress(OSError), process:
                pass


@contextmanager
def _one_builder_at_a_time() -> Iterator[None]:
    """So the workers of a batch wait for the first, which uses all cores anyway."""
    lock = FileLock(cache_folder() / "compiling.lock")
    with suppress(OSError, NotImplementedError):
        lock.acquire(poll_interval=POLL_SECONDS)
    try:
        yield
    finally:
        lock.release()


def _files_behind(kernels: Iterable[Declared]) -> dict[str, str]:
    """Of the modules whose functions they reach, by name."""
    reached = list(kernels)
    for declared in reached:
        reached += [callee for callee in dict.fromkeys(declared.callees()) if callee not in reached]
    return {declared.module: declared.function.__code__.co_filename for declared in reached}


def _bitcode_name(module: str, path: str) -> str:
    return f"{module}.bitcode.{cache.version_of(path)}-{importlib.metadata.version('numba').replace('.', '_')}"


def bitcode_files(unit: Unit) -> dict[str, tuple[str, str]]:
    """What the unit is linked from: by the name of each bitcode, its module and that module's path."""
    return {_bitcode_name(*file): file for file in _files_behind(unit.kernels).items()}


def _compile(units: Sequence[Unit]) -> dict[str, bytes]:
    needs = list(map(bitcode_files, units))
    files = {name: file for need in needs for name, file in need.items()}
    bitcodes = {name: code for name in files if (code := cache.fetch(name))}
    missing = sorted(files.keys() - bitcodes.keys(), key=lambda name: -Path(files[name][1]).stat().st_size)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    compilers = _Compilers(min(cores, MOST_COMPILERS, max(len(missing), len(units))), len(missing) + len(units))
    try:
        bitcodes |= compilers.run({name: ("translate", *files[name]) for name in missing})
        largest_first = sorted(zip(units, needs, strict=True), key=lambda pair: -len(pair[1]))
        return compilers.run(
            {
                unit.file_name: ("link", [bitcodes[name] for name in need], {it.symbol for it in unit.kernels})
                for unit, need in largest_first
            }
        )
    finally:
        compilers.stop()


def build(units: Sequence[Unit]) -> dict[str, bytes]:
    """Their object files, by name."""
    with _one_builder_at_a_time():
        built = {unit.file_name: code for unit in units if (code := cache.fetch(unit.file_name))}
        if missing := [unit for unit in units if unit.file_name not in built]:
            if any((cache.kept_code() / unit.file_name).exists() for unit in missing):
                _log.info("The kernel cache is damaged. Compiling the kernels again.")
            else:
                _log.info("Compiling kernels for this machine. Later runs start at once.")
            cache.prune(cache_folder())
            built |= _compile(missing)
    return built
