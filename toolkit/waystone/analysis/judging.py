"""Measuring what one move cost."""

import dataclasses
import random

from waystone.analysis.intervals import interval_of, share_interval
from waystone.analysis.judgements import Judgement
from waystone.analysis.race import start_race
from waystone.analysis.ranking import rank_moves
from waystone.contract.position import Move, Position
from waystone.runtime.clock import Clock
from waystone.runtime.limit import MAX_SEED

CHOOSING_SHARE = 0.55  # of a move's time; the rest measures the loss
LEAST_SAMPLES = 20  # fewer cannot show a mistake


def judge(
    number: int, position: Position, move: Move, opponents: str, samples: int | None, rng: random.Random, clock: Clock
) -> Judgement:
    """Find the best move as `advise` does, and measure what the played one gives up."""
    seen = position.view().with_mover_on_turn()
    played = dataclasses.replace(move, got=None)  # type: ignore[type-var]
    with clock.part(CHOOSING_SHARE * clock.left):
        best = rank_moves(seen, opponents, samples, rng.randrange(MAX_SEED), clock).figures[0].move
    best = played if best.effect == played.effect else best
    # The best of many noisy estimates is too high, so both moves are measured again on new samples.
    race = start_race(seen, [best, played], opponents, rng.randrange(MAX_SEED), clock)
    race.sample_until(race.sampler.budget(samples), clock)
    gaps, own = race.gaps(1, 0), race.figures(1)
    (low, high), points = interval_of(gaps[:, 0].tolist()), interval_of(gaps[:, 1].tolist())
    loss, points_loss = (max(0.0, float(mean)) for mean in gaps.mean(axis=0))
    if best != played and not gaps[:, 0].any():  # no difference was seen, which only shows that it is small
        high = share_interval(len(gaps), 0)[1]
    loss_interval, points_interval = (
        (max(0.0, low), min(1.0, max(0.0, high))),
        (max(0.0, points[0]), max(0.0, points[1])),
    )
    mistake = low > 0 and len(gaps) >= LEAST_SAMPLES
    return Judgement(
        number=number,
        player=seen.to_move,
        move=move,
        best=best,
        loss=loss,
        loss_interval=loss_interval,
        points_loss=points_loss,
        points_loss_interval=points_interval,
        mistake=mistake,
        win=own.win,
        win_interval=own.win_interval,
        samples=len(gaps),
        position=seen,
    )
