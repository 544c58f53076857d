"""The registry of games, and a folder for each."""

import importlib.util
import os

__path__.extend(filter(None, os.environ.get("WAYSTONE_GAMES", "").split(os.pathsep)))  # games kept elsewhere


def __getattr__(name: str) -> object:
    """Import a game on first use, so that `waystone.games.keltis` needs no import of its own."""
    if not name.isidentifier() or name.startswith("_") or not importlib.util.find_spec(f"{__name__}.{name}"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return importlib.import_module(f"{__name__}.{name}")
