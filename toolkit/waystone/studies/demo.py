"""The demo: a bundled position of each game, solved and reported."""

import os
import tempfile
from dataclasses import dataclass, replace
from importlib import resources
from typing import Annotated

from waystone.games.registry import GAMES
from waystone.positions.loading import loads
from waystone.solving.solution import Solution
from waystone.solving.solve import solve
from waystone.studies.decks.result import EXACT
from waystone.studies.decks.stats import stats
from waystone.support.charts.figures import FigureData
from waystone.support.charts.page import Illustration, Page, write_page
from waystone.support.declaring.command import command
from waystone.support.declaring.shared import OutputFolder, about
from waystone.support.messages.layout import joined
from waystone.support.results import Result


@dataclass(frozen=True)
class Demo(Result):
    """What the demo solved and wrote.

    Attributes:
        solutions: a `Solution` for each game
        files: what was written
    """

    solutions: tuple[Solution, ...]
    files: tuple[str, ...]

    def text(self) -> str:
        plans = [part for solution in self.solutions for part in (solution.text(), "")]
        return joined([*plans, f"Wrote the report {self.files[0]}"])


@command(example="waystone demo")
def demo(output: Annotated[OutputFolder, about("For the report. Default: waystone-demo.")] = None) -> Demo:
    """Solve a bundled position of each game and write a small report.

    >>> waystone.demo("out").solutions[0].status
    'optimal'
    """
    if output is None:
        output = "waystone-demo" if os.access(".", os.W_OK) else tempfile.mkdtemp(prefix="waystone-demo-")
    items: list[FigureData | Illustration] = []
    solutions, method = [], ["Each plan was replayed through the plain rules.", EXACT]
    for name, game in GAMES.items():
        file = resources.files(f"waystone.games.{name}").joinpath("demo.toml")
        if not file.is_file():
            continue
        position = loads(file.read_text("utf-8"))
        solution, counted = solve(position), stats(name)
        table = next(table for table in counted.tables if table.needs_a_chart() and not table.draw)
        items.append(
            Illustration(
                f"{name}-plan", f"{game.title}: the best plan", f"{game.title}: {solution.headline}.", solution.figure()
            )
        )
        items.append(replace(table, title=f"{game.title}: {table.title}", finding=f"{game.title}: {table.finding}"))
        solutions.append(solution)
        method += [*solution.assumed, *counted.assumed, *position.stand_in_notes()]
    return Demo(tuple(solutions), write_page(output, Page("waystone demo", items, method)).files)
