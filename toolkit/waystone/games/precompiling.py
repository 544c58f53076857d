"""Compiling all games' kernels at once: python -m waystone.games.precompiling [FOLDER]

They go into the cache, and also into the folder if one is named.
"""

import importlib
import pkgutil
import sys
from pathlib import Path

from waystone.games.compiled.compiled_game import CompiledGame
from waystone.games.registry import GAMES
from waystone.jit import cache
from waystone.jit.building import build
from waystone.jit.units import Unit


def all_units() -> list[Unit]:
    names = [f"waystone.games.{name}.kernels" for name, game in GAMES.items() if isinstance(game, CompiledGame)]
    packages = map(importlib.import_module, names)
    modules = (
        module for package in packages for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    )
    units = (Unit(vars(importlib.import_module(module.name))) for module in modules)
    return [unit for unit in units if unit.kernels]


def precompile(folder: Path | None = None) -> None:
    for name, code in build(all_units()).items():
        if folder:
            cache.store(folder, name, code)


if __name__ == "__main__":
    precompile(*map(Path, sys.argv[1:]))
