"""The race between candidate moves, in which the close ones get the most samples."""

import bisect
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from waystone.analysis.candidates import LEAST_SECONDS
from waystone.analysis.intervals import Interval, mean_interval, share_interval
from waystone.analysis.sampling import Outcomes, Sampler
from waystone.contract.columns import WHOLE_WIN
from waystone.contract.position import Move, Position
from waystone.runtime.clock import Clock, OnCount

FIRST_ROUND = 4  # samples for every move
FINALISTS = 3
PROMISE_SAMPLES = 25
PAIRED_SAMPLES = 100_000  # kept for comparing moves pair by pair
LEAD_WEIGHT = 0.1  # of a win, for a point of lead: the lead is less noisy, so it helps to pick who stays in the race


class Figures(NamedTuple):
    move: Move
    win: float
    win_interval: Interval
    lead: float
    lead_interval: Interval
    samples: int


class Race:
    """Successive halving: each round doubles the samples, and drops the weaker moves.

    Moves for which the clock does not allow the first two samples take no part.
    """

    def __init__(self, sampler: Sampler) -> None:
        self.sampler = sampler
        first = sampler.outcomes(range(len(sampler.moves)), 0, 2)
        self.size = count = first.shape[1]
        self.running = list(range(count))
        self.counts = np.zeros(count, np.int64)
        self.sums, self.squares = np.zeros((count, 2)), np.zeros(count)
        self.kept: list[tuple[list[int], Outcomes]] = []  # each helping, with the moves of its columns
        self.done = 0
        self._add(first)

    def _add(self, outcomes: Outcomes) -> None:
        self.counts[self.running] += len(outcomes)
        self.sums[self.running] += np.round(outcomes * (WHOLE_WIN, 1)).sum(axis=0)  # whole numbers add up in any order
        self.squares[self.running] += (outcomes[:, :, 1] ** 2).sum(axis=0)
        if self.done < PAIRED_SAMPLES:
            self.kept.append((self.running, outcomes[: PAIRED_SAMPLES - self.done]))
        self.done += len(outcomes)

    def sample_until(self, target: int, clock: Clock) -> None:
        """In small helpings, so that the clock is heard."""
        while self.done < target and not clock.expired:
            count = min(self.sampler.helping(len(self.running)), target - self.done)
            outcomes = self.sampler.outcomes(self.running, self.done, count)
            if outcomes.shape[1] == len(self.running):
                self._add(outcomes)

    def _history(self, move: int) -> Outcomes:
        columns = ((bisect.bisect_left(moves, move), moves, outcomes) for moves, outcomes in self.kept)
        return np.concatenate([outcomes[:, at] for at, moves, outcomes in columns if moves[at : at + 1] == [move]])

    def thin_out(self, keep: int, favourite: Move) -> None:
        """The first rounds are mostly noise, so the heuristic's move stays, and promise counts as some samples."""
        moves, game = self.sampler.moves, self.sampler.game

        def merit(move: int) -> tuple[bool, float]:
            wins, leads = self.sums[move] / (WHOLE_WIN, 1)
            return moves[move].effect == favourite.effect, wins + LEAD_WEIGHT * (
                leads + PROMISE_SAMPLES * game.promise(moves[move])
            )

        self.running = sorted(sorted(self.running, key=merit, reverse=True)[:keep])

    def lucky(self, most: int) -> list[int]:
        """The moves with fewer than `most` samples that rank above all that have had them."""
        wins, leads = (self.sums / self.counts[:, None]).T
        order = np.lexsort((-self.counts, -leads, -wins)).tolist()
        return list(itertools.takewhile(lambda move: self.counts[move] < most, order))

    def figures(self, move: int) -> Figures:
        count, (parts, lead) = int(self.counts[move]), self.sums[move].tolist()
        leads = mean_interval(count, lead, float(self.squares[move]))
        return Figures(
            self.sampler.moves[move],
            parts / WHOLE_WIN / count,
            share_interval(count, parts / WHOLE_WIN),
            lead / count,
            leads,
            count,
        )

    def gaps(self, move: int, best: int) -> Outcomes:
        """By how much `best` did better, on each sample that both have had."""
        own, other = self._history(move), self._history(best)
        return other[: len(own)] - own[: len(other)]

    def is_behind(self, move: int, best: int) -> bool:
        """Whether the best move wins significantly more often on the samples that both had, or else leads by more."""
        gaps = self.gaps(move, best)
        column = gaps[:, 0] if gaps[:, 0].any() else gaps[:, 1]
        return len(gaps) > 1 and mean_interval(len(gaps), column.sum(), (column**2).sum())[0] > 0


def best_first(figures: Figures) -> tuple[float, float]:
    return -figures.win, -figures.lead


def start_race(position: Position, moves: Sequence[Move], opponents: str, seed: int, clock: Clock) -> Race:
    """By exact search near the end, unless that is too slow to give every move its first samples."""
    for may_search in True, False:
        with clock.part(clock.left / 3), clock.overtime(LEAST_SECONDS):
            race = Race(Sampler(position, moves, opponents, seed, clock, may_search=may_search))
        if race.size == len(moves) or not race.sampler.exact:
            break
    return race


def run_race(race: Race, samples: int | None, clock: Clock, progress: OnCount) -> tuple[list[Figures], int]:
    """The moves best first, and how many of them cannot be told apart. `progress` counts the rounds."""
    sampler, count, favourite = race.sampler, race.size, race.sampler.favourite()
    samples = samples and sampler.budget(samples)
    rounds = max(1, math.ceil(math.log2(count / FINALISTS))) + 1
    for number in range(rounds):
        if progress:
            progress(number, rounds)
        if samples is None:
            with clock.part(clock.left / (rounds - number + 1)):
                race.sample_until(1 << 40, clock)
        else:
            race.sample_until(min(samples, max(FIRST_ROUND, samples >> rounds - 1 - number)), clock)
        if number < rounds - 1:
            race.thin_out(max(FINALISTS, math.ceil(len(race.running) / 2)), favourite)
    # A move that was dropped early may owe a high figure to luck. It is sampled on until it falls behind.
    most = race.done
    while not clock.expired and (lucky := race.lucky(most)):
        race.done = int(race.counts[lucky].min())
        race.running = sorted(move for move in lucky if race.counts[move] == race.done)
        race.sample_until(min(most, 2 * race.done), clock)
    if progress:
        progress(rounds, rounds)
    figures = [race.figures(move) for move in range(count)]
    ranked = sorted(range(count), key=lambda move: (*best_first(figures[move]), -figures[move].samples))
    too_close = next((rank for rank, move in enumerate(ranked) if rank and race.is_behind(move, ranked[0])), count)
    return [figures[move] for move in ranked], too_close
