"""Puzzles as position files and printable sheets."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from waystone.games.base.game import game_of
from waystone.games.base.house_rules import rules_notes
from waystone.games.base.position import PuzzleKind
from waystone.games.compiled.compiled_game import compiled
from waystone.games.options import SetupOptions, taking
from waystone.puzzles.compose import Wishes, compose
from waystone.puzzles.result import Puzzle, Puzzles
from waystone.support.arguments import checked
from waystone.support.charts.page import embedded, render
from waystone.support.charts.settings import ICON_CREDIT
from waystone.support.files.collections import adding_to
from waystone.support.files.output import check_folder, utf_8
from waystone.support.files.reading import FilePath
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import Interrupted

if TYPE_CHECKING:
    from matplotlib.figure import Figure


PUZZLE_NUMBER = r"\w+-\d+-turn-(\d+)"  # in a file's name


def heading(number: int, puzzle: Puzzle) -> str:
    return f"{number}. {puzzle.title}" if puzzle.title else f"Puzzle {number}"


def task_lines(puzzle: Puzzle) -> list[str]:
    """With what a solver needs that the picture lacks."""
    start, game = puzzle.start, compiled(game_of(puzzle.start), "a puzzle")
    draws = len(start.pile) + 1 if puzzle.kind == "endgame" else puzzle.turns
    lines = [*puzzle.task, *game.painter().unshown_facts(start, draws, puzzle.kind == "average")]
    return lines + list(rules_notes(start.house_rules))


def solution_lines(puzzle: Puzzle) -> list[str]:
    explanations, lines = compiled(game_of(puzzle.start), "a puzzle").explanations(), []
    for number, (before, move) in enumerate(puzzle.line(), 1):
        score, who = before.score_after(move), f" (player {before.to_move})" * (puzzle.kind == "endgame")
        fact = explanations.move_facts(before, move)[0]
        lines.append(f"{number}.{who} {move}. {fact} Score {score}.")
    others = [f"It has {puzzle.solutions} solutions. This is one of them."] * ((puzzle.solutions or 1) > 1)
    return [*filter(None, [puzzle.idea]), *lines, *filter(None, [puzzle.tempting]), *others]


def task_figure(puzzle: Puzzle) -> "Figure":
    return game_of(puzzle.start).painter().position_figure(puzzle.start, bare=True)


def solution_figure(puzzle: Puzzle) -> "Figure":
    return game_of(puzzle.start).painter().plan_figure([(*step, "") for step in puzzle.line()], "", bare=True)


def _question(number: int, puzzle: Puzzle) -> dict[str, Any]:
    title = f"{heading(number, puzzle)} · {puzzle.grade}"
    return {"title": title, "lines": task_lines(puzzle), "image": embedded(task_figure(puzzle))}


def _answer(number: int, puzzle: Puzzle) -> dict[str, Any]:
    return {"title": f"Solution {number}", "lines": solution_lines(puzzle), "image": embedded(solution_figure(puzzle))}


def write_sheets(result: Puzzles, output: FilePath) -> Puzzles:
    if not result.puzzles:
        return result
    first, notes = result.puzzles[0].start, [result.measure, *result.assumed]
    game = compiled(game_of(first), "a puzzle")
    reminder, key = game.display().rules_reminder(first), game.painter().key_figure([it.start for it in result.puzzles])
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
            "puzzles": ("Each puzzle has one right first move, or one right set of moves.", _question),
            "solutions": ("Moves are written as the program reads them.", _answer),
        }
        for kind, (about, item) in sheets.items():
            items = [item(number, puzzle) for number, puzzle in numbered]
            values = {"about": about, "rules": reminder * (item is _question), "items": items, "key": embedded(key)}
            values["notes"] = [*notes, ICON_CREDIT]
            sheet = render("sheet.html", title=f"{game.title} {kind}", **values)
            (folder.draft / (kind + ending)).write_bytes(utf_8(sheet))
    return replace(result, puzzles=tuple(written), files=tuple(str(Path(output, kind + ending)) for kind in sheets))


@taking("setup_options")
@checked
def puzzle(
    game: str,
    *,
    turns: int = 2,
    count: int = 5,
    grade: str | None = None,
    kind: PuzzleKind = "plan",
    theme: str | None = None,
    unique: bool = False,
    where: Sequence[str] | str = (),
    conditions: bool = False,
    output: FilePath | None = None,
    players: int = 2,
    seed: int | None = None,
    limit: Limit | None = None,
    progress: OnCount = None,
    **options: Unpack[SetupOptions],
) -> Puzzles:
    """Compose puzzles, easiest first, as many as the limit allows. With `output`, write them and their sheets there.

    With `unique`, each has an idea and exactly one solution. `theme` asks for one idea. All puzzles carry the
    conditions in `where`, and with `conditions` each gets one of its own.

    >>> len(waystone.puzzle("labyrinth", turns=2, count=1, seed=1).puzzles)
    1
    """
    if output is not None:
        check_folder(output)
    wishes = Wishes(turns, grade, kind, theme, unique, [where] if isinstance(where, str) else where, conditions)
    try:
        result = compose(game, wishes, count, players, options, seed, limit, progress)
    except Interrupted as stop:
        raise Interrupted(stop.result if output is None else write_sheets(stop.result, output)) from None
    return result if output is None else write_sheets(result, output)
