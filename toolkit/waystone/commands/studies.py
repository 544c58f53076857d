"""Commands that play or count many games, and report on them."""

import os
import tempfile
from pathlib import Path
from typing import Annotated, Any

from waystone.commands.declaring import Parameter, command
from waystone.commands.shared import (
    AllowCode,
    AtMove,
    CsvStyleName,
    Open,
    PositionSource,
    ReportFolder,
    Scheduler,
    Seed,
    Threads,
    read_position,
)
from waystone.games.registry import GAMES
from waystone.simulation import simulate as simulating
from waystone.simulation.result import Simulation
from waystone.studies import runner
from waystone.studies import stats as decks
from waystone.studies.demo import Demo, run_demo
from waystone.studies.stats import Stats
from waystone.support.charts.page import Report
from waystone.support.files.output import picture_formats
from waystone.support.limits.clock import OnCount
from waystone.support.messages.errors import InputError, suggestion

STATS_COLUMNS = ("game", "longest_colour", "opening_match", "opening_win", "tables")


@command()
def demo(
    output: Annotated[Path | None, Parameter("For the report. Default: waystone-demo.", "DIR", role="output")] = None,
) -> Demo:
    """Solve a bundled position of each game and write a small report.

    Example: waystone demo
    """
    if output is None:
        output = Path("waystone-demo" if os.access(".", os.W_OK) else tempfile.mkdtemp(prefix="waystone-demo-"))
    return run_demo(output)


@command("setup_options", "start_options", columns=Simulation, counts="games")
def simulate(
    game: Annotated[
        str | None, Parameter(" or ".join(GAMES) + ". With --from it can be left out.", "GAME", positional=True)
    ] = None,
    games: Annotated[int, Parameter("How many games.")] = 1000,
    policies: Annotated[
        str | None,
        Parameter(
            "One a seat, or one for all: random, greedy, heuristic (the default), expert, expert:FILE, advisor, "
            "py:FILE:FUNCTION, run:COMMAND.",
            "A,B",
            role="policies",
        ),
    ] = None,
    players: Annotated[int | None, Parameter("With one policy: how many seats. Default: 2.")] = None,
    rotate_seats: Annotated[bool, Parameter("Go through every order of the policies.")] = False,
    paired: Annotated[bool, Parameter("Play each deal in all those orders.")] = False,
    until_clear: Annotated[bool, Parameter("End a paired match of two once it is decided, or at --games.")] = False,
    margin: Annotated[
        float | None, Parameter("How near to half the wins counts as level. Default: 0.02.", "SHARE")
    ] = None,
    seed: Seed = None,
    start: Annotated[
        PositionSource | None, Parameter("Play on from this position.", "POSITION", role="position", spelling="from")
    ] = None,
    at_move: AtMove = None,
    open: Open = False,
    samples: Annotated[int | None, Parameter("The advisor's budget a move. Default: under 0.1 s of work.")] = None,
    per_game: Annotated[Path | None, Parameter("Write a CSV row for each game.", "FILE", role="output")] = None,
    per_move: Annotated[Path | None, Parameter("Write a CSV row for each move.", "FILE", role="output")] = None,
    records: Annotated[Path | None, Parameter("Save each game as a record.", "DIR", role="output")] = None,
    checkpoint: Annotated[
        Path | None, Parameter("Save the run there, so that the same command goes on with it.", "FILE", role="output")
    ] = None,
    report: ReportFolder = None,
    csv_style: CsvStyleName = "plain",
    threads: Threads = None,
    scheduler: Scheduler = None,
    progress: OnCount = None,
    **options: Any,
) -> Simulation:
    """Play many games and sum them up.

    Example: waystone simulate keltis --games 100000 --policies heuristic,greedy --rotate-seats
    """
    position = None if start is None else read_position(start, at_move, open)
    if game is None:
        if position is None:
            raise InputError("simulate needs a game, as in `simulate keltis`, or `start`.", related=["start"])
        game = position.game.name
    return simulating.simulate(
        game,
        games,
        policies,
        players=players,
        rotate_seats=rotate_seats,
        paired=paired,
        until_clear=until_clear,
        margin=margin,
        seed=seed,
        start=position,
        samples=samples,
        keep=(),
        per_game=per_game,
        per_move=per_move,
        records=records,
        checkpoint=checkpoint,
        csv_style=csv_style,
        threads=threads,
        scheduler=scheduler,
        progress=progress,
        **options,
    )


@command("setup_options", "stats_options", columns=STATS_COLUMNS)
def stats(
    subject: Annotated[
        PositionSource,
        Parameter(
            "A game's name, or a position file.", "GAME|POSITION", positional=True, role="position", may_be_a_game=True
        ),
    ],
    report: ReportFolder = None,
    csv_style: CsvStyleName = "plain",
    at_move: AtMove = None,
    open: Open = False,
    **options: Any,
) -> Stats:
    """Count exact statistics of a deck or a position.

    Example: waystone stats keltis --report deck-report
    """
    if isinstance(subject, str):
        if subject.strip().lower() in GAMES:
            return decks.stats(subject, **options)
        if subject.isalpha() and not os.path.exists(subject):
            raise InputError(f"{subject}: this is neither a game nor a file. {suggestion(subject, GAMES)}")
    return decks.stats(read_position(subject, at_move, open), **options)


@command("setup_options", counts="games", only_files=True)
def report(
    study: Annotated[str, Parameter("A TOML study file.", "STUDY", positional=True, role="input")],
    output: Annotated[Path, Parameter("For index.html, the figures and their CSV.", "DIR", role="output")],
    seed: Annotated[int | None, Parameter("In place of the study's.")] = None,
    formats: Annotated[
        str, Parameter("Of the figures, in place of the study's.", "png,svg,pdf", spelling="format")
    ] = "",
    allow_code: AllowCode = False,
    open: Open = False,
    csv_style: CsvStyleName = "plain",
    threads: Threads = None,
    scheduler: Scheduler = None,
    progress: OnCount = None,
    **options: Any,
) -> Report:
    """Run a study file and write its report.

    Example: waystone report analyses/studies/first-player.toml --output first-player
    """
    chosen = picture_formats(formats)
    return runner.report(
        study,
        output,
        seed=seed,
        formats=chosen,
        allow_code=allow_code,
        open=open,
        csv_style=csv_style,
        threads=threads,
        scheduler=scheduler,
        progress=progress,
        **options,
    )
