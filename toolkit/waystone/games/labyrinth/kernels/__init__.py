"""Compiled Labyrinth: the maze, the search and whole games."""
