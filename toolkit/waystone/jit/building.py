"""Compiling on all cores, in two steps: each module to bitcode, then each module with kernels to an object file."""

import importlib.metadata
import logging
import os
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from waystone.jit import cache
from waystone.jit.declaring import CHECKED, Declared
from waystone.jit.units import Unit
from waystone.support.files.cache_folder import cache_folder
from waystone.support.messages.errors import EngineError
from waystone.support.processes.children import Child, Died, Submit, process_pool

MOST_COMPILERS = 8  # each takes about 250 MB
POLL_SECONDS = 0.2  # on Windows, a wait without a timeout cannot be interrupted
_log = logging.getLogger("waystone")


def _new_compiler() -> Child:
    """A process of its own, so that the caller never imports numba, and its settings never matter."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment["NUMBA_BOUNDSCHECK"] = str(CHECKED)
    return Child("import waystone.jit.compiler.__main__", env=environment, stderr=subprocess.DEVNULL)


def _compiled_by(compiler: Child, name: str, task: tuple[Any, ...]) -> bytes:
    try:
        answer = compiler.ask(task)
    except Died:
        answer = "the compiler has stopped. `python -m waystone.jit.compiler` shows whether it can start."
    if isinstance(answer, str):
        raise EngineError(f"{name} cannot be compiled: {answer}")
    with suppress(OSError):  # without a cache, the next run only compiles again
        cache.store(cache.kept_code(), name, answer)
    return answer


def _run_all(submit: Submit, tasks: dict[str, tuple[Any, ...]], done: int, steps: int) -> dict[str, bytes]:
    """`done` of all the `steps` came before these."""
    futures = {name: submit(_compiled_by, name, task) for name, task in tasks.items()}
    waiting = set(futures.values())
    while waiting:
        finished, waiting = wait(waiting, POLL_SECONDS)
        for future in finished:
            future.result()
            done += 1
            _log.info("Compiling: %d of %d", done, steps, extra={"is_last_step": done == steps})
    return {name: future.result() for name, future in futures.items()}


@contextmanager
def _one_builder_at_a_time() -> Iterator[None]:
    """Hold the compiler's lock. The workers of a batch wait for the first, which uses all cores anyway."""
    lock = FileLock(cache_folder() / "compiling.lock")
    with suppress(OSError, NotImplementedError):
        lock.acquire(poll_interval=POLL_SECONDS)
    try:
        yield
    finally:
        lock.release()


def _files_behind(kernels: Iterable[Declared]) -> dict[str, str]:
    """The files of the modules whose functions they reach, by name."""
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
    count, steps = min(cores, MOST_COMPILERS, max(len(missing), len(units))), len(missing) + len(units)
    with process_pool([_new_compiler() for _ in range(count)]) as submit:
        bitcodes |= _run_all(submit, {name: ("translate", *files[name]) for name in missing}, 0, steps)
        links = {
            unit.file_name: ("link", [bitcodes[name] for name in need], {it.symbol for it in unit.kernels})
            for unit, need in sorted(zip(units, needs, strict=True), key=lambda pair: -len(pair[1]))
        }
        return _run_all(submit, links, len(missing), steps)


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
