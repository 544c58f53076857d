"""What a review of many games answers: each player's record, in words and in charts."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from waystone.positions.showing import picture
from waystone.reviews.careers.players import Career
from waystone.reviews.result import Review
from waystone.support.charts.charted import ResultWithCharts
from waystone.support.charts.figures import THIN, FigureData, Point, marked
from waystone.support.messages.language import _, all_of, in_digits, ngettext
from waystone.support.messages.layout import with_assumptions, wrapped
from waystone.support.messages.words import plural
from waystone.support.results import Rows, rows_of, unlisted

if TYPE_CHECKING:
    from waystone.support.charts.page import Page

MOST_DRAWN = 8  # players in a chart of lines or bars
MOST_RETRIES = 4  # in a report


@dataclass(frozen=True)
class Careers(ResultWithCharts):
    """The players of many games.

    Attributes:
        by_name: a `Career` under each player's name, the lowest error rate first
        records, skipped: the files that were judged, and a sentence on each that was left out, as no record or as a
            copy
        scale: the `even_rate` of each built-in policy; empty if the records are of both games, or of more than two
            players
        reviews: the `Review` of each record
    """

    by_name: Mapping[str, Career]
    records: tuple[str, ...]
    skipped: tuple[str, ...]
    scale: Mapping[str, float]
    seed: int
    seconds: float
    assumed: tuple[str, ...]
    reviews: tuple[Review, ...] = unlisted()

    def findings(self) -> list[str]:
        def costliest(career: Career) -> list[str]:
            return [_("The costliest kind of decision is {kind}.", kind=_(habit.kind)) for habit in career.habits[:1]]

        return self.unfinished() + [" ".join([*it.summary(), *costliest(it)]) for it in self.by_name.values()]

    def unfinished(self) -> list[str]:
        count = sum(len(it.out_of_time) + sum(move.provisional for move in it.moves) for it in self.reviews)
        words = ngettext(
            "The reviews are not finished: {n} move is not settled, so errors may be missing.",
            "The reviews are not finished: {n} moves are not settled, so errors may be missing.",
            count,
        )
        return [words] if count else []

    def exhibits(self) -> list[FigureData]:
        careers = list(self.by_name.values())
        busiest = sorted(careers, key=lambda career: -career.games)[:MOST_DRAWN]
        rates = [
            Point(it.name, it.even_rate, "", *it.even_rate_interval, it.moves)
            if it.games > 1
            else Point(it.name, it.even_rate, count=it.moves, note=THIN)
            for it in careers
        ]
        rates += [Point(f"scale: {policy}", rate) for policy, rate in reversed([*self.scale.items()])]
        by_game = [Point(game, rate, it.name) for it in busiest for game, rate in enumerate(it.by_game, 1)]
        habits = [
            Point(habit.kind, habit.loss, it.name, low, high, habit.moves)
            for it in busiest
            for habit in it.habits
            for low, high in [habit.loss_interval or (None, None)]
        ]
        loss = "winning chance lost a move"
        tables = (
            ("error_rates", "Error rates in an even game, beside the built-in players", "player", loss, rates, "dots"),
            ("trend", "The error rate, game by game", "game", loss, by_game, "lines"),
            ("habits", "The costliest habits", "kind of decision", "winning chance lost a game", habits, "dots"),
        )
        exhibits = (
            FigureData(name, title, "", x_label, y_label, tuple(points), chart=chart, percent=True, sampled=True)
            for name, title, x_label, y_label, points, chart in tables
            if points
        )
        return marked(exhibits, self.assumed)

    def rows(self) -> Rows:
        return rows_of(self.by_name.values())

    def text(self) -> str:
        lines = [*wrapped(self.unfinished()), ""] if self.unfinished() else []
        lines += [line for career in self.by_name.values() for line in (*career.lines(), "")]
        if self.scale:
            rates = all_of(f"{policy} {in_digits(rate, '.2%')}" for policy, rate in self.scale.items())
            lines += wrapped([_("In an even game, the built-in players lose: {rates}.", rates=rates)])
        lines += wrapped(self.skipped, _("Left out:") + " ")
        lines.append(
            ngettext(
                "{n:,} game, seed {seed}, {seconds:.1f} s.",
                "{n:,} games, seed {seed}, {seconds:.1f} s.",
                len(self.records),
                seed=self.seed,
                seconds=self.seconds,
            )
        )
        return with_assumptions(lines, self.assumed)

    def page(self) -> "Page":
        from waystone.support.charts.page import Illustration, Page

        items: list[FigureData | Illustration] = [*self.exhibits()]
        worst = [(career, career.habits[0]) for career in self.by_name.values() if career.habits]
        for number, (career, habit) in enumerate(worst[:MOST_RETRIES], 1):
            position, title = habit.position.at(), f"To retry, for {career.name}: {habit.kind}"
            task = f"Move {habit.number} of {os.path.basename(habit.record)} was {habit.played}. Find a better one."
            items.append(Illustration(f"retry-{number}", title, task, picture(position)))
        method = [
            f"{plural(len(self.records), 'game')}, with each move judged on what its player could see.",
            "The error rate is the mean winning chance lost in a judged move. Intervals are 95% and count games.",
            "A habit's cost adds up those losses of its kind that are more than noise.",
            *self.assumed,
        ]
        return Page("The players, over many games", items, method, findings=self.findings(), seed=self.seed)
