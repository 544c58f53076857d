"""Results as rows of a table, for data frames and notebooks."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from waystone.advice.advise import Advice
from waystone.batches.run import Batch
from waystone.positions.questions import Moves, Score
from waystone.puzzles.result import Booklet, Puzzles
from waystone.reviews.many_games import Careers
from waystone.reviews.result import Review
from waystone.simulation.result import Simulation
from waystone.solving.average.strategy import Strategy
from waystone.solving.endgame import Endgame
from waystone.solving.solution import Solution, plan_steps
from waystone.studies.datasets import flat_row, stored_rows
from waystone.studies.stats import Stats
from waystone.support.charts.figures import FigureData
from waystone.support.charts.page import Report
from waystone.support.results import Result, Rows, rows_of


def _row(fields: Mapping[str, Any]) -> dict[str, Any]:
    """An interval becomes two columns, and a list of sentences or moves one text."""
    row: dict[str, Any] = {}
    for name, value in fields.items():
        if name.endswith("_interval"):
            stem = name.removesuffix("_interval")
            row[f"{stem}_low"], row[f"{stem}_high"] = value if isinstance(value, list) else (None, None)
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            row[name] = (" " if value and value[0].endswith(".") else "; ").join(value)
        elif not isinstance(value, list | dict):
            row[name] = value
    return row


def _each(results: Iterable[Result]) -> Rows:
    return [_row(result.to_json()) for result in results]


@rows_of.register
def one_row(result: Result) -> Rows:
    return _each([result])


@rows_of.register
def moves(result: Moves) -> Rows:
    return [{"move": str(move)} for move in result.moves]


@rows_of.register
def score(result: Score) -> Rows:
    by_player = enumerate(result.items, 1)
    return [{"player": player, "item": item, "points": own[item]} for player, own in by_player for item in own]


@rows_of.register
def strategy(result: Strategy) -> Rows:
    return [{"score": score, "chance": chance} for score, chance in (result.distribution or {}).items()]


@rows_of.register
def solution(result: Solution) -> Rows:
    steps = enumerate(plan_steps(result.position, result.plan), 1)
    return [{"turn": turn, "move": str(move), "score": total} for turn, (_, move, total) in steps]


@rows_of.register
def endgame(result: Endgame) -> Rows:
    rows, position = [], result.position
    for number, move in enumerate(result.line, 1):
        player, position = position.to_move, position.play(move)
        scores = {f"score_{seat}": total for seat, total in enumerate(position.scores(), 1)}
        rows.append({"number": number, "player": player, "move": str(move), **scores})
    return rows


@rows_of.register
def advice(result: Advice) -> Rows:
    return _each(result.moves)


@rows_of.register
def review(result: Review) -> Rows:
    return _each(result.moves)


@rows_of.register
def careers(result: Careers) -> Rows:
    return _each(result.by_name.values())


@rows_of.register
def puzzles(result: Puzzles | Booklet) -> Rows:
    return _each(result.puzzles)


@rows_of.register
def simulation(result: Simulation) -> Rows:
    """The policies, and then the seats."""
    standings = (*result.by_policy, *result.by_seat)
    return [row | standing.points for row, standing in zip(_each(standings), standings, strict=True)]


@rows_of.register
def figure_data(shown: FigureData) -> Rows:
    header, *rows = shown.rows(as_text=False)
    return [{title: None if cell == "" else cell for title, cell in zip(header, row, strict=True)} for row in rows]


@rows_of.register(Stats)
@rows_of.register(Report)
def tables(result: Stats | Report) -> Rows:
    return [{"table": shown.name, **point.to_json()} for shown in result.tables for point in shown.points]


@rows_of.register
def batch(result: Batch) -> Rows:
    """All rows of its results file."""
    return list(map(flat_row, stored_rows(Path(result.output))))
