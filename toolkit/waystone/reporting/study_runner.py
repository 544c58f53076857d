"""Running a study."""

import re
from collections.abc import Sequence
from dataclasses import replace

from waystone.arguments import checked
from waystone.contract.exhibits import Exhibit, marked
from waystone.games.loading import Source
from waystone.games.registry import GAMES
from waystone.io.inputs import protecting_inputs
from waystone.io.output import picture_formats
from waystone.io.text import FilePath
from waystone.reporting.page import Report, check_report_folder, write_page
from waystone.reporting.results import EXACT
from waystone.reporting.study_files import read_study
from waystone.runtime.clock import OnCount
from waystone.runtime.cluster import workforce
from waystone.runtime.limit import seed_or_fresh, thread_count

INTERVALS = "Intervals are 95%. They count games, not rows, since the seats and moves of one game depend on each other."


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
    check_report_folder(output)
    from waystone.reporting import study_games

    answers = [study_games.Answer(question, plan.source) for question in plan.questions]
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
            method += study_games.play_run(
                run, [answer for answer in answers if run.name in answer.question.runs], seed, mapper, advance
            )
    method += [INTERVALS] * bool(runs)
    method += [f"“{q.title}” keeps the rows where {q.where_text}." for q in plan.questions if q.where]
    exhibits += [exhibit for answer in answers for exhibit in marked([answer.exhibit()], answer.notes)]
    exhibits = [replace(exhibit, name=_file_name(number, exhibit.title)) for number, exhibit in enumerate(exhibits, 1)]
    return write_page(
        output, plan.title, exhibits, method, about=plan.about, seed=seed if runs else None, formats=formats
    )
