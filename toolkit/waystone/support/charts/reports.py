"""Reports of single results, which need no study file."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from waystone.games.registry import GAMES
from waystone.positions.questions import picture
from waystone.reviews.many_games import Careers
from waystone.reviews.result import Review
from waystone.simulation.result import Simulation
from waystone.studies.stats import Stats
from waystone.support.arguments import checked
from waystone.support.charts.figures import FigureData
from waystone.support.charts.page import Illustration, Page, Report, write_page
from waystone.support.charts.settings import load_matplotlib
from waystone.support.files.reading import FilePath
from waystone.support.files.spreadsheets import csv_style_named
from waystone.support.messages.words import plural

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INTERVALS = (
    "Intervals are 95% and count deals: Wilson's for shares, or Clopper and Pearson's for rare ones, and "
    "Student's for means. Wins are compared by McNemar's test, allowing for all pairs."
)
EXACT = "Deck and position statistics are counted exactly; none is sampled."
WORST_MISTAKES = 4


def simulation_method(result: Simulation) -> list[str]:
    games = f"{plural(result.games, 'game')} of {GAMES[result.game].title}"
    return [f"{games}: {', '.join(result.policies)}, {result.seating()}.", INTERVALS, *result.assumed]


@checked
def figures(result: Simulation | Stats | Review | Careers | Report) -> dict[str, "Figure"]:
    """A result's charts by name.

    >>> "longest_colour" in waystone.figures(waystone.stats("keltis"))
    True
    """
    load_matplotlib()
    from waystone.support.charts.chart import chart

    return {exhibit.name: chart(exhibit) for exhibit in result.exhibits() if exhibit.chart != "none"}


def _review_page(result: Review) -> Page:
    items: list[FigureData | Illustration] = [*result.exhibits()]
    for move in result.errors()[:WORST_MISTAKES]:
        played, better = " ".join(move.reasons), " ".join(move.best_reasons)
        finding = f"{move.headline()} The move was {move.move}. {played} Better was {move.best}. {better}"
        finding = " ".join([finding, *move.explanation()])
        items.append(
            Illustration(
                f"mistake-{move.number}",
                f"Move {move.number}, player {move.player}: {move.grade}",
                finding,
                move.figure(),
            )
        )
    samples = [move.samples for move in result.moves]
    method = [
        f"Each move is judged on what its player could see, against {result.opponents} opponents.",
        f"Each loss was measured on {min(samples):,} to {max(samples):,} paired samples.",
        result.grading,
        result.intervals_cover,
        *result.assumed,
    ]
    return Page("Game review", items, method, findings=result.findings(), seed=result.seed)


def _careers_page(result: Careers) -> Page:
    items: list[FigureData | Illustration] = [*result.exhibits()]
    worst = [(career, career.habits[0]) for career in result.by_name.values() if career.habits]
    for number, (career, habit) in enumerate(worst[:WORST_MISTAKES], 1):
        position, title = habit.position.at(), f"To retry, for {career.name}: {habit.kind}"
        task = f"Move {habit.number} of {os.path.basename(habit.record)} was {habit.played}. Find a better one."
        items.append(Illustration(f"retry-{number}", title, task, picture(position)))
    method = [
        f"{plural(len(result.records), 'game')}, with each move judged on what its player could see.",
        "The error rate is the mean winning chance lost in a judged move. Intervals are 95% and count games.",
        "A habit's cost adds up those losses of its kind that are more than noise.",
        *result.assumed,
    ]
    return Page("The players, over many games", items, method, findings=result.findings(), seed=result.seed)


@checked
def write_report(
    result: Simulation | Stats | Review | Careers,
    output: FilePath,
    *,
    formats: Sequence[str] = ("png",),
    csv_style: str = "plain",
) -> Report:
    """Write index.html, the figures and their numbers into the folder `output`.

    >>> _ = waystone.write_report(waystone.stats("keltis"), "out")
    """
    style = csv_style_named(csv_style)
    if isinstance(result, Stats):
        page = Page(f"{GAMES[result.game].title} statistics", result.exhibits(), [EXACT, *result.assumed])
    elif isinstance(result, Simulation):
        title = f"{GAMES[result.game].title}: {' against '.join(result.policies)}"
        page = Page(title, result.exhibits(), simulation_method(result), seed=result.seed)
    elif isinstance(result, Careers):
        page = _careers_page(result)
    else:
        page = _review_page(result)
    return write_page(output, page, formats, style)
