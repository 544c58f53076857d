"""Keltis wins by wishing stones collected, from the per-game arrays: stones_and_wins.py [GAMES]"""

import sys

import numpy as np

import waystone

if __name__ == "__main__":
    result = waystone.simulate("keltis", int(sys.argv[1]) if sys.argv[1:] else 100_000, "heuristic", seed=1)
    stones, wins = result.per_game["stones"][:, 0], result.per_game["win"][:, 0]
    for count in np.unique(stones):
        own = wins[stones == count]
        if len(own) >= 30:
            print(f"{count} stones: the first player wins {own.mean():.1%} ± {1.96 * own.std() / len(own) ** 0.5:.1%}")
    print(*result.assumed)
