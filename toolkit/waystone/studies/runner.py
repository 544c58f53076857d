"""Running a study."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from waystone.games.compiled.policies import PolicyFunction
from waystone.games.options import SetupOptions, equipment_for, game_options
from waystone.games.players.outside import ending_programs
from waystone.games.registry import GAMES
from waystone.positions.loading import Source
from waystone.positions.sources import Open
from waystone.simulation.repeats import REPEATED
from waystone.studies.files import read_study
from waystone.studies.plan import Run, Study
from waystone.support.charts.figures import FigureData
from waystone.support.charts.page import EXACT, Page, Report, write_page
from waystone.support.declaring.command import Flag, InPython, command
from waystone.support.declaring.shared import (
    OUTPUT_FOLDER,
    WRITABLE_REPORT,
    AllowCode,
    CsvStyleName,
    Scheduler,
    Seed,
    Threads,
    about,
    counting,
)
from waystone.support.files.formats.spreadsheets import csv_style_named
from waystone.support.files.output import picture_formats
from waystone.support.files.reading import FilePath, protecting_inputs
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import seed_or_fresh, thread_count
from waystone.support.messages.errors import InputError, Problem, keeping
from waystone.support.processes.cluster import workforce

if TYPE_CHECKING:
    from waystone.studies.findings.vocabulary import Written

INTERVALS = (
    "Intervals are 95%. All cases play the same deals, as far as they can. Intervals count deals, since the seats, "
    "moves and replays of one deal depend on each other. A claim that one figure is higher than another is tested at "
    "the 5% level. One about the highest or the lowest of several allows for their number."
)


def _file_name(number: int, title: str) -> str:
    return "-".join([f"{number:02}", *re.findall("[a-z0-9]+", title.lower())])[:48].rstrip("-")


@dataclass
class _Findings:
    """What a study has come to so far."""

    method: list[str]
    exhibits: list[FigureData] = field(default_factory=list)
    by_name: dict[str, Any] = field(default_factory=dict)  # each named figure's Points, for the summary
    written: list[tuple[str, "Written"]] = field(default_factory=list)  # by the title of its figure
    problems: list[Problem] = field(default_factory=list)  # of its author's, which only the data have shown


def _count(plan: Study, found: _Findings) -> None:
    for counted in (count() for count in plan.counts):
        game = GAMES[counted.game].title
        found.exhibits += [
            replace(it, title=f"{game}: {it.title}", finding=f"{game}: {it.finding}") for it in counted.tables
        ]
        found.method += [EXACT, *counted.assumed]
        if plan.summary:
            from waystone.studies.findings.vocabulary import exact_points

            found.by_name |= {f"{counted.game}_{table.name}": exact_points(table) for table in counted.tables}


def _answer(plan: Study, found: _Findings, seed: int, threads: int, scheduler: str | None, progress: OnCount) -> None:
    from waystone.studies import answers, playing, retraining, sums

    every = [sums.Sums(question, plan.source) for question in plan.questions]
    runs = [source for source in plan.sources if isinstance(source, Run)]
    trained = {run.name: retraining.retrained_cases(run, threads) for run in runs}
    cases = [(run, case) for run in runs for case in trained[run.name]]
    setups = [(run, case.setup) for run, case in cases]
    done, total = 0, sum(setup.in_whole_deals(run.games) for run, setup in setups)

    def advance(games: int) -> None:
        nonlocal done
        done += games
        if progress:
            progress(done, total)

    for source in plan.sources:
        if isinstance(source, Run):
            found.method += playing.method_of(replace(source, cases=trained[source.name]))
        else:
            found.method += source.notes
    playing.read_data([source for source in plan.sources if not isinstance(source, Run)], every)
    if runs:
        # Users' functions need not be safe for threads.
        seated = [policy for _, setup in setups for policy in setup.policies]
        with ending_programs(seated), workforce(1 if any(map(callable, seated)) else threads, scheduler) as (mapper, _):
            playing.play_runs(cases, every, seed, mapper, advance)
    for own in every:
        own.add_up()
        found.method += [REPEATED] if REPEATED in own.notes else []
        answer, look = answers.Answer(own), own.question.look
        found.exhibits.append(answer.exhibit())
        found.method += answer.method()
        found.problems += answer.problems
        found.by_name[look.name] = answer.points
        found.written += [(look.title, answer.written)] if answer.written else []
    found.method.append(INTERVALS)


def _page(plan: Study, found: _Findings, seed: int | None) -> Page:
    summary = ""
    if plan.summary:
        from waystone.studies.findings.vocabulary import written

        own = written(plan.summary, found.by_name, "summary")
        found.written.insert(0, ("summary", own))
        found.problems += own.problems
        summary = own.doubt or own.text
    doubts = [f"{title}: {own.doubt}" for title, own in found.written if own.doubt]
    for doubt in doubts:
        logging.getLogger("waystone").warning("warning: %s", doubt)
    claims = [
        {"figure": title, "template": own.template, "text": own.doubt or own.text, "holds": not own.doubt}
        | {"claims": [vars(claim) for claim in own.claims]}
        for title, own in found.written
    ]
    exhibits = [replace(it, name=_file_name(number, it.title)) for number, it in enumerate(found.exhibits, 1)]
    return Page(
        plan.title, exhibits, found.method, plan.about, seed=seed, summary=summary, doubts=doubts, claims=claims
    )


@command(
    example="waystone report analyses/studies/first-player.toml --output first-player",
    options=game_options("setup_options", only_files=True),
)
@protecting_inputs()
def report(
    study: Annotated[Source, about("A TOML study file."), Flag("STUDY", positional=True, role="input")],
    output: Annotated[FilePath, WRITABLE_REPORT, about("For index.html, the figures and their CSV."), OUTPUT_FOLDER],
    *,
    seed: Annotated[Seed, about("In place of the study's.")] = None,
    formats: Annotated[
        Sequence[str] | str,
        about("Of the figures, in place of the study's."),
        Flag("png,svg,pdf", spelling="format", in_one_word=True),
    ] = (),
    policies: Annotated[
        Mapping[str, PolicyFunction] | None,
        InPython(),
        about("Your own, under the names by which the study calls them."),
    ] = None,
    allow_code: AllowCode = False,
    open: Open = False,
    csv_style: CsvStyleName = "plain",
    threads: Threads = None,
    scheduler: Scheduler = None,
    progress: Annotated[OnCount, *counting("games")] = None,
    **files: Unpack[SetupOptions],
) -> Report:
    """Run a study and write its report. In Python, the study may also be the table that its file holds.

    >>> study = {"simulate": {"game": "keltis", "games": 40}, "figure": {"group_by": "seat"}}
    >>> len(waystone.report(study, "out").tables)
    1
    """
    files_given = {name: file for name, file in files.items() if file is not None}
    for game in GAMES.values():  # also if the study does not play it
        equipment_for(game, {name: file for name, file in files_given.items() if name in game.file_keys})
    plan, style = read_study(study, policies, files_given, allow_code, open), csv_style_named(csv_style)
    formats = picture_formats(formats) or plan.formats
    seed, threads = seed_or_fresh(plan.seed if seed is None else seed), thread_count(threads)
    found = _Findings(list(plan.method))
    _count(plan, found)
    if plan.summary or any(question.look.finding for question in plan.questions):
        from waystone.studies.findings.rehearsal import rehearse

        rehearse(plan, found.by_name)
    if plan.questions:
        _answer(plan, found, seed, threads, scheduler, progress)
    is_seeded = any(isinstance(source, Run) for source in plan.sources) or plan.seed is not None
    result = write_page(output, _page(plan, found, seed if is_seeded else None), formats, style)
    if found.problems:  # the report has the plain finding or the table in their place, so no game was played in vain
        with keeping(result):
            raise InputError.of(found.problems)
    return result
