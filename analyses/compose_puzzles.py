"""Mend a game's shipped puzzles, and print their booklet into docs/puzzles: compose_puzzles.py GAME

A puzzle that still passes the composer's tests stays, so that users keep what they have solved. Any other is replaced
by one of its kind, under its file's name. All are then graded and numbered anew.
"""

import itertools
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import waystone
from waystone.puzzles.compose import is_unfair
from waystone.puzzles.folders import shipped_puzzles
from waystone.puzzles.grading import checked_puzzle
from waystone.puzzles.kinds import question_of
from waystone.puzzles.result import Puzzle
from waystone.puzzles.solved import key_of
from waystone.support.limits.clock import Clock

DOCS = Path(__file__).parents[1] / "docs" / "puzzles"
SEED, SECONDS = 3500, 600
MOST_LINES = 6  # rows or columns of a maze, so that two puzzles fit a page


def fits_a_page(puzzle: Puzzle) -> bool:
    cells = getattr(puzzle.start, "maze", ())
    return all(len(set(axis)) <= MOST_LINES for axis in zip(*cells, strict=True))


def like(old: Puzzle, seeds: Iterator[int]) -> Puzzle:
    wishes: dict[str, Any] = {"turns": old.turns, "kind": old.kind, "conditions": bool(old.start.notes.where)}
    wishes["theme"] = None if wishes["conditions"] else old.start.notes.info["theme"]
    game, limit = old.start.game.name, waystone.Limit(SECONDS)
    found = (waystone.puzzle(game, count=1, unique=True, seed=seed, limit=limit, **wishes).puzzles for seed in seeds)
    return next(filter(fits_a_page, itertools.chain.from_iterable(found)))


def with_info(position: waystone.Position, **info: Any) -> waystone.Position:
    return replace(position, notes=replace(position.notes, info={**position.notes.info, **info}))


def mended(path: Path, seeds: Iterator[int]) -> Puzzle:
    position = waystone.load(path)
    question = question_of(position, Clock(waystone.Limit(threads=1), SECONDS))
    puzzle = checked_puzzle(question)
    if is_unfair(question) or puzzle.solutions != 1 or position.notes.info["theme"] not in puzzle.themes:
        print(f"{path.name} is composed again", flush=True)
        return like(puzzle, seeds)
    from_one = question.game.puzzling().for_sheet(position, puzzle.solution)
    if from_one != position:
        return replace(puzzle, start=with_info(from_one, earlier_key=key_of(position)))
    return puzzle


def mend(game: str) -> None:
    seeds = itertools.count(SEED)
    puzzles = {path: mended(path, seeds) for path in sorted(shipped_puzzles(game).glob("*.toml"))}
    titles = dict(zip(puzzles, next(iter(puzzles.values())).start.game.puzzling().TITLES, strict=False))  # type: ignore[attr-defined]
    for number, (path, puzzle) in enumerate(sorted(puzzles.items(), key=lambda item: item[1].difficulty), 1):
        info = {"title": titles[path], "grade": puzzle.grade, "difficulty": puzzle.difficulty, "number": number}
        path.write_text(with_info(puzzle.start, **info).to_toml(), "utf-8")


if __name__ == "__main__":
    mend(sys.argv[1])
    print(waystone.booklet(shipped_puzzles(sys.argv[1]), DOCS / f"{sys.argv[1]}.pdf"))
