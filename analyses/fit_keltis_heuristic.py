"""How the weights in games/keltis/heuristic.toml were fitted. It prints new ones: fit_keltis_heuristic.py [ROUNDS].

It is an evolution strategy. Each round tries pairs of opposite changes on the same deals, and steps towards those that
won more often against `greedy` and against the weights so far. It starts from the weights in use.
"""

import functools
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
import numpy.typing as npt

import waystone
from waystone.games.compiled.columns import WHOLE_WIN
from waystone.games.compiled.loading import load_simulation
from waystone.games.compiled.policies import CompiledPolicy
from waystone.games.keltis import GAME
from waystone.games.keltis.board import Board
from waystone.support.limits.limit import core_count

Vector = npt.NDArray[np.float64]
PAIRS, GAMES = 24, 500
SPREAD, PACE = 0.25, 0.06
TABLES = (["greedy"], ["greedy"], ["heuristic"], ["heuristic", "greedy", "heuristic"])  # the opponents at each
HEURISTIC = GAME.policies["heuristic"]
NAMES = [name for name, _ in HEURISTIC.weights]


@functools.cache
def simulator_for(players: int) -> Any:
    return load_simulation(GAME).new_games(Board(), waystone.new("keltis", players))


def heuristic_with(weights: Vector) -> CompiledPolicy:
    return replace(HEURISTIC, weights=tuple(zip(NAMES, weights.tolist(), strict=True)))


def wins(weights: Vector, rivals: Vector, seed: int) -> float:
    """The share of games won, over all tables."""
    parts, policies = 0, {**GAME.policies, "heuristic": heuristic_with(rivals)}
    for number, opponents in enumerate(TABLES):
        seat, lineup = (seed + number) % (len(opponents) + 1), [policies[name] for name in opponents]
        lineup.insert(seat, heuristic_with(weights))
        simulator = simulator_for(len(lineup)).seat(lineup, seed * len(TABLES) + number)
        simulator.play(0, GAMES)
        parts += simulator.totals.wins[seat, seat]
    return parts / (WHOLE_WIN * GAMES * len(TABLES))


def main(rounds: int) -> None:
    weights, rng = np.array([weight for _, weight in HEURISTIC.weights]), np.random.default_rng(0)
    with ThreadPoolExecutor(core_count()) as pool:
        for number in range(rounds):
            scale = SPREAD * (0.2 + 0.5 * np.abs(weights))
            changes = rng.standard_normal((PAIRS, len(weights)))
            tried = [weights + sign * scale * change for change in changes for sign in (1, -1)]
            seeds = [number * PAIRS + index // 2 for index in range(len(tried))]
            plus, minus = np.reshape(list(pool.map(wins, tried, [weights] * len(tried), seeds)), (PAIRS, 2)).T
            direction = (plus - minus) / (np.std(plus - minus) or 1) @ changes / np.sqrt(PAIRS)
            weights = weights + 2 * PACE * (1.05 - number / rounds) * scale * direction
            if number % 50 == 0:
                print(f"round {number}: {np.mean([plus, minus]):.1%} won", file=sys.stderr)
    for name, weight in zip(NAMES, weights, strict=True):
        print(f"{name} = {weight:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
