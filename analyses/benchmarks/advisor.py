"""How often the advisor and the heuristic win, with two players and seats rotated: advisor.py [GAME]..."""

import sys
import time

import waystone

GAMES = 400


def main(names: list[str]) -> None:
    for game in names or ["labyrinth", "keltis"]:
        for policy, opponent, games in (
            ("heuristic", "greedy", 10_000),
            ("advisor", "heuristic", GAMES),
            ("advisor", "greedy", GAMES),
        ):
            waystone.simulate(game, 1, [policy, opponent], samples=1)  # compiles
            start = time.process_time()
            result = waystone.simulate(game, games, [policy, opponent], rotate_seats=True, seed=2026, threads=1)
            (low, high), own_moves = result.win_rate_interval[0], games * result.mean_length / 2
            print(
                f"{game}: {policy} wins {result.win_rate[0]:.1%} ({low:.1%} to {high:.1%}) of {games:,} games "
                f"against {opponent}, at {(time.process_time() - start) / own_moves:.2g} processor seconds a move",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
