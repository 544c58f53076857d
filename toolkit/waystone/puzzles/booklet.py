"""A booklet of puzzles: checking them, and warning of what an editor must know."""

import logging
import os
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from waystone.games.base.game import game_of
from waystone.games.base.position import Position
from waystone.games.compiled.compiled_game import compiled
from waystone.positions.hidden import open_record
from waystone.puzzles.folders import puzzles_in
from waystone.puzzles.grading import checked_puzzle
from waystone.puzzles.kinds import load_for_puzzles, question_of
from waystone.puzzles.result import Booklet, Puzzle
from waystone.reviews.retries import is_retry
from waystone.solving.endgame import DEFAULT_SECONDS
from waystone.support.arguments import checked
from waystone.support.files.output import Writing, check_file, check_folder, replacing
from waystone.support.files.reading import FilePath
from waystone.support.limits.clock import Clock, OnCount
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError, in_range, one_of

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


@checked
def booklet(
    puzzles: Sequence[Position | FilePath] | Position | FilePath,
    output: FilePath,
    *,
    title: str | None = None,
    paper: Paper = "a4",
    open: bool = False,
    limit: Limit | None = None,
    progress: OnCount = None,
) -> Booklet:
    """Check and grade puzzles, files or folders of them, and print them in that order as a PDF.

    The limit is for each puzzle.

    >>> puzzle = waystone.puzzle("labyrinth", turns=1, count=1, unique=True, seed=1).puzzles[0]
    >>> waystone.booklet([puzzle.start], "booklet.pdf").puzzles[0].solutions
    1
    """
    limit, paper, positions = limit or Limit(), one_of("paper", paper, ("a4", "letter")), _positions(puzzles, open)
    if Path(output).suffix.lower() != ".pdf":
        raise InputError(f"{output}: a booklet's name must end in .pdf.")
    check_folder(Path(output).parent)
    check_file(output)
    start, found = time.perf_counter(), list[Puzzle]()
    for position, path in positions:
        found.append(replace(_checked(position, limit), position=path))
        if progress:
            progress(len(found), 2 * len(positions))
    printed, seconds = [_as_printed(puzzle, limit) for puzzle in found], time.perf_counter() - start
    notes = [str(puzzle.start.notes.info["stand_in"]) for puzzle in found if "stand_in" in puzzle.start.notes.info]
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
        notes.append("Cells on the sheets count from 1, so their numbers differ from those in some files.")
    notes += [note for puzzle in found for note in puzzle.start.assumed]
    return Booklet(tuple(found), str(output), pages, warnings, seconds, tuple(dict.fromkeys(notes)))
