"""Labyrinth, the card game."""
