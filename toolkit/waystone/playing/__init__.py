"""A game in progress, and the prompts of `play` and `follow`. Nothing here knows a terminal."""
