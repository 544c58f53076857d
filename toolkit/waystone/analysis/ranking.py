"""The race between candidate moves, and the exact endgame that replaces it when all cards are known."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from waystone.analysis.minimax import Bracket, Minimax
from waystone.analysis.sampling import Outcomes, Sampler, win_share
from waystone.core.intervals import Interval, mean_interval, share_interval
from waystone.core.limit import Clock
from waystone.core.parts import UNLIMITED_PLIES
from waystone.core.position import Move, Position

FIRST_ROUND = 4  # samples for every move
FINALISTS = 3
PROMISE_SAMPLES = 25
PAIRED_SAMPLES = 100_000  # kept for comparing moves pair by pair
LEAD_WEIGHT = 0.1  # of a win, for a point of lead: the lead is less noisy, so it helps to pick who stays in the race
OPEN_MOVES, OPEN_MOVES_TIMED, OPEN_PILE, OPEN_HORIZON = 8, 10, 3, 8  # the largest open endgames worth a search
EXACT_MOVES = 10  # of a large open endgame with a budget in samples; the other moves get limits only


class Figures(NamedTuple):
    move: Move
    win: float
    win_interval: Interval
    lead: float
    lead_interval: Interval
    samples: int


class Race:
    """Successive halving: each round doubles the samples, and drops the weaker moves."""

    def __init__(self, sampler: Sampler) -> None:
        self.sampler, count = sampler, len(sampler.moves)
        self.running = list(range(count))
        self.counts = np.zeros(count, np.int64)
        self.sums, self.squares = np.zeros((count, 2)), np.zeros(count)
        self.kept: list[list[Outcomes]] = [[] for _ in range(count)]
        self.done = 0

    def sample(self, count: int) -> None:
        outcomes = self.sampler.outcomes(self.running, self.done, count)
        self.counts[self.running] += count
        self.sums[self.running] += np.round(outcomes * (60, 1)).sum(axis=0)  # whole numbers add up in any order
        self.squares[self.running] += (outcomes[:, :, 1] ** 2).sum(axis=0)
        if self.done < PAIRED_SAMPLES:
            for column, move in enumerate(self.running):
                self.kept[move].append(outcomes[: PAIRED_SAMPLES - self.done, column])
        self.done += count

    def sample_until(self, target: int, clock: Clock) -> None:
        """In small helpings, so that the clock is heard."""
        helping = 1 if self.sampler.exact else max(1, 400 * clock.threads // len(self.running))
        while self.done < target and (self.done < 2 or not clock.expired):
            self.sample(min(helping, target - self.done) if not clock.expired else 1)

    def thin_out(self, keep: int, favourite: Move) -> None:
        """The first rounds are mostly noise, so the heuristic's move stays, and promise counts as some samples."""
        moves, game = self.sampler.moves, self.sampler.position.game

        def merit(move: int) -> tuple[bool, float]:
            wins, leads = self.sums[move] / (60, 1)
            return moves[move] == favourite, wins + LEAD_WEIGHT * (leads + PROMISE_SAMPLES * game.promise(moves[move]))

        self.running = sorted(sorted(self.running, key=merit, reverse=True)[:keep])

    def lucky(self, most: int) -> list[int]:
        """The moves with fewer than `most` samples that rank above all that have had them."""
        wins, leads = (self.sums / self.counts[:, None]).T
        order = np.lexsort((-self.counts, -leads, -wins)).tolist()
        return list(itertools.takewhile(lambda move: self.counts[move] < most, order))

    def figures(self, move: int) -> Figures:
        count, (sixtieths, lead) = int(self.counts[move]), self.sums[move].tolist()
        leads = mean_interval(count, lead, float(self.squares[move]))
        return Figures(
            self.sampler.moves[move],
            sixtieths / 60 / count,
            share_interval(count, sixtieths / 60),
            lead / count,
            leads,
            count,
        )

    def gaps(self, move: int, best: int) -> Outcomes:
        """By how much `best` did better, on each sample that both have had."""
        own, other = np.concatenate(self.kept[move]), np.concatenate(self.kept[best])
        return other[: len(own)] - own[: len(other)]

    def is_behind(self, move: int, best: int) -> bool:
        """Whether the best move wins significantly more often on the samples that both had, or else leads by more."""
        gaps = self.gaps(move, best)
        column = gaps[:, 0] if gaps[:, 0].any() else gaps[:, 1]
        return len(gaps) > 1 and mean_interval(len(gaps), column.sum(), (column**2).sum())[0] > 0


def _order(figures: Figures) -> tuple[float, float]:
    return -figures.win, -figures.lead


def _race(sampler: Sampler, samples: int | None, clock: Clock) -> tuple[list[Figures], int]:
    race, count, favourite = Race(sampler), len(sampler.moves), sampler.favourite()
    samples = samples and sampler.budget(samples)
    rounds = max(1, math.ceil(math.log2(count / FINALISTS))) + 1
    for number in range(rounds):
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
        race.running = [move for move in lucky if race.counts[move] == race.done]
        race.sample_until(min(most, 2 * race.done), clock)
    ranked = sorted(range(count), key=lambda move: (*_order(race.figures(move)), -race.counts[move]))
    too_close = next((rank for rank, move in enumerate(ranked) if rank and race.is_behind(move, ranked[0])), count)
    return [race.figures(move) for move in ranked], too_close


def _open_endgame(position: Position, moves: Sequence[Move], timed: bool, clock: Clock) -> list[Figures] | None:
    """Proven values, as far as the budget goes, and proven limits as the other moves' intervals."""
    left = position.game.longest_game(position)
    affordable = (
        len(position.pile) <= OPEN_PILE if left is None else left <= (OPEN_MOVES_TIMED if timed else OPEN_MOVES)
    )
    if len(position.players) > 2 or not position.is_open or not affordable:
        return None
    with clock.paused():
        position.game.search  # noqa: B018 - loads and compiles
    search = Minimax(position, left or UNLIMITED_PLIES, clock, alone=not timed)  # threads would vary the best move
    with clock.part(0.8 * clock.left):
        search.run(OPEN_HORIZON)
    if not search.proven.is_closed:
        return None
    with clock.overtime(0.4):
        best, value = search.best_line()[0], search.value
    brackets = {best: Bracket(value, value)}
    for rank, move in enumerate(sorted(moves, key=lambda move: -position.play(move).lead(position.mover))):
        if move != best:
            with clock.part(math.inf if timed or rank < EXACT_MOVES or (left or 0) < OPEN_MOVES - 1 else 0):
                brackets[move] = search.after(move, Bracket(-UNLIMITED_PLIES, value), value)
    ranked = [
        Figures(move, win_share(b.lower), (win_share(b.lower), win_share(b.upper)), b.lower, (b.lower, b.upper), 1)
        for move, b in brackets.items()
    ]
    return sorted(ranked, key=_order)


def rank_moves(
    position: Position, opponents: str, samples: int | None, seed: int, clock: Clock
) -> tuple[list[Figures], int, str]:
    """The moves best first, how many of them cannot be told apart, and the method."""
    moves = sorted(position.legal_moves(), key=str)
    exact = _open_endgame(position, moves, samples is None, clock)
    if exact:
        return exact, sum(figures.lead == exact[0].lead for figures in exact), "endgame"
    sampler = Sampler(position, moves, opponents, seed, clock)
    return *_race(sampler, samples, clock), "sampled endgames" if sampler.exact else "playouts"
