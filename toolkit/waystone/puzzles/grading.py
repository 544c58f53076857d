"""Checking a puzzle: how hard it is, what its idea is, and whether it has a second solution."""

import itertools
import math
from dataclasses import replace

from waystone.games.base.parts import Idea
from waystone.games.base.position import Move
from waystone.puzzles.kinds import MOST_MOVES, AverageQuestion, Question
from waystone.puzzles.result import Puzzle, line_of
from waystone.support.messages.language import N_, _, unfilled

TEMPTING_TRIES = 6
GRADES = ((4, N_("easy")), (10, N_("medium")), (math.inf, N_("hard")))
HARDEST = 99.0
MEASURE = (
    "A sensible player who looks only one move ahead solves a puzzle of difficulty d once in 2^d tries. "
    "Below 4 is easy, and from 10 hard."
)
GAMBLE = "gamble"  # the theme of every puzzle on average


def ideas_of(question: Question) -> list[Idea]:
    """One for each theme, the most striking first."""
    if isinstance(question, AverageQuestion):
        return [Idea(GAMBLE, question.best.hope or _("No draw changes the result."))]
    own = question.game.puzzling()
    found = own.ideas(line_of(question.start, question.answer.moves, solo=question.is_solo))
    firsts = {idea.theme: idea for idea in reversed(found)}
    return [firsts[theme] for theme in own.THEMES if theme in firsts]


def idea_in_words(question: Question, theme: str | None) -> str:
    return " ".join(idea.words for idea in sorted(ideas_of(question), key=lambda idea: idea.theme != theme)[:2])


def first_moves(question: Question) -> list[Move]:
    return list(itertools.islice(question.start.iter_moves(), MOST_MOVES + 1))


def graded(question: Question, theme: str | None = None) -> Puzzle:
    """The puzzle with its grade, its ideas and its solutions. A `theme` that it has comes first."""
    start, answer = question.start, question.answer
    key, score = answer.moves[0], start.scores()[start.mover]
    at_once = {move.action: start.score_after(move) for move in (key, *first_moves(question))}
    decoys = sum(value >= at_once[key.action] for value in at_once.values()) - 1
    (count, is_proven, second), chance = question.solutions(), question.chance()
    difficulty = round(abs(math.log2(chance)), 1) if chance else HARDEST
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
        title=unfilled(str(start.notes.info.get("title", ""))),
        task=tuple(question.task()),
        solutions=count,
        second_solution=second,
        proven=answer.is_proven and is_proven,
        themes=tuple(idea.theme for idea in ideas),
        idea=idea_in_words(question, theme),
    )


def why_not(question: Question) -> str:
    """Sentences on the wrong first move that gains most at once. It is one that the task allows."""
    start, key, words = question.start, question.answer.moves[0], question.game.puzzling().move_in_words
    moves = (move for move in question.allowed_after(start, ()) if move.choice != key.choice and move.draws_face_down)
    for move in sorted(moves, key=lambda move: -start.score_after(move))[:TEMPTING_TRIES]:
        if fault := question.fault_of(move):
            gain = start.score_after(move) - start.scores()[start.mover]
            if gain <= 0:
                text = N_("Another try: {move} But {fault}.")
            elif question.answer.turns > 1:
                text = N_("This is tempting, for it gains {gain} at once: {move} But {fault}.")
            else:
                text = N_("This is tempting: {move} But {fault}.")
            return _(text, move=words(start, move), gain=gain, fault=fault)
    return ""


def checked_puzzle(question: Question) -> Puzzle:
    theme = question.start.notes.info.get("theme")
    return replace(graded(question, theme if isinstance(theme, str) else None), tempting=why_not(question))
