"""Running a study."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from waystone.arguments import checked
from waystone.engine.policies import PolicyFunction
from waystone.game.figures import FigureData
from waystone.games.loading import Source
from waystone.games.registry import GAMES
from waystone.io.output import picture_formats
from waystone.io.reading import FilePath, protecting_inputs
from waystone.io.spreadsheets import csv_style_named
from waystone.reports.page import Page, Report, check_report_folder, write_page
from waystone.reports.results import EXACT
from waystone.runtime.clock import OnCount
from waystone.runtime.cluster import workforce
from waystone.runtime.limit import seed_or_fresh, thread_count
from waystone.studies.files import read_study
from waystone.studies.plan import Run, Study

INTERVALS = (
    "Intervals are 95%. All cases play the same deals, as far as they can. Intervals count deals, since the seats, "
    "moves and replays of one deal depend on each other. “Clearly” means that a test at the 5% level says so, allowing "
    "for the number of comparisons in the figure."
)


def _file_name(number: int, title: str) -> str:
    return "-".join([f"{number:02}", *re.findall("[a-z0-9]+", title.lower())])[:48].rstrip("-")


def _counted(plan: Study, method: list[str]) -> list[FigureData]:
    exhibits = []
    for counted in (count() for count in plan.counts):
        game = GAMES[counted.game].title
        exhibits += [replace(it, title=f"{game}: {it.title}", finding=f"{game}: {it.finding}") for it in counted.tables]
        method += [EXACT, *counted.assumed]
    return exhibits


def _answered(
    plan: Study, method: list[str], seed: int, threads: int, scheduler: str | None, progress: OnCount
) -> list[FigureData]:
    from waystone.studies import answers, playing, sums

    every = [sums.Sums(question, plan.source) for question in plan.questions]
    runs = [source for source in plan.sources if isinstance(source, Run)]
    setups = [(run, case.setup) for run in runs for case in run.cases]
    done, total = 0, sum(setup.in_whole_deals(run.games) for run, setup in setups)

    def advance(games: int) -> None:
        nonlocal done
        done += games
        if progress:
            progress(done, total)

    for source in plan.sources:
        method += playing.method_of(source) if isinstance(source, Run) else source.notes
        if not isinstance(source, Run):
            playing.read_data(source, every)
    if runs:
        # Users' functions need not be safe for threads.
        has_functions = any(callable(policy) for _, setup in setups for policy in setup.policies)
        with workforce(1 if has_functions else threads, scheduler) as (mapper, _):
            playing.play_runs(runs, every, seed, mapper, advance)
    for own in every:
        own.add_up()
    method.append(INTERVALS)
    return [answers.Answer(own).exhibit() for own in every]


@checked
@protecting_inputs()
def report(
    study: Source,
    output: FilePath,
    *,
    seed: int | None = None,
    formats: Sequence[str] = (),
    policies: Mapping[str, PolicyFunction] | None = None,
    csv_style: str = "plain",
    threads: int | None = None,
    scheduler: str | None = None,
    progress: OnCount = None,
) -> Report:
    """Run a study, given as a path or as the table that its file holds, and write its report into `output`.

    `policies` are your own, under the names by which the study calls them.

    >>> waystone.report("study.toml", "out")  # doctest: +SKIP
    """
    plan, style = read_study(study, policies), csv_style_named(csv_style)
    formats = picture_formats(formats) or plan.formats
    seed, threads = seed_or_fresh(plan.seed if seed is None else seed), thread_count(threads)
    check_report_folder(output)
    method = list(plan.method)
    exhibits = _counted(plan, method)
    exhibits += _answered(plan, method, seed, threads, scheduler, progress) if plan.questions else []
    exhibits = [replace(exhibit, name=_file_name(number, exhibit.title)) for number, exhibit in enumerate(exhibits, 1)]
    is_seeded = any(isinstance(source, Run) for source in plan.sources) or plan.seed is not None
    page = Page(plan.title, exhibits, method, about=plan.about, seed=seed if is_seeded else None)
    return write_page(output, page, formats, style)
