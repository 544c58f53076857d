"""Trying a puzzle or a mistake again: what is asked, hints, and how an attempt is judged."""

import functools
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position
from waystone.puzzles import grading
from waystone.puzzles.kinds import EndgameQuestion, PlanQuestion, Question, load_for_puzzles, question_of
from waystone.puzzles.result import line_of
from waystone.reviews.retries import Retry, Verdict, is_retry
from waystone.solving.parameters import DEFAULT_SECONDS
from waystone.solving.questions.attempts import best_finish, first_error, unmet_by
from waystone.solving.questions.differences import parts_of
from waystone.support.limits.clock import Clock
from waystone.support.limits.limit import Limit
from waystone.support.messages.language import N_, _, any_of
from waystone.support.messages.words import sentence

TOO_LATE = N_("It cannot be done from here. Take a move back.")


class Task(ABC):
    """Its `moves` are always the user's own."""

    is_solo = True

    def __init__(self, start: Position, turns: int) -> None:
        self.start, self.turns = start.with_mover_on_turn(), turns

    @abstractmethod
    def wording(self) -> list[str]: ...

    @abstractmethod
    def best_from(self, moves: Sequence[Move]) -> Sequence[Move]:
        """The rest of a solution that starts with these moves, with any replies; or nothing if there is none."""

    @abstractmethod
    def fault_of(self, moves: Sequence[Move]) -> str | None:
        """Why an attempt is no solution, or not yet."""

    def praise(self, moves: Sequence[Move]) -> str:
        """What there is to say of a solution."""
        return self.lesson()

    def lesson(self) -> str:
        return ""

    def with_replies(self, moves: Sequence[Move]) -> list[Move]:
        return list(moves)

    def after(self, moves: Sequence[Move]) -> Position:
        return self.start.play_all(self.with_replies(moves), solo=self.is_solo)

    def line(self, moves: Sequence[Move]) -> list[tuple[Position, Move]]:
        """Pair each move with the position before it. The `moves` include the replies."""
        return line_of(self.start, tuple(moves), solo=self.is_solo)

    def has_turns_after(self, moves: Sequence[Move]) -> bool:
        position = self.after(moves)
        return len(moves) < self.turns and not position.is_over and position.has_known_card(self.start.mover)

    def next_move(self, moves: Sequence[Move]) -> tuple[Move, Any] | None:
        """With its card as the hand has it, which does not tell how it is turned. None if it cannot be done."""
        if not (rest := self.best_from(moves)):
            return None
        position = self.after(moves)
        before, after = (at.players[self.start.mover].hand for at in (position, position.play(rest[0])))
        return rest[0], next(iter(Counter(before) - Counter(after)), rest[0].card)

    def hint(self, moves: Sequence[Move], *, in_full: bool) -> str:
        """The next move, or only its card."""
        if (found := self.next_move(moves)) is None:
            return _(TOO_LATE)
        return _("The move is {move}.", move=found[0]) if in_full else _("Use the card {card}.", card=found[1])


class PuzzleTask(Task):
    """A puzzle that asks for one move. Subclasses ask for more."""

    def __init__(self, question: Question, limit: Limit) -> None:
        super().__init__(question.start, 1)
        self.limit, self.answer, self.task = limit, question.answer, question.task()

    def question(self, position: Position | None = None) -> Question:
        """Each question gets a new clock, for a person may think for long between two searches."""
        question = question_of(position or self.start, Clock(self.limit, DEFAULT_SECONDS))
        if position is None:
            question.answer = self.answer
        return question

    def wording(self) -> list[str]:
        display = game_of(self.start).display()
        is_plan = self.start.notes.kind in (None, "plan")
        return [*self.task, *(display.hidden_facts(self.start, self.turns) if display and is_plan else ())]

    def best_from(self, moves: Sequence[Move]) -> Sequence[Move]:
        return () if moves else self.answer.moves

    def fault_of(self, moves: Sequence[Move]) -> str | None:
        fault = self.question().fault_of(moves[0])
        return fault and sentence(fault)

    def lesson(self) -> str:
        question, theme = self.question(), self.start.notes.info.get("theme")
        return f"{grading.idea_in_words(question, str(theme))} {grading.why_not(question)}".strip()


