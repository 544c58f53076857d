"""What a booklet says and shows of each puzzle."""

from typing import TYPE_CHECKING

from waystone.games.base.game import game_of
from waystone.games.base.house_rules import rules_notes
from waystone.games.base.position import Move, Position
from waystone.games.compiled.compiled_game import compiled
from waystone.puzzles.result import Puzzle
from waystone.support.charts.page import paragraphs
from waystone.support.messages.language import _, all_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def heading(number: int, puzzle: Puzzle) -> str:
    return f"{number}. {puzzle.title}" if puzzle.title else _("Puzzle {number}", number=number)


def authors_lines(position: Position) -> list[str]:
    """Its `info.author`, and the paragraphs of its `info.text`."""
    author, text = (position.notes.info.get(key, "") for key in ("author", "text"))
    names = all_of(author) if isinstance(author, list) and author else str(author or "")
    return [*([_("By {author}", author=names)] if names else []), *flowing(str(text))]


def flowing(text: str) -> list[str]:
    """Blank lines part paragraphs."""
    return [" ".join(paragraph.split()) for paragraph in paragraphs(text)]


def task_lines(puzzle: Puzzle) -> list[str]:
    """The task, with what a solver needs that the picture lacks."""
    start, game = puzzle.start, compiled(game_of(puzzle.start), "a puzzle")
    draws = len(start.pile) + 1 if puzzle.kind == "endgame" else puzzle.turns
    lines = [*puzzle.task, *game.painter().unshown_facts(start, draws, puzzle.kind == "average")]
    return lines + list(rules_notes(start.house_rules))


def _move_line(puzzle: Puzzle, number: int, before: Position, move: Move) -> str:
    after, parts = before.play(move), [compiled(game_of(before), "a puzzle").puzzling().move_in_words(before, move)]
    if puzzle.kind != "endgame":
        return " ".join([f"{number}.", *parts, _("Score {score}.", score=before.score_after(move))])
    if after.is_over:
        scores = _(" to ").join(map(str, sorted(after.scores(), reverse=True)))
        parts.append(_("Player {player} has won, by {scores}.", player=puzzle.start.to_move, scores=scores))
    return " ".join([_("{number}. Player {player}:", number=number, player=before.to_move), *parts])


def move_lines(puzzle: Puzzle) -> list[str]:
    return [_move_line(puzzle, number, *step) for number, step in enumerate(puzzle.line(), 1)]


def comment_lines(puzzle: Puzzle) -> list[str]:
    lines = [*filter(None, [puzzle.idea, puzzle.tempting])]
    if (puzzle.solutions or 1) > 1 and puzzle.proven:
        lines.append(_("It has {count} solutions. This is one of them.", count=puzzle.solutions))
    elif (puzzle.solutions or 1) > 1:
        lines.append(_("It has other solutions too."))
    return lines


def task_diagram(puzzle: Puzzle) -> "Figure":
    return game_of(puzzle.start).painter().task_diagram(puzzle.start, puzzle.kind != "endgame")


def solution_diagram(puzzle: Puzzle) -> "Figure":
    return game_of(puzzle.start).painter().solution_diagram(puzzle.line())
