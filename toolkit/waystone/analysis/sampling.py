"""What comes of candidate moves on sampled cards: by playouts, or near the end by exact search."""

import functools
from collections.abc import Sequence

import numpy as np
import numpy.typing as npt

from waystone.analysis.minimax import Minimax
from waystone.contract.policies import COMPILED, HEURISTIC
from waystone.contract.position import Move, Position
from waystone.runtime.clock import Clock
from waystone.runtime.threads import Pace, on_threads

Outcomes = npt.NDArray[np.float64]  # by sample and candidate: share of the win, lead
EXACT_FROM = 4  # moves left in a two-player game
SEARCH_COST = 25  # playouts that one exact search counts for
LEAST_SEARCHES = 20
SMALL_TABLE = 1 << 18


def win_share(lead: float) -> float:
    """Of two players."""
    return 1.0 if lead > 0 else 0.5 if lead == 0 else 0.0


class Sampler:
    """Sample n deals the same unknown cards to every candidate, on any thread."""

    def __init__(
        self, position: Position, moves: Sequence[Move], opponents: str, seed: int, clock: Clock, *, may_search: bool
    ) -> None:
        self.position, self.moves, self.clock, self.pace = position, moves, clock, Pace()
        left = position.game.longest_game(position)
        self.exact = may_search and len(position.players) == 2 and left is not None and left <= EXACT_FROM
        with clock.paused():
            simulation = position.game.simulation
            if self.exact:
                position.game.search  # noqa: B018 - loads and compiles
        lineup = [
            HEURISTIC if seat == position.mover else COMPILED.index(opponents) for seat in range(len(position.players))
        ]
        games = simulation.games_from(position)
        threads = clock.threads_for(games.struct.record.nbytes)
        self.games = [games.seat(lineup, seed) for _ in range(1 if self.exact else threads)]
        self.spell = functools.cache(lambda candidate: games.spell(moves[candidate]))

    def favourite(self) -> Move:
        """What the heuristic would play."""
        games = self.games[0].seat([HEURISTIC] * len(self.position.players), 0)
        games.keep_rows(1, with_moves=True)
        games.begin(0)
        return games.resume()[0][0]

    def budget(self, samples: int | None) -> int:
        """How many samples a budget allows. Without one, time alone decides."""
        if samples is None:
            return 1 << 40
        samples = max(samples, 2)  # one would give no interval
        return min(samples, max(LEAST_SEARCHES, samples // SEARCH_COST)) if self.exact else samples

    def _searched(self, sample: int, candidates: Sequence[int]) -> list[tuple[float, float]]:
        """Stops at the first candidate whose search the clock cuts off."""
        position = self.games[0].begin(sample)
        plies = position.game.longest_game(position)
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
        from waystone.contract.compiled.match import WHOLE_WIN

        with self.pace.timing(count * len(candidates)):
            spellings = list(map(self.spell, candidates))
            threads = min(len(self.games), count, 1 + count * len(candidates) // 50)
            cuts = [first + count * part // threads for part in range(threads + 1)]
            parts = on_threads(threads)(
                lambda part: self.games[part].play_out(spellings, cuts[part], cuts[part + 1] - cuts[part]),
                range(threads),
            )
            return np.concatenate(list(parts)) / (WHOLE_WIN, 1)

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
