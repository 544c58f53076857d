"""Commands that search a position or a game."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import waystone
from waystone.cli import console, text_output
from waystone.cli.options import (
    AtMove,
    Board,
    BonusEnters,
    Deck,
    GameName,
    Json,
    Memory,
    Opponents,
    Picture,
    Players,
    PositionFile,
    ReportFolder,
    Samples,
    Seed,
    Threads,
    TimeLimit,
    Top,
    limit_of,
    read_position,
    read_record,
)
from waystone.errors import InputError


def solve(
    position: PositionFile,
    attempt: Annotated[list[str] | None, Argument(metavar="[MOVE]...", help="Your own plan, with --check.")] = None,
    turns: Annotated[
        int | None, Option(help="Default: the file's, or 1 in Labyrinth and the hand's size in Keltis.")
    ] = None,
    draws: Annotated[str, Option(metavar="any|pile", help="Keltis: pile allows face-down draws only.")] = "any",
    engine: Annotated[
        str, Option(metavar="auto|search|cpsat|both", help="both exits 1 if they contradict each other.")
    ] = "auto",
    top: Top = 0,
    check: Annotated[bool, Option("--check", help="Compare the moves that follow with the best plan.")] = False,
    time_limit: TimeLimit = None,
    threads: Threads = None,
    memory: Memory = "1GB",
    picture: Picture = None,
    at_move: AtMove = None,
    as_json: Json = False,
) -> None:
    """Find and prove the best plan.

    A plan is several turns in a row by the player to move, while the others pass.

    Example: waystone solve game.toml --turns 3 --top 5 --picture plan.png
    """
    if check != bool(attempt):
        raise InputError('--check and your moves go together: solve POSITION --check "MOVE" "MOVE".')

    def work() -> waystone.Solution:
        start, limit = read_position(position, at_move), limit_of(time_limit, threads, memory)
        shaded = bool(top and picture and start.game.shades_choices)
        with console.searching() as progress:
            return waystone.solve(
                start,
                turns=turns,
                draws=draws,
                engine=engine,
                top=top,
                check=attempt or (),
                every_choice=shaded,
                limit=limit,
                progress=progress,
            )

    console.answer(work, text_output.solution, as_json, console.drawing(picture, waystone.Solution.figure))


def endgame(
    position: PositionFile,
    plies: Annotated[int | None, Option(help="Stop after this many moves and score there.")] = None,
    top: Top = 0,
    time_limit: TimeLimit = None,
    threads: Threads = None,
    memory: Memory = "1GB",
    at_move: AtMove = None,
    as_json: Json = False,
) -> None:
    """Find best play against best replies, with all cards known.

    Example: waystone endgame late.toml --top 3
    """

    def work() -> waystone.Endgame:
        start, limit = read_position(position, at_move), limit_of(time_limit, threads, memory)
        with console.searching() as progress:
            return waystone.endgame(start, plies=plies, top=top, limit=limit, progress=progress)

    console.answer(work, text_output.endgame, as_json)


def advise(
    position: PositionFile,
    opponents: Opponents = "heuristic",
    samples: Samples = None,
    time_limit: Annotated[float | None, Option(metavar="SECONDS", help="Default: 2.")] = None,
    open_cards: Annotated[bool, Option("--open", help="Use the other hands and the pile's order too.")] = False,
    seed: Seed = None,
    threads: Threads = None,
    memory: Memory = "1GB",
    picture: Picture = None,
    at_move: AtMove = None,
    as_json: Json = False,
) -> None:
    """Rank the moves by their chance of winning.

    It uses only what the player to move can see.

    Example: waystone advise game.toml --time-limit 5
    """
    start, limit = read_position(position, at_move), limit_of(time_limit, threads, memory)
    console.answer(
        lambda: waystone.advise(start, opponents=opponents, samples=samples, open=open_cards, seed=seed, limit=limit),
        text_output.advice,
        as_json,
        console.drawing(picture, waystone.Advice.figure),
    )


def review(
    record: Annotated[str, Argument(metavar="RECORD", help="A position file with `moves`.")],
    opponents: Opponents = "heuristic",
    samples: Samples = None,
    time_limit: Annotated[float | None, Option(metavar="SECONDS", help="For the whole game. Default: 30.")] = None,
    seed: Seed = None,
    threads: Threads = None,
    memory: Memory = "1GB",
    report: ReportFolder = None,
    at_move: Annotated[int | None, Option(metavar="K", help="Review the first K moves only.")] = None,
    as_json: Json = False,
) -> None:
    """Judge each move of a game on what its player could know.

    Example: waystone review game.toml --time-limit 60 --report review
    """

    def work() -> waystone.Review:
        game, limit = waystone.extend(read_record(record), [], at_move=at_move), limit_of(time_limit, threads, memory)
        with console.counting("moves") as progress:
            return waystone.review(
                game, opponents=opponents, samples=samples, seed=seed, limit=limit, progress=progress
            )

    console.answer(work, text_output.review, as_json, console.reporting(report))


def puzzle(
    game: GameName,
    output: Annotated[Path, Option(metavar="DIR", help="For the position files and the sheets.")],
    turns: Annotated[int, Option(help="Turns in a row.")] = 2,
    count: Annotated[int, Option(help="How many puzzles.")] = 5,
    players: Players = 2,
    seed: Seed = None,
    deck: Deck = None,
    board: Board = None,
    bonus_enters: BonusEnters = False,
    time_limit: TimeLimit = None,
    threads: Annotated[int | None, Option(help="Accepted, but composing uses one, to be repeatable.")] = None,
    as_json: Json = False,
) -> None:
    """Compose puzzles with exactly one best first move.

    Example: waystone puzzle labyrinth --turns 2 --count 6 --output puzzles
    """

    def work() -> waystone.Puzzles:
        with console.counting("puzzles") as progress:
            return waystone.puzzle(
                game,
                turns=turns,
                count=count,
                output=output,
                players=players,
                seed=seed,
                deck=deck,
                board=board,
                bonus_enters=bonus_enters,
                limit=limit_of(time_limit, threads),
                progress=progress,
            )

    result = console.answer(work, text_output.puzzles, as_json)
    if not result.complete:
        console.warn(f"Found only {len(result.puzzles)} of {count} puzzles in the time. Raise --time-limit for more.")
