"""Commands that play, count or run many things."""

import os
import tempfile
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import waystone
from waystone.batches.run import DEFAULT_TIMEOUT
from waystone.cli import console, text_output
from waystone.cli.options import (
    AtMove,
    Board,
    BonusEnters,
    Deck,
    GameName,
    Json,
    ReportFolder,
    Scheduler,
    Seed,
    Threads,
    read_position,
)
from waystone.errors import InputError, suggestion
from waystone.games.registry import GAMES
from waystone.reporting.demo import run_demo
from waystone.runtime.limit import parse_memory


def demo(
    output: Annotated[Path | None, Option(metavar="DIR", help="For the report. Default: waystone-demo.")] = None,
    as_json: Json = False,
) -> None:
    """Solve a bundled position of each game and write a small report.

    Example: waystone demo
    """
    folder = output or Path("waystone-demo" if os.access(".", os.W_OK) else tempfile.mkdtemp(prefix="waystone-demo-"))
    console.answer(
        lambda: run_demo(folder),
        lambda result: "\n\n".join(
            [*map(text_output.solution, result.solutions), f"Wrote the report {result.files[0]}"]
        ),
        as_json,
    )


def simulate(
    game: GameName,
    games: Annotated[int, Option(help="How many games.")] = 1000,
    policies: Annotated[
        str, Option(metavar="A,B", help="One a seat, or one for all: random, greedy, heuristic, advisor.")
    ] = "heuristic",
    players: Annotated[int | None, Option(help="With one policy: how many seats. Default: 2.")] = None,
    rotate_seats: Annotated[bool, Option("--rotate-seats", help="Share the seats out evenly.")] = False,
    seed: Seed = None,
    deck: Deck = None,
    board: Board = None,
    bonus_enters: BonusEnters = False,
    start: Annotated[str | None, Option("--from", metavar="POSITION", help="Play on from this position.")] = None,
    at_move: AtMove = None,
    samples: Annotated[int | None, Option(help="The advisor's budget a move. Default: under 0.1 s of work.")] = None,
    per_game: Annotated[Path | None, Option(metavar="FILE", help="Write a CSV row for each game.")] = None,
    per_move: Annotated[Path | None, Option(metavar="FILE", help="Write a CSV row for each move.")] = None,
    records: Annotated[Path | None, Option(metavar="DIR", help="Save each game as a record.")] = None,
    report: ReportFolder = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play many games and sum them up.

    Example: waystone simulate keltis --games 100000 --policies heuristic,greedy --rotate-seats
    """

    def work() -> waystone.Simulation:
        position = None if start is None else read_position(start, at_move)
        with console.counting("games") as progress:
            return waystone.simulate(
                game,
                games,
                policies,
                players=players,
                rotate_seats=rotate_seats,
                seed=seed,
                deck=deck,
                board=board,
                bonus_enters=bonus_enters,
                start=position,
                samples=samples,
                keep=(),
                per_game=per_game,
                per_move=per_move,
                records=records,
                threads=threads,
                scheduler=scheduler,
                progress=progress,
            )

    console.answer(work, text_output.simulation, as_json, console.reporting(report))


def stats(
    subject: Annotated[str, Argument(metavar="GAME|POSITION", help="A game's name, or a position file.")],
    draws: Annotated[int, Option(help="Keltis position: how many draws to look ahead.")] = 5,
    deck: Deck = None,
    board: Board = None,
    report: ReportFolder = None,
    at_move: AtMove = None,
    as_json: Json = False,
) -> None:
    """Count exact statistics of a deck or a position.

    Example: waystone stats keltis --report deck-report
    """
    is_game = subject.strip().lower() in GAMES
    if not is_game and subject.isalpha() and not os.path.exists(subject):
        raise InputError(f"{subject}: this is neither a game nor a file. {suggestion(subject, GAMES)}")
    what = subject if is_game else read_position(subject, at_move)
    console.answer(
        lambda: waystone.stats(what, draws=draws, deck=deck, board=board),
        text_output.stats,
        as_json,
        console.reporting(report),
    )


def report(
    study: Annotated[str, Argument(metavar="STUDY", help="A TOML study file.")],
    output: Annotated[Path, Option(metavar="DIR", help="For index.html, the figures and their CSV.")],
    seed: Annotated[int | None, Option(help="In place of the study's.")] = None,
    formats: Annotated[
        str, Option("--format", metavar="png,svg,pdf", help="Of the figures, in place of the study's.")
    ] = "",
    threads: Threads = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Run a study file and write its report.

    Example: waystone report analyses/studies/first-player.toml --output first-player
    """

    def work() -> waystone.Report:
        chosen = formats.split(",") if formats else ()
        with console.counting("games") as progress:
            return waystone.report(
                study, output, seed=seed, formats=chosen, threads=threads, scheduler=scheduler, progress=progress
            )

    console.answer(work, text_output.report, as_json)


def batch(
    jobs: Annotated[
        list[str], Argument(metavar="JOBS...", help="A JSON Lines or CSV file; with --command, files or folders.")
    ],
    output: Annotated[Path, Option(metavar="RESULTS", help="A .jsonl or .csv file. Run again to finish it.")],
    command: Annotated[str | None, Option(help="Run this on every position.")] = None,
    workers: Annotated[int | None, Option(help="Processes on this machine. Default: one a core.")] = None,
    scheduler: Scheduler = None,
    seed: Seed = None,
    memory: Annotated[str, Option(metavar="SIZE", help="For search tables, shared out among the workers.")] = "1GB",
    timeout: Annotated[float, Option(metavar="SECONDS", help="End a job that takes longer.")] = DEFAULT_TIMEOUT,
    as_json: Json = False,
) -> None:
    """Run many commands, and finish an interrupted run.

    Example: waystone batch positions/ --command "solve --turns 2" --output results.csv
    """

    def work() -> waystone.Batch:
        with console.counting("jobs") as progress:
            return waystone.batch(
                jobs,
                output,
                command=command,
                workers=workers,
                scheduler=scheduler,
                seed=seed,
                memory=parse_memory(memory),
                timeout=timeout,
                progress=progress,
            )

    if console.answer(work, text_output.batch, as_json).failed:
        raise SystemExit(1)
