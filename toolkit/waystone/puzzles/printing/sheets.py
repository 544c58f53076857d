"""Puzzles as position files and printable sheets."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from waystone.games.base.game import game_of
from waystone.games.base.house_rules import rules_notes
from waystone.games.compiled.compiled_game import compiled
from waystone.puzzles.result import Puzzle, Puzzles
from waystone.support.charts.page import embedded, render
from waystone.support.charts.settings import ICON_CREDIT
from waystone.support.files.collections import adding_to
from waystone.support.files.output import utf_8
from waystone.support.files.reading import FilePath
from waystone.support.messages.language import N_, _

if TYPE_CHECKING:
    from matplotlib.figure import Figure


PUZZLE_NUMBER = r"\w+-\d+-turn-(\d+)"  # in a file's name


def heading(number: int, puzzle: Puzzle) -> str:
    return f"{number}. {puzzle.title}" if puzzle.title else _("Puzzle {number}", number=number)


def task_lines(puzzle: Puzzle) -> list[str]:
    """The task, with what a solver needs that the picture lacks."""
    start, game = puzzle.start, compiled(game_of(puzzle.start), "a puzzle")
    draws = len(start.pile) + 1 if puzzle.kind == "endgame" else puzzle.turns
    lines = [*puzzle.task, *game.painter().unshown_facts(start, draws, puzzle.kind == "average")]
    return lines + list(rules_notes(start.house_rules))


def solution_lines(puzzle: Puzzle) -> list[str]:
    explanations, lines = compiled(game_of(puzzle.start), "a puzzle").explanations(), []
    for number, (before, move) in enumerate(puzzle.line(), 1):
        who = (
            _("{number}. (player {player})", number=number, player=before.to_move)
            if puzzle.kind == "endgame"
            else f"{number}."
        )
        fact, score = explanations.move_facts(before, move)[0], _("Score {score}.", score=before.score_after(move))
        lines.append(f"{who} {move}. {fact} {score}")
    lines = [*filter(None, [puzzle.idea, *lines, puzzle.tempting])]
    if (puzzle.solutions or 1) > 1:
        lines.append(_("It has {count} solutions. This is one of them.", count=puzzle.solutions))
    return lines


def task_figure(puzzle: Puzzle) -> "Figure":
    return game_of(puzzle.start).painter().position_figure(puzzle.start, bare=True)


def solution_figure(puzzle: Puzzle) -> "Figure":
    return game_of(puzzle.start).painter().plan_figure([(*step, "") for step in puzzle.line()], "", bare=True)


def _question(number: int, puzzle: Puzzle) -> dict[str, Any]:
    title = f"{heading(number, puzzle)} · {_(puzzle.grade)}"
    return {"title": title, "lines": task_lines(puzzle), "image": embedded(task_figure(puzzle))}


def _answer(number: int, puzzle: Puzzle) -> dict[str, Any]:
    return {
        "title": _("Solution {number}", number=number),
        "lines": solution_lines(puzzle),
        "image": embedded(solution_figure(puzzle)),
    }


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
        numbers = sorted(number for number, _puzzle in numbered)
        has_all = len(numbered) == len(folder.earlier) + folder.added
        ending = ".html" if has_all else f"-{numbers[0]:02}-to-{numbers[-1]:02}.html"
        sheets = {
            "puzzles": (
                N_("{game} puzzles"),
                _("Each puzzle has one right first move, or one right set of moves."),
                _question,
            ),
            "solutions": (N_("{game} solutions"), _("Moves are written as the program reads them."), _answer),
        }
        for kind, (title, about, item) in sheets.items():
            items = [item(number, puzzle) for number, puzzle in numbered]
            values = {
                "about": about,
                "rules": reminder if item is _question else [],
                "items": items,
                "key": embedded(key),
            }
            values["notes"] = [*notes, ICON_CREDIT]
            sheet = render("sheet.html", title=_(title, game=game.title), **values)
            (folder.draft / (kind + ending)).write_bytes(utf_8(sheet))
    return replace(result, puzzles=tuple(written), files=tuple(str(Path(output, kind + ending)) for kind in sheets))
