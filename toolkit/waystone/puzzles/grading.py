"""Checking a puzzle: how hard it is, what its idea is, and whether it has a second solution."""

import itertools
import math
from dataclasses import replace

from waystone.games.base.parts import Idea
from waystone.games.base.position import Move
from waystone.puzzles.kinds import AverageQuestion, Question
from waystone.puzzles.result import Puzzle, line_of
from waystone.support.messages.language import N_, _

MOST_MOVES = 2000  # that are looked at; only a composed position has more
TEMPTING_TRIES = 6
GRADES = ((9, N_("easy")), (14, N_("medium")), (math.inf, N_("hard")))
MEASURE = (
    "Difficulty is log2(first moves) + (turns - 1) * log2(1 + decoys), where a decoy is a wrong first move that "
    "scores at least as much at once as the right one. Below 9 is easy, and from 14 hard."
)
GAMBLE = "gamble"  # the theme of every puzzle on average


def ideas_of(question: Question) -> list[Idea]:
    """One for each theme, the most striking first."""
    if isinstance(question, AverageQuestion):
        return [Idea(GAMBLE, _("Playing the odds"), question.best.hope or _("No draw changes the result."))]
    own = question.game.puzzling()
    found = own.ideas(line_of(question.start, question.answer.moves, solo=question.is_solo))
    firsts = {idea.theme: idea for idea in reversed(found)}
    return [firsts[theme] for theme in own.THEMES if theme in firsts]


def first_moves(question: Question) -> list[Move]:
    return list(itertools.islice(question.start.iter_moves(), MOST_MOVES + 1))


def graded(question: Question, theme: str | None = None) -> Puzzle:
    """All that needs no further search. A `theme` that it has comes first."""
    start, answer = question.start, question.answer
    key, score = answer.moves[0], start.scores()[start.mover]
    at_once = {move.action: start.score_after(move) for move in (key, *first_moves(question))}
    decoys = sum(value >= at_once[key.action] for value in at_once.values()) - 1
    difficulty = round(math.log2(len(at_once)) + (answer.turns - 1) * math.log2(1 + decoys), 1)
    ideas = sorted(ideas_of(question), key=lambda idea: idea.theme != theme)
    kind, is_chance = (
        start.notes.kind or "plan",
        isinstance(question, AverageQuestion) and start.notes.target is not None,
    )
    return Puzzle(
        position=None,
        turns=answer.turns,
        value=answer.value,
        gain=None if is_chance else answer.value - (start.lead(start.mover) if kind == "endgame" else score),
        solution=answer.moves,
        first_moves=len(at_once),
        decoys=decoys,
        difficulty=difficulty,
        grade=next(name for below, name in GRADES if difficulty < below),
        start=start,
        kind=kind,
        title=str(start.notes.info.get("title", "")),
        task=tuple(question.task()),
        proven=answer.is_proven,
        themes=tuple(idea.theme for idea in ideas),
        idea=" ".join(idea.words for idea in ideas[:2]),
    )


def with_solutions(question: Question, puzzle: Puzzle) -> Puzzle:
    count, is_proven, second = question.solutions()
    return replace(puzzle, solutions=count, proven=puzzle.proven and is_proven, second_solution=second)


def why_not(question: Question) -> str:
    """A sentence on the wrong first move that gains most at once."""
    start, key = question.start, question.answer.moves[0]
    moves = (move for move in first_moves(question) if move.choice != key.choice and move.draws_face_down)
    for move in sorted(moves, key=lambda move: -start.score_after(move))[:TEMPTING_TRIES]:
        if fault := question.fault_of(move):
            gain = start.score_after(move) - start.scores()[start.mover]
            if gain <= 0:
                text = N_("Another try is “{move}”. But {fault}.")
            elif question.answer.turns > 1:
                text = N_("The tempting move is “{move}”, which gains {gain} at once. But {fault}.")
            else:
                text = N_("The tempting move is “{move}”. But {fault}.")
            return _(text, move=move, gain=gain, fault=fault)
    return ""


def checked_puzzle(question: Question) -> Puzzle:
    theme = question.start.notes.info.get("theme")
    puzzle = with_solutions(question, graded(question, theme if isinstance(theme, str) else None))
    return replace(puzzle, tempting=why_not(question))
