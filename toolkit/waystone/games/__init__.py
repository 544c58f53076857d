"""The registry of games, and a folder for each."""
