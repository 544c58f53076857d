"""Labyrinth, the card game."""

from waystone.games.labyrinth.game import Labyrinth
from waystone.games.labyrinth.rules import Move, Position

__all__ = ["GAME", "Move", "Position"]

GAME = Labyrinth()
