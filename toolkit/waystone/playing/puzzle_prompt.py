"""Trying puzzles at a prompt."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position
from waystone.playing.dialogue import Dialogue, Ended
from waystone.playing.prompt_loop import AdviceSettings, completions, help_text, moves_text, told
from waystone.positions.replay import without_got
from waystone.positions.typed_moves import cause_of_refusal, move_meant
from waystone.puzzles.solved import are_solved, remember
from waystone.puzzles.tasks import Task, task_of
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import IllegalMove, InputError, NotationError, UnclearMove
from waystone.support.messages.language import N_, _, ngettext, unfilled
from waystone.support.messages.remedies import AT_THE_PROMPT, message_of

WORDS = {
    "hint": N_("the card to start with; once more, the move"),
    "solution": N_("give up, and see it"),
    "undo": N_("take a move back"),
    "next": N_("skip this puzzle"),
    "go N": N_("go to that puzzle"),
    "moves": N_("list the legal moves"),
    "show": N_("show the puzzle again"),
    "rules": N_("a reminder"),
    "help": N_("show this"),
    "quit": N_("stop here"),
}


class Attempts:
    """The user's attempts at one puzzle, until it is solved, shown or skipped."""

    def __init__(self, task: Task, dialogue: Dialogue, count: int) -> None:
        self.task, self.dialogue, self.count = task, dialogue, count
        self.wanted: int | None = None  # the number of another of the `count` puzzles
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

    def _explain(self, moves: Sequence[Move], first: int = 0) -> None:
        """Tell the moves of a line, replies included, from the `first` on."""
        for number, (before, move) in list(enumerate(self.task.line(moves), 1))[first:]:
            heading = N_("Turn {turn}: {move}") if self.task.is_solo else N_("Move {turn}, player {player}: {move}")
            self.dialogue.tell(_(heading, turn=number, player=before.to_move, move=move))
            self.dialogue.tell(
                " ".join([*told(before, move), _("Score {score}.", score=before.score_after(move))]), indent="    "
            )

    def solution(self) -> None:
        self._explain(self.task.best_from(()))
        self.dialogue.tell(self.task.lesson())
        self.is_done = True

    def skip(self) -> None:
        self.is_done = True

    def go_to(self, number: int) -> None:
        if not 1 <= number <= self.count:
            raise InputError(_("there is no puzzle {number}. Use 1 to {count}.", number=number, count=self.count))
        self.is_done, self.wanted = True, number

    def undo(self) -> None:
        if not self.moves:
            raise IllegalMove(_("there is no move to take back."))
        self.dialogue.tell(_("Took back {move}.", move=self.moves.pop()))
        self.hints = 0

    def _move_meant(self, typed: str) -> Move:
        position = self.position
        try:
            move = without_got(move_meant(position, typed, solo=True))
            if position.holding(move.card).players != position.players:
                raise IllegalMove(_("{card} is not in the hand.", card=move.card))
        except UnclearMove:
            raise
        except (NotationError, IllegalMove) as error:
            raise type(error)(cause_of_refusal(position, typed, error)) from None
        return move

    def _try(self, move: Move) -> None:
        told_already = 0 if self.task.is_solo else len(self.task.with_replies(self.moves))
        self.moves.append(move)
        self.hints = 0
        fault = self.task.fault_of(self.moves)
        if fault is None:
            self._explain(self.task.with_replies(self.moves), told_already)
            self.dialogue.tell(_("Solved.") + " " + self.task.praise(self.moves))
            self.is_done = self.is_solved = True
        elif self.task.has_turns_after(self.moves):
            self._explain([] if self.task.is_solo else self.task.with_replies(self.moves), told_already)
            self.dialogue.show(str(self.position))
        else:
            self.moves.clear()
            self.dialogue.tell(f"{fault} " + _("Try again from the start, or ask for a `hint` or the `solution`."))

    def run(self) -> bool:
        self.show()
        while not self.is_done:
            words = N_("turn {turn} of {turns}") if self.task.is_solo else N_("turn {turn}")
            prompt = _(words, turn=len(self.moves) + 1, turns=self.task.turns) + "> "
            line = self.dialogue.line(prompt, completions(self.position, WORDS))
            try:
                if line.lower() in self.actions:
                    self.actions[line.lower()]()
                elif number := re.fullmatch(r"go (?:to )?([0-9]{1,4})", line.lower()):
                    self.go_to(int(number[1]))
                elif line and (move := self.dialogue.settled(line, self._move_meant)):
                    self._try(move)
            except InputError as error:
                self.dialogue.tell(message_of(error, AT_THE_PROMPT))
        return self.is_solved


def _heading(puzzle: Position, number: int, count: int, is_known: bool) -> str:
    grade, title = (puzzle.notes.info.get(key) for key in ("grade", "title"))
    heading = _("Puzzle {number} of {count}", number=number, count=count)
    if grade:
        heading += f", {unfilled(str(grade))}"
    if title:
        heading += f": {unfilled(str(title))}"
    return _("{heading} (solved before)", heading=heading) if is_known else heading


def try_puzzles(puzzles: Sequence[Position], dialogue: Dialogue, settings: AdviceSettings, *, resumes: bool) -> int:
    """Gives how many were solved. It `resumes` at the first that has never been solved."""
    is_known, solved = are_solved(puzzles), set[int]()
    index = is_known.index(False) if resumes and not all(is_known) else 0
    if any(is_known) and puzzles[1:]:
        dialogue.tell(_("You have solved {count} of these before. `go N` goes to any of them.", count=sum(is_known)))
    with suppress(Ended):
        while index < len(puzzles):
            dialogue.show("")
            dialogue.tell(_heading(puzzles[index], index + 1, len(puzzles), is_known[index]))
            dialogue.show("")
            attempts = Attempts(task_of(puzzles[index], Limit(threads=settings.limit.threads)), dialogue, len(puzzles))
            if attempts.run():
                solved.add(index)
                remember(puzzles[index])
            index = attempts.wanted - 1 if attempts.wanted else index + 1
    dialogue.tell(
        ngettext(
            "You solved {solved} of {n} puzzle.",
            "You solved {solved} of {n} puzzles.",
            len(puzzles),
            solved=len(solved),
        )
    )
    return len(solved)
