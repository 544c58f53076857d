"""The registry of games."""

from waystone.contract.game import Game
from waystone.errors import one_of
from waystone.games.keltis.game import KELTIS
from waystone.games.labyrinth.game import LABYRINTH

GAMES: dict[str, Game] = {game.name: game for game in (LABYRINTH, KELTIS)}


def game_named(name: str) -> Game:
    return GAMES[one_of("game", name, GAMES)]
