"""How many more Labyrinth cards does a three-turn plan win than three best single turns? planning_ahead.py [DEALS]"""

import statistics
import sys

import waystone


def one_turn_at_a_time(position: waystone.Position, turns: int) -> int:
    gain = 0
    for _ in range(turns):
        step = waystone.solve(position, turns=1)
        position, gain = waystone.apply(position, step.plan, solo=True), gain + step.gain
    return gain


if __name__ == "__main__":
    positions = list(waystone.deal("labyrinth", int(sys.argv[1]) if sys.argv[1:] else 200, after_moves=12, seed=1))
    extra = [waystone.solve(position, turns=3).gain - one_turn_at_a_time(position, 3) for position in positions]
    margin = 1.96 * statistics.stdev(extra) / len(extra) ** 0.5
    print(
        f"Planning ahead wins {statistics.mean(extra):.2f} ± {margin:.2f} more cards.",
        positions[0].notes.info["stand_in"],
    )
