"""Playing games for their cards' fates, and keeping only sums by bucket of deals, so that memory does not grow."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from waystone.games.compiled.columns import WHOLE_WIN
from waystone.games.compiled.simulator import Events
from waystone.simulation.chunks import play_chunk
from waystone.simulation.setup import Setup
from waystone.support.statistics.buckets import BUCKETS

Tally = dict[tuple[str, Any], Any]  # by kind of event and label: an array of the totals and the counts, by bucket
LEAD, WIN = "lead", "win"  # the kinds of event that any game has: a seat's outcome, for each card of its opening hand


def _summed(events: Events, buckets: Any) -> Iterator[tuple[Any, Any]]:
    slots, size = events.label * BUCKETS + buckets[events.game], len(events.labels) * BUCKETS
    sums = np.stack(
        [np.bincount(slots, weights, size).reshape(-1, BUCKETS) for weights in (events.value, None)], axis=1
    )
    return ((label, own) for label, own in zip(events.labels, sums, strict=True) if own[1].any())


def tally_of(setup: Setup, span: range) -> tuple[int, Tally]:
    """The number of games, and their sums. Those are whole numbers, so it does not matter how games are shared out."""
    chunk = play_chunk(setup, span)
    assert chunk.fates
    games, (cards, hands, events) = chunk.tables["games"], chunk.fates
    game, seat, slot = np.nonzero(hands >= 0)
    outcomes = {LEAD: games["lead"], WIN: np.rint(games["win"] * WHOLE_WIN)}
    events |= {kind: Events(cards, game, hands[game, seat, slot], it[game, seat]) for kind, it in outcomes.items()}
    tally: Tally = {}
    for kind, own in events.items():
        add_to(tally, (((kind, label), sums) for label, sums in _summed(own, (games["deal"] - 1) % BUCKETS)))
    return len(span), tally


def add_to(tally: Tally, more: Iterable[tuple[tuple[str, Any], Any]]) -> None:
    for key, sums in more:
        tally[key] = tally.get(key, 0) + sums
