"""How many more Labyrinth cards does a three-turn plan win than three best single turns? planning_ahead.py [DEALS]"""

import statistics
import sys

import waystone


def final_score(position: waystone.Position, plans: int, turns: int) -> int:
    """The mover's score after so many best plans in a row, each of so many turns."""
    seat = position.mover
    for _ in range(plans):
        position = waystone.apply(position, waystone.solve(position, turns=turns).plan, solo=True)
    return position.scores()[seat]


if __name__ == "__main__":
    positions = list(waystone.deal("labyrinth", int(sys.argv[1]) if sys.argv[1:] else 200, after_moves=12, seed=1))
    extra = [
        final_score(position, plans=1, turns=3) - final_score(position, plans=3, turns=1) for position in positions
    ]
    margin = 1.96 * statistics.stdev(extra) / len(extra) ** 0.5
    print(
        f"Planning ahead wins {statistics.mean(extra):.2f} ± {margin:.2f} more cards.",
        positions[0].notes.info["stand_in"],
    )
