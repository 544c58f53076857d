"""What comes of candidate moves on sampled cards: by looking ahead, or near the end by exact search."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

from waystone.advice.situation import Situation
from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position
from waystone.games.compiled.columns import MAX_MOVES
from waystone.games.compiled.loading import load_sampling, load_simulation
from waystone.games.compiled.policies import EXPERT
from waystone.solving.endgames.mtdf import Minimax
from waystone.support.limits.clock import Clock
from waystone.support.limits.threads import Pace, on_threads

Outcomes = npt.NDArray[np.float64]  # by sample and candidate: chance of winning, lead
EXACT_FROM = 4  # moves left in a two-player game
SEARCH_COST = 10  # samples that one exact search counts for
LEAST_SEARCHES = 20
UNLIMITED = 1 << 40  # samples, when time alone decides
EVALUATIONS_AT_ONCE = 500
THREAD_SECONDS = 0.002  # less work than this is not worth starting a thread for
SMALL_TABLE = 1 << 18


def win_share(lead: float) -> float:
    """The share of the win that a lead gives, between two players."""
    return 1.0 if lead > 0 else 0.5 if lead == 0 else 0.0


def samples_are_searched(position: Position) -> bool:
    left = game_of(position).longest_game(position)
    return len(position.players) == 2 and left is not None and left <= EXACT_FROM


class Sampler:
    """Sample n deals the same unknown cards to every candidate, on any thread."""

    def __init__(
        self, situation: Situation, moves: Sequence[Move], seed: int, clock: Clock, *, may_search: bool
    ) -> None:
        self.position, self.game = position, game = situation.position, situation.game
        self.moves, self.clock, self.pace = moves, clock, Pace()
        # A search takes the opponents to play perfectly, which is near the truth only for the expert.
        self.exact = may_search and samples_are_searched(position) and situation.opponents.name == EXPERT
        self.rounds, self.kernel = situation.rounds or MAX_MOVES, load_sampling(game)
        lineup = [
            situation.own if seat == position.mover else situation.opponents for seat in range(len(position.players))
        ]
        simulator = load_simulation(game).games_from(position, situation.past)
        threads = 1 if self.exact else clock.threads_for(simulator.size)
        self.simulators = [simulator.seat(lineup, seed) for _ in range(threads)]
        self.scores = simulator.scores
        self.encode = functools.cache(lambda candidate: simulator.encode(moves[candidate]))

    def static_evaluation(self) -> Outcomes:
        """The evaluator's own forecasts. For as many of the moves, from the first on, as the clock allows."""
        blocks: list[Outcomes] = []
        for start in range(0, len(self.moves), EVALUATIONS_AT_ONCE):
            if not (blocks and self.clock.expired):
                encodings = list(map(self.encode, range(start, min(start + EVALUATIONS_AT_ONCE, len(self.moves)))))
                blocks.append(self.simulators[0].look_ahead(self.kernel, encodings, 0, range(1))[0])
        return np.concatenate(blocks)

    def budget(self, samples: int | None) -> int:
        """How many samples a budget allows. Without one, time alone decides."""
        if samples is None:
            return UNLIMITED
        samples = max(samples, 2)  # one would give no interval
        return min(samples, max(LEAST_SEARCHES, samples // SEARCH_COST)) if self.exact else samples

    def _searched(self, sample: int, candidates: Sequence[int]) -> list[tuple[float, float]]:
        """Stops at the first candidate whose search the clock cuts off."""
        position = self.simulators[0].begin(sample)
        plies = self.game.longest_game(position)
        assert plies
        search, lead = Minimax(position, plies, self.clock.alone(SMALL_TABLE)), position.lead(position.mover)
        found: list[tuple[float, float]] = []
        for candidate in candidates:
            bounds = search.after(self.moves[candidate], lead)
            if not bounds.is_closed or self.clock.expired:
                break
            lead = bounds.lower
            found.append((win_share(lead), lead))
        return found

    def _shared_out(self, work: Callable[[Any, range], Any], samples: range, candidates: int) -> Any:
        """`work` gets a thread's simulator, and its part of the samples."""
        count = len(samples)
        with self.pace.timing(count * candidates):
            worthwhile = 1 + int(self.pace.seconds_for(count * candidates) / THREAD_SECONDS)
            threads = min(len(self.simulators), count, worthwhile)
            parts = [samples[count * part // threads : count * (part + 1) // threads] for part in range(threads)]
            done = on_threads(threads)(lambda part: work(self.simulators[part], parts[part]), range(threads))
            return np.concatenate(list(done))

    def played_out(self, rounds: int, first: int, count: int) -> Any:
        """The game's struct of how it stands after so many rounds, by sample and move."""
        encodings = list(map(self.encode, range(len(self.moves))))
        return self._shared_out(
            lambda own, part: own.play_out(self.kernel, encodings, rounds, part),
            range(first, first + count),
            len(encodings),
        )

    def looked_ahead(self, candidates: Sequence[int], first: int, count: int, *, redraws: bool = False) -> Outcomes:
        encodings = list(map(self.encode, candidates))
        return self._shared_out(
            lambda own, part: own.look_ahead(self.kernel, encodings, self.rounds, part, redraws),
            range(first, first + count),
            len(candidates),
        )

    def batch_size(self, candidates: int) -> int:
        """How many samples of so many candidates to ask for at once."""
        share = min(1.0, self.clock.left / self.pace.SECONDS)  # a short round of sampling must not run over
        return 1 if self.exact else max(1, int(share * self.pace.units) // candidates)

    def outcomes(self, candidates: Sequence[int], first: int, count: int) -> Outcomes:
        """The outcomes for as many of the candidates, from the first on, as the clock allows.

        Looking ahead gives at least two.
        """
        if self.exact:
            rows = [self._searched(sample, candidates) for sample in range(first, first + count)]
            done = min(map(len, rows))
            return np.array([row[:done] for row in rows], np.float64).reshape(count, done, 2)
        blocks: list[Outcomes] = []
        done = 0
        while done < len(candidates) and not (blocks and self.clock.expired):
            size = max(2, self.pace.units // count)
            blocks.append(self.looked_ahead(candidates[done : done + size], first, count))
            done += size
        return np.concatenate(blocks, axis=1)
