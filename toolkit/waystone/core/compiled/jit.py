"""Decorators that compile a function for the types that it is annotated with, and cache the result.

A fixed signature means one compilation a function, and makes a function's calls to itself direct, which is
what lets numba cache recursive code safely. Functions compile when their module is imported, callees first.
"""

import functools
import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numba
from numba.core import event

from waystone.core.cache import cache_folder
from waystone.core.compiled.structs import numba_type
from waystone.core.errors import InputError

F = TypeVar("F", bound=Callable[..., Any])

if numba.config.DISABLE_JIT:
    raise InputError("NUMBA_DISABLE_JIT is set, but waystone has no uncompiled search. Unset it.")


@functools.cache
def _kernel_folder() -> str:
    """Named by all kernel sources, because numba notices edits to a function's own file only."""
    package = Path(__file__).parents[2]
    digest = hashlib.sha256(f"{numba.__version__} {bool(numba.config.BOUNDSCHECK)}".encode())
    for pattern in "core/compiled/*.py", "*/kernels/*.py", "*/cards.py", "core/policies.py":
        for source in sorted(package.glob(pattern)):
            digest.update(source.read_bytes())
    return str(cache_folder() / digest.hexdigest()[:16])


@functools.cache
def _announce() -> None:
    logging.getLogger("waystone").info("Compiling kernels for this machine. Later runs start at once.")


class _Announcer(event.Listener):
    def on_start(self, compilation: Any) -> None:
        _announce()

    def on_end(self, compilation: Any) -> None:
        pass


@contextmanager
def _own_settings() -> Iterator[None]:
    """Only while one of ours compiles. Bit-set loops gain nothing from more optimising, which takes a third longer."""
    ours = {"CACHE_DIR": _kernel_folder(), "LOOP_VECTORIZE": False, "OPT": type(numba.config.OPT)(2)}
    theirs = {name: getattr(numba.config, name) for name in ours}
    vars(numba.config).update(ours)
    try:
        with event.install_listener("numba:compile", _Announcer()):
            yield
    finally:
        vars(numba.config).update(theirs)


def _compile(function: F, **options: bool) -> F:
    hints = get_type_hints(function)
    signature = numba_type(hints.pop("return"))(*map(numba_type, hints.values()))
    with _own_settings():
        compiled = numba.njit(signature, cache=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    if len(compiled.signatures) > 1:  # the cached code would crash the next process that loads it
        raise TypeError(f"{function.__name__} calls itself with a constant, or with other types than it declares")
    return compiled


def kernel(function: F) -> F:
    """Callable from Python, where it releases the GIL, and from compiled code."""
    return _compile(function, nogil=True)


def helper(function: F) -> F:
    """For compiled callers only: without a Python wrapper it compiles faster."""
    return _compile(function, no_cpython_wrapper=True)


def inline(function: F) -> F:
    """A helper that is always inlined."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)
