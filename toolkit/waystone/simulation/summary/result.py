"""The result of a simulation."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from waystone.games.compiled.seating import Seating
from waystone.games.registry import GAMES
from waystone.simulation.summary import charts
from waystone.simulation.summary.standings import (
    Difference,
    Standing,
    differences_table,
    points_table,
    scores_table,
    who_wins,
    wins_table,
)
from waystone.support.charts.charted import ResultWithCharts
from waystone.support.charts.figures import FigureData, Point, marked
from waystone.support.messages.errors import InputError
from waystone.support.messages.language import ENGLISH, language
from waystone.support.messages.layout import styled, with_assumptions, wrapped
from waystone.support.messages.words import fold_word, plural
from waystone.support.results import Rows, rows_of, seat_columns, unlisted
from waystone.support.statistics.intervals import Interval, with_interval
from waystone.support.statistics.sequential import Verdict

if TYPE_CHECKING:
    from waystone.support.charts.page import Page

INTERVALS = (
    "Intervals are 95% and count deals: Wilson's for shares, or Clopper and Pearson's for rare ones, and "
    "Student's for means. Wins are compared by McNemar's test, allowing for all pairs."
)
SEQUENCES = "Intervals are 95% and count deals. They are confidence sequences, and so allow for the match's early end."


@dataclass(frozen=True)
class Simulation(ResultWithCharts):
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
        lead_changes, lead_changes_interval: how often in a game, on average, the sole lead passes to another player
        comeback_rate, comeback_rate_interval: the share of games that are won outright from behind halfway through
        tie_rate, tie_rate_interval: the share of games with a shared win
        winning_score, winning_score_interval: the mean of the highest score
        winning_margin, winning_margin_interval: the mean of that score less the next best
        self_play: whether one policy sat in every seat
        stalled: how many games were stopped after 1,000 moves
        verdict, margin: with `until_clear`: `a`, `b`, `level` or `open`, and how near to a half counts as level
        estimate_distributions: works out the property `distributions`: a `Point` with its interval for each of the
            `scores`, `seat_scores`, `winning_scores`, `margins`, `winners_leads`, `lengths` and `endings`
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
    lead_changes: float | None
    lead_changes_interval: Interval | None
    comeback_rate: float | None
    comeback_rate_interval: Interval | None
    tie_rate: float | None
    tie_rate_interval: Interval | None
    winning_score: float | None
    winning_score_interval: Interval | None
    winning_margin: float | None
    winning_margin_interval: Interval | None
    self_play: bool
    estimate_distributions: Callable[[], dict[str, tuple[Point, ...]]] = unlisted()
    per_game: dict[str, Any] = unlisted()
    per_move: dict[str, Any] = unlisted()
    verdict: Verdict | None = None
    margin: float | None = None

    @functools.cached_property
    def distributions(self) -> dict[str, tuple[Point, ...]]:
        """The tables behind the charts, worked out when they are first wanted."""
        return self.estimate_distributions()

    def to_frame(self, table: str | None = None) -> Any:
        """A table as a pandas DataFrame: by default the policies and the seats.

        "games" has a row for each seat of a game, and "moves" for a move. Any other name is a chart's.
        """
        if table is None or fold_word(str(table)) not in ("games", "moves"):
            return super().to_frame(table)
        import pandas as pd

        from waystone.simulation import rows

        if not (arrays := self.per_game if fold_word(table) == "games" else self.per_move):
            raise InputError(f'the {table} were not kept. Simulate with keep=["games", "moves"].', field="table")
        frame = pd.DataFrame(rows.by_seat(arrays) if arrays is self.per_game else arrays)
        return frame[[name for name in dict.fromkeys(["game", "move", "seat", *frame]) if name in frame]]

    HEADLINE_FIGURES = *seat_columns("win_rate"), *seat_columns("mean_score")

    def headline_figures(self) -> dict[str, Any]:
        return seat_columns("win_rate", self.win_rate) | seat_columns("mean_score", self.mean_score)

    def rows(self) -> Rows:
        standings = (*self.by_policy, *self.by_seat)
        return [row | standing.points for row, standing in zip(rows_of(standings), standings, strict=True)]

    def shown_rows(self) -> Rows:
        return self.rows()[len(self.by_policy) if self.self_play else 0 :]

    def page(self) -> "Page":
        from waystone.support.charts.page import Page

        game = GAMES[self.game].title
        played = f"{plural(self.games, 'game')} of {game}: {', '.join(self.policies)}, {self.seating()}."
        method = [played, INTERVALS if self.verdict is None else SEQUENCES, *self.assumed]
        title = (
            f"{len(self.policies)} players, all {self.policies[0]}"
            if self.self_play
            else " against ".join(self.policies)
        )
        repeated = "wins-by-policy" if self.self_play else "" if self.rotate_seats else "wins-by-seat"
        items = [it for it in self.exhibits() if it.name != repeated]
        summary = f"{items[0].finding} {self.conclusion()}"
        return Page(f"{game}: {title}", items, method, seed=self.seed, summary=summary)

    def seating(self) -> Seating:
        return Seating(self.rotate_seats, self.paired)

    def conclusion(self) -> str:
        """Which policy is better, or in self-play which seat, in a sentence."""
        if self.deals == 1 and len(self.policies) > 1:
            return f"One deal cannot tell which {'seat' if self.self_play else 'policy'} is better."
        if self.verdict is None:
            return who_wins(*self._sides())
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

    def _sides(self) -> tuple[tuple[Standing, ...], tuple[Difference, ...]]:
        """Those whom the reader compares: the policies, or in self-play the seats."""
        return (self.by_seat, self.seat_differences) if self.self_play else (self.by_policy, self.differences)

    def _standings(self) -> tuple[Standing, ...]:
        """Each set of games once."""
        if self.self_play:
            return self.by_seat
        if self.rotate_seats:
            return (*self.by_policy, *self.by_seat)
        seats = zip(self.by_seat, self.policies, strict=True)
        return tuple(replace(seat, name=f"{seat.name}: {policy}") for seat, policy in seats)

    def _figure_text(self, name: str, style: str) -> str:
        value = getattr(self, name)
        return with_interval(value, getattr(self, f"{name}_interval"), style) if self.deals > 1 else f"{value:{style}}"

    def _course(self) -> dict[str, str]:
        """Sentences on how the games went, by the name of their chart."""
        if self.lead_changes is None or len(self.policies) == 1:
            return {}
        told = self._figure_text
        return {
            "winning_scores": f"The winning score is {told('winning_score', '.1f')} on average.",
            "margins": f"The mean margin is {told('winning_margin', '.1f')}, and {told('tie_rate', '.1%')} of the "
            "games end in a tie.",
            "winners_leads": f"The lead changes hands {told('lead_changes', '.2f')} times a game, and "
            f"{told('comeback_rate', '.1%')} of the games are won by a player who was behind halfway through.",
        }

    def _length(self) -> str:
        if len(self.lengths) == 1:
            return f"Every game lasted {plural(min(self.lengths), 'move')}."
        interval = self.length_interval if self.deals > 1 else (self.mean_length, self.mean_length)
        return f"A game lasts {with_interval(self.mean_length, interval, '.1f')} moves on average."

    def exhibits(self) -> list[FigureData]:
        tables, sides, course = self.distributions, self._sides()[0], self._course()
        scores = tables["seat_scores" if self.self_play else "scores"]
        found = [charts.scores(scores, sides, "seat" if self.self_play else "policy")]
        found += [charts.COURSE[name](tables[name], finding) for name, finding in course.items() if tables[name]]
        policies = who_wins(self.by_policy, self.differences) if self.self_play else self.conclusion()
        found += [
            charts.wins("policy", self.by_policy, policies, self.games),
            charts.wins("seat", self.by_seat, who_wins(self.by_seat, self.seat_differences), self.games),
            charts.points(sides, "seat" if self.self_play else "policy", self.games),
            charts.lengths(tables["lengths"], self._length()),
            charts.endings(tables["endings"]),
        ]
        return marked(found, self.assumed)

    @language(ENGLISH)
    def text(self) -> str:
        (sides, gaps), played = self._sides(), f"{plural(self.games, 'game')} of {GAMES[self.game].title}"
        if self.self_play:
            played += f", {self.policies[0]} in every seat"
        lines = [f"{played}, {self.seating()}" if self.rotate_seats else played]
        lines.append(wins_table(self._standings(), self.deals))
        if gaps:
            lines += ["", differences_table(sides, gaps, self.deals), *wrapped([self.conclusion()])]
        if len(gaps) > 1:
            lines.append(f"Each p allows for all {len(gaps)} pairs.")
        if not self.rotate_seats and not self.self_play:
            lines.append("The seats are fixed, so their luck is in these differences.")
        if self.deals > 1:
            lines += ["", scores_table(sides)]
        endings = ", ".join(f"{name} {count / self.games:.1%}" for name, count in self.endings.items())
        lines += ["", points_table(sides), "", *wrapped([*self._course().values(), self._length()])]
        lines.append(f"Endings: {endings}.")
        if self.deals == 1:
            lines.append("One deal tells nothing about how much the scores vary.")
        return with_assumptions([*lines, styled("dim", f"Seed {self.seed}, {self.seconds:.2f} s.")], self.assumed)
