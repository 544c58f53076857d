"""The result of a simulation, and its charts."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from waystone.games.compiled.seating import Seating
from waystone.games.registry import GAMES
from waystone.support.charts.figures import FigureData, Point, marked
from waystone.support.messages.errors import InputError, one_of
from waystone.support.messages.layout import range_text, styled, table, with_assumptions, wrapped
from waystone.support.messages.words import plural
from waystone.support.results import Result, Rows, rows_of, seat_columns, unlisted
from waystone.support.statistics.intervals import LEVEL, Interval, with_interval
from waystone.support.statistics.sequential import Verdict

if TYPE_CHECKING:
    from waystone.support.charts.page import Page

INTERVALS = (
    "Intervals are 95% and count deals: Wilson's for shares, or Clopper and Pearson's for rare ones, and "
    "Student's for means. Wins are compared by McNemar's test, allowing for all pairs."
)
SEQUENCES = "Intervals are 95% and count deals. They are confidence sequences, and so allow for the match's early end."


def _differences(result: "Simulation") -> list[str]:
    names, rows = [standing.name for standing in result.by_policy], []
    for gap in result.differences:
        wins = with_interval(100 * gap.win, (100 * gap.win_interval[0], 100 * gap.win_interval[1]), "+.1f")
        p = "<0.001" if gap.p_adjusted < 0.001 else f"{gap.p_adjusted:.3f}"
        decimals = 2 if max(map(abs, gap.score_interval)) < 10 else 1  # so that the row fits a terminal
        score = with_interval(gap.score, gap.score_interval, f"+.{decimals}f")
        score = score if result.deals > 1 else f"{gap.score:+z.2f}"
        rows.append((f"{names[gap.a - 1]} - {names[gap.b - 1]}", wins, p, score))
    if not rows:
        return []
    lines = ["", table([("difference", "wins, in % points", "p", "score"), *rows])]
    lines += wrapped([result.conclusion()])
    if len(rows) > 1:
        lines.append(f"Each p allows for all {len(rows)} pairs.")
    if not result.rotate_seats:
        lines.append("The seats are fixed, so their luck is in these differences.")
    return lines


@dataclass(frozen=True)
class Standing(Result):
    """How one policy or one seat did.

    Attributes:
        name: the policy or the seat
        win_rate, win_interval: its share of the wins
        mean_score, score_interval: its mean score
        points, points_interval: the parts of that mean, by name
        scores: how many games ended with each score
    """

    name: str
    win_rate: float
    win_interval: Interval
    mean_score: float
    score_interval: Interval
    points: dict[str, float]
    points_interval: dict[str, Interval]
    scores: dict[int, int]


@dataclass(frozen=True)
class Difference(Result):
    """The gap between two policies or two seats.

    Attributes:
        a, b: two places in the list of policies, or two seats, from 1
        win, win_interval: the share of wins of `a` less that of `b`
        score, score_interval: the same for the mean score
        p: how often chance alone gives so large a difference in wins between equals
        p_adjusted: the same, allowing for the number of pairs
    """

    a: int
    b: int
    win: float
    win_interval: Interval
    score: float
    score_interval: Interval
    p: float
    p_adjusted: float

    def seen_from(self, number: int) -> "Difference":
        """The same difference, with that one of the two as `a`."""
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
    """Many games, summed up.

    Attributes:
        game, games: the game's name, and how many were finished
        policies, rotate_seats: who played, and whether they changed seats
        paired, deals: whether each deal was played in every order of seats, and how many deals there were
        win_rate, win_rate_interval: each policy's share of the wins, in the order of `policies`
        mean_score, mean_score_interval: each policy's mean score
        by_policy, by_seat: a `Standing` for each policy, and for each seat
        differences, seat_differences: a `Difference` for each pair of policies, and for each pair of seats
        mean_length, length_interval: the mean number of moves in a game
        lengths, endings: how many games had each length, and each [ending](columns.md#once-a-game)
        stalled: how many games were stopped after 1,000 moves
        verdict, margin: with `until_clear`: `a`, `b`, `level` or `open`, and how near to a half counts as level
        estimate_distributions: works out the property `distributions`: a `Point` with its interval for each of the
            `scores`, `lengths` and `endings`
        per_game, per_move: the [columns](columns.md) that `keep` asks for, as numpy arrays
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
    verdict: Verdict | None = None
    margin: float | None = None

    @functools.cached_property
    def distributions(self) -> dict[str, tuple[Point, ...]]:
        """The scores, lengths and endings with their intervals, worked out when they are first wanted."""
        return self.estimate_distributions()

    def to_frame(self, table: Literal["games", "moves"] | None = None) -> Any:
        """A table as a pandas DataFrame: by default the policies and the seats.

        "games" has a row for each seat of a game, and "moves" for a move.
        """
        if table is None:
            return super().to_frame()
        import pandas as pd

        from waystone.simulation import rows

        if not (arrays := self.per_game if one_of("table", table, ("games", "moves")) == "games" else self.per_move):
            raise InputError(f'the {table} were not kept. Simulate with keep=["games", "moves"].', field="table")
        frame = pd.DataFrame(rows.by_seat(arrays) if arrays is self.per_game else arrays)
        return frame[[name for name in dict.fromkeys(["game", "move", "seat", *frame]) if name in frame]]

    HEADLINE_FIGURES = *seat_columns("win_rate"), *seat_columns("mean_score")

    def headline_figures(self) -> dict[str, Any]:
        return seat_columns("win_rate", self.win_rate) | seat_columns("mean_score", self.mean_score)

    def rows(self) -> Rows:
        standings = (*self.by_policy, *self.by_seat)
        return [row | standing.points for row, standing in zip(rows_of(standings), standings, strict=True)]

    def text(self) -> str:
        return _text(self)

    def page(self) -> "Page":
        from waystone.support.charts.page import Page

        game = GAMES[self.game].title
        played = f"{plural(self.games, 'game')} of {game}: {', '.join(self.policies)}, {self.seating()}."
        method = [played, INTERVALS if self.verdict is None else SEQUENCES, *self.assumed]
        return Page(f"{game}: {' against '.join(self.policies)}", self.exhibits(), method, seed=self.seed)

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
            series_label="policy" if is_by_policy else "",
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


def _text(result: Simulation) -> str:
    rows = [
        (
            s.name,
            f"{s.win_rate:.1%}",
            range_text(s.win_interval, ".1%"),
            f"{s.mean_score:.2f}",
            range_text(s.score_interval, ".2f") if result.deals > 1 else "not known",
            f"{min(s.scores)} to {max(s.scores)}",
        )
        for s in (*result.by_policy, *result.by_seat)
    ]
    items = [(s.name, *(f"{points:.2f}" for points in s.points.values())) for s in result.by_policy]
    length = ""
    if len(result.lengths) == 1:
        length = " in every game"
    elif result.deals > 1:
        length = f" ({range_text(result.length_interval, '.1f')})"
    played = f"{plural(result.games, 'game')} of {GAMES[result.game].title}"
    endings = ", ".join(f"{name} {count / result.games:.1%}" for name, count in result.endings.items())
    lines = [
        f"{played}, {result.seating()}" if result.rotate_seats else played,
        table([("", "wins", "95% interval", "score", "95% interval", "range"), *rows]),
        *_differences(result),
        "",
        table([("mean points", *(item.replace("_", " ") for item in result.by_policy[0].points)), *items]),
        "",
        f"Length: {result.mean_length:.1f} moves{length}. Endings: {endings}.",
    ]
    if result.deals == 1:
        lines.append("One deal tells nothing about how much the scores vary.")
    return with_assumptions([*lines, styled("dim", f"Seed {result.seed}, {result.seconds:.2f} s.")], result.assumed)
