"""The result of a simulation, and its charts."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from waystone.games.compiled.seating import Seating
from waystone.support.charts.figures import FigureData, Point, marked
from waystone.support.messages.errors import InputError, one_of
from waystone.support.messages.words import plural
from waystone.support.results import Result, unlisted
from waystone.support.statistics.intervals import LEVEL, Interval, with_interval
from waystone.support.statistics.sequential import Verdict


@dataclass(frozen=True)
class Standing(Result):
    """How one policy, or one seat, has fared."""

    name: str
    win_rate: float
    win_interval: Interval
    mean_score: float
    score_interval: Interval
    points: dict[str, float]  # where the mean score comes from
    points_interval: dict[str, Interval]
    scores: dict[int, int]  # how many games ended with each


@dataclass(frozen=True)
class Difference(Result):
    """The figures of `a` less those of `b`. Both count from 1."""

    a: int
    b: int
    win: float
    win_interval: Interval
    score: float
    score_interval: Interval
    p: float  # for the wins
    p_adjusted: float  # allowing for all pairs

    def seen_from(self, number: int) -> "Difference":
        """With that one of the two as `a`."""
        if number == self.a:
            return self
        wins, scores = ((-high, -low) for low, high in (self.win_interval, self.score_interval))
        return Difference(self.b, self.a, -self.win, wins, -self.score, scores, self.p, self.p_adjusted)


def who_wins(standings: Sequence[Standing], differences: Sequence[Difference]) -> str:
    """Whether the best is clearly ahead of the next, by a test of their difference."""
    first, *others = sorted(range(1, len(standings) + 1), key=lambda number: -standings[number - 1].win_rate)
    if not others:
        return "There is only one player."
    gap = next(gap for gap in differences if {gap.a, gap.b} == {first, others[0]}).seen_from(first)
    best, second = standings[first - 1].name, standings[others[0] - 1].name
    points = with_interval(100 * gap.win, (100 * gap.win_interval[0], 100 * gap.win_interval[1]), ".1f")
    if round(100 * gap.win, 1) == 0 and gap.p_adjusted >= LEVEL:
        return f"No clear winner: {best} and {second} are level, with a difference of {points} percentage points."
    if gap.p_adjusted < LEVEL:
        return f"Most wins go to {best}, which is ahead of {second} by {points} percentage points."
    return f"No clear winner: {best} leads {second} by {points} percentage points, which may be chance."


@dataclass(frozen=True)
class Simulation(Result):
    """`mean_score`, `win_rate` and their intervals are in the order of the policies.

    With `keep`, `per_game` and `per_move` map the names of columns to numpy arrays.
    """

    game: str
    games: int
    policies: tuple[str, ...]
    mean_score: tuple[float, ...]
    mean_score_interval: tuple[Interval, ...]
    win_rate: tuple[float, ...]
    win_rate_interval: tuple[Interval, ...]
    by_policy: tuple[Standing, ...]
    by_seat: tuple[Standing, ...]
    mean_length: float
    length_interval: Interval
    lengths: dict[int, int]
    endings: dict[str, int]
    stalled: int
    rotate_seats: bool
    seed: int
    seconds: float
    assumed: tuple[str, ...]
    paired: bool
    deals: int
    differences: tuple[Difference, ...]
    seat_differences: tuple[Difference, ...]
    estimate_distributions: Callable[[], dict[str, tuple[Point, ...]]] = unlisted()
    per_game: dict[str, Any] = unlisted()
    per_move: dict[str, Any] = unlisted()
    verdict: Verdict | None = None  # of a match that ran until it was clear
    margin: float | None = None

    @functools.cached_property
    def distributions(self) -> dict[str, tuple[Point, ...]]:
        """Worked out when they are first wanted, since their rare values need SciPy."""
        return self.estimate_distributions()

    def to_frame(self, table: Literal["games", "moves"] | None = None) -> Any:
        """By default the policies and the seats. "games" has a row for each seat of a game, and "moves" for a move."""
        if table is None:
            return super().to_frame()
        import pandas as pd

        from waystone.simulation.rows import by_seat

        if not (arrays := self.per_game if one_of("table", table, ("games", "moves")) == "games" else self.per_move):
            raise InputError(f'the {table} were not kept. Simulate with keep=["games", "moves"].', field="table")
        frame = pd.DataFrame(by_seat(arrays) if arrays is self.per_game else arrays)
        return frame[list(dict.fromkeys(["game", *["move"] * ("move" in frame), "seat", *frame]))]

    def seating(self) -> Seating:
        return Seating(self.rotate_seats, self.paired)

    def conclusion(self) -> str:
        """Which policy is better, in a sentence."""
        if self.deals == 1 and len(self.policies) > 1:
            return "One deal cannot tell which policy is better."
        if self.verdict is None:
            return who_wins(self.by_policy, self.differences)
        (a, b), games = (standing.name for standing in self.by_policy), plural(self.games, "game")
        if self.verdict == "level":
            points = f"{100 * (self.margin or 0):g} percentage points"
            return f"Decided after {games}: {a} and {b} are level. Each wins half the games, give or take {points}."
        if self.verdict == "open":
            return (
                f"Not decided after {games}: neither is clearly better, nor are they clearly level. Allow more games."
            )
        better, worse = (a, b) if self.verdict == "a" else (b, a)
        return f"Decided after {games}: {better} wins more often than {worse}."

    def _wins(self, name: str, standings: Sequence[Standing], finding: str) -> FigureData:
        return FigureData(
            name=f"wins-by-{name}",
            title=f"Wins by {name}",
            finding=finding,
            x_label=name,
            y_label="share of wins",
            points=tuple(Point(s.name, s.win_rate, "", *s.win_interval, self.games) for s in standings),
            chart="dots",
            percent=True,
            sampled=True,
            reference=1 / len(standings),
        )

    def _distribution(self, name: str, title: str, finding: str, x_label: str) -> FigureData:
        is_by_policy = name == "scores"
        return FigureData(
            name=name,
            title=title,
            finding=finding,
            x_label=x_label,
            y_label="share of games",
            points=self.distributions[name],
            series_label="policy" * is_by_policy,
            chart="lines" if is_by_policy else "bars",
            percent=True,
            sampled=True,
        )

    def _items(self) -> FigureData:
        items = tuple(
            Point(item.replace("_", " "), mean, s.name, *s.points_interval[item], self.games)
            for s in self.by_policy
            for item, mean in s.points.items()
        )
        most = max(items, key=lambda point: abs(point.y))
        return FigureData(
            name="points",
            title="Where the points come from",
            finding=f"The largest item of a score is “{most.x}”: {most.y:.1f} on average for {most.series}.",
            x_label="item",
            y_label="mean points",
            points=items,
            series_label="policy",
            sampled=True,
        )

    def exhibits(self) -> list[FigureData]:
        best = max(self.by_policy, key=lambda standing: standing.mean_score)
        mean = with_interval(best.mean_score, best.score_interval, ".2f")
        scores = f"The highest mean score is that of {best.name}: {mean}."
        length = f"A game lasts {with_interval(self.mean_length, self.length_interval, '.1f')} moves on average."
        usual = max(self.distributions["endings"], key=lambda point: point.y)
        assert usual.low is not None and usual.high is not None
        ends = f"The usual ending is “{usual.x}”, in {with_interval(usual.y, (usual.low, usual.high), '.1%')} of games."
        exhibits = [
            self._wins("policy", self.by_policy, self.conclusion()),
            self._wins("seat", self.by_seat, who_wins(self.by_seat, self.seat_differences)),
            self._distribution("scores", "Final scores", scores, "score"),
            self._items(),
            self._distribution("lengths", "Game length", length, "moves"),
            self._distribution("endings", "How games end", ends, "ending"),
        ]
        return marked(exhibits, self.assumed)
