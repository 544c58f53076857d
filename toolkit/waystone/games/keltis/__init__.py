"""Keltis, the board game."""

from waystone.games.keltis.game import Keltis
from waystone.games.keltis.rules import Move, Position

__all__ = ["GAME", "Move", "Position"]

GAME = Keltis()
