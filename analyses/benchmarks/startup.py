"""Whole commands on tiny tasks, beside `check`: just after installing from a git URL, and on an empty cache."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import CASES, ROOT, command

ROUNDS = 5
POSITIONS = {"labyrinth": CASES / "deep/labyrinth-endgame4-1.toml", "keltis": CASES / "deep/keltis-horizon3-1.toml"}


def tasks(game: str) -> list[list[object]]:
    position = POSITIONS[game]
    return [["solve", position, "--turns", 1], ["advise", position, "--samples", 5], ["simulate", game, "--games", 10]]


def installed_seconds(folder: Path, words: list[object]) -> float:
    """Every run is a first run, with a cache of its own."""
    with tempfile.TemporaryDirectory() as cache:
        start, environment = time.perf_counter(), os.environ | {"WAYSTONE_CACHE": cache}
        subprocess.run([folder / "bin/waystone", *map(str, words)], env=environment, check=True, capture_output=True)
        return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as place:
        folder = Path(place)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", f"git+{ROOT.as_uri()}"], check=True)
        for game, position in POSITIONS.items():
            for words in tasks(game):
                pair: list[list[object]] = [words, ["check", position]]
                rounds = [[installed_seconds(folder, it) for it in pair] for _ in range(ROUNDS)]
                ratio = statistics.median(own / check for own, check in rounds)
                with tempfile.TemporaryDirectory() as cache:
                    compiling = command(*words, WAYSTONE_CACHE=cache).seconds
                installed = f"{min(own for own, _ in rounds):.2f} s installed, {ratio:.1f} times check"
                print(f"{game} {words[0]}: {installed}; {compiling:.0f} s in a clone with an empty cache", flush=True)


if __name__ == "__main__":
    main()