class PlanTask(PuzzleTask):
    def __init__(self, question: PlanQuestion, limit: Limit) -> None:
        super().__init__(question, limit)
        self.turns, self.aim, self.conditions = self.answer.turns, question.aim, question.conditions

    def _search(self) -> PlanQuestion:
        return PlanQuestion(self.start, Clock(self.limit, DEFAULT_SECONDS))

    def best_from(self, moves: Sequence[Move]) -> Sequence[Move]:
        if not moves:
            return self.answer.moves
        search = self._search()
        plan = best_finish(self.start, moves, self.turns, search.demands, search.engines)
        return plan.moves[len(moves) :] if plan.value >= self.aim else ()

    def praise(self, moves: Sequence[Move]) -> str:
        is_the_same = parts_of(self.start, moves) == parts_of(self.start, self.answer.moves)
        return self.lesson() if is_the_same else ""

    def fault_of(self, moves: Sequence[Move]) -> str | None:
        score, unmet = self.after(moves).scores()[self.start.mover], unmet_by(self.start, moves, self.conditions)
        if self.start.notes.draws == "pile" and not all(move.draws_face_down for move in moves[:-1]):
            return _("You may draw face down only.")
        if score >= self.aim and not unmet:
            return None
        search, fault = self._search(), _("That scores {score}, and {aim} is possible.", score=score, aim=self.aim)
        if score >= self.aim:
            words = search.game.puzzling().condition_in_words
            fault = _("You did not {tasks}.", tasks=any_of(words(it) for it in self.conditions if it.text in unmet))
        if self.turns > 1 and not self.has_turns_after(moves):
            turn = first_error(self.start, moves, self.turns, self.aim, search.demands, search.engines)
            if turn:
                fault += " " + _("It went wrong at turn {turn}.", turn=turn)
        return fault


class EndgameTask(PuzzleTask):
    """The engine defends, and says at once when the win is gone."""

    is_solo = False

    def __init__(self, question: EndgameQuestion, limit: Limit) -> None:
        super().__init__(question, replace(limit, threads=1))  # so that the same moves get the same replies
        self.turns = self.answer.turns
        self.best_line: Callable[[Position], Sequence[Move]] = functools.cache(
            lambda position: self._at(position).best_play(position).line
        )

    def _at(self, position: Position) -> EndgameQuestion:
        return EndgameQuestion(position, Clock(self.limit, DEFAULT_SECONDS))

    def with_replies(self, moves: Sequence[Move]) -> list[Move]:
        line, position = [], self.start
        for move in moves:
            line.append(move)
            position = position.play(move)
            while not position.is_over and position.mover != self.start.mover:
                line.append(self.best_line(position)[0])
                position = position.play(line[-1])
        return line

    def _slip(self, moves: Sequence[Move]) -> str | None:
        return self._at(self.after(moves[:-1])).fault_of(moves[-1]) if moves else None

    def has_turns_after(self, moves: Sequence[Move]) -> bool:
        return not self.after(moves).is_over and not self._slip(moves)

    def best_from(self, moves: Sequence[Move]) -> Sequence[Move]:
        return self.best_line(self.after(moves)) if self.has_turns_after(moves) else ()

    def praise(self, moves: Sequence[Move]) -> str:
        return (
            self.lesson() if self.with_replies(moves) == list(self.answer.moves) else grading.why_not(self.question())
        )

    def fault_of(self, moves: Sequence[Move]) -> str | None:
        end = self.after(moves)
        if end.is_over and end.lead(self.start.mover) > 0:
            return None
        if slip := self._slip(moves):
            return _("It went wrong at turn {turn}: {cause}.", turn=len(moves), cause=slip)
        return _("The game is not won.")


class RetryTask(Task):
    def __init__(self, start: Position, limit: Limit) -> None:
        super().__init__(start, 1)
        self.retry = Retry(start)
        self.verdict: Callable[..., Verdict] = functools.cache(lambda move: self.retry.verdict(move, limit))

    def wording(self) -> list[str]:
        text = N_("The move of player {player} was: {move}. Find a better one.")
        return [_(text, player=self.start.to_move, move=self.retry.played)]

    def best_from(self, moves: Sequence[Move]) -> Sequence[Move]:
        return [self.retry.best]

    def fault_of(self, moves: Sequence[Move]) -> str | None:
        return None if (verdict := self.verdict(moves[0])).is_solved else verdict.words

    def praise(self, moves: Sequence[Move]) -> str:
        return self.verdict(moves[0]).words


def task_of(start: Position, limit: Limit) -> Task:
    """The limit is for each search."""
    if is_retry(start):
        return RetryTask(start, limit)
    load_for_puzzles(game_of(start), start.notes.kind)
    question = question_of(start, Clock(replace(limit, threads=1), DEFAULT_SECONDS))
    if isinstance(question, EndgameQuestion):
        return EndgameTask(question, limit)
    return PlanTask(question, limit) if isinstance(question, PlanQuestion) else PuzzleTask(question, limit)
