"""The demo: a bundled position of each game, solved and reported."""

from dataclasses import dataclass, replace
from importlib import resources

from waystone.games.registry import GAMES
from waystone.positions.loading import loads
from waystone.solving.solution import Solution
from waystone.solving.solve import solve
from waystone.studies.stats import stats
from waystone.support.charts.figures import FigureData
from waystone.support.charts.page import Illustration, Page, write_page
from waystone.support.charts.reports import EXACT
from waystone.support.files.output import check_folder
from waystone.support.files.reading import FilePath
from waystone.support.results import Result


@dataclass(frozen=True)
class Demo(Result):
    solutions: tuple[Solution, ...]
    files: tuple[str, ...]


def run_demo(output: FilePath) -> Demo:
    check_folder(output)
    items: list[FigureData | Illustration] = []
    solutions, method = [], ["Each plan was replayed through the plain rules.", EXACT]
    for name, game in GAMES.items():
        file = resources.files(f"waystone.games.{name}").joinpath("demo.toml")
        if not file.is_file():
            continue
        position = loads(file.read_text("utf-8"))
        solution, counted = solve(position), stats(name)
        table = next(table for table in counted.tables if table.percent)
        items.append(
            Illustration(
                f"{name}-plan", f"{game.title}: the best plan", f"{game.title}: {solution.headline}.", solution.figure()
            )
        )
        items.append(replace(table, title=f"{game.title}: {table.title}", finding=f"{game.title}: {table.finding}"))
        solutions.append(solution)
        method += [*solution.assumed, *counted.assumed, position.notes.info["stand_in"]]
    return Demo(tuple(solutions), write_page(output, Page("waystone demo", items, method)).files)
