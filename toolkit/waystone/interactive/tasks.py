"""What a puzzle asks, and how an attempt is judged: a plan to find, or a better move than the one that was played."""

import functools
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from importlib import resources
from pathlib import Path

from waystone.errors import InputError
from waystone.game.game import game_of
from waystone.game.position import Move, Position
from waystone.games.loading import load_record
from waystone.games.registry import game_named
from waystone.reviews.retries import Retry, Verdict, is_retry
from waystone.runtime.limit import Limit
from waystone.search.questions.attempts import unmet_by
from waystone.search.solve import solve
from waystone.words import plural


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

    def praise(self, moves: Sequence[Move]) -> str:
        """What there is to say of a solution."""
        return ""

    def after(self, moves: Sequence[Move]) -> Position:
        return self.start.play_all(moves, solo=True)

    def has_turns_after(self, moves: Sequence[Move]) -> bool:
        position = self.after(moves)
        return len(moves) < self.turns and not position.is_over and position.has_known_card(self.start.mover)

    def hint(self, moves: Sequence[Move], *, in_full: bool) -> str:
        """The next move, or only its card as the hand has it, which does not tell how it is turned."""
        if not (rest := self.best_from(moves)):
            return "It cannot be done from here. Take a move back."
        before, after = (self.after(made).players[self.start.mover].hand for made in (moves, [*moves, rest[0]]))
        card = next(iter(Counter(before) - Counter(after)), rest[0].card)
        return f"The move is {rest[0]}." if in_full else f"Use the card {card}."


class PlanTask(Task):
    def __init__(self, start: Position, limit: Limit) -> None:
        self.limit = limit
        self.solution = solve(start, limit=self.limit)
        if self.solution.value is None:
            raise InputError.at(start.notes.source, "", f"this is no puzzle. {self.solution.finding}.")
        super().__init__(start, self.solution.turns_needed or self.solution.turns)
        self.aim = self.solution.value if self.solution.target is None else self.solution.target
        self.conditions = [game_of(start).read_condition(text) for text in self.solution.where]

    def wording(self) -> list[str]:
        best, display = self.solution, game_of(self.start).display()
        gain, score = self.aim - best.value + best.gain, f"{self.aim}{'' if best.target is None else ' or more'}"
        task = f"Player {self.start.to_move}: gain {gain} in {plural(self.turns, 'turn')}, to score {score}."
        terms = [f"Conditions: {'; '.join(best.where)}."] * bool(best.where)
        unproven = ["That is the best that was found in the time. More may be possible."] * (best.status != "optimal")
        facts = display.hidden_facts(self.start, self.turns) if display else []
        return [task + " The others pass." * (self.turns > 1), *terms, *unproven, *facts]

    def best_from(self, moves: Sequence[Move]) -> Sequence[Move]:
        if not moves:
            return self.solution.plan
        attempt = solve(self.start, check=moves, limit=self.limit).check
        return attempt.finish if attempt and attempt.best_finish is not None and attempt.best_finish >= self.aim else ()

    def fault_of(self, moves: Sequence[Move]) -> str | None:
        score = self.start.play_all(moves, solo=True).scores()[self.start.mover]
        if score < self.aim:
            return f"That scores {score}, and {self.aim} is possible."
        return (
            f"That does not meet: {'; '.join(unmet)}."
            if (unmet := unmet_by(self.start, moves, self.conditions))
            else None
        )


class RetryTask(Task):
    def __init__(self, start: Position, limit: Limit) -> None:
        super().__init__(start, 1)
        self.retry = Retry(start)
        self.verdict: Callable[..., Verdict] = functools.cache(lambda move: self.retry.verdict(move, limit))

    def wording(self) -> list[str]:
        return [f"The move of player {self.start.to_move} was: {self.retry.played}. Find a better one."]

    def best_from(self, moves: Sequence[Move]) -> Sequence[Move]:
        return [self.retry.best]

    def fault_of(self, moves: Sequence[Move]) -> str | None:
        return None if (verdict := self.verdict(moves[0])).is_solved else verdict.words

    def praise(self, moves: Sequence[Move]) -> str:
        return self.verdict(moves[0]).words


def task_of(start: Position, limit: Limit) -> Task:
    return RetryTask(start, limit) if is_retry(start) else PlanTask(start, limit)


def puzzles_in(folder: Path) -> list[Position]:
    paths = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in (".toml", ".json"))
    if not paths:
        raise InputError(f"{folder}: this folder has no position file. `waystone puzzle` composes some.")
    return [load_record(path).at() for path in paths]


def shipped_puzzles(game: str) -> Path:
    folder = resources.files(f"waystone.games.{game_named(game).name}").joinpath("puzzles")
    if not folder.is_dir():
        raise game_named(game).lacks("puzzles of its own")
    return Path(str(folder))
