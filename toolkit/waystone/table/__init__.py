"""A game in progress, and the talk that goes with it. Nothing here knows a terminal."""
