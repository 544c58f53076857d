"""The state of a game in machine words, its moves, and the way between those and a position."""
