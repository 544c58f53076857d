"""Decorators that compile a function for the types that it is annotated with, and cache the result.

A fixed signature means one compilation a function, and makes a function's calls to itself direct, which is
what lets numba cache recursive code safely. Functions compile when their module is imported, callees first.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, get_type_hints

import numba
from numba.core import typeinfer
from numba.core.compiler_lock import global_compiler_lock

from waystone.errors import InputError
from waystone.jit.cache import CheckedCache
from waystone.jit.structs import numba_type

F = TypeVar("F", bound=Callable[..., Any])

if numba.config.DISABLE_JIT:
    raise InputError("NUMBA_DISABLE_JIT is set, but waystone has no uncompiled search. Unset it.")


@contextmanager
def _own_settings() -> Iterator[None]:
    """Bit-set loops gain nothing from more optimising, which takes a third longer.

    numba's settings are global. Its own lock keeps every other thread's compiling from seeing or restoring ours.
    """
    with global_compiler_lock:
        ours = {"LOOP_VECTORIZE": False, "OPT": type(numba.config.OPT)(2)}
        theirs = {name: getattr(numba.config, name) for name in ours}
        vars(numba.config).update(ours)
        try:
            yield
        finally:
            vars(numba.config).update(theirs)


def _compile(function: F, **options: bool) -> F:
    hints = get_type_hints(function)
    signature = numba_type(hints.pop("return"))(*map(numba_type, hints.values()))
    with _own_settings():
        compiled = numba.njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function)
        compiled._cache = CheckedCache(function)
        with typeinfer.register_dispatcher(compiled):
            compiled.compile(signature)
        compiled.disable_compile()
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
