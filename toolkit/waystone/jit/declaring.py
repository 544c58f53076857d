"""Decorators that declare a function to be compiled, for the types that it is annotated with.

Declaring compiles nothing and needs no numba. `machine_code.load` makes a kernel callable.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
# 1 in the tests. `counter += CHECKED` compiles to nothing elsewhere.
CHECKED = int(os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0"))


class Declared:
    """A function of compiled code. Only a kernel can be called from Python, and only once it is loaded."""

    def __init__(self, function: Callable[..., Any], *, is_kernel: bool = False, is_inline: bool = False) -> None:
        self.function, self.is_kernel, self.is_inline, self.is_rough = function, is_kernel, is_inline, False
        self.module, self.symbol = function.__module__, f"{function.__module__}.{function.__name__}"
        self.loaded: Callable[..., Any] | None = None
        self.address = 0  # of its machine code, once it is loaded

    def __call__(self, *arguments: Any) -> Any:
        if self.loaded is None:  # rather than compile on somebody's clock
            raise TypeError(f"{self.symbol} is not a loaded kernel")
        return self.loaded(*arguments)

    def callees(self) -> Iterator["Declared"]:
        for name in self.function.__code__.co_names:
            value = self.function.__globals__.get(name)
            for callee in value.settings if isinstance(value, Instruction) else [value]:
                if isinstance(callee, Declared):
                    yield callee


class Instruction:
    """A function that compiles to a few machine instructions, which `jit/compiler/` writes under this name."""

    def __init__(self, name: str, *settings: Any, in_python: Callable[..., Any] | None = None) -> None:
        self.name, self.settings, self.in_python = name, settings, in_python

    def __call__(self, *arguments: Any) -> Any:
        if self.in_python is None:
            raise TypeError(f"only compiled code can call {self.name}")
        return self.in_python(*arguments)


def kernel(function: F) -> F:
    """Callable from Python, where it releases the GIL, and from compiled code."""
    return cast(F, Declared(function, is_kernel=True))


def helper(function: F) -> F:
    """Declare a function for compiled callers only."""
    return cast(F, Declared(function))


def inline(function: F) -> F:
    """A helper that is always inlined."""
    return cast(F, Declared(function, is_inline=True))


def rough(declared: F) -> F:
    """Let a declared function divide by a constant by multiplying, which is faster but may change the last digit."""
    cast(Declared, declared).is_rough = True
    return declared


def switch(functions: Sequence[Callable[[Any], Any]]) -> Callable[[int, Any], Any]:
    """Make a jump table: switch(functions)(n, argument) calls the nth. All must have the same signature."""
    return Instruction("switch", *functions)


trace: Callable[..., None] = Instruction("trace")  # prints whole numbers from compiled code, for debugging


def declared_in(names: dict[str, Any]) -> list[Declared]:
    """The declared functions among a module's globals."""
    own = (value for value in names.values() if isinstance(value, Declared) and value.module == names["__name__"])
    return list(dict.fromkeys(own))
