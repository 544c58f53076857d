"""Ranking moves when cards are hidden: play each out on the same sampled cards, and spend most on the close ones."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from waystone.analysis.intervals import Interval
from waystone.analysis.policies import Method, read_opponents
from waystone.analysis.positions import require_known_card, require_opponent
from waystone.analysis.setups import MAX_SAMPLES
from waystone.arguments import checked
from waystone.contract.exhibits import speak_of_stand_in
from waystone.contract.game import game_of
from waystone.contract.position import M, Position
from waystone.contract.results import Result, unlisted
from waystone.errors import Interrupted, in_range
from waystone.runtime.clock import Clock, OnCount
from waystone.runtime.limit import Limit, seed_or_fresh

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_SECONDS = 2


@dataclass(frozen=True)
class Candidate(Result, Generic[M]):
    move: M
    win: float
    win_interval: Interval
    lead: float
    lead_interval: Interval
    samples: int


@dataclass(frozen=True)
class Advice(Result, Generic[M]):
    """A move for each position that can follow, best first. The first `too_close` of them cannot be told apart."""

    moves: tuple[Candidate[M], ...]
    too_close: int
    method: Method
    opponents: str
    samples: int
    seed: int
    seconds: float
    assumed: tuple[str, ...]
    position: Position[M] = unlisted()

    def figure(self) -> "Figure":
        """The best moves on the table, with their chances."""
        if not self.moves:
            return game_of(self.position).painter().position_figure(self.position)
        turns = [
            (
                self.position,
                c.move,
                f"{rank}. {c.move}\nwins {c.win:.0%} ({c.win_interval[0]:.0%} to "
                f"{c.win_interval[1]:.0%}), lead {c.lead:+.1f}",
            )
            for rank, c in enumerate(self.moves[:4], 1)
        ]
        against = self.opponents if self.method == "playouts" else "best play"
        title = f"Advice for player {self.position.to_move} against {against}"
        if speak_of_stand_in(self.assumed):
            title += " (stand-in deck)"
        return game_of(self.position).painter().moves_figure(turns, title)


@checked
def advise(
    position: Position[M],
    *,
    opponents: str = "heuristic",
    samples: int | None = None,
    open: bool = False,
    seed: int | None = None,
    limit: Limit | None = None,
    progress: OnCount = None,
) -> Advice[M]:
    """Rank the moves by their chance of winning, on what the player to move can see, or on the whole file if `open`.

    With `samples`, the best moves get that many each, and the answer depends on the seed alone.
    """
    require_opponent(position, "advise")
    require_known_card(position)
    opponents, seed = read_opponents(position, opponents), seed_or_fresh(seed)
    if samples is not None:
        in_range("samples", samples, 1, MAX_SAMPLES)
    known = (position if open else position.view()).with_mover_on_turn()
    assumed = (*position.notes.assumed, *game_of(position).sampling_notes(known))
    if position.is_over:
        return Advice((), 0, "endgame", opponents, 0, seed, 0.0, assumed, known)
    from waystone.analysis.ranking import load_for_ranking, rank_moves

    load_for_ranking([known])
    clock = Clock(limit or Limit(), DEFAULT_SECONDS if samples is None else math.inf)
    with clock.catching_ctrl_c():
        ranking = rank_moves(known, opponents, samples, seed, clock, progress)
    moves: tuple[Candidate[Any], ...] = tuple(Candidate(*figures) for figures in ranking.figures)
    if not ranking.complete:
        assumed += (f"There are too many moves to rank them all. These are the {len(moves):,} likeliest.",)
    most = max(candidate.samples for candidate in moves)
    advice = Advice(moves, ranking.too_close, ranking.method, opponents, most, seed, clock.elapsed, assumed, known)
    if clock.interrupted:
        raise Interrupted(advice)
    return advice
