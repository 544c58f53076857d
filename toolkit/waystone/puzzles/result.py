"""A puzzle that has been checked and graded, and sets of them."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from waystone.games.base.position import Move, Position, PuzzleKind
from waystone.support.messages.errors import in_range
from waystone.support.messages.layout import styled, table, with_assumptions, wrapped
from waystone.support.messages.words import plural
from waystone.support.results import Result, Rows, rows_of, unlisted

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Puzzle(Result):
    """A puzzle with its solution and its grade.

    Attributes:
        position: the path of its file, or null if none was written
        kind, title, task: its [kind](puzzles.md#three-kinds), its title, and sentences on what it asks
        turns, solution: how many turns the solver has; and the best plan, first move on average, or line of an endgame
        value, gain: the best score, and the new part of it. On average that is the mean, or a target's chance with no
            `gain`. In an endgame it is the lead.
        solutions, second_solution: how many different solutions it has; and another one or its first move, or null
        proven: whether the value and that number are proven
        themes, idea, tempting: its ideas by name, the first two in words, and why the tempting move fails
        first_moves, decoys: the first moves to choose from, and the wrong ones that look as good at once
        difficulty, grade: [a number](puzzles.md#grades), and `easy`, `medium` or `hard`
        start: the position itself
    """

    position: str | None
    turns: int
    value: float
    gain: float | None
    solution: tuple[Move, ...]
    first_moves: int
    decoys: int
    difficulty: float
    grade: str
    start: Position = unlisted()
    kind: PuzzleKind = "plan"
    title: str = ""
    task: tuple[str, ...] = ()
    solutions: int | None = None
    proven: bool = True
    second_solution: tuple[Move, ...] | None = None
    themes: tuple[str, ...] = ()
    idea: str = ""
    tempting: str = ""

    def figure(self) -> "Figure":
        """The position, without its solution."""
        return self.start.figure()

    def line(self) -> list[tuple[Position, Move]]:
        """The solution's moves, each with the position before it."""
        return line_of(self.start, self.solution, solo=self.kind != "endgame")


def line_of(start: Position, moves: tuple[Move, ...], *, solo: bool) -> list[tuple[Position, Move]]:
    line = []
    for move in moves:
        line.append((start, move))
        start = start.play(move, solo=solo)
    return line


def _table(puzzles: Sequence[Puzzle]) -> str:
    rows = [
        (
            Path(it.position).name if it.position else it.title,
            it.grade,
            it.difficulty,
            it.solutions,
            "".join(it.themes[:1]),
        )
        for it in puzzles
    ]
    return table([("puzzle", "grade", "difficulty", "solutions", "idea"), *rows])


@dataclass(frozen=True)
class Puzzles(Result):
    """Puzzles that were composed.

    Attributes:
        puzzles: each `Puzzle` that was found
        wanted, complete: how many were asked for, and whether all were found in time
        measure: how difficulty is [worked out](puzzles.md#grades), in words
        files: the position files that were written
    """

    puzzles: tuple[Puzzle, ...]
    wanted: int
    complete: bool
    measure: str
    seed: int
    seconds: float
    assumed: tuple[str, ...]
    files: tuple[str, ...] = ()

    def rows(self) -> Rows:
        return rows_of(self.puzzles)

    def figure(self, number: int = 1) -> "Figure":
        """The picture of that puzzle."""
        in_range("number", number, 1, len(self.puzzles))
        return self.puzzles[number - 1].figure()

    def text(self) -> str:
        lines = [_table(self.puzzles), *wrapped([self.measure])] if self.puzzles else []
        if self.files:
            folder = shlex.quote(str(Path(self.files[0]).parent))
            lines.append(f"To print them: waystone booklet {folder} --output booklet.pdf")
        return with_assumptions([*lines, styled("dim", f"Seed {self.seed}, {self.seconds:.1f} s.")], self.assumed)


@dataclass(frozen=True)
class Booklet(Result):
    """Puzzles that were printed.

    Attributes:
        puzzles: a `Puzzle` for each, in order
        output, pages: the PDF, and its number of pages
        diagrams: the SVG files that were written
        warnings: on second solutions, on puzzles that are in it twice, and on proofs for which time ran out
    """

    puzzles: tuple[Puzzle, ...]
    output: str
    pages: int
    warnings: tuple[str, ...]
    seconds: float
    assumed: tuple[str, ...]
    diagrams: tuple[str, ...] = ()

    def rows(self) -> Rows:
        return rows_of(self.puzzles)

    def figure(self, number: int = 1) -> "Figure":
        """The picture of that puzzle."""
        in_range("number", number, 1, len(self.puzzles))
        return self.puzzles[number - 1].figure()

    def text(self) -> str:
        done = f"Wrote {self.output}: {plural(len(self.puzzles), 'puzzle')} on {plural(self.pages, 'page')}."
        if self.diagrams:
            done += f"\nWrote {plural(len(self.diagrams), 'diagram')} to {Path(self.diagrams[0]).parent}."
        return with_assumptions([_table(self.puzzles), done], self.assumed)
