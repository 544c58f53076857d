"""A simulation's figures and their intervals, from its totals."""

import functools
import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from waystone.engine.columns import MAX_MOVES, WHOLE_WIN, Columns
from waystone.engine.totals import Counts, Totals
from waystone.game.figures import Point
from waystone.game.game import game_of
from waystone.game.position import Position
from waystone.simulation.pairing import DealSquares
from waystone.simulation.result import Difference, Standing
from waystone.statistics.intervals import (
    Interval,
    clipped,
    clustered_share_interval,
    holm,
    mean_interval,
    paired_interval,
    paired_p,
    share_interval,
    unanimous_interval,
)


def _by_side(counts: Counts) -> Counts:
    return np.concatenate([counts.sum(axis=1), counts.sum(axis=0)])


def _table(counts: Counts, first: int = 0) -> dict[int, int]:
    return {int(index) + first: int(counts[index]) for index in counts.nonzero()[0]}


def _power_sum(table: dict[int, int], power: int) -> int:
    return sum(count * value**power for value, count in table.items())


class Estimator:
    """Intervals count deals. Without pairing each game is a deal of its own, and the totals hold the squares."""

    def __init__(
        self, totals: Totals, paired: DealSquares | None, games_a_deal: int, columns: Columns, layout: Position
    ) -> None:
        self.totals, self.paired, self.size, self.columns = totals, paired, games_a_deal, columns
        self.games = int(totals.endings.sum())
        self.deals, self.players = self.games // games_a_deal, len(totals.wins)
        longest = game_of(layout).longest_game(layout)
        self.lengths = range(1 + (MAX_MOVES if longest is None else longest))
        self.score_range, self.item_ranges = layout.score_range(), layout.item_ranges()
        self.idle_items = {"head_start"} - layout.house_rules.keys()
        self.wins = (_by_side(totals.wins) / WHOLE_WIN).tolist()
        self.scores = [_table(counts, totals.lowest_score) for counts in _by_side(totals.scores)]

    def _mean(self, total: int, squares: int, possible: range) -> Interval:
        ends = possible[0], possible[-1]
        if self.deals == 1:
            return clipped(ends, *ends)
        if squares * self.deals == total**2:
            return unanimous_interval(total / self.games, self.deals, ends)
        return clipped(mean_interval(self.deals, total / self.size, squares / self.size**2), *ends)

    def _share(self, total: float, squares: float | None) -> Interval:
        if squares is None:
            return share_interval(self.games, total)
        spread = max(0.0, squares - total**2 / self.deals) / self.size**2 / max(self.deals - 1, 1)
        return clustered_share_interval(total / self.games, spread / self.deals, self.deals)

    def standing(self, name: str, side: int) -> Standing:
        scores, wins = self.scores[side], self.wins[side]
        points = dict(zip(self.columns.points, _by_side(self.totals.points)[side].tolist(), strict=True))
        own_squares: list[Any] = [None, _power_sum(scores, 2), *_by_side(self.totals.squares)[side].tolist()]
        win_squares, score_squares, *item_squares = self.paired.sums[side].tolist() if self.paired else own_squares
        whole = range(min(self.score_range.start, 0), self.score_range.stop)
        return Standing(
            name=name,
            win_rate=wins / self.games,
            win_interval=self._share(wins, None if win_squares is None else win_squares / WHOLE_WIN**2),
            mean_score=_power_sum(scores, 1) / self.games,
            score_interval=self._mean(_power_sum(scores, 1), score_squares, self.score_range),
            points={item: total / self.games for item, total in points.items() if item not in self.idle_items},
            points_interval={
                item: self._mean(total, squares, self.item_ranges.get(item, whole))
                for (item, total), squares in zip(points.items(), item_squares, strict=True)
                if item not in self.idle_items
            },
            scores=scores,
        )

    def differences(self, first: int) -> tuple[Difference, ...]:
        """Among the places, or among the seats: `first` is the first one's side."""
        gaps, widest, found = (self.paired or self.totals).gaps, len(self.score_range) - 1, []
        for a, b in itertools.combinations(range(first, first + self.players), 2):
            win_squares, score_squares = gaps[a, b].tolist()
            wins, win_squares = (self.wins[a] - self.wins[b]) / self.size, win_squares / (WHOLE_WIN * self.size) ** 2
            score = _power_sum(self.scores[a], 1) - _power_sum(self.scores[b], 1)
            found.append(
                {
                    "a": a - first + 1,
                    "b": b - first + 1,
                    "win": wins / self.deals,
                    "win_interval": paired_interval(self.deals, wins, win_squares),
                    "score": score / self.games,
                    "score_interval": self._mean(score, score_squares, range(-widest, widest + 1)),
                    "p": paired_p(wins, win_squares),
                }
            )
        adjusted = holm([fields["p"] for fields in found])
        return tuple(Difference(**fields, p_adjusted=p) for fields, p in zip(found, adjusted, strict=True))

    def _shares(self, counts: dict[Any, int], squares: dict[Any, int], series: str = "") -> list[Point]:
        return [
            Point(x, count / self.games, series, *self._share(count, squares.get(x)), self.games)
            for x, count in counts.items()
        ]

    def fields(self, names: Sequence[str]) -> dict[str, Any]:
        """Those of a Simulation that follow from the totals."""
        totals, paired = self.totals, self.paired
        labels = [name if names.count(name) == 1 else f"{name} {place}" for place, name in enumerate(names, 1)]
        by_policy = tuple(self.standing(label, place) for place, label in enumerate(labels))
        lengths, endings = _table(totals.lengths), dict(zip(self.columns.endings, totals.endings.tolist(), strict=True))
        length_squares = int(paired.moves) if paired else _power_sum(lengths, 2)
        return {
            "games": self.games,
            "deals": self.deals,
            "policies": tuple(names),
            "mean_score": tuple(standing.mean_score for standing in by_policy),
            "mean_score_interval": tuple(standing.score_interval for standing in by_policy),
            "win_rate": tuple(standing.win_rate for standing in by_policy),
            "win_rate_interval": tuple(standing.win_interval for standing in by_policy),
            "by_policy": by_policy,
            "by_seat": tuple(self.standing(f"seat {seat + 1}", self.players + seat) for seat in range(self.players)),
            "differences": self.differences(0),
            "seat_differences": self.differences(self.players),
            "mean_length": _power_sum(lengths, 1) / self.games,
            "length_interval": self._mean(_power_sum(lengths, 1), length_squares, self.lengths),
            "lengths": lengths,
            "endings": endings,
            "stalled": endings.get("stalled", 0),
            "estimate_distributions": functools.partial(self.distributions, labels),
        }

    def distributions(self, labels: Sequence[str]) -> dict[str, tuple[Point, ...]]:
        totals, paired, scores = self.totals, self.paired, []
        for place, label in enumerate(labels):
            squares = _table(paired.scores[place], totals.lowest_score) if paired else {}
            scores += self._shares(self.scores[place], squares, label)
        endings = dict(zip(self.columns.endings, totals.endings.tolist(), strict=True))
        ending_squares = dict(zip(endings, paired.endings.tolist(), strict=True)) if paired else {}
        return {
            "scores": tuple(scores),
            "lengths": tuple(self._shares(_table(totals.lengths), _table(paired.lengths) if paired else {})),
            "endings": tuple(self._shares(endings, ending_squares)),
        }
