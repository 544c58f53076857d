"""Trying puzzles at a prompt."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from waystone.errors import IllegalMove, InputError, NotationError, UnclearMove
from waystone.game.game import game_of
from waystone.game.position import Move, Position
from waystone.interactive.dialogue import Dialogue, Ended
from waystone.interactive.prompt_loop import AdviceSettings, completions, help_text, moves_text, told
from waystone.interactive.tasks import Task, task_of
from waystone.records.replay import without_got
from waystone.records.typed_moves import cause_of_refusal, move_meant
from waystone.runtime.limit import Limit
from waystone.search.solution import plan_steps
from waystone.text.remedies import AT_THE_PROMPT, message_of
from waystone.words import plural

WORDS = {
    "hint": "the card to start with; once more, the move",
    "solution": "give up, and see it",
    "undo": "take a move back",
    "next": "skip this puzzle",
    "moves": "list the legal moves",
    "show": "show the puzzle again",
    "rules": "a reminder",
    "help": "show this",
    "quit": "stop here",
}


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
            "show": self.show,
            "rules": self.rules,
            "help": lambda: dialogue.show(help_text(self.position, WORDS)),
        }

    @property
    def position(self) -> Position:
        return self.task.after(self.moves)

    def show(self) -> None:
        self.dialogue.show(str(self.position), "")
        self.dialogue.tell(*self.task.wording())

    def rules(self) -> None:
        display = game_of(self.position).display()
        self.dialogue.tell(*display.rules_reminder(self.position) if display else ())

    def hint(self) -> None:
        self.hints += 1
        self.dialogue.tell(self.task.hint(self.moves, in_full=self.hints > 1))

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
        self.hints = 0
        fault = self.task.fault_of(self.moves)
        if fault is None:
            self._explain(self.moves)
            self.dialogue.tell(f"Solved. {self.task.praise(self.moves)}".strip())
            self.is_done = self.is_solved = True
        elif self.task.has_turns_after(self.moves):
            self.dialogue.show(str(self.position))
        else:
            self.moves.clear()
            self.dialogue.tell(f"{fault} Try again from the start, or ask for a `hint` or the `solution`.")

    def run(self) -> bool:
        self.show()
        while not self.is_done:
            prompt = f"turn {len(self.moves) + 1} of {self.task.turns}> "
            line = self.dialogue.line(prompt, completions(self.position, WORDS))
            try:
                if line.lower() in self.actions:
                    self.actions[line.lower()]()
                elif line and (move := self.dialogue.settled(line, self._move_meant)):
                    self._try(move)
            except InputError as error:
                self.dialogue.tell(message_of(error, AT_THE_PROMPT))
        return self.is_solved


def try_puzzles(puzzles: Sequence[Position], dialogue: Dialogue, settings: AdviceSettings) -> int:
    """Gives how many were solved."""
    solved = 0
    with suppress(Ended):
        for number, start in enumerate(puzzles, 1):
            grade = f", {start.notes.info['grade']}" if "grade" in start.notes.info else ""
            dialogue.show("", f"Puzzle {number} of {len(puzzles)}{grade}", "")
            solved += Attempts(task_of(start, Limit(threads=settings.limit.threads)), dialogue).run()
    dialogue.tell(f"You solved {solved} of {plural(len(puzzles), 'puzzle')}.")
    return solved
