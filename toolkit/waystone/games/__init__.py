"""The registry of games, and a folder for each."""

import os

__path__.extend(filter(None, os.environ.get("WAYSTONE_GAMES", "").split(os.pathsep)))  # games kept elsewhere
