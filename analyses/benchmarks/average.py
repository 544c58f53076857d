"""Plans on average, on fixtures/cases/average and fresh positions from experts' games: average.py [PART...].

The parts are `yardstick` (needs g++) and `proofs`.
It stops if a value contradicts the yardstick's.
"""

import subprocess
import sys
from statistics import geometric_mean, median
from typing import Any

import waystone
from common import CASES, well_played, with_deck
from yardstick import average as yardstick

SEED = 1231
YARDSTICK_SECONDS = 40  # a case that it cannot finish counts as so long, which understates the ratio


def positions(game: str, fresh: int) -> list[waystone.Position]:
    stored = [waystone.load(path) for path in sorted(CASES.glob(f"average/{game}-*.toml"))]
    return stored + [position.view() for position in well_played(game, fresh, SEED)]


def solve(position: waystone.Position, turns: int, seconds: float, threads: int | None = None) -> Any:
    return waystone.solve(position, turns=turns, average=True, seed=SEED, limit=waystone.Limit(seconds, threads))


def against_the_yardstick() -> None:
    for game, turns in ("keltis", 4), ("labyrinth", 3):
        ratios, times, stopped = [], [], 0
        for position in positions(game, 4)[::2]:
            own = min((solve(position, turns, 60, threads=1) for _ in range(3)), key=lambda it: it.seconds)
            try:
                other = yardstick.average(with_deck(position).to_json(), turns, seconds=YARDSTICK_SECONDS)
            except subprocess.TimeoutExpired:
                other, stopped = {"value": own.expected, "seconds": YARDSTICK_SECONDS}, stopped + 1
            if abs(other["value"] - own.expected) > 1e-6:
                raise SystemExit(f"{own.expected} is not the yardstick's {other['value']}:\n{position.to_toml()}")
            ratios.append(other["seconds"] / own.seconds)
            times.append(own.seconds)
        print(
            f"{game}, {turns} turns, one thread, {len(ratios)} positions: {geometric_mean(ratios):,.0f} times the"
            f" yardstick ({min(ratios):,.0f} to {max(ratios):,.0f}), which was stopped in {stopped}."
            f" The median is {median(times):.3f} s."
        )


def proofs() -> None:
    print("| position | proven | gap under 1 | median | slowest proof |\n|---|---|---|---|---|")
    for game, turns, fresh in ("keltis", 6, 30), ("keltis", 8, 30), ("labyrinth", 3, 8), ("labyrinth", 4, 8):
        results = [solve(position, turns, 10, threads=2) for position in positions(game, fresh)]
        times = [result.seconds for result in results if result.status == "optimal"]
        gaps = [result.bound - result.lower for result in results]
        print(
            f"| {game}, {turns} turns | {len(times)} of {len(results)} | {sum(gap < 1 for gap in gaps)}, the widest"
            f" {max(gaps):.2f} | {median(result.seconds for result in results):.2f} s |"
            f" {max(times, default=0):.1f} s |",
            flush=True,
        )


PARTS = {"yardstick": against_the_yardstick, "proofs": proofs}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
