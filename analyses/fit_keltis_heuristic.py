"""Fits the Keltis heuristic's weights and prints them for keltis/kernels/weights.py: fit_keltis_heuristic.py [ROUNDS].

It is an evolution strategy. Each round tries pairs of opposite changes on the same deals, and steps towards those that
won more often against `greedy` and against the weights so far. It starts from the weights in use.
"""

import functools
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import numpy.typing as npt

from waystone.contract.compiled.match import SEATS, WHOLE_WIN
from waystone.contract.policies import GREEDY, HEURISTIC
from waystone.games.keltis.board import Board
from waystone.games.keltis.kernels.weights import Weights
from waystone.games.keltis.simulation import new_games
from waystone.runtime.limit import core_count

Vector = npt.NDArray[np.float64]
PAIRS, GAMES = 24, 500
SPREAD, PACE = 0.25, 0.06
TABLES = ((GREEDY,), (GREEDY,), (HEURISTIC,), (HEURISTIC, GREEDY, HEURISTIC))  # the opponents at each
games_for = functools.cache(lambda players: new_games(Board(), players))


def wins(weights: Vector, rivals: Vector, seed: int) -> float:
    """The share of games won, over all tables."""
    sixtieths = 0
    for number, opponents in enumerate(TABLES):
        seat = (seed + number) % (len(opponents) + 1)
        lineup = [*opponents[:seat], HEURISTIC, *opponents[seat:]]
        games = games_for(len(lineup)).seat(lineup, seed * len(TABLES) + number)
        for place in range(len(lineup)):
            games.struct.record["outlooks"]["weights"][place] = tuple(weights if place == seat else rivals)
        games.play(0, GAMES)
        sixtieths += games.match.record["tallies"]["wins"][seat * SEATS + seat]
    return sixtieths / (WHOLE_WIN * GAMES * len(TABLES))


def main(rounds: int) -> None:
    weights, rng = np.array(Weights().record.item()), np.random.default_rng(0)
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
    for name, weight in zip(Weights.dtype.names or (), weights, strict=True):
        print(f"    {name}: float = {weight:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
