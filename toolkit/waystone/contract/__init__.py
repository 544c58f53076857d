"""What a game is, and what it can do."""
