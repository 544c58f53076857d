"""Running a study."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from waystone.games.compiled.policies import PolicyFunction
from waystone.games.options import SetupOptions, equipment_for, game_options
from waystone.games.players.outside import ending_programs
from waystone.games.registry import GAMES
from waystone.positions.loading import Source
from waystone.positions.sources import Open
from waystone.simulation.repeats import REPEATED
from waystone.studies.decks.result import Stats
from waystone.studies.decks.stats import with_games
from waystone.studies.files import read_study
from waystone.studies.plan import Run, Study
from waystone.support.charts.figures import FigureData
from waystone.support.charts.page import Page, Report, report_of, write_page
from waystone.support.declaring.command import Flag, InPython, command
from waystone.support.declaring.shared import (
    AllowCode,
    CsvStyleName,
    ReportFolder,
    Scheduler,
    Seed,
    Threads,
    about,
    counting,
)
from waystone.support.files.formats.spreadsheets import csv_style_named
from waystone.support.files.output import picture_formats
from waystone.support.files.reading import protecting_inputs
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import seed_or_fresh, thread_count
from waystone.support.messages.errors import InputError, Problem, keeping
from waystone.support.messages.language import ENGLISH, language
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

    def add(self, exhibit: FigureData, stem: str = "") -> None:
        self.exhibits.append(replace(exhibit, name=_file_name(len(self.exhibits) + 1, stem or exhibit.title)))


def _points_by_name(counted: Iterable[Stats]) -> dict[str, Any]:
    from waystone.studies.findings.vocabulary import points_of

    return {f"{own.game}_{table.name}": points_of(table) for own in counted for table in own.tables}


def _rehearse(plan: Study, exact: Sequence[Stats]) -> None:
    """Sampled tables are stood in for by those of one deal."""
    from waystone.studies.findings.rehearsal import rehearse

    pairs = zip(plan.counts, exact, strict=True)
    rehearse(
        plan, _points_by_name(with_games(own, it.setup, 1, 1, None, None) if it.setup else own for it, own in pairs)
    )


def _add_counted(found: _Findings, counted: Stats) -> None:
    game = GAMES[counted.game].title
    for table in counted.tables:
        found.add(replace(table, title=f"{game}: {table.title}", finding=f"{game}: {table.finding}"))
    found.method += [*counted.method(), *counted.assumed]
    found.by_name |= _points_by_name([counted])


def _answer(plan: Study, found: _Findings, seed: int, threads: int, scheduler: str | None, progress: OnCount) -> None:
    from waystone.studies import playing, retraining
    from waystone.studies.answering import answers, sums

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
        found.add(answer.exhibit(), look.stem)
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
    return Page(
        plan.title, found.exhibits, found.method, plan.about, seed=seed, summary=summary, doubts=doubts, claims=claims
    )


@command(
    example="waystone report analyses/studies/first-player.toml --output first-player",
    options=game_options("setup_options", only_files=True),
)
@protecting_inputs()
@language(ENGLISH)
def report(
    study: Annotated[Source, about("A TOML study file."), Flag("STUDY", positional=True, role="input")],
    output: Annotated[
        ReportFolder,
        about("For index.html, the figures and their CSV. In Python it may be left out."),
        Flag("DIR", role="output", required=True),
    ] = None,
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
    >>> len(waystone.report(study).tables)
    1
    """
    files_given = {name: file for name, file in files.items() if file is not None}
    for game in GAMES.values():  # also if the study does not play it
        equipment_for(game, {name: file for name, file in files_given.items() if name in game.file_keys})
    plan, style = read_study(study, policies, files_given, allow_code, open), csv_style_named(csv_style)
    formats = picture_formats(formats) or plan.formats
    seed, threads = seed_or_fresh(plan.seed if seed is None else seed), thread_count(threads)
    found, exact = _Findings(list(plan.method)), [count.exact() for count in plan.counts]
    if plan.summary or any(question.look.finding for question in plan.questions):
        _rehearse(plan, exact)
    for count, counted in zip(plan.counts, exact, strict=True):
        if count.setup:
            counted = with_games(counted, replace(count.setup, seed=seed), count.games, threads, scheduler, progress)
        _add_counted(found, counted)
    if plan.questions:
        _answer(plan, found, seed, threads, scheduler, progress)
    plays = any(isinstance(source, Run) for source in plan.sources) or any(count.setup for count in plan.counts)
    page = _page(plan, found, seed if plays or plan.seed is not None else None)
    result = report_of(page) if output is None else write_page(output, page, formats, style)
    if found.problems:  # the report has the plain finding or the table in their place, so no game was played in vain
        with keeping(result):
            raise InputError.of(found.problems)
    return result
