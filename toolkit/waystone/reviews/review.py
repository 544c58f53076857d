"""The command that judges the moves of one game, or the players of many."""

import logging
import os
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Concatenate, ParamSpec, Protocol, overload

from waystone.games.base.position import Record
from waystone.games.compiled.policies import EXPERT
from waystone.games.parameters import EvaluatorFile, Opponents
from waystone.positions.sources import AtMove, Open, record_from
from waystone.positions.typed_moves import extend
from waystone.reviews.careers.many_games import Sources, review_many
from waystone.reviews.careers.result import Careers
from waystone.reviews.one_game import ReviewOptions, review_one
from waystone.reviews.result import Review
from waystone.reviews.retries import add_retries, write_mistakes
from waystone.support.charts.outputs import write_report_of
from waystone.support.declaring.checking import checked
from waystone.support.declaring.command import Flag, InPython, command
from waystone.support.declaring.shared import (
    CsvStyleName,
    OutputFolder,
    ReportFolder,
    Samples,
    Scheduler,
    Seed,
    about,
    counting,
    limit_parts,
)
from waystone.support.files.reading import FilePath
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError, keeping
from waystone.support.messages.words import plural

Rest = ParamSpec("Rest")


class _Review(Protocol[Rest]):
    """For type checkers: one record gives a Review."""

    @overload
    def __call__(self, record: Record, *args: Rest.args, **kwargs: Rest.kwargs) -> Review: ...
    @overload
    def __call__(self, record: Sources, *args: Rest.args, **kwargs: Rest.kwargs) -> Review | Careers: ...


def _typed(function: Callable[Concatenate[Any, Rest], Any]) -> _Review[Rest]:
    return function  # type: ignore[return-value]


def _write_retries(result: Review | Careers, folder: FilePath) -> None:
    if isinstance(result, Careers):
        habits = (habit for career in result.by_name.values() for habit in career.habits)
        stems = {f"{it.kind.replace(' ', '-')}-{number}": it.position for number, it in enumerate(habits, 1)}
        count = len(add_retries(folder, stems))
    else:
        seat = result.record and result.record.start.notes.info.get("seat")  # the user's, from `play` or `follow`
        count = len(write_mistakes(result, folder, player=seat if isinstance(seat, int) else None))
    done = f"Wrote {plural(count, 'position')} to retry: waystone play {folder}"
    if not count and result.unfinished():
        done = "No error is settled yet, so nothing is written. Give the review more time."
    elif not count:
        done = "There is no error to retry, so nothing is written."
    logging.getLogger("waystone").warning("%s", done)


@_typed
@command(example="waystone review game.toml --save --report review", in_jobs=[Review])
def review(
    record: Annotated[
        Record | FilePath | Sequence[Record | FilePath],
        about("A position file with `moves`; or several, or a folder."),
        Flag("RECORD...", positional=True, role="position"),
    ],
    *,
    opponents: Opponents = EXPERT,
    evaluator: EvaluatorFile = None,
    samples: Annotated[Samples, about("The most samples for a move. Default: until its grade is settled.")] = None,
    limit: Annotated[Limit | None, *limit_parts("For a whole game. Default: none.")] = None,
    seed: Annotated[Seed, about("For other samples than the usual ones.")] = None,
    save: Annotated[
        bool, about("Keep the review in the record, or finish the one there."), Flag(role="output")
    ] = False,
    by_player: Annotated[bool, InPython(), about("Sum the players up, even if there is only one game.")] = False,
    scheduler: Scheduler = None,
    report: ReportFolder = None,
    csv_style: CsvStyleName = "plain",
    puzzles: Annotated[OutputFolder, about("Write the errors there, to retry with `play`.")] = None,
    at_move: Annotated[AtMove, about("Review the first K moves only.")] = None,
    open: Open = False,
    progress: Annotated[OnCount, *counting("moves or games")] = None,
) -> Review | Careers:
    """Judge each move of a game on what its player could know, or the players of many games.

    Without a time limit, the same record gets the same review. Copies of a game count once.

    >>> position = waystone.new("keltis", seed=7)
    >>> record = waystone.extend(waystone.Record(position), position.legal_moves()[0])
    >>> len(waystone.review(record, samples=20).moves)
    1
    """
    sources = [record] if isinstance(record, Record | str | os.PathLike) else list(record)
    options, limit = ReviewOptions(opponents, evaluator, samples, seed), limit or Limit()
    result: Review | Careers
    if by_player or len(sources) != 1 or (not isinstance(sources[0], Record) and os.path.isdir(sources[0])):
        if at_move is not None:
            raise InputError("this is for a single record.", field="at_move")
        result = review_many(
            sources, options, save=save, open=open, scheduler=scheduler, limit=limit, progress=progress
        )
    elif scheduler is not None:
        raise InputError("this is for several records, or a folder.", field="scheduler")
    else:
        game = record_from(sources[0], open)
        game = game if at_move is None else extend(game, [], at_move=at_move)
        result = review_one(game, options, save=save, limit=limit, progress=progress)
    if puzzles is not None:
        with keeping(result):
            _write_retries(result, puzzles)
    write_report_of(result, report, csv_style)
    return result


@checked
def review_games(records: Sequence[Record | FilePath] | FilePath, **options: Any) -> Careers:
    """Review records, files and folders of them, with the options of `review`, and sum the players up.

    >>> position = waystone.new("keltis", seed=7)
    >>> record = waystone.extend(waystone.Record(position), position.legal_moves()[0])
    >>> waystone.review_games([record], samples=20).by_name["player 1"].games
    1
    """
    careers = review(records, by_player=True, **options)
    assert isinstance(careers, Careers)
    return careers
