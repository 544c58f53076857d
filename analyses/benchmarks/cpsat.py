"""CP-SAT alone, and beside the search under conditions, on positions from experts' games: cpsat.py [PART...].

The parts are `alone` and `conditions`. It stops if the two engines contradict each other.
"""

import random
import sys
from statistics import median
from typing import Any

import waystone
from common import well_played
from conditions import some_conditions

SEED = 1229


def solve(position: waystone.Position, turns: int, engine: Any, seconds: float, **options: Any) -> Any:
    return waystone.solve(position, turns=turns, engine=engine, limit=waystone.Limit(seconds, 2), **options)


def is_settled(result: Any) -> bool:
    return result.status in ("optimal", "infeasible")


def compare(own: Any, other: Any) -> None:
    if is_settled(own) and is_settled(other) and own.value != other.value:
        raise SystemExit(f"{own.value} against {other.value}, under {own.where}:\n{own.position.to_toml()}")


def alone() -> None:
    for game, turns, seconds in ("keltis", 8, 2), ("labyrinth", 3, 2), ("labyrinth", 4, 10):
        results = [solve(position, turns, "cpsat", seconds) for position in well_played(game, 20, SEED)]
        for result in results:
            compare(result, solve(result.position, turns, "search", seconds))
        times = [result.seconds for result in results]
        print(
            f"{game}, {turns} turns: {sum(map(is_settled, results))} of {len(results)} proven in {seconds} s;"
            f" the median is {median(times):.2f} s, and the longest {max(times):.2f} s",
            flush=True,
        )


def conditions(seconds: float = 3) -> None:
    rng = random.Random(SEED)
    for game, turns in ("keltis", 8), ("keltis", 14), ("labyrinth", 3), ("labyrinth", 5), ("labyrinth", 8):
        pairs = []
        for position in well_played(game, 12, SEED):
            where = some_conditions(position, turns, rng)
            pairs.append([solve(position, turns, engine, seconds, where=where) for engine in ("search", "cpsat")])
            compare(*pairs[-1])
        figures = (
            f"{name} settles {sum(map(is_settled, own))}, with a median of {median(it.seconds for it in own):.3f} s"
            for name, own in zip(("the search", "CP-SAT"), zip(*pairs, strict=True), strict=True)
        )
        only = sum(is_settled(model) and not is_settled(search) for search, model in pairs)
        print(f"{game}, {turns} turns, {len(pairs)} positions: {'; '.join(figures)}; CP-SAT alone {only}", flush=True)


PARTS = {"alone": alone, "conditions": conditions}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
