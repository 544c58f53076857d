"""Playing moves out on common samples, and splitting the gaps between them by where the points come from."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from waystone.advice.outlook import GapPart, Harm, Outlook
from waystone.advice.sampler import Sampler
from waystone.advice.situation import Situation
from waystone.games.base.parts import Outlooks
from waystone.games.base.position import Move
from waystone.support.limits.clock import Clock
from waystone.support.messages.language import _, chance_words
from waystone.support.messages.notes import Note
from waystone.support.statistics.intervals import MANY, Interval, interval_of, share_interval

LEAST_PLAYOUTS, MOST_PLAYOUTS = 2, 20_000
CLEAR_MARGINS = 1.4  # of the 95% margin: Bonferroni's allowance for seven sources
RARE_HARM = 0.05


def _endings(situation: Situation, moves: Sequence[Move], playouts: int | None, seed: int, clock: Clock) -> Any:
    sampler, wanted = (
        Sampler(situation, moves, seed, clock, may_search=False),
        min(playouts or MOST_PLAYOUTS, MOST_PLAYOUTS),
    )
    blocks, done = [sampler.played_out(0, LEAST_PLAYOUTS)], LEAST_PLAYOUTS
    while done < wanted and not clock.expired:
        blocks.append(sampler.played_out(done, min(sampler.batch_size(len(moves)), wanted - done)))
        done += len(blocks[-1])
    return np.concatenate(blocks)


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


def _likeliest(own: Outlooks[Any, Any], harms: Mapping[tuple[int, Note], float], playouts: int) -> Harm | None:
    if max(harms.values(), default=0) < RARE_HARM:
        return None
    (seat, deed), chance = max(harms.items(), key=lambda item: item[1])
    words = _(own.HARMS[deed.kind], chance=chance_words(chance), player=seat + 1, **deed.values)
    return Harm(seat + 1, str(deed), float(chance), share_interval(playouts, round(chance * playouts)), words)


def outlooks(
    situation: Situation, moves: Sequence[Move], playouts: int | None, seed: int, clock: Clock
) -> list[Outlook]:
    """Each is measured from the first move. Without a number of `playouts`, the clock decides."""
    position, own = situation.position, situation.game.outlooks()
    by_move = _endings(situation, moves, playouts, seed, clock).T
    played = [_Playouts(own.items(position, endings), position.mover) for endings in by_move]
    found = []
    for move, endings, this in zip(moves, by_move, played, strict=True):
        scores, counts = np.unique(this.scores, return_counts=True)
        items = (
            {source: float(points[:, seat].mean()) for source, points in this.items.items()}
            for seat in range(len(position.players))
        )
        found.append(
            Outlook(
                len(endings),
                tuple(items),
                dict(zip(scores.tolist(), (counts / len(endings)).tolist(), strict=True)),
                *_mean(this.leads),
                *_mean(played[0].leads - this.leads),
                tuple(_part(source, played[0], this) for source in this.items if this is not played[0]),
                _likeliest(own, own.harms(position, move, endings), len(endings)),
                own.board(position, move, endings),
            )
        )
    return found
