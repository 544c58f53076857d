"""Keltis, the board game."""
