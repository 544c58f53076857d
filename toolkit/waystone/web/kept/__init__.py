"""What the page keeps beside the games: each game's work, the settings, and the user's own equipment."""
