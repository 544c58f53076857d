"""What both games stand on: the game protocol, errors, limits, results and file reading."""
