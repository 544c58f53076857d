"""Trying puzzles at a prompt: a plan to find, or a better move than the one that was played."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from waystone.analysis.advise import advise
from waystone.analysis.grades import CHANCE_GRADES, DECIDED
from waystone.analysis.mistakes import is_retry
from waystone.analysis.situations import without_got
from waystone.analysis.solve import plan_steps, solve
from waystone.analysis.typed_moves import cause_of_refusal, move_meant
from waystone.contract.game import compiled, game_of
from waystone.contract.position import Move, Position
from waystone.errors import IllegalMove, InputError, NotationError, UnclearMove
from waystone.io.text import plural
from waystone.runtime.limit import Limit
from waystone.table.dialogue import Dialogue, Ended
from waystone.table.sitting import Habits, completions, help_text, moves_text, told

WORDS = {
    "hint": "the card to start with; once more, the move",
    "solution": "give up, and see it",
    "undo": "take a move back",
    "next": "skip this puzzle",
    "moves": "list the legal moves",
    "board": "show the puzzle again",
    "rules": "a reminder",
    "help": "show this",
    "quit": "stop here",
}


class Task(ABC):
    def __init__(self, start: Position, turns: int) -> None:
        self.start, self.turns = start.with_mover_on_turn(), turns

    @abstractmethod
    def wording(self) -> list[str]: ...

    @abstractmethod
    def best_from(self, moves: Sequence[Move]) -> Sequence[Move]:
        """The rest of a solution that starts with these moves, or nothing if there is none."""

    @abstractmethod
    def fault_of(self, moves: Sequence[Move]) -> str | None:
        """Why a finished attempt is no solution."""


class PlanTask(Task):
    def __init__(self, start: Position, habits: Habits) -> None:
        self.limit = Limit(threads=habits.limit.threads)
        self.solution = solve(start, limit=self.limit)
        super().__init__(start, self.solution.turns)

    def wording(self) -> list[str]:
        best, display = self.solution, game_of(self.start).display()
        task = f"Player {self.start.to_move}: gain {best.gain} in {plural(self.turns, 'turn')}, to score {best.value}."
        unproven = ["That is the best that was found in the time. More may be possible."] * (best.value < best.bound)
        facts = display.hidden_facts(self.start, self.turns) if display else []
        return [task + " The others pass." * (self.turns > 1), *unproven, *facts]

    def best_from(self, moves: Sequence[Move]) -> Sequence[Move]:
        if not moves:
            return self.solution.plan
        rest = solve(self.start.play_all(moves, solo=True), turns=self.turns - len(moves), limit=self.limit)
        return rest.plan if rest.value >= self.solution.value else ()

    def fault_of(self, moves: Sequence[Move]) -> str | None:
        score = self.start.play_all(moves, solo=True).scores()[self.start.mover]
        return None if score >= self.solution.value else f"That scores {score}, and {self.solution.value} is possible."


class RetryTask(Task):
    def __init__(self, start: Position, habits: Habits) -> None:
        super().__init__(start, 1)
        self.habits = habits
        self.best, self.played = (move_meant(start, str(start.notes.info[key])) for key in ("best", "played"))

    def wording(self) -> list[str]:
        return [f"The move of player {self.start.to_move} was: {self.played}. Find a better one."]

    def best_from(self, moves: Sequence[Move]) -> Sequence[Move]:
        return [self.best]

    def fault_of(self, moves: Sequence[Move]) -> str | None:
        """Any move will do that would not count as an inaccuracy."""
        effects, habits = [move.effect for move in (self.best, moves[0])], self.habits
        if effects[1] == self.played.effect:
            return "That is the move that was played."
        if effects[0] == effects[1]:
            return None
        named = [self.best, moves[0]]
        advice = advise(self.start, moves=named, top=1, samples=habits.samples, seed=habits.seed, limit=habits.limit)
        best, own = (next(it for it in advice.moves if it.move.effect == effect) for effect in effects)
        if best.win - own.win >= CHANCE_GRADES[0]:
            return f"That wins about {own.win:.0%}, and the best move {best.win:.0%}."
        least = compiled(game_of(self.start), "advice").point_grades[0]
        if not DECIDED < best.win < 1 - DECIDED and best.lead - own.lead >= least:
            return f"That costs about {best.lead - own.lead:.1f} points."
        return None


class Attempts:
    """At one puzzle, until it is solved, shown or skipped."""

    def __init__(self, task: Task, dialogue: Dialogue) -> None:
        self.task, self.dialogue = task, dialogue
        self.moves: list[Move] = []
        self.hints, self.is_done, self.is_solved = 0, False, False
        self.actions: dict[str, Callable[[], None]] = {
            "hint": self.hint,
            "solution": self.solution,
            "undo": self.undo,
            "next": self.skip,
            "moves": lambda: dialogue.show(moves_text(self.position)),
            "board": self.board,
            "rules": self.rules,
            "help": lambda: dialogue.show(help_text(self.position, WORDS)),
        }

    @property
    def position(self) -> Position:
        return self.task.start.play_all(self.moves, solo=True)

    def board(self) -> None:
        self.dialogue.show(str(self.position), "")
        self.dialogue.tell(*self.task.wording())

    def rules(self) -> None:
        display = game_of(self.position).display()
        self.dialogue.tell(*display.rules_reminder(self.position) if display else ())

    def _as_held(self, move: Move) -> object:
        """The move's card as the hand has it, which does not tell how it is turned."""
        position = self.position
        before, after = (it.players[position.mover].hand for it in (position, position.play(move, solo=True)))
        return next(iter(Counter(before) - Counter(after)), move.card)

    def hint(self) -> None:
        self.hints += 1
        if not (rest := self.task.best_from(self.moves)):
            self.dialogue.tell("It cannot be done from here. Take a move back with `undo`.")
        else:
            self.dialogue.tell(
                f"Use the card {self._as_held(rest[0])}." if self.hints == 1 else f"The move is {rest[0]}."
            )

    def _explain(self, moves: Sequence[Move]) -> None:
        for turn, (before, move, score) in enumerate(plan_steps(self.task.start, moves), 1):
            self.dialogue.tell(f"Turn {turn}: {move}")
            self.dialogue.tell(" ".join([*told(before, move), f"Score {score}."]), indent="    ")

    def solution(self) -> None:
        self._explain(self.task.best_from(()))
        self.is_done = True

    def skip(self) -> None:
        self.is_done = True

    def undo(self) -> None:
        if not self.moves:
            raise IllegalMove("there is no move to take back.")
        self.dialogue.tell(f"Took back {self.moves.pop()}.")
        self.hints = 0

    def _move_meant(self, typed: str) -> Move:
        position = self.position
        try:
            move = without_got(move_meant(position, typed, solo=True))
            if position.holding(move.card).players != position.players:
                raise IllegalMove(f"{move.card} is not in the hand.")
        except UnclearMove:
            raise
        except (NotationError, IllegalMove) as error:
            raise type(error)(cause_of_refusal(position, typed, error)) from None
        return move

    def _try(self, move: Move) -> None:
        self.moves.append(move)
        position, me, self.hints = self.position, self.task.start.mover, 0
        has_turns = len(self.moves) < self.task.turns and not position.is_over and position.has_known_card(me)
        fault = self.task.fault_of(self.moves)
        if fault is None:
            self._explain(self.moves)
            self.dialogue.tell("Solved.")
            self.is_done = self.is_solved = True
        elif has_turns:
            self.dialogue.show(str(position))
        else:
            self.moves.clear()
            self.dialogue.tell(f"{fault} Try again from the start, or ask for a `hint` or the `solution`.")

    def run(self) -> bool:
        self.board()
        while not self.is_done:
            prompt = f"turn {len(self.moves) + 1} of {self.task.turns}> "
            line = self.dialogue.line(prompt, completions(self.position, WORDS))
            try:
                if line.lower() in self.actions:
                    self.actions[line.lower()]()
                elif line and (move := self.dialogue.settled(line, self._move_meant)):
                    self._try(move)
            except InputError as error:
                self.dialogue.tell(str(error))
        return self.is_solved


def try_puzzles(puzzles: Sequence[Position], dialogue: Dialogue, habits: Habits) -> int:
    """Gives how many were solved."""
    solved = 0
    with suppress(Ended):
        for number, start in enumerate(puzzles, 1):
            grade = f", {start.notes.info['grade']}" if "grade" in start.notes.info else ""
            dialogue.show("", f"Puzzle {number} of {len(puzzles)}{grade}", "")
            solved += Attempts((RetryTask if is_retry(start) else PlanTask)(start, habits), dialogue).run()
    dialogue.tell(f"You solved {solved} of {plural(len(puzzles), 'puzzle')}.")
    return solved
