"""A puzzle that has been checked and graded, and sets of them."""

from dataclasses import dataclass
from typing import Any

from waystone.games.base.position import Move, Position, PuzzleKind
from waystone.support.results import Result, unlisted


@dataclass(frozen=True)
class Puzzle(Result):
    """`value` is the best score. On average it is the mean or the target's chance, and in an endgame the lead."""

    position: str | None  # the file's path, once it is written
    turns: int
    value: int | Any
    gain: int | Any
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
    proven: bool = True  # the value and the number of solutions
    second_solution: tuple[Move, ...] | None = None
    themes: tuple[str, ...] = ()
    idea: str = ""
    tempting: str = ""

    def line(self) -> list[tuple[Position, Move]]:
        """The solution's moves, each with the position before it."""
        return line_of(self.start, self.solution, solo=self.kind != "endgame")


def line_of(start: Position, moves: tuple[Move, ...], *, solo: bool) -> list[tuple[Position, Move]]:
    line = []
    for move in moves:
        line.append((start, move))
        start = start.play(move, solo=solo)
    return line


@dataclass(frozen=True)
class Puzzles(Result):
    puzzles: tuple[Puzzle, ...]
    wanted: int
    complete: bool
    measure: str
    seed: int
    seconds: float
    assumed: tuple[str, ...]
    files: tuple[str, ...] = ()


@dataclass(frozen=True)
class Booklet(Result):
    puzzles: tuple[Puzzle, ...]
    output: str
    pages: int
    warnings: tuple[str, ...]
    seconds: float
    assumed: tuple[str, ...]
