"""Decorators that declare a function to be compiled for the types that it is annotated with, and `load`.

Declaring compiles nothing. `load` takes a kernel from the cache, or else compiles it, the functions that it calls
first. A fixed signature means one compilation a function, and makes a function's calls to itself direct, which is
what lets recursive code be cached safely.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, get_type_hints

import numba
from numba import types
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic

from waystone.errors import InputError
from waystone.jit.cache import CheckedCache
from waystone.jit.loading import loading
from waystone.jit.structs import numba_type

F = TypeVar("F", bound=Callable[..., Any])
CHECKED = int(bool(numba.config.BOUNDSCHECK))  # 1 in the tests. `counter += CHECKED` compiles to nothing elsewhere.

if numba.config.DISABLE_JIT:
    raise InputError("NUMBA_DISABLE_JIT is set, but waystone has no uncompiled search. Unset it.")


def _declare(function: F, **options: bool) -> F:
    declared = numba.njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    declared._cache = CheckedCache(function)
    declared._can_compile = False  # a call before `load` fails, rather than compile on somebody's clock
    return declared


def kernel(function: F) -> F:
    """Callable from Python once it is loaded, where it releases the GIL, and from compiled code."""
    return _declare(function, nogil=True)


def helper(function: F) -> F:
    """For compiled callers only: without a Python wrapper it compiles faster."""
    return _declare(function, no_cpython_wrapper=True)


def inline(function: F) -> F:
    """A helper that is always inlined."""
    return _declare(function, no_cpython_wrapper=True, forceinline=True)


def rough(declared: F) -> F:
    """Above one of those: it may divide by a constant by multiplying, which is faster but may change the last digit."""
    declared.targetoptions["fastmath"] = {"arcp"}  # type: ignore[attr-defined]
    return declared


def _signature(declared: Any) -> Any:
    hints = get_type_hints(declared.py_func)
    return numba_type(hints.pop("return"))(*map(numba_type, hints.values()))


def switch(functions: Sequence[Callable[[Any], Any]]) -> Callable[[int, Any], Any]:
    """For compiled code: switch(functions)(n, argument) calls the nth. All must have the same signature."""

    def define(typing_context: Any, number: Any, argument: Any) -> Any:
        signature = _signature(functions[0])

        def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
            result = cgutils.alloca_once(builder, context.get_value_type(signature.return_type))
            for index, function in enumerate(functions):
                with builder.if_then(builder.icmp_signed("==", args[0], args[0].type(index))):
                    call = context.get_function(types.Dispatcher(function), signature)
                    builder.store(call(builder, args[1:]), result)
            return builder.load(result)

        return signature.return_type(types.int64, *signature.args), generate

    chooser = intrinsic(define)
    chooser.callees = functions
    return chooser


def _callees(declared: Any) -> Iterator[Any]:
    function = declared.py_func
    for name in function.__code__.co_names:
        value = function.__globals__.get(name)
        for callee in getattr(value, "callees", [value]):
            if isinstance(getattr(callee, "_cache", None), CheckedCache) and callee is not declared:
                yield callee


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


def _load(declared: Any) -> None:
    if declared.signatures:
        return
    if not declared._cache.fetch(declared.targetctx):  # a cached function has its callees linked in
        for callee in _callees(declared):
            _load(callee)
    declared._can_compile = True
    try:
        with _own_settings():
            declared.compile(_signature(declared))
    finally:
        declared._can_compile = False
    if len(declared.signatures) > 1:  # the cached code would crash the next process that loads it
        declared._cache.flush()
        raise TypeError(f"{declared.__name__} calls itself with a constant, or with other types than it declares")


def load(*kernels: Callable[..., Any]) -> None:
    """Make these kernels callable. Any thread may ask, any number of times."""
    with loading():
        for declared in kernels:
            _load(declared)
