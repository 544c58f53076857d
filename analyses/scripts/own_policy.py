"""Pit a Keltis policy of your own against `greedy`: own_policy.py [GAMES]"""

import random
import sys

import waystone
from waystone.games import keltis


def impatient(position: keltis.Position, rng: random.Random) -> keltis.Move:
    """Draw face down, and score as much as possible at once. It sees only what its player sees."""
    me = position.mover
    moves = [move for move in position.legal_moves() if move.draws_face_down]
    rng.shuffle(moves)
    # A new row costs points at first, so any card played counts for five.
    return max(moves, key=lambda move: position.play(move).scores()[me] + 5 * move.played)


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 100
    result = waystone.simulate("keltis", games, [impatient, "greedy"], rotate_seats=True, seed=1)
    low, high = result.win_rate_interval[0]
    print(f"impatient wins {result.win_rate[0]:.0%} ({low:.0%} to {high:.0%}) of {games} games.", *result.assumed)
