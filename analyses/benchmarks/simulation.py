"""Random two-player games beside the C yardsticks, built with -O2, in one run. Needs a C compiler."""

import json
import statistics
import subprocess
import tempfile
from pathlib import Path

import waystone
from common import ROOT, YARDSTICK, command

GAMES = {"labyrinth": 100_000, "keltis": 2_000_000}
ROUNDS = 3


def main() -> None:
    deck = (ROOT / "toolkit/waystone/games/labyrinth/deck.toml").read_text()
    for game, games in GAMES.items():
        with tempfile.TemporaryDirectory() as folder:
            binary = Path(folder, game)
            subprocess.run(["cc", "-O2", "-o", binary, YARDSTICK / f"{game}.c"], check=True)
            ratios: dict[int, list[float]] = {1: [], 2: []}
            for seed in range(ROUNDS):
                theirs = json.loads(
                    subprocess.run([binary, str(games)], input=deck, capture_output=True, text=True, check=True).stdout
                )
                for threads, found in ratios.items():
                    ours = waystone.simulate(game, games, "random", seed=seed, threads=threads, keep=())
                    found.append(theirs["seconds"] / ours.seconds)
        one, two = map(statistics.median, ratios.values())
        print(f"{game}: {one:.2f} times the C on one thread, {two:.2f} on two ({games / ours.seconds:,.0f} a second)")
        print(f"  mean scores {[round(mean, 2) for mean in ours.mean_score]}, the C {theirs['mean_score']}")
        small, large = (
            command("simulate", game, "--policies", "random", "--games", count).megabytes
            for count in (games, 10 * games)
        )
        print(f"  peak memory {small:.0f} MB, and {large:.0f} MB at ten times the games ({large / small - 1:+.1%})")


if __name__ == "__main__":
    main()
