"""One move's sampled outcomes, and the estimates that follow from them."""

import numpy as np

from waystone.advice.sampler import Outcomes
from waystone.support.statistics.estimates import Estimate
from waystone.support.statistics.intervals import mean_interval

WIN, LEAD = range(2)  # the columns of Outcomes
GRAINS = np.array([1 << 14, 1 << 8])  # outcomes are rounded to such parts, so that their sums are exact in any order
PAIRED_SAMPLES = 100_000  # kept for comparing moves pair by pair


def _mean(count: int, total: float, squares: float, extremes: tuple[int, ...] = ()) -> Estimate:
    """A few results of whole games may all be alike by chance. So `extremes` join them, as in Agresti and Coull."""
    padded = count + len(extremes), total + sum(extremes), squares + sum(extreme**2 for extreme in extremes)
    return Estimate(0.0, mean_interval(*padded)).moved_to(total / count)


class MoveSamples:
    def __init__(self) -> None:
        self.count = 0
        self.has_results = False  # whether some samples reached the end of the game
        self._sums, self._squares = np.zeros(2), np.zeros(2)
        self._kept: Outcomes = np.zeros((0, 2))

    def add(self, outcomes: Outcomes) -> None:
        self.has_results |= bool((outcomes[:, WIN] % 1 == 0).any())
        outcomes = np.round(outcomes * GRAINS) / GRAINS
        if self.count < PAIRED_SAMPLES:
            self._kept = np.concatenate([self._kept, outcomes[: PAIRED_SAMPLES - self.count]])
        self.count += len(outcomes)
        self._sums += outcomes.sum(axis=0)
        self._squares += (outcomes**2).sum(axis=0)

    def estimates(self) -> tuple[Estimate, Estimate]:
        """The estimates of the winning chance and the lead."""
        (wins, leads), (win_squares, lead_squares) = self._sums.tolist(), self._squares.tolist()
        win = _mean(self.count, wins, win_squares, (0, 0, 1, 1) if self.has_results else ())
        return win.within(0, 1), _mean(self.count, leads, lead_squares)

    def gaps_to(self, other: "MoveSamples") -> Outcomes:
        """By how much the other did better, on each sample that both have had."""
        return other._kept[: len(self._kept)] - self._kept[: len(other._kept)]

    def shortfalls(self, other: "MoveSamples") -> tuple[Estimate, Estimate]:
        """The means of those gaps."""
        gaps = self.gaps_to(other)
        (wins, leads), (win_squares, lead_squares) = gaps.sum(axis=0).tolist(), (gaps**2).sum(axis=0).tolist()
        extremes = (-1, 1) if self.has_results or other.has_results else ()
        return _mean(len(gaps), wins, win_squares, extremes), _mean(len(gaps), leads, lead_squares)
