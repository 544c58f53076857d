"""Compose the shipped puzzles, easiest first, into each game's folder, and their sheets into docs/puzzles."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import waystone
from waystone.reports.sheets import write_sheets

ROOT = Path(__file__).parents[1]
SEED, EACH = 14, 2
SETS = {
    "labyrinth": [(1, "easy"), (2, "medium"), (3, "hard")],
    "keltis": [(2, "easy"), (3, "medium"), (4, "hard")],
}

if __name__ == "__main__":
    for game, kinds in SETS.items():
        limit = waystone.Limit(1200)
        parts = [
            waystone.puzzle(game, turns=n, grade=word, count=EACH, seed=SEED + n, limit=limit) for n, word in kinds
        ]
        puzzles = replace(parts[0], puzzles=tuple(puzzle for part in parts for puzzle in part.puzzles))
        places = {"*.toml": ROOT / "toolkit/waystone/games" / game / "puzzles", "*.html": ROOT / "docs/puzzles" / game}
        with tempfile.TemporaryDirectory() as folder:
            write_sheets(puzzles, folder)
            for pattern, place in places.items():
                shutil.rmtree(place, ignore_errors=True)
                place.mkdir(parents=True)
                for file in Path(folder).glob(pattern):
                    shutil.copy(file, place)
