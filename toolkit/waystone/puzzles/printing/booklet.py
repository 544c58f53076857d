"""A booklet of puzzles: checking them, and warning of what an editor must know."""

import logging
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from waystone.games.base.game import game_of
from waystone.games.base.position import Notes, Position
from waystone.games.compiled.compiled_game import compiled
from waystone.positions.hidden import open_record
from waystone.positions.showing import board_text
from waystone.positions.sources import Open
from waystone.puzzles.folders import puzzles_in
from waystone.puzzles.grading import checked_puzzle
from waystone.puzzles.kinds import load_for_puzzles, question_of
from waystone.puzzles.printing.sheets import flowing, solution_diagram, task_diagram
from waystone.puzzles.result import Booklet, Puzzle
from waystone.puzzles.solved import key_of
from waystone.reviews.retries import is_retry
from waystone.solving.parameters import DEFAULT_SECONDS
from waystone.support.charts.settings import ICON_CREDIT, load_matplotlib
from waystone.support.declaring.command import Flag, command
from waystone.support.declaring.shared import OUTPUT_FILE, OutputFolder, about, counting, limit_parts
from waystone.support.files.output import Writing, check_file, filling, replacing, utf_8
from waystone.support.files.reading import FilePath, read_text
from waystone.support.limits.clock import Clock, OnCount
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError, in_range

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


def _refuse_unprintable(texts: Iterable[tuple[str, str, str]]) -> None:
    """Each text comes after its source and its place there."""
    load_matplotlib()
    from waystone.support.charts.fonts import unprintable

    for source, place, text in texts:
        if missing := unprintable(text):
            cause = f"no installed font can print {' '.join(missing[:10])} (U+{ord(missing[0]):04X})."
            remedy = (
                "Leave that out, or install a font that has it, such as Noto Sans, and delete matplotlib's font cache."
            )
            raise InputError.at(source, place, cause, remedy)


def _texts_of(position: Position) -> Iterator[tuple[str, str, str]]:
    source, info = position.notes.source, position.notes.info
    yield from ((source, f"info.{key}", str(info.get(key, ""))) for key in ("title", "author", "text", "stand_in"))
    yield source, "", board_text(replace(position, notes=Notes()))


def _repeats(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    """A puzzle is the same under another title, and with its cells numbered otherwise."""
    first: dict[str, int] = {}
    for number, puzzle in enumerate(puzzles, 1):
        key = key_of(compiled(game_of(puzzle.start), "a puzzle").puzzling().for_sheet(puzzle.start))
        if first.setdefault(key, number) != number:
            yield f"{puzzle.position or 'a puzzle'}: it is in the booklet twice, as puzzles {first[key]} and {number}."


def _write_diagrams(puzzles: Sequence[Puzzle], output: FilePath) -> tuple[str, ...]:
    from waystone.support.charts.drawing import figure_bytes
    from waystone.support.charts.icons import without_credit

    names = []
    with filling(output, Writing.REMAKE) as folder:
        for number, puzzle in enumerate(puzzles, 1):
            for kind, draw in ("puzzle", task_diagram), ("solution", solution_diagram):
                names.append(f"{kind}-{number:02}.svg")
                (folder / names[-1]).write_bytes(figure_bytes(without_credit(draw(puzzle)), "svg"))
        (folder / "icon-credit.txt").write_bytes(utf_8(ICON_CREDIT + "\n"))
    return tuple(str(Path(output, name)) for name in names)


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
    intro: Annotated[
        FilePath | None,
        about("A text file with an introduction. Blank lines part its paragraphs."),
        Flag("FILE", role="input"),
    ] = None,
    no_rules: Annotated[bool, about("Leave the rules out.")] = False,
    diagrams: Annotated[OutputFolder, about("Also write each diagram there, as SVG.")] = None,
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
    introduction = "" if intro is None else read_text(intro)
    texts = (text for position, _path in positions for text in _texts_of(position))
    _refuse_unprintable([("the booklet's title", "", title or ""), (str(intro), "", introduction), *texts])
    start, found = time.perf_counter(), list[Puzzle]()
    for position, path in positions:
        found.append(replace(_checked(position, limit), position=path))
        if progress:
            progress(len(found), 2 * len(positions))
    seconds, notes = time.perf_counter() - start, [note for puzzle in found for note in puzzle.start.stand_in_notes()]
    from waystone.puzzles.printing.pages import Front, typeset

    def count(share: float) -> None:
        if progress:
            progress(int(len(found) * (1 + share)), 2 * len(found))

    data, pages = typeset(
        found, Front(title, flowing(introduction), not no_rules, list(dict.fromkeys(notes))), paper, count
    )
    with replacing(output, Writing.REMAKE) as draft:
        draft.write_bytes(data)
    files = () if diagrams is None else _write_diagrams(found, diagrams)
    count(1)
    warnings = (*(it for number, puzzle in enumerate(found, 1) for it in _warnings(number, puzzle)), *_repeats(found))
    for warning in warnings:
        logging.getLogger("waystone").warning("warning: %s", warning)
    notes += [note for puzzle in found for note in puzzle.start.assumed]
    return Booklet(tuple(found), str(output), pages, warnings, seconds, tuple(dict.fromkeys(notes)), files)
