"""The registry of games. Each is a package here, or in the folder that $WAYSTONE_GAMES names, that has a `GAME`."""

import importlib
import pkgutil
import sys

from waystone.games.base.game import AnyGame
from waystone.support.messages.errors import one_of

SHARED = ("base", "compiled", "players")  # the folders here that are no game


def _discover() -> dict[str, AnyGame]:
    games = sys.modules[__name__.rpartition(".")[0]]
    folders = [
        module.name for module in pkgutil.iter_modules(games.__path__) if module.ispkg and module.name not in SHARED
    ]
    found: list[AnyGame] = [importlib.import_module(f"{games.__name__}.{folder}").GAME for folder in folders]
    return {game.name: game for game in sorted(found, key=lambda game: (game.listed_at, game.name))}


GAMES = _discover()


def game_named(name: str) -> AnyGame:
    return GAMES[one_of("game", name, GAMES)]
