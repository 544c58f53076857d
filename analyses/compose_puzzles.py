"""Compose a game's shipped puzzles, and print their booklet into docs/puzzles: compose_puzzles.py GAME [--print-only]

The first six files' names are released, so those stay. One of them is replaced only if it lacks an idea, or has a
second solution.
"""

import itertools
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import waystone
from waystone.puzzles.folders import shipped_puzzles
from waystone.puzzles.grading import checked_puzzle, ideas_of
from waystone.puzzles.kinds import question_of
from waystone.puzzles.result import Puzzle
from waystone.support.limits.clock import Clock

DOCS = Path(__file__).parents[1] / "docs" / "puzzles"
SEED, RELEASED, SECONDS = 2500, 6, 600
MOST_LINES = 6  # rows or columns of a maze, so that two puzzles fit a page
# How many, of how many turns, and the theme or the kind.
SETS = {
    "labyrinth": "2 1 prop, 2 1 double, 3 1 detour, 3 2 decline, 3 2 bridge, 2 2 unlock, 2 2 gap, 2 2 bait, "
    "2 3 bridge, 2 3 decline, 1 3 unlock, 1 3 bait, 4 2 endgame, 1 3 endgame, 2 2 conditions, 2 2 average",
    "keltis": "2 1 clovers, 1 1 end-stone, 2 2 ending, 2 2 pickup, 1 2 stones, 2 2 bonus, 2 3 clovers, "
    "2 3 pickup, 1 3 ending, 1 3 bonus, 1 3 end-stone, 1 3 stones, 1 4 clovers, 1 4 investment, 1 4 pickup, "
    "1 4 stones, 2 5 bonus, 1 5 investment, 3 2 endgame, 2 3 endgame, 2 3 conditions, 2 3 average",
}


def fits_a_page(puzzle: Puzzle) -> bool:
    cells = getattr(puzzle.start, "maze", ())
    return all(len(set(axis)) <= MOST_LINES for axis in zip(*cells, strict=True))


def candidates(game: str, seeds: Iterator[int], **wishes: Any) -> Iterator[Puzzle]:
    for seed in seeds:
        found = waystone.puzzle(game, count=1, unique=True, seed=seed, limit=waystone.Limit(SECONDS), **wishes)
        yield from filter(fits_a_page, found.puzzles)


def with_info(puzzle: Puzzle, **info: Any) -> Puzzle:
    notes = replace(puzzle.start.notes, info={**puzzle.start.notes.info, **info})
    return replace(puzzle, start=replace(puzzle.start, notes=notes))


def released(game: str, seeds: Iterator[int]) -> Iterator[tuple[str, Puzzle]]:
    for path in sorted(shipped_puzzles(game).glob(f"*-0[1-{RELEASED}].toml")):
        question = question_of(waystone.load(path), Clock(waystone.Limit(threads=1), SECONDS))
        puzzle, ideas = checked_puzzle(question), ideas_of(question)
        if puzzle.solutions == 1 and ideas:
            yield path.name, with_info(puzzle, title=puzzle.title or ideas[0].title, theme=puzzle.themes[0])
        else:
            yield path.name, next(candidates(game, seeds, turns=puzzle.turns, grade=puzzle.grade))


def compose(game: str) -> None:
    seeds = itertools.count(SEED)
    puzzles, new = dict(released(game, seeds)), list[Puzzle]()
    for count, turns, word in map(str.split, SETS[game].split(", ")):
        wish = (
            {"conditions": True}
            if word == "conditions"
            else {"kind" if word in ("endgame", "average") else "theme": word}
        )
        new += itertools.islice(candidates(game, seeds, turns=int(turns), **wish), int(count))
        print(game, turns, word, flush=True)
    for path in shipped_puzzles(game).glob("*.toml"):
        path.unlink()
    for number, puzzle in enumerate(sorted(new, key=lambda it: it.difficulty), RELEASED + 1):
        puzzles[f"{game}-{puzzle.turns}-turn-{number:02}.toml"] = puzzle
    titles: list[str] = []
    for number, (name, puzzle) in enumerate(sorted(puzzles.items(), key=lambda item: item[1].difficulty), 1):
        titles.append(puzzle.start.notes.info["title"].partition(" (")[0])
        title = titles[-1] + (f" ({titles.count(titles[-1])})" if titles.count(titles[-1]) > 1 else "")
        (shipped_puzzles(game) / name).write_text(with_info(puzzle, title=title, number=number).start.to_toml())


def print_booklet(game: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        print(waystone.booklet(shipped_puzzles(game), Path(folder, "booklet.pdf")))
        (DOCS / f"{game}.pdf").write_bytes(Path(folder, "booklet.pdf").read_bytes())


if __name__ == "__main__":
    game, *flags = sys.argv[1:]
    if not flags:
        compose(game)
    print_booklet(game)
