"""Plans on average, on fixtures/cases/average and fresh positions from experts' games: average.py [PART...].

The parts are `yardstick` (needs g++), `proofs`, `estimates` and `gaps`.
It stops if a value contradicts the yardstick's.
"""

import random
import subprocess
import sys
from dataclasses import replace
from statistics import fmean, geometric_mean, median
from typing import Any

import waystone
from common import CASES, well_played, with_deck
from waystone.games.base.game import game_of
from yardstick import average as yardstick

FRESH, SEED = 18, 1229
YARDSTICK_SECONDS = 40  # a case that it cannot finish counts as so long, which understates the ratio
HINDSIGHT_SAMPLES = 400


def positions(game: str, fresh: int = FRESH) -> list[waystone.Position]:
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
    for game, turns, seconds, step in (
        ("keltis", 5, 1, 1),
        ("keltis", 6, 10, 1),
        ("labyrinth", 3, 10, 1),
        ("keltis", 7, 10, 3),
        ("labyrinth", 4, 20, 3),
    ):
        results = [solve(position, turns, seconds) for position in positions(game)[::step]]
        times = [result.seconds for result in results if result.status == "optimal"]
        print(
            f"{game}, {turns} turns: {len(times)} of {len(results)} proven in {seconds} s; the median is"
            f" {median(result.seconds for result in results):.2f} s,"
            f" and the slowest proof {max(times, default=0):.2f} s",
            flush=True,
        )


def hindsight(position: waystone.Position, turns: int) -> float:
    """The mean of the best scores with the draws known, which no strategy beats (information relaxation)."""
    rng, own = random.Random(SEED), game_of(position).averages()
    assert own
    unseen, values = list(own.unseen_cards(position).elements()), []
    for _ in range(HINDSIGHT_SAMPLES):
        pile = (*rng.sample(unseen, min(turns, len(position.pile))), *position.pile[turns:])
        known = replace(position, pile=pile)
        best = waystone.solve(known, turns=turns, draws="pile", limit=waystone.Limit(threads=1))
        assert best.value is not None
        values.append(best.value)
    return fmean(values)


def estimates() -> None:
    print("| Keltis, 8 turns, 10 s | result | its bound | hindsight | gap |\n|---|---|---|---|---|")
    for position in positions("keltis")[::3]:
        result, best = solve(position, 8, 10), hindsight(position, 8)
        figure, kind = (result.expected, "proven") if result.estimate is None else (result.estimate, "estimated")
        print(
            f"| {len(position.pile)} in the pile | {figure:.2f}, {kind} | {result.bound:.2f} | {best:.2f} |"
            f" {best - figure:.2f} |",
            flush=True,
        )


def gaps() -> None:
    """How far even a proven strategy stays from hindsight, which no estimate can make up."""
    found = [hindsight(position, 6) - solve(position, 6, 60).expected for position in positions("keltis")[::3]]
    print("Keltis, 6 turns, hindsight less the proven optimum:", ", ".join(f"{gap:.2f}" for gap in found))


PARTS = {"yardstick": against_the_yardstick, "proofs": proofs, "estimates": estimates, "gaps": gaps}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
