"""Reports of single results, which need no study file."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from waystone.analysis.judgements import Review
from waystone.analysis.stats import Stats
from waystone.analysis.summary import Simulation
from waystone.arguments import checked
from waystone.contract.exhibits import Exhibit
from waystone.games.registry import GAMES
from waystone.io.plotting import load_matplotlib
from waystone.io.text import FilePath, plural
from waystone.reporting.page import Illustration, Report, write_page

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INTERVALS = "Intervals are 95%: Wilson's for shares, Student's for means. They count deals. Tests allow for all pairs."
EXACT = "Deck and position statistics are counted exactly; none is sampled."
WORST_MISTAKES = 4


def simulation_method(result: Simulation) -> list[str]:
    games = f"{plural(result.games, 'game')} of {GAMES[result.game].title}: {', '.join(result.policies)}, {result.seating()}."
    return [games, INTERVALS, *result.assumed]


@checked
def figures(result: Simulation | Stats | Review | Report) -> dict[str, "Figure"]:
    """A result's charts by name."""
    load_matplotlib()
    from waystone.reporting.charts import chart

    return {exhibit.name: chart(exhibit) for exhibit in result.exhibits()}


@checked
def write_report(result: Simulation | Stats | Review, output: FilePath, *, formats: Sequence[str] = ("png",)) -> Report:
    """Write index.html, the figures and their numbers into the folder `output`."""
    items: list[Exhibit | Illustration] = [*result.exhibits()]
    if isinstance(result, Stats):
        return write_page(
            output, f"{GAMES[result.game].title} statistics", items, [EXACT, *result.assumed], formats=formats
        )
    if isinstance(result, Simulation):
        title = f"{GAMES[result.game].title}: {' against '.join(result.policies)}"
        return write_page(output, title, items, simulation_method(result), seed=result.seed, formats=formats)
    for move in result.errors()[:WORST_MISTAKES]:
        played, better = " ".join(move.reasons), " ".join(move.best_reasons)
        finding = f"{move.move} lost {move.cost()}. {played} Better was {move.best}. {better}"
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
        f"Each loss was measured again on {min(samples):,} to {max(samples):,} fresh, paired samples.",
        result.grading,
        result.intervals_cover,
        *result.assumed,
    ]
    return write_page(
        output, "Game review", items, method, findings=result.findings(), seed=result.seed, formats=formats
    )
