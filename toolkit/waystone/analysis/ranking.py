"""The race between candidate moves, and the exact endgame that replaces it when all cards are known."""

import bisect
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from waystone.analysis.candidates import LEAST_SECONDS, list_candidates
from waystone.analysis.intervals import Interval, mean_interval, share_interval
from waystone.analysis.minimax import Bracket, Minimax
from waystone.analysis.sampling import Outcomes, Sampler, win_share
from waystone.contract.parts import UNLIMITED_PLIES
from waystone.contract.position import Move, Position
from waystone.runtime.clock import Clock

FIRST_ROUND = 4  # samples for every move
FINALISTS = 3
MAX_RANKED = 20_000  # more could not be summed up in time
SUMMING_SECONDS = 2e-5  # for each move, kept back from the race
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


class Ranking(NamedTuple):
    figures: list[Figures]  # best first
    too_close: int  # how many of them cannot be told apart
    method: str
    complete: bool  # whether no move was left out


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
        self.sums[self.running] += np.round(outcomes * (60, 1)).sum(axis=0)  # whole numbers add up in any order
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
        moves, game = self.sampler.moves, self.sampler.position.game

        def merit(move: int) -> tuple[bool, float]:
            wins, leads = self.sums[move] / (60, 1)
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
        own, other = self._history(move), self._history(best)
        return other[: len(own)] - own[: len(other)]

    def is_behind(self, move: int, best: int) -> bool:
        """Whether the best move wins significantly more often on the samples that both had, or else leads by more."""
        gaps = self.gaps(move, best)
        column = gaps[:, 0] if gaps[:, 0].any() else gaps[:, 1]
        return len(gaps) > 1 and mean_interval(len(gaps), column.sum(), (column**2).sum())[0] > 0


def _order(figures: Figures) -> tuple[float, float]:
    return -figures.win, -figures.lead


def start_race(position: Position, moves: Sequence[Move], opponents: str, seed: int, clock: Clock) -> Race:
    """By exact search near the end, unless that is too slow to give every move its first samples."""
    for may_search in True, False:
        with clock.part(clock.left / 3), clock.overtime(LEAST_SECONDS):
            race = Race(Sampler(position, moves, opponents, seed, clock, may_search=may_search))
        if race.size == len(moves) or not race.sampler.exact:
            break
    return race


def _run_race(race: Race, samples: int | None, clock: Clock) -> tuple[list[Figures], int]:
    sampler, count, favourite = race.sampler, race.size, race.sampler.favourite()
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
        race.running = sorted(move for move in lucky if race.counts[move] == race.done)
        race.sample_until(min(most, 2 * race.done), clock)
    figures = [race.figures(move) for move in range(count)]
    ranked = sorted(range(count), key=lambda move: (*_order(figures[move]), -figures[move].samples))
    too_close = next((rank for rank, move in enumerate(ranked) if rank and race.is_behind(move, ranked[0])), count)
    return [figures[move] for move in ranked], too_close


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
    with clock.overtime(0.4):
        line = search.best_line() if search.proven.is_closed else []
    if not search.proven.is_closed:
        return None
    best, value = line[0], search.value
    brackets = {best: Bracket(value, value)}
    others = [move for move in moves if move.effect != best.effect]
    with clock.part(clock.left / 2), clock.overtime(LEAST_SECONDS):
        for move in itertools.takewhile(lambda _: not clock.expired, others):
            brackets[move] = search.limits_after(move, search.plies)
            brackets[move].upper = min(brackets[move].upper, value)
    searched = len(others) if timed or (left or 0) < OPEN_MOVES - 1 else EXACT_MOVES
    for move in sorted(list(brackets)[1:], key=lambda move: -brackets[move].lower)[:searched]:
        if not clock.expired:
            brackets[move] = search.after(move, value)
    ranked = [
        Figures(move, win_share(b.lower), (win_share(b.lower), win_share(b.upper)), b.lower, (b.lower, b.upper), 1)
        for move, b in brackets.items()
    ]
    return sorted(ranked, key=_order)


def rank_moves(position: Position, opponents: str, samples: int | None, seed: int, clock: Clock) -> Ranking:
    listed, complete = list_candidates(position.iter_candidates(), clock)
    moves = sorted(listed, key=lambda move: -position.game.promise(move))[:MAX_RANKED]
    complete &= len(moves) == len(listed)
    exact = _open_endgame(position, moves, samples is None, clock)
    if exact:
        too_close = sum(figures.lead == exact[0].lead for figures in exact)
        return Ranking(exact, too_close, "endgame", complete and len(exact) >= len(moves))
    race = start_race(position, moves, opponents, seed, clock)
    method = "sampled endgames" if race.sampler.exact else "playouts"
    with clock.part(clock.left - SUMMING_SECONDS * race.size):
        figures, too_close = _run_race(race, samples, clock)
    return Ranking(figures, too_close, method, complete and race.size == len(moves))
