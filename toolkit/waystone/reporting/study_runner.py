"""Running a study."""

import functools
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from waystone.analysis.hindsight import hindsight
from waystone.analysis.simulate import prepare, spans
from waystone.arguments import checked
from waystone.contract.exhibits import Exhibit, marked
from waystone.contract.policies import policy_name
from waystone.games.loading import Source
from waystone.games.registry import GAMES
from waystone.io.inputs import protecting_inputs
from waystone.io.output import check_file, check_folder, picture_formats
from waystone.io.text import FilePath, plural
from waystone.reporting.page import Report, write_page
from waystone.reporting.results import EXACT
from waystone.reporting.study_files import SOLVE_COLUMNS, Case, Run, read_study
from waystone.runtime.clock import OnCount
from waystone.runtime.cluster import workforce
from waystone.runtime.limit import MAX_SEED, seed_or_fresh, thread_count
from waystone.runtime.threads import Mapper

if TYPE_CHECKING:
    from waystone.analysis.chunks import Chunk, Setup
    from waystone.reporting.answers import Answer

INTERVALS = "Intervals are 95%. They count games, not rows, since the seats and moves of one game depend on each other."


def _play_and_solve(setup: "Setup", turns: int, span: range) -> "Chunk":
    from waystone.analysis.chunks import play_chunk

    chunk = play_chunk(setup, span)
    chunk.solved = [hindsight(record, seat, turns) for record in chunk.records for seat in range(len(setup.policies))]
    chunk.records = []
    return chunk


def _frames(setup: "Setup", chunk: "Chunk", case: Case) -> dict[str, Any]:
    import pandas as pd

    from waystone.analysis import tables

    game = GAMES[setup.game]
    games = tables.game_table(game, chunk, list(map(policy_name, setup.policies)), setup.rotate)
    seats = pd.DataFrame(tables.by_seat(games))
    if chunk.solved:
        seats[[column.name for column in SOLVE_COLUMNS]] = [
            (own, best, bound, best - own, int(best == bound)) for own, best, bound in chunk.solved
        ]
    frames = {"games": seats}
    if setup.keeps_moves:
        frames["moves"] = pd.DataFrame(tables.move_table(game, chunk, games))
    return {kind: frame.assign(**case.labels) for kind, frame in frames.items()}


def _run(run: Run, answers: Sequence["Answer"], seed: int, mapper: Mapper, advance: Callable[[int], None]) -> list[str]:
    """Play a run's cases into the answers. Gives the lines for the report's method."""
    from waystone.reporting.answers import sums_of

    with_moves = any(answer.question.table == "moves" for answer in answers)
    cases, seats = plural(len(run.cases), "case"), "seats rotated" if run.rotate else "fixed seats"
    method = [f"Run {run.name}: {plural(run.games, 'game')} of {run.game.title} for each of {cases}, {seats}."]
    if any("advisor" in case.policies for case in run.cases):
        method.append(f"The advisor has {run.samples} samples a move.")
    if run.turns:
        method.append("Each seat's best plan gets the cards that the seat drew, in order, and the board to itself.")
    for number, case in enumerate(run.cases):
        # Cases get seeds of their own, so that sums over several of them are sums over independent games.
        own_seed = random.Random(f"{seed} {run.name} {number}").randrange(MAX_SEED)
        setup, notes = prepare(run.game.name, case.policies, case.variant, run.start, run.rotate, own_seed, run.samples)
        setup = replace(setup, keeps_games=True, keeps_moves=with_moves, keeps_records=run.turns > 0)
        method += notes
        for answer in answers:
            answer.notes.update(notes)
        for chunk in mapper(functools.partial(_play_and_solve, setup, run.turns), spans(setup, run.games, 1)):
            frames = _frames(setup, chunk, case)
            for answer in answers:
                answer.add(sums_of(answer.question, frames[answer.question.table]))
            advance(chunk.count)
    return method


def _file_name(number: int, title: str) -> str:
    return "-".join([f"{number:02}", *re.findall("[a-z0-9]+", title.lower())])[:48].rstrip("-")


@checked
@protecting_inputs()
def report(
    study: Source,
    output: FilePath,
    *,
    seed: int | None = None,
    formats: Sequence[str] = (),
    threads: int | None = None,
    scheduler: str | None = None,
    progress: OnCount = None,
) -> Report:
    """Run a study, given as a path or as the table that its file holds, and write its report into `output`."""
    plan = read_study(study)
    formats = picture_formats(formats) or plan.formats
    seed, threads = seed_or_fresh(plan.seed if seed is None else seed), thread_count(threads)
    check_folder(output)
    check_file(Path(output, "index.html"))
    from waystone.reporting.answers import Answer

    answers = [Answer(question, plan.source) for question in plan.questions]
    runs = [run for run in plan.runs if any(run.name in question.runs for question in plan.questions)]
    method: list[str] = []
    exhibits: list[Exhibit] = []
    done, total = 0, sum(run.games * len(run.cases) for run in runs)

    def advance(games: int) -> None:
        nonlocal done
        done += games
        if progress:
            progress(done, total)

    for count in plan.counts:
        counted = count()
        game = GAMES[counted.game].title
        exhibits += [
            replace(table, title=f"{game}: {table.title}", finding=f"{game}: {table.finding}")
            for table in counted.tables
        ]
        method += [EXACT, *counted.assumed]
    with workforce(threads, scheduler) as (mapper, _):
        for run in runs:
            method += _run(
                run, [answer for answer in answers if run.name in answer.question.runs], seed, mapper, advance
            )
    method += [INTERVALS] * bool(runs)
    method += [f"“{q.title}” keeps the rows where {q.where_text}." for q in plan.questions if q.where]
    exhibits += [exhibit for answer in answers for exhibit in marked([answer.exhibit()], answer.notes)]
    exhibits = [replace(exhibit, name=_file_name(number, exhibit.title)) for number, exhibit in enumerate(exhibits, 1)]
    return write_page(
        output, plan.title, exhibits, method, about=plan.about, seed=seed if runs else None, formats=formats
    )
