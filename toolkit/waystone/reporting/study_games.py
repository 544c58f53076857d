"""Playing a study's games into its answers."""

import functools
import random
from collections.abc import Callable, Sequence
from dataclasses import replace

import pandas as pd

from waystone.analysis.chunks import play_chunk
from waystone.analysis.hindsight import hindsight
from waystone.analysis.policies import ADVISOR
from waystone.analysis.setups import Setup, spans
from waystone.analysis.tables import Table, by_seat
from waystone.io.text import plural
from waystone.reporting.answers import Answer as Answer
from waystone.reporting.answers import sums_of
from waystone.reporting.study_files import SOLVE_COLUMNS, Run
from waystone.runtime.limit import MAX_SEED
from waystone.runtime.threads import Mapper


def _play_and_solve(setup: Setup, turns: int, span: range) -> dict[str, Table]:
    """The chunk's tables, that of the games with a row a seat."""
    chunk = play_chunk(setup, span)
    seats = by_seat(chunk.tables["games"])
    solved = [hindsight(record, seat, turns) for record in chunk.records for seat in range(len(setup.policies))]
    if solved:
        rows = [(own, best, bound, best - own, int(best == bound)) for own, best, bound in solved]
        seats |= {column.name: list(values) for column, *values in zip(SOLVE_COLUMNS, *rows, strict=True)}
    return chunk.tables | {"games": seats}


def _method(run: Run) -> list[str]:
    first = run.cases[0].setup
    cases, seats = plural(len(run.cases), "case"), first.seating
    lines = [f"Run {run.name}: {plural(run.games, 'game')} of {run.game.title} for each of {cases}, {seats}."]
    if any(ADVISOR in case.setup.policies for case in run.cases):
        lines.append(f"The advisor has {first.samples} samples a move.")
    if run.turns:
        lines.append("Each seat's best plan gets the cards that the seat drew, in order, and the board to itself.")
    return lines + [note for case in run.cases for note in case.setup.notes]


def play_run(
    run: Run, answers: Sequence[Answer], seed: int, mapper: Mapper, advance: Callable[[int], None]
) -> list[str]:
    """Play a run's cases into the answers. Gives the lines for the report's method."""
    with_moves = any(answer.question.table == "moves" for answer in answers)
    for number, case in enumerate(run.cases):
        # Cases get seeds of their own, so that sums over several of them are sums over independent games.
        own_seed = random.Random(f"{seed} {run.name} {number}").randrange(MAX_SEED)
        setup = replace(
            case.setup, seed=own_seed, keeps_games=True, keeps_moves=with_moves, keeps_records=run.turns > 0
        )
        for answer in answers:
            answer.notes.update(setup.notes)
        for tables in mapper(functools.partial(_play_and_solve, setup, run.turns), spans(setup, run.games, 1)):
            frames = {kind: pd.DataFrame(table).assign(**case.labels) for kind, table in tables.items()}
            for answer in answers:
                answer.add(sums_of(answer.question, frames[answer.question.table]))
            advance(len(frames["games"]) // len(setup.policies))
    return _method(run)
