"""Making kernels callable: from the installed package, from the cache, or else by compiling them."""

from collections.abc import Callable
from typing import Any, cast

from waystone.jit import cache
from waystone.jit.declaring import Declared
from waystone.jit.loading import loading
from waystone.jit.processor import require_executable_memory
from waystone.jit.units import Unit


def load(*kernels: Callable[..., Any]) -> None:
    """Any thread may ask, any number of times."""
    with loading():
        wanted = {it.module: it.function.__globals__ for it in cast(tuple[Declared, ...], kernels) if not it.loaded}
        require_executable_memory()
        units = list(map(Unit, wanted.values()))
        codes = {unit.file_name: code for unit in units if (code := cache.fetch(unit.file_name))}
        if len(codes) < len(units):
            from waystone.jit.building import build

            codes = build(units)
        for unit in units:
            unit.load(codes[unit.file_name])
