"""Successive halving (Karnin, Koren and Somekh, 2013): the closest moves of a shortlist get the most samples.

All moves are played out on the same samples (common random numbers), so luck cancels out of their differences.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence

import numpy as np

from waystone.advice.outcomes import WIN, MoveSamples
from waystone.advice.sampler import UNLIMITED, Outcomes, Sampler
from waystone.advice.situation import Situation
from waystone.games.base.position import Move
from waystone.games.compiled.columns import MAX_MOVES
from waystone.games.compiled.network.model import LEAD_UTILITY
from waystone.solving.root_moves import LEAST_SECONDS
from waystone.support.limits.clock import Clock, OnCount
from waystone.support.statistics.intervals import expected_excess

FIRST_SAMPLES = 2  # one would give no interval
TELLING_SAMPLES = 8  # fewer may be alike by chance
ROUNDS = 5
SHORTLIST, MOST_OF_A_CHOICE, FINALISTS = 12, 4, 2
SHORTLIST_MARGIN = 0.08  # in utility. The evaluator is seldom wrong by more.
PRIOR_SAMPLES = 16  # what the evaluator's own forecast counts for, next to samples that look a few rounds ahead
PRIOR_PLAYOUTS = 150  # and next to whole games, which hold far more luck
STAYING_SHARE = 0.75
WORTH_A_LAST_ROUND = 0.001  # the utility at stake that pays for it. Each round before costs half, and needs half.


class SuccessiveHalving:
    """Each round doubles the samples, and drops the weakest moves and those with little at stake.

    A move takes no part if there is no time for the evaluator to judge it.
    """

    def __init__(self, sampler: Sampler) -> None:
        self.sampler, self.priors = sampler, sampler.static_evaluation()
        self.size = len(self.priors)
        self.sampled: dict[int, MoveSamples] = defaultdict(MoveSamples)
        self.winners = set(np.flatnonzero(self.priors[:, WIN] == 1).tolist())  # on the spot: no forecast reaches 1
        self.finalists: list[int] = []
        self.named: Collection[int] = ()
        self.prior_samples = 1 if sampler.exact else PRIOR_SAMPLES if sampler.rounds < MAX_MOVES else PRIOR_PLAYOUTS
        self._worth = np.array([1, LEAD_UTILITY / sampler.game.swing])

    def sample(self, moves: Iterable[int], target: int, clock: Clock) -> None:
        """Sample the moves until each has that many, those with the fewest first.

        In small helpings, so that the clock is heard.
        """
        moves = list(moves)
        while not clock.expired and (counts := sorted({self.sampled[move].count for move in moves})):
            done, next_count = counts[0], min(counts[1:] or [target])
            if done >= target:
                return
            behind = [move for move in moves if self.sampled[move].count == done]
            count = max(min(self.sampler.batch_size(len(behind)), min(target, next_count) - done), FIRST_SAMPLES - done)
            outcomes = self.sampler.outcomes(behind, done, count)
            if outcomes.shape[1] == len(behind) or not done:
                for move, own in zip(behind, outcomes.swapaxes(0, 1), strict=False):
                    self.sampled[move].add(own)

    def give_first_samples(self, moves: Sequence[int], clock: Clock) -> None:
        """Sample each move a little, even after the time is up, for an answer needs that."""
        with clock.overtime(LEAST_SECONDS):
            self.sample(moves, FIRST_SAMPLES, clock)
        for move in moves:
            if not self.sampled[move].count:
                self.sampled[move].add(self.sampler.looked_ahead([move], 0, FIRST_SAMPLES)[:, 0])

    def shortfall(self, move: int, leader: int) -> Outcomes:
        """The best guess at how far a move trails in chance and lead, from their common samples and the glances."""
        gaps, static_evaluation = (
            self.sampled[move].gaps_to(self.sampled[leader]),
            self.priors[leader] - self.priors[move],
        )
        return (gaps.sum(axis=0) + self.prior_samples * static_evaluation) / (len(gaps) + self.prior_samples)

    def in_order(self, moves: Sequence[int]) -> list[int]:
        return sorted(moves, key=lambda move: float(self.shortfall(move, moves[0]) @ self._worth))

    def shortlist(self) -> list[int]:
        utilities = self.priors @ self._worth
        order = np.argsort(-utilities, kind="stable").tolist()
        listed: list[int] = []
        choices = Counter[Hashable]()
        for move in order:
            is_far_behind = utilities[order[0]] - utilities[move] > SHORTLIST_MARGIN and not self.sampler.exact
            if len(listed) == SHORTLIST or (len(listed) >= FINALISTS and is_far_behind):
                break
            choices[self.sampler.moves[move].choice] += 1
            if choices[self.sampler.moves[move].choice] <= MOST_OF_A_CHOICE:
                listed.append(move)
        return listed

    def at_stake(self, move: int, leader: int) -> float:
        """The utility that dropping a move is expected to cost: it may be the better one after all, and by so much."""
        gaps = self.sampled[move].gaps_to(self.sampled[leader]) @ self._worth
        if len(gaps) < TELLING_SAMPLES:
            return math.inf
        error = float(gaps.std()) / math.sqrt(len(gaps) + self.prior_samples)
        return expected_excess(-float(self.shortfall(move, leader) @ self._worth), error)

    def _staying(self, running: Sequence[int], rounds_left: int, least: int) -> list[int]:
        leader, *others = running[: max(FINALISTS, round(STAYING_SHARE * len(running)))]
        price = WORTH_A_LAST_ROUND / 2 ** (rounds_left - 1)
        worthwhile = [move for move in others if self.at_stake(move, leader) > price]
        return [leader, *(worthwhile or others[: least - 1])]

    def run(
        self, samples: int | None, clock: Clock, progress: OnCount, *, named: Collection[int] = (), hurry: bool = False
    ) -> None:
        """`named` moves are sampled like the finalists. With `hurry`, it ends once one move has beaten the others."""
        samples, self.named = samples and self.sampler.budget(samples), named
        running = self.shortlist()
        self.give_first_samples([running[0], *named], clock)
        for number in range(ROUNDS):
            if progress:
                progress(number, ROUNDS)
            with clock.part(clock.left / (ROUNDS - number)):
                target = max(FIRST_SAMPLES, samples >> ROUNDS - 1 - number) if samples else UNLIMITED
                self.sample(dict.fromkeys([*running, *named]), target, clock)
            running = self.in_order(running)
            if rounds_left := ROUNDS - 1 - number:
                running = self._staying(running, rounds_left, 1 if hurry else FINALISTS)
            if hurry and len(running) == 1:
                break
        most = max(self.sampled[move].count for move in running)
        self.finalists = [move for move in running if self.sampled[move].count == most]
        if progress:
            progress(ROUNDS, ROUNDS)


def start_halving(situation: Situation, moves: Sequence[Move], seed: int, clock: Clock) -> SuccessiveHalving:
    """Begin the sampling: by exact search near the end, unless that is too slow to give a move its first samples."""
    for may_search in True, False:
        with clock.part(clock.left / 3), clock.overtime(LEAST_SECONDS):
            halving = SuccessiveHalving(Sampler(situation, moves, seed, clock, may_search=may_search))
            listed = halving.shortlist() if halving.sampler.exact else []
            halving.sample(listed, FIRST_SAMPLES, clock)
        if all(halving.sampled[move].count for move in listed):
            break
    return halving
