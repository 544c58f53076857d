"""The command that judges games."""

import logging
import os
from pathlib import Path
from typing import Annotated, Any

from waystone.commands.declaring import Parameter, command
from waystone.commands.searches import EvaluatorFile, Opponents
from waystone.commands.shared import CsvStyleName, Memory, Open, ReportFolder, Scheduler, Threads, limit_of, read_record
from waystone.games.base.position import Record
from waystone.games.compiled.policies import EXPERT
from waystone.positions.typed_moves import extend
from waystone.reviews import review as reviewing
from waystone.reviews.many_games import Careers, review_games
from waystone.reviews.result import Review
from waystone.reviews.retries import add_retries, write_mistakes
from waystone.support.files.output import check_folder
from waystone.support.limits.clock import OnCount
from waystone.support.messages.errors import InputError, keeping
from waystone.support.messages.words import plural


def _write_retries(result: Review | Careers, folder: Path) -> None:
    if isinstance(result, Careers):
        habits = (habit for career in result.by_name.values() for habit in career.habits)
        stems = {f"{it.kind.replace(' ', '-')}-{number}": it.position for number, it in enumerate(habits, 1)}
        count = len(add_retries(folder, stems))
    else:
        seat = result.record and result.record.start.notes.info.get("seat")  # the user's, from `play` or `follow`
        count = len(write_mistakes(result, folder, player=seat if isinstance(seat, int) else None))
    done = f"Wrote {plural(count, 'position')} to retry: waystone play {folder}"
    logging.getLogger("waystone").warning("%s", done if count else "There is no error to retry, so nothing is written.")


@command(columns=Review, counts="judged")
def review(
    record: Annotated[
        list[str] | Record,
        Parameter(
            "A position file with `moves`; or several, or a folder.", "RECORD...", positional=True, role="position"
        ),
    ],
    opponents: Opponents = EXPERT,
    evaluator: EvaluatorFile = None,
    samples: Annotated[
        int | None, Parameter("The most samples for a move. Default: until its grade is settled.")
    ] = None,
    time_limit: Annotated[
        float | None, Parameter("For a whole game. Default: none.", "SECONDS", field="seconds")
    ] = None,
    seed: Annotated[int | None, Parameter("For other samples than the usual ones.")] = None,
    save: Annotated[bool, Parameter("Keep the review in the record, or finish the one there.", role="output")] = False,
    threads: Threads = None,
    memory: Memory = "1GB",
    scheduler: Scheduler = None,
    report: ReportFolder = None,
    csv_style: CsvStyleName = "plain",
    puzzles: Annotated[
        Path | None,
        Parameter("Write the errors there, to retry with `play`.", "DIR", role="output", check=check_folder),
    ] = None,
    at_move: Annotated[int | None, Parameter("Review the first K moves only.", "K")] = None,
    open: Open = False,
    progress: OnCount = None,
) -> Review | Careers:
    """Judge each move of a game on what its player could know, or the players of many games.

    Example: waystone review game.toml --save --report review
    """
    first, *more = [record] if isinstance(record, Record) else record
    options: dict[str, Any] = {"opponents": opponents, "evaluator": evaluator, "samples": samples, "seed": seed}
    options |= {"save": save, "limit": limit_of(time_limit, threads, memory), "progress": progress}
    result: Review | Careers
    if more or (isinstance(first, str) and os.path.isdir(first)):
        if at_move is not None:
            raise InputError("this is for a single record.", field="at_move")
        result = review_games([first, *more], scheduler=scheduler, open=open, **options)
    elif scheduler is not None:
        raise InputError("this is for several records, or a folder.", field="scheduler")
    else:
        game = read_record(first, open)
        result = reviewing.review(game if at_move is None else extend(game, [], at_move=at_move), **options)
    if puzzles is not None:
        with keeping(result):
            _write_retries(result, puzzles)
    return result
