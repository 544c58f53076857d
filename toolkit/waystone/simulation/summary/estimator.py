"""A simulation's figures and their intervals, from its totals."""

import functools
import itertools
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from waystone.games.base.game import game_of
from waystone.games.compiled.columns import MAX_MOVES, STAGES, WHOLE_WIN
from waystone.games.compiled.totals import Counts
from waystone.simulation.chunks import Sums
from waystone.simulation.repeats import is_one_deal
from waystone.simulation.rows import columns_of_game
from waystone.simulation.setup import Setup
from waystone.simulation.summary.pairing import STORY
from waystone.simulation.summary.standings import Difference, Standing
from waystone.support.charts.figures import Point
from waystone.support.statistics.histograms import percentile, percentile_interval, power_sum, spread, spread_interval
from waystone.support.statistics.intervals import (
    LEVEL,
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
from waystone.support.statistics.sequential import level_at_any_time, p_at_any_time, sequential_p, share_sequence

PERCENTILES = 5, 10, 25, 75, 90, 95
BAND = {"one in ten below": 0.1, "median": 0.5, "one in ten above": 0.9}


def _by_side(counts: Counts) -> Counts:
    return np.concatenate([counts.sum(axis=1), counts.sum(axis=0)])


def _table(counts: Counts, first: int = 0) -> dict[int, int]:
    return {int(index) + first: int(counts[index]) for index in counts.nonzero()[0]}


def _without_gaps(counts: dict[int, int], span: Collection[int]) -> dict[int, int]:
    """Add a count of 0 for each value that never occurred, from the least of the span to its greatest."""
    return {value: counts.get(value, 0) for value in range(min(span), max(span) + 1)}


class Estimator:
    """Intervals count deals. Without pairing each game is a deal of its own, and the totals hold the squares.

    If the match `may_stop_early`, every interval and p-value allows for that.
    """

    def __init__(self, sums: Sums, setup: Setup, *, may_stop_early: bool) -> None:
        totals, layout = sums.totals, setup.layout()
        self.totals, self.paired, self.columns = totals, sums.deal_squares, columns_of_game(setup.game)
        self.games, self.players = sums.games, len(totals.wins)
        self.size = self.games if is_one_deal(setup, totals) else setup.games_a_deal
        self.deals = self.games // self.size
        self.is_sequential = may_stop_early and self.deals > 1
        self.level = level_at_any_time(self.deals) if self.is_sequential else LEVEL
        longest = game_of(layout).longest_game(layout)
        self.lengths = range(1 + (MAX_MOVES if longest is None else longest))
        self.score_range, self.item_ranges = layout.score_range(), layout.item_ranges()
        self.idle_items = {"head_start"} - layout.house_rules.keys()
        self.wins = (_by_side(totals.wins) / WHOLE_WIN).tolist()
        self.scores = [_table(counts, totals.lowest_score) for counts in _by_side(totals.scores)]

    def _deals_in(self, games: int | None) -> tuple[float, int]:
        """The games of one deal, and the number of deals, among so many games or else all."""
        games = self.games if games is None else games
        deals = max(1, games // self.size)
        return games / deals, deals

    def _mean(self, total: float, squares: float, possible: range, games: int | None = None) -> Interval:
        ends, (size, deals) = (possible[0], possible[-1]), self._deals_in(games)
        if deals == 1:
            return clipped(ends, *ends)
        if squares * deals == total**2:
            return unanimous_interval(total / size / deals, deals, ends, self.level)
        return clipped(mean_interval(deals, total / size, squares / size**2, self.level), *ends)

    def _share(self, total: float, squares: float | None, games: int | None = None) -> Interval:
        """Without the `squares` of paired games, each deal counts as no more than one game."""
        size, deals = self._deals_in(games)
        if squares is None or deals == 1:
            return share_interval(deals, total / size, self.level)
        variance = max(0.0, squares - total**2 / deals) / size**2 / (deals - 1)
        return clustered_share_interval(total / size / deals, variance / deals, deals, self.level)

    def _percentile(self, counts: dict[int, int], share: float, possible: range) -> Interval:
        deals = self._deals_in(sum(counts.values()))[1]
        return percentile_interval(counts, share, deals, (possible[0], possible[-1]), self.level)

    def _deals_by_share(self, place: int) -> list[int]:
        """What the sequential test bets on, from the side of the policy in that place."""
        assert self.paired
        counts = self.paired.pentanomial.tolist()
        return counts if place == 0 else counts[::-1]

    def _gap_in_wins(self, side: int, total: float, squares: float) -> tuple[Interval, float]:
        """Its interval and its p-value, from its sum over the deals and the sum of its squares."""
        if self.deals == 1:
            return paired_interval(1, total, total**2), 1.0
        if not self.is_sequential:
            return paired_interval(self.deals, total, squares), paired_p(total, squares)
        if side >= self.players:
            p = p_at_any_time(paired_p(total, squares), self.deals)
            return paired_interval(self.deals, total, squares, self.level), p
        low, high = share_sequence(self._deals_by_share(side))
        return (2 * low - 1, 2 * high - 1), sequential_p(self._deals_by_share(side))

    def standing(self, name: str, side: int) -> Standing:
        scores, wins = self.scores[side], self.wins[side]
        points = dict(zip(self.columns.points, _by_side(self.totals.points)[side].tolist(), strict=True))
        own_squares: list[Any] = [None, power_sum(scores, 2), *_by_side(self.totals.squares)[side].tolist()]
        win_squares, score_squares, *item_squares = self.paired.sums[side].tolist() if self.paired else own_squares
        whole = range(min(self.score_range.start, 0), self.score_range.stop)
        win_interval = self._share(wins, None if win_squares is None else win_squares / WHOLE_WIN**2)
        if self.is_sequential and side < self.players:
            win_interval = share_sequence(self._deals_by_share(side))
        return Standing(
            name=name,
            win_rate=wins / self.games,
            win_interval=win_interval,
            mean_score=power_sum(scores, 1) / self.games,
            score_interval=self._mean(power_sum(scores, 1), score_squares, self.score_range),
            median=percentile(scores, 0.5),
            median_interval=self._percentile(scores, 0.5, self.score_range),
            spread=spread(scores),
            spread_interval=spread_interval(
                scores, self.deals, (self.score_range[0], self.score_range[-1]), self.level
            ),
            percentiles={str(part): percentile(scores, part / 100) for part in PERCENTILES},
            percentiles_interval={
                str(part): self._percentile(scores, part / 100, self.score_range) for part in PERCENTILES
            },
            points={item: total / self.games for item, total in points.items() if item not in self.idle_items},
            points_interval={
                item: self._mean(total, squares, self.item_ranges.get(item, whole))
                for (item, total), squares in zip(points.items(), item_squares, strict=True)
                if item not in self.idle_items
            },
            scores=scores,
        )

    def differences(self, first: int) -> tuple[Difference, ...]:
        """Compare each pair of places, or of seats. `first` is the first one's side."""
        gaps, widest, found = (self.paired or self.totals).gaps, len(self.score_range) - 1, []
        for a, b in itertools.combinations(range(first, first + self.players), 2):
            win_squares, score_squares = gaps[a, b].tolist()
            wins, win_squares = (self.wins[a] - self.wins[b]) / self.size, win_squares / (WHOLE_WIN * self.size) ** 2
            score = power_sum(self.scores[a], 1) - power_sum(self.scores[b], 1)
            win_interval, p = self._gap_in_wins(a, wins, win_squares)
            found.append(
                {
                    "a": a - first + 1,
                    "b": b - first + 1,
                    "win": wins / self.deals,
                    "win_interval": win_interval,
                    "score": score / self.games,
                    "score_interval": self._mean(score, score_squares, range(-widest, widest + 1)),
                    "p": p,
                }
            )
        adjusted = holm([fields["p"] for fields in found])
        return tuple(Difference(**fields, p_adjusted=p) for fields, p in zip(found, adjusted, strict=True))

    def _shares(self, counts: dict[Any, int], squares: Mapping[Any, int] | None, series: str = "") -> list[Point]:
        games = sum(counts.values())
        return [
            Point(x, count / games, series, *self._share(count, squares.get(x, 0) if squares else None, games), games)
            for x, count in counts.items()
        ]

    def _stories(self) -> dict[str, Any]:
        """The means of the games' Story. They are None if an old checkpoint holds all the games."""
        totals, games = self.totals, int(self.totals.margins.sum())
        squares = dict(zip(STORY, self.paired.stories.tolist(), strict=True)) if self.paired else {}
        means = {
            "lead_changes": ("lead_changes", _table(totals.lead_changes), self.lengths),
            "winning_score": ("winning_score", _table(totals.winning_scores, totals.lowest_score), self.score_range),
            "winning_margin": ("margin", _table(totals.margins), range(len(self.score_range))),
        }
        shares = {"comeback_rate": "comeback", "tie_rate": "tie"}
        found = dict.fromkeys(name + ending for name in (*means, *shares) for ending in ("", "_interval"))
        if not games:
            return found
        for name, (column, counts, possible) in means.items():
            total, own_squares = power_sum(counts, 1), squares.get(column, power_sum(counts, 2))
            found |= {name: total / games, f"{name}_interval": self._mean(total, own_squares, possible, games)}
        for (name, column), total in zip(shares.items(), totals.comebacks_and_ties.tolist(), strict=True):
            found |= {name: total / games, f"{name}_interval": self._share(total, squares.get(column), games)}
        return found

    def fields(self, names: Sequence[str]) -> dict[str, Any]:
        """The fields of a Simulation that follow from the totals."""
        totals, paired = self.totals, self.paired
        labels = [name if names.count(name) == 1 else f"{name} {place}" for place, name in enumerate(names, 1)]
        by_policy = tuple(self.standing(label, place) for place, label in enumerate(labels))
        lengths, endings = _table(totals.lengths), dict(zip(self.columns.endings, totals.endings.tolist(), strict=True))
        length_squares = int(paired.moves) if paired else power_sum(lengths, 2)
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
            "mean_length": power_sum(lengths, 1) / self.games,
            "length_interval": self._mean(power_sum(lengths, 1), length_squares, self.lengths),
            "lengths": lengths,
            "endings": endings,
            "stalled": endings.get("stalled", 0),
            **self._stories(),
            "estimate_distributions": functools.partial(self.distributions, labels),
        }

    def _scores(self, labels: Sequence[str], first_side: int) -> list[Point]:
        occurring, points = [score for counts in self.scores for score in counts], []
        for side, label in enumerate(labels, first_side):
            squares = _table(self.paired.scores[side], self.totals.lowest_score) if self.paired else None
            points += self._shares(_without_gaps(self.scores[side], occurring), squares, label)
        return points

    def _histogram(self, counts: dict[int, int], squares: dict[int, int] | None = None) -> list[Point]:
        return self._shares(_without_gaps(counts, counts), squares) if counts else []

    def _winners_leads(self) -> list[Point]:
        """By the percentage of the game that has been played."""
        totals, widest = self.totals, len(self.score_range)
        stages = [*(_table(counts, -widest) for counts in totals.winners_leads), _table(totals.margins[1:], 1)]
        return [
            Point(
                100 * stage // STAGES,
                percentile(leads, share),
                name,
                *self._percentile(leads, share, range(1 - widest, widest)),
                sum(leads.values()),
            )
            for name, share in BAND.items()
            for stage, leads in enumerate(stages)
            if leads
        ]

    def distributions(self, labels: Sequence[str]) -> dict[str, tuple[Point, ...]]:
        totals, paired = self.totals, self.paired
        endings = dict(zip(self.columns.endings, totals.endings.tolist(), strict=True))
        ending_squares = dict(zip(endings, paired.endings.tolist(), strict=True)) if paired else None
        found = {
            "scores": self._scores(labels, 0),
            "seat_scores": self._scores([f"seat {seat + 1}" for seat in range(self.players)], self.players),
            "winning_scores": self._histogram(_table(totals.winning_scores, totals.lowest_score)),
            "margins": self._histogram(_table(totals.margins)),
            "winners_leads": self._winners_leads(),
            "lengths": self._histogram(_table(totals.lengths), _table(paired.lengths) if paired else None),
            "endings": self._shares(endings, ending_squares),
        }
        return {name: tuple(points) for name, points in found.items()}
