"""A booklet of puzzles: checking them, and warning of what an editor must know."""

import logging
import os
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from waystone.games.base.game import game_of
from waystone.games.base.position import Position
from waystone.games.compiled.compiled_game import compiled
from waystone.positions.hidden import open_record
from waystone.positions.sources import Open
from waystone.puzzles.folders import puzzles_in
from waystone.puzzles.grading import checked_puzzle
from waystone.puzzles.kinds import load_for_puzzles, question_of
from waystone.puzzles.result import Booklet, Puzzle
from waystone.reviews.retries import is_retry
from waystone.solving.parameters import DEFAULT_SECONDS
from waystone.support.declaring.command import Flag, command
from waystone.support.declaring.shared import OUTPUT_FILE, about, counting, limit_parts
from waystone.support.files.output import Writing, check_file, replacing
from waystone.support.files.reading import FilePath
from waystone.support.limits.clock import Clock, OnCount
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError, in_range
from waystone.support.messages.language import _

Paper = Literal["a4", "letter"]
MOST_PUZZLES = 500


def _positions(
    sources: Sequence[Position | FilePath] | Position | FilePath, open: bool
) -> list[tuple[Position, str | None]]:
    """Each with its file."""
    found: list[tuple[Position, str | None]] = []
    for source in [sources] if isinstance(sources, Position | str | os.PathLike) else sources:
        if isinstance(source, Position):
            found.append((source, None))
        else:
            is_folder = os.path.isdir(source)
            positions = puzzles_in(Path(source), open=open) if is_folder else [open_record(source, open=open).at()]
            found += [(position, position.notes.source) for position in positions]
    in_range("puzzles", len(found), 1, MOST_PUZZLES)
    return found


def _checked(position: Position, limit: Limit) -> Puzzle:
    if is_retry(position):
        raise InputError.at(
            position.notes.source, "", "this is a move to retry, which has no proven solution to print."
        )
    load_for_puzzles(game_of(position), position.notes.kind)
    clock = Clock(
        replace(limit, threads=limit.threads or 1), DEFAULT_SECONDS
    )  # one thread, for the same booklet each time
    puzzle = checked_puzzle(question_of(position, clock))
    if clock.interrupted:
        raise KeyboardInterrupt
    return puzzle


def _as_printed(puzzle: Puzzle, limit: Limit) -> Puzzle:
    renumbered = compiled(game_of(puzzle.start), "a puzzle").puzzling().for_sheet(puzzle.start, puzzle.solution)
    return puzzle if renumbered == puzzle.start else _checked(renumbered, limit)


def _warnings(number: int, puzzle: Puzzle) -> list[str]:
    place, found = puzzle.position or f"puzzle {number}", []
    if puzzle.solutions and puzzle.solutions > 1:
        second = f" Another is: {'; '.join(map(str, puzzle.second_solution))}." if puzzle.second_solution else ""
        found.append(f"{place}: it has {'' if puzzle.proven else 'at least '}{puzzle.solutions} solutions.{second}")
    if not puzzle.proven:
        found.append(f"{place}: time ran out before its solutions were proven.")
    return found


@command(example="waystone booklet puzzles mine.toml --output booklet.pdf")
def booklet(
    puzzles: Annotated[
        Sequence[Position | FilePath] | Position | FilePath,
        about("Puzzles, or folders of them, in their order."),
        Flag("FILE...", positional=True),
    ],
    output: Annotated[FilePath, about("The PDF to write."), OUTPUT_FILE],
    *,
    title: Annotated[str | None, about("For the first page.")] = None,
    paper: Annotated[Paper, about("The size of the pages.")] = "a4",
    limit: Annotated[
        Limit | None,
        *limit_parts(
            "For each puzzle. Default: 30.", "Default: one, which gives the same booklet each time.", memory=False
        ),
    ] = None,
    open: Open = False,
    progress: Annotated[OnCount, *counting("steps")] = None,
) -> Booklet:
    """Check and grade puzzles, and print them with their solutions as a PDF.

    >>> puzzle = waystone.puzzle("labyrinth", turns=1, count=1, unique=True, seed=1).puzzles[0]
    >>> waystone.booklet([puzzle.start], "booklet.pdf").puzzles[0].solutions
    1
    """
    limit, positions = limit or Limit(), _positions(puzzles, open)
    if Path(output).suffix.lower() != ".pdf":
        raise InputError(f"{output}: a booklet's name must end in .pdf.")
    check_file(output)
    start, found = time.perf_counter(), list[Puzzle]()
    for position, path in positions:
        found.append(replace(_checked(position, limit), position=path))
        if progress:
            progress(len(found), 2 * len(positions))
    printed, seconds = [_as_printed(puzzle, limit) for puzzle in found], time.perf_counter() - start
    notes = [note for puzzle in found for note in puzzle.start.stand_in_notes()]
    from waystone.puzzles.booklet_pages import typeset

    def count(done: int) -> None:
        if progress:
            progress(len(found) + done, 2 * len(found))

    data, pages = typeset(printed, title, paper, list(dict.fromkeys(notes)), count)
    with replacing(output, Writing.REMAKE) as draft:
        draft.write_bytes(data)
    warnings = tuple(warning for number, puzzle in enumerate(found, 1) for warning in _warnings(number, puzzle))
    for warning in warnings:
        logging.getLogger("waystone").warning("warning: %s", warning)
    if any(own.start != puzzle.start for own, puzzle in zip(printed, found, strict=True)):
        notes.append(_("Cells on the sheets count from 1, so their numbers differ from those in some files."))
    notes += [note for puzzle in found for note in puzzle.start.assumed]
    return Booklet(tuple(found), str(output), pages, warnings, seconds, tuple(dict.fromkeys(notes)))
