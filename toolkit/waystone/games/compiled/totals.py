"""The sums over some simulated games. They are whole numbers, so it does not matter how the games were shared out."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
import numpy.typing as npt

from waystone.games.compiled.columns import MAX_MOVES, STAGES, Columns

Counts = npt.NDArray[np.int64]


@dataclass(frozen=True)
class Totals:
    """`wins` to `scores` are by place in the line-up, and then by seat. A *side* is a place, or after those a seat."""

    lowest_score: int
    endings: Counts
    lengths: Counts
    wins: Counts  # in parts of WHOLE_WIN
    points: Counts  # for each item of the score
    squares: Counts
    scores: Counts  # how often each occurred, from `lowest_score` up
    gaps: Counts  # by side and later side: the squared differences of their wins, and of their scores
    lead_changes: Counts  # how many games had each number. These five may lack an old checkpoint's games.
    comebacks_and_ties: Counts
    winning_scores: Counts  # from `lowest_score` up
    margins: Counts
    winners_leads: Counts  # in games without a tie: by stage, and by lead, with 0 in the middle

    @classmethod
    def empty(cls, columns: Columns, players: int, scores: range) -> Self:
        def by_place_and_seat(*more: int) -> Counts:
            return np.zeros((players, players, *more), np.int64)

        return cls(
            lowest_score=scores.start,
            endings=np.zeros(len(columns.endings), np.int64),
            lengths=np.zeros(MAX_MOVES + 1, np.int64),
            wins=by_place_and_seat(),
            points=by_place_and_seat(len(columns.points)),
            squares=by_place_and_seat(len(columns.points)),
            scores=by_place_and_seat(len(scores)),
            gaps=np.zeros((2 * players, 2 * players, 2), np.int64),
            lead_changes=np.zeros(MAX_MOVES + 1, np.int64),
            comebacks_and_ties=np.zeros(2, np.int64),
            winning_scores=np.zeros(len(scores), np.int64),
            margins=np.zeros(len(scores), np.int64),
            winners_leads=np.zeros((STAGES, 2 * len(scores)), np.int64),
        )

    def __add__(self, other: Self) -> Self:
        counted = [field.name for field in fields(self) if field.name != "lowest_score"]
        return replace(self, **{name: getattr(self, name) + getattr(other, name) for name in counted})
