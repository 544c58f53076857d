"""How often `--until-clear` errs, and how many games it takes, in made-up matches whose truth is known.

python analyses/benchmarks/sequential_test.py [MATCHES]
"""

import math
import statistics
import sys
from collections import Counter

import numpy as np

from waystone.support.statistics.intervals import Z
from waystone.support.statistics.sequential import SHARES, Verdict, looks, verdict_of

MARGIN, MOST_DEALS = 0.02, 500_000


def chances_of(share: float, split: float) -> list[float]:
    """The chance of each of SHARES, if that part of the deals is split, with a game for each player."""
    return [1 - share - split / 2, 0, split, 0, share - split / 2]


def outcomes(
    share: float, split: float, margin: float, matches: int, rng: np.random.Generator
) -> list[tuple[Verdict, int]]:
    """Each match's verdict and games."""
    found: list[tuple[Verdict, int]] = []
    for _ in range(matches):
        counts, played = np.zeros(len(SHARES), int), 0
        for deals in looks(MOST_DEALS):
            counts, played = counts + rng.multinomial(deals - played, chances_of(share, split)), deals
            if (verdict := verdict_of(counts.tolist(), margin)) != "open":
                break
        found.append((verdict, 2 * played))
    return found


def main(matches: int = 2000) -> None:
    rng = np.random.default_rng(1)
    for split in 0.5, 0.8:
        fixed = 2 * math.ceil((1 - split) / 4 * (2 * Z / MARGIN) ** 2)
        print(f"{split:.0%} of deals split. A fixed match with the same guarantees has {fixed:,} games.")
        for share in 0.5, 0.51, 0.52, 0.55, 0.6:
            verdicts, games = zip(*outcomes(share, split, MARGIN, matches, rng), strict=True)
            right = {"a"} if share >= 0.5 + MARGIN else {"level"} if share == 0.5 else {"a", "level"}
            wrong = sum(verdict not in right for verdict in verdicts) / matches
            print(f"  {share:.0%}: {wrong:.1%} wrong, {statistics.mean(games):,.0f} games, {dict(Counter(verdicts))}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
