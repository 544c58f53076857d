"""What comes of candidate moves on sampled cards: by playouts, or near the end by exact search."""

import functools
from collections.abc import Sequence

import numpy as np
import numpy.typing as npt

from waystone.analysis.capabilities import load_simulation
from waystone.analysis.minimax import Minimax
from waystone.contract.game import compiled, game_of
from waystone.contract.position import Move, Position
from waystone.runtime.clock import Clock
from waystone.runtime.threads import Pace, on_threads

Outcomes = npt.NDArray[np.float64]  # by sample and candidate: share of the win, lead
OWN_POLICY = "heuristic"  # how the advised player goes on in a playout
EXACT_FROM = 4  # moves left in a two-player game
SEARCH_COST = 25  # playouts that one exact search counts for
LEAST_SEARCHES = 20
SMALL_TABLE = 1 << 18


def win_share(lead: float) -> float:
    """Of two players."""
    return 1.0 if lead > 0 else 0.5 if lead == 0 else 0.0


def samples_are_searched(position: Position) -> bool:
    left = game_of(position).longest_game(position)
    return len(position.players) == 2 and left is not None and left <= EXACT_FROM


class Sampler:
    """Sample n deals the same unknown cards to every candidate, on any thread."""

    def __init__(
        self, position: Position, moves: Sequence[Move], opponents: str, seed: int, clock: Clock, *, may_search: bool
    ) -> None:
        self.position, self.moves, self.clock, self.pace = position, moves, clock, Pace()
        self.game = compiled(game_of(position), "advice")
        self.exact = may_search and samples_are_searched(position)
        self.own_policy = self.game.policies[OWN_POLICY]
        seats = range(len(position.players))
        lineup = [self.own_policy if seat == position.mover else self.game.policies[opponents] for seat in seats]
        simulator = load_simulation(self.game).games_from(position)
        threads = 1 if self.exact else clock.threads_for(simulator.size)
        self.simulators = [simulator.seat(lineup, seed) for _ in range(threads)]
        self.spell = functools.cache(lambda candidate: simulator.spell(moves[candidate]))

    def favourite(self) -> Move:
        """What the mover's own policy would play."""
        simulator = self.simulators[0].seat([self.own_policy] * len(self.position.players), 0)
        simulator.keep_rows(1, with_moves=True)
        simulator.begin(0)
        return simulator.resume()[0][0]

    def budget(self, samples: int | None) -> int:
        """How many samples a budget allows. Without one, time alone decides."""
        if samples is None:
            return 1 << 40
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
            bracket = search.after(self.moves[candidate], lead)
            if not bracket.is_closed or self.clock.expired:
                break
            lead = bracket.lower
            found.append((win_share(lead), lead))
        return found

    def _played_out(self, candidates: Sequence[int], first: int, count: int) -> Outcomes:
        with self.pace.timing(count * len(candidates)):
            spellings = list(map(self.spell, candidates))
            threads = min(len(self.simulators), count, 1 + count * len(candidates) // 50)
            cuts = [first + count * part // threads for part in range(threads + 1)]
            parts = on_threads(threads)(
                lambda part: self.simulators[part].play_out(spellings, cuts[part], cuts[part + 1] - cuts[part]),
                range(threads),
            )
            return np.concatenate(list(parts))

    def helping(self, candidates: int) -> int:
        """How many samples of so many candidates to ask for at once."""
        return 1 if self.exact else max(1, self.pace.units // candidates)

    def outcomes(self, candidates: Sequence[int], first: int, count: int) -> Outcomes:
        """For as many of the candidates, from the first on, as the clock allows. Playouts give at least two."""
        if self.exact:
            rows = [self._searched(sample, candidates) for sample in range(first, first + count)]
            done = min(map(len, rows))
            return np.array([row[:done] for row in rows], np.float64).reshape(count, done, 2)
        blocks: list[Outcomes] = []
        done = 0
        while done < len(candidates) and not (blocks and self.clock.expired):
            size = max(2, self.pace.units // count)
            blocks.append(self._played_out(candidates[done : done + size], first, count))
            done += size
        return np.concatenate(blocks, axis=1)
