"""What all jobs stand on. Nothing here knows a game."""
