"""Paired games share a deal's luck. Their intervals count deals, which takes the squares of each deal's sums."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from waystone.games.compiled.columns import WHOLE_WIN, Columns, columns_of
from waystone.games.compiled.course import Story
from waystone.games.compiled.seating import Seating
from waystone.games.compiled.totals import Counts, Totals
from waystone.simulation.rows import ColumnArrays

STORY = tuple(column.name for column in columns_of(Story))


@dataclass(frozen=True)
class DealSquares:
    """The first three are by side, as in Totals."""

    sums: Counts  # of the win, the score and each of its items
    gaps: Counts
    scores: Counts  # of how often each occurred in a deal; so are the next two
    lengths: Counts
    endings: Counts
    moves: Counts
    stories: Counts  # of each of the STORY
    pentanomial: Counts  # no squares: the deals by the first policy's share of their wins, in quarters

    def __add__(self, other: Self) -> Self:
        return type(self)(*(getattr(self, field.name) + getattr(other, field.name) for field in fields(self)))


def _squared_counts(values: Counts, size: int) -> Counts:
    """`values` has a row for each deal, and lies from 0 to below `size`."""
    cells, counts = np.unique(values + size * np.arange(len(values))[:, None], return_counts=True)
    return np.bincount(cells % size, counts**2, size).astype(np.int64)


def deal_squares(games: ColumnArrays, columns: Columns, seating: Seating, totals: Totals) -> DealSquares:
    players = games["score"].shape[1]
    seats_of_places = np.argsort(seating.orders(players))
    wins = np.rint(games["win"] * WHOLE_WIN).astype(np.int64)
    outcomes = [wins, *(games[name] for name in ("score", *columns.points))]
    by_seat = np.stack(outcomes, axis=-1).reshape(-1, len(seats_of_places), players, len(outcomes))
    by_place = np.take_along_axis(by_seat, seats_of_places[None, :, :, None], axis=2)
    by_side = np.concatenate([by_place, by_seat], axis=2)  # by deal, order, side and outcome
    sums, scores = by_side.sum(axis=1), by_side[..., 1] - totals.lowest_score
    lengths = games["moves"].reshape(len(sums), -1)
    endings = (games["ending"][:, None] == np.array(columns.endings)).argmax(axis=1).reshape(lengths.shape)
    return DealSquares(
        sums=(sums**2).sum(axis=0),
        gaps=((sums[:, :, None, :2] - sums[:, None, :, :2]) ** 2).sum(axis=0),
        scores=np.array([_squared_counts(scores[..., side], totals.scores.shape[-1]) for side in range(2 * players)]),
        lengths=_squared_counts(lengths, len(totals.lengths)),
        endings=_squared_counts(endings, len(totals.endings)),
        moves=(lengths.sum(axis=1) ** 2).sum(),
        stories=np.array([(games[name].reshape(lengths.shape).sum(axis=1) ** 2).sum() for name in STORY]),
        pentanomial=np.bincount(4 * sums[:, 0, 0] // (WHOLE_WIN * len(seats_of_places)), minlength=5),
    )
