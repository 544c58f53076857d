"""Playing moves out on common samples, and splitting the gaps between them by where the points come from."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from waystone.advice.move_estimates import MoveEstimate
from waystone.advice.outlook import PROSPECTS, GapPart, Harm, Outlook
from waystone.advice.sampler import Sampler
from waystone.advice.situation import Situation
from waystone.games.compiled.columns import MAX_MOVES
from waystone.support.limits.clock import Clock
from waystone.support.statistics.estimates import Estimate
from waystone.support.statistics.intervals import MANY, Interval, interval_of

LEAST_PLAYOUTS, MOST_PLAYOUTS = 2, 20_000
CLEAR_MARGINS = 1.4  # of the 95% margin: Bonferroni's allowance for seven sources
MOST_SPLIT, SPLIT_SHARE = 2000, 0.6  # samples; and of the time


def _endings(sampler: Sampler, rounds: int, wanted: int, clock: Clock) -> Any:
    """By move and sample."""
    blocks, done = [sampler.played_out(rounds, 0, LEAST_PLAYOUTS)], LEAST_PLAYOUTS
    while done < wanted and not clock.expired:
        blocks.append(sampler.played_out(rounds, done, min(sampler.batch_size(len(sampler.moves)), wanted - done)))
        done += len(blocks[-1])
    return np.concatenate(blocks).T


class _Playouts:
    """The playouts of one move. `own` and `best_other` are by source: the points of each playout."""

    def __init__(self, items: Mapping[str, Any], me: int) -> None:
        self.items, scores = items, np.sum([*items.values()], axis=0)
        self.scores, others = scores[:, me], np.where(np.arange(scores.shape[1]) == me, -np.inf, scores)
        rivals = np.arange(len(scores)), others.argmax(axis=1)
        self.own = {source: points[:, me].astype(int) for source, points in items.items()}
        self.best_other = {source: points[rivals].astype(int) for source, points in items.items()}
        self.leads = self.scores - scores[rivals]


def _mean(values: Any) -> tuple[float, Interval]:
    return float(values.mean()), interval_of(values.tolist())


def _part(source: str, first: _Playouts, this: _Playouts) -> GapPart:
    own, given = first.own[source] - this.own[source], this.best_other[source] - first.best_other[source]
    points, (low, high) = _mean(own + given)
    is_clear = len(own) >= MANY and abs(points) > CLEAR_MARGINS * (high - low) / 2
    return GapPart(source, points, (low, high), float(own.mean()), float(given.mean()), is_clear)


def _parts(gap: Estimate, first: _Playouts, this: _Playouts) -> tuple[GapPart, ...]:
    """What the look-ahead does not account for is what the evaluator expects beyond it."""
    parts = [_part(source, first, this) for source in this.items]
    rest = gap.value - math.fsum(part.points for part in parts)
    is_clear = len(this.leads) >= MANY and abs(rest) > CLEAR_MARGINS * gap.margin
    return (*parts, GapPart(PROSPECTS, rest, (rest - gap.margin, rest + gap.margin), rest, 0.0, is_clear))


def outlooks(
    situation: Situation, figures: Sequence[MoveEstimate], playouts: int | None, seed: int, clock: Clock
) -> list[Outlook]:
    """Each is measured from the first move. Without a number of `playouts`, the clock decides.

    With the ranking's `seed`, the gaps are split on its very samples.
    """
    position, own, explanations = situation.position, situation.game.outlooks(), situation.game.explanations()
    sampler = Sampler(situation, [it.move for it in figures], seed, clock, may_search=False)
    with clock.part(SPLIT_SHARE * clock.left):
        ahead = _endings(sampler, sampler.rounds, min(figures[0].samples, playouts or MOST_SPLIT), clock)
    whole = _endings(sampler, MAX_MOVES, min(playouts or MOST_PLAYOUTS, MOST_PLAYOUTS), clock)
    split, found = [_Playouts(own.items(position, endings), position.mover) for endings in ahead], list[Outlook]()
    for estimate, endings, early in zip(figures, whole, split, strict=True):
        this, reply = (
            _Playouts(own.items(position, endings), position.mover),
            explanations.reply(position, estimate.move, situation.past),
        )
        scores, counts = np.unique(this.scores, return_counts=True)
        items = (
            {source: float(points[:, seat].mean()) for source, points in this.items.items()}
            for seat in range(len(position.players))
        )
        gap = figures[0].lead.value - estimate.lead.value
        behind = Estimate(gap, (gap - estimate.gap_margin, gap + estimate.gap_margin))
        found.append(
            Outlook(
                len(endings),
                tuple(items),
                dict(zip(scores.tolist(), (counts / len(endings)).tolist(), strict=True)),
                *estimate.lead,
                *behind,
                _parts(behind, split[0], early) if found else (),
                Harm.of(reply) if reply else None,
                own.board(position, estimate.move, endings),
            )
        )
    return found
