"""Puzzles as position files and printable sheets."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from waystone.arguments import checked
from waystone.engine.compiled_game import compiled
from waystone.errors import Interrupted
from waystone.game.game import game_of
from waystone.games.options import SetupOptions, taking
from waystone.io.collections import adding_to
from waystone.io.output import check_folder, write_text
from waystone.io.reading import FilePath
from waystone.puzzles.compose import Puzzle, Puzzles, compose
from waystone.reports.page import embedded, render
from waystone.runtime.clock import OnCount
from waystone.runtime.limit import Limit
from waystone.search.solution import plan_steps
from waystone.words import plural

PUZZLE_NUMBER = r"\w+-\d+-turn-(\d+)"  # in a file's name


def _question(number: int, puzzle: Puzzle) -> dict[str, Any]:
    start, game = puzzle.start, compiled(game_of(puzzle.start), "a puzzle")
    task = f"Player {start.to_move}: gain {puzzle.gain} in {plural(puzzle.turns, 'turn')}, to score {puzzle.value}."
    image = embedded(game.painter().position_figure(start))
    lines = [task, *game.display().hidden_facts(start, puzzle.turns)]
    return {"title": f"Puzzle {number} ({puzzle.grade})", "lines": lines, "image": image}


def _answer(number: int, puzzle: Puzzle) -> dict[str, Any]:
    game, steps = compiled(game_of(puzzle.start), "a puzzle"), plan_steps(puzzle.start, puzzle.solution)
    lines = []
    for before, move, score in steps:
        facts, gain = game.display().explain_move(before, move), score - before.scores()[before.mover]
        lines.append(f"{move}: {'; '.join(facts) or 'nothing moves'}. That makes {gain:+}, for a score of {score}.")
    panels = [(before, move, f"Turn {turn}, score {score}") for turn, (before, move, score) in enumerate(steps, 1)]
    return {"title": f"Solution {number}", "lines": lines, "image": embedded(game.painter().moves_figure(panels, ""))}


def write_sheets(result: Puzzles, output: FilePath) -> Puzzles:
    if not result.puzzles:
        return result
    first, notes = result.puzzles[0].start, [result.measure, *result.assumed]
    game = compiled(game_of(first), "a puzzle")
    reminder = game.display().rules_reminder(first)
    numbered, written = [], []
    with adding_to(output, "puzzle") as folder:
        last = folder.last_number(PUZZLE_NUMBER)
        for puzzle in result.puzzles:
            name = f"{game.name}-{puzzle.turns}-turn-{last + folder.added + 1:02}.toml"
            name = folder.add(name, puzzle.start.to_toml())
            numbered.append((int(found[1]) if (found := re.match(PUZZLE_NUMBER, name)) else 0, puzzle))
            written.append(replace(puzzle, position=str(Path(output, name))))
        numbers = sorted(number for number, _ in numbered)
        has_all = len(numbered) == len(folder.earlier) + folder.added
        ending = ".html" if has_all else f"-{numbers[0]:02}-to-{numbers[-1]:02}.html"
        sheets = {
            "puzzles": ("The other players pass. Exactly one first move reaches the score.", _question),
            "solutions": ("Later moves may have equally good alternatives.", _answer),
        }
        for kind, (about, item) in sheets.items():
            items = [item(number, puzzle) for number, puzzle in numbered]
            values = {"about": about, "rules": reminder * (item is _question), "items": items, "notes": notes}
            write_text(folder.draft / (kind + ending), render("sheet.html", title=f"{game.title} {kind}", **values))
    return replace(result, puzzles=tuple(written), files=tuple(str(Path(output, kind + ending)) for kind in sheets))


@taking("setup_options")
@checked
def puzzle(
    game: str,
    *,
    turns: int = 2,
    count: int = 5,
    grade: str | None = None,
    output: FilePath | None = None,
    players: int = 2,
    seed: int | None = None,
    limit: Limit | None = None,
    progress: OnCount = None,
    **options: Unpack[SetupOptions],
) -> Puzzles:
    """Compose puzzles, easiest first, as many as the limit allows. With `output`, write them and their sheets there.

    >>> len(waystone.puzzle("labyrinth", turns=2, count=1, seed=1).puzzles)
    1
    """
    if output is not None:
        check_folder(output)
    try:
        result = compose(game, turns, count, grade, players, options, seed, limit, progress)
    except Interrupted as stop:
        raise Interrupted(stop.result if output is None else write_sheets(stop.result, output)) from None
    return result if output is None else write_sheets(result, output)
