"""The three kinds of puzzle: what each asks, its solutions, and what becomes of another first move."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from waystone.games.base.conditions import NO_DEMANDS, Demands
from waystone.games.base.game import AnyGame, game_of
from waystone.games.base.position import Move, Position, PuzzleKind
from waystone.games.base.searching import NO_PLAN, UNLIMITED_PLIES, NullWindow
from waystone.games.compiled.compiled_game import compiled
from waystone.games.options import settled
from waystone.jit.loading import loading
from waystone.positions.questions import require_known_card
from waystone.solving.endgame import MAX_TOP, endgame
from waystone.solving.engines import Engines, load_engine
from waystone.solving.loading import load_search
from waystone.solving.mtdf import DEEPEST_PROOF, Minimax
from waystone.solving.questions.attempts import best_finish
from waystone.solving.solve import solve
from waystone.support.limits.clock import Clock
from waystone.support.messages.errors import InputError, Interrupted
from waystone.support.messages.words import listing, plural

T = TypeVar("T")
TIE = 1e-9  # of a mean or a chance
FIRST_ALTERNATIVES = 3
PROOF_NODES = 200_000  # for one question about a move in a game that can go on for ever


@dataclass(frozen=True)
class Answer:
    value: Any
    moves: tuple[Move, ...]
    turns: int
    is_proven: bool


class Question(ABC):
    """Its searches share one clock. Each gives its best answer so far when that runs out."""

    is_solo = True

    def __init__(self, position: Position, clock: Clock) -> None:
        require_known_card(position)
        self.start, self.clock = position.with_mover_on_turn(), clock
        self.game = compiled(game_of(position), "a puzzle")
        if position.is_over:
            raise self.refusal("the game is over")

    def refusal(self, cause: str) -> InputError:
        return InputError.at(self.start.notes.source, "", f"this is no puzzle: {cause}.")

    def _asking(self, search: Callable[..., T], *arguments: Any, **options: Any) -> T:
        try:
            return search(*arguments, **options, limit=self.clock.as_limit())
        except Interrupted as stop:
            self.clock.interrupt()
            return stop.result

    @functools.cached_property
    def answer(self) -> Answer:
        return self._answer()

    @abstractmethod
    def _answer(self) -> Answer:
        """Raises InputError if there is none."""

    @abstractmethod
    def task(self) -> list[str]: ...

    @abstractmethod
    def solutions(self) -> tuple[int, bool, tuple[Move, ...] | None]:
        """How many there are, whether that is proven, and a second one."""

    @abstractmethod
    def fault_of(self, move: Move) -> str | None:
        """A clause on why a first move fails. None if it does not, or if that is not proven."""


class PlanQuestion(Question):
    def __init__(self, position: Position, clock: Clock) -> None:
        super().__init__(position, clock)
        self.engines = Engines("search", settled(self.game, "plan_options", {}), clock)
        self.conditions = [self.game.read_condition(text) for text in position.notes.where]
        self.demands = Demands.of(self.conditions) if self.conditions else NO_DEMANDS

    def _answer(self) -> Answer:
        best = self._asking(solve, self.start)
        if best.value is None:
            raise self.refusal(best.finding[0].lower() + best.finding[1:])
        return Answer(best.value, best.plan, best.turns_needed or best.turns, best.status == "optimal")

    @property
    def aim(self) -> int:
        return self.answer.value if self.start.notes.target is None else self.start.notes.target

    def task(self) -> list[str]:
        turns, gain = self.answer.turns, self.aim - self.start.scores()[self.start.mover]
        score = f"{self.aim}{'' if self.start.notes.target is None else ' or more'}"
        lines = [f"Player {self.start.to_move}: gain {gain} in {plural(turns, 'turn')}, to score {score}."]
        lines[0] += " The others pass." * (turns > 1 and len(self.start.players) > 1)
        if self.conditions:
            lines.append(f"You must {listing(map(self.game.puzzling().condition_in_words, self.conditions))}.")
        lines += ["That is the best that was found in the time. More may be possible."] * (not self.answer.is_proven)
        return lines

    def solutions(self) -> tuple[int, bool, tuple[Move, ...] | None]:
        found = self._asking(solve, self.start, all=True)

        def placings(plan: Sequence[Move]) -> list[str]:
            return sorted(repr(move.choice) for move in plan)

        plans = found.plans or ()
        others = [plan for plan in plans if placings(plan) != placings(self.answer.moves)]
        return found.solutions or 1, bool(found.solutions_proven), others[-1] if plans[1:] and others else None

    def fault_of(self, move: Move) -> str | None:
        plan = best_finish(self.start, [move], self.answer.turns, self.demands, self.engines)
        if plan.bound >= self.aim:
            return None
        if plan.bound == NO_PLAN:
            return "then the conditions cannot be met"
        return (
            f"then the most that you can score is {plan.bound}"
            if self.answer.turns > 1
            else f"that scores only {plan.bound}"
        )

    def is_only_start(self, moves: Sequence[Move]) -> bool:
        """Whether it is proven that none of these first moves does as well as the solution's."""
        key = self.answer.moves[0]
        rivals = sorted(moves, key=lambda move: (move.choice != key.choice, move.card != key.card))  # likely ones first
        question = self.answer.turns, self.demands, self.engines, self.aim - 1
        return all(
            not self.clock.expired and best_finish(self.start, [move], *question).bound < self.aim
            for move in rivals
            if move.action != key.action
        )


class AverageQuestion(Question):
    def _strategy(self, top: int, first: Move | None = None) -> Any:
        from waystone.solving.average.planning import best_strategy

        notes = self.start.notes
        turns = notes.turns or self.game.default_turns(self.start)
        return self._asking(best_strategy, self.start, turns, notes.target, top, 0, progress=None, first=first)

    def _figure(self, found: Any) -> float:
        return found.expected if self.start.notes.target is None else found.chance

    @functools.cached_property
    def best(self) -> Any:
        if self.start.notes.where:
            raise self.refusal("a plan on average cannot have conditions")
        found = self._strategy(FIRST_ALTERNATIVES)
        if found.expected is None:
            raise self.refusal("its deck is not known, so nothing can be proven. Name it with `deck`")
        if None not in self.start.pile[: found.turns - 1]:
            raise self.refusal("no unknown card is drawn in time. Leave out `kind`, or raise `turns`")
        return found

    def _answer(self) -> Answer:
        return Answer(self._figure(self.best), (self.best.move,), self.best.turns, self.best.status == "optimal")

    def task(self) -> list[str]:
        target, turns = self.start.notes.target, plural(self.answer.turns, "turn")
        aim = "the best score on average" if target is None else f"the best chance to score {target} or more"
        return [
            f"Player {self.start.to_move}: which move gives {aim} in {turns}?",
            "The others pass. You draw face down, and any card that you have not seen is as likely as another.",
        ]

    def solutions(self) -> tuple[int, bool, tuple[Move, ...] | None]:
        def ties(found: Any) -> list[Move]:
            return [it.move for it in found.alternatives if self._figure(it) >= self.answer.value - TIE]

        found = self.best if len(ties(self.best)) < FIRST_ALTERNATIVES else self._strategy(MAX_TOP)
        others = [move for move in ties(found) if move.choice != self.answer.moves[0].choice]
        return 1 + len(others), found.status == "optimal", tuple(others[:1]) or None

    def margin(self) -> float:
        """Of the best move over the next that really differs."""
        return min((self.answer.value - self._figure(it) for it in self.best.alternatives[1:]), default=0.0)

    def fault_of(self, move: Move) -> str | None:
        if not move.draws_face_down:
            return "here you must draw face down"
        own = self._strategy(1, move)
        if own.status != "optimal" or self._figure(own) >= self.answer.value - TIE:
            return None
        figure = "the average" if self.start.notes.target is None else "the chance"
        return f"then {figure} is {own.in_words(self._figure(own))}, against {own.in_words(self.answer.value)}"


class EndgameQuestion(Question):
    is_solo = False

    def best_play(self, position: Position) -> Any:
        return self._asking(endgame, position)

    def _answer(self) -> Answer:
        best = self.best_play(self.start)
        if best.forced != "win":
            raise self.refusal("no win by force was found" if best.forced is None else "it cannot be won by force")
        turns = -(-len(best.line) // len(self.start.players))
        return Answer(best.value, best.line, turns, best.status == "optimal")

    def task(self) -> list[str]:
        return [f"Player {self.start.to_move}: move and win. All cards are open, and the others defend."]

    @functools.cached_property
    def _search(self) -> Minimax:
        return Minimax(self.start, self.game.longest_game(self.start) or UNLIMITED_PLIES, self.clock, alone=True)

    def wins(self, move: Move) -> bool | None:
        """None if neither is proven."""
        search = self._search
        known = search.bounds_after(move, search.plies)
        if known.lower > 0 or known.upper <= 0:
            return known.lower > 0
        if search.plies != UNLIMITED_PLIES:
            return search.searcher.test(NullWindow(1, search.plies - 1))[0]
        for depth in range(1, DEEPEST_PROOF):
            sure, possible = (
                search.searcher.test(NullWindow(1, search.plies - 1, depth, hopeful), PROOF_NODES)[0]
                for hopeful in (False, True)
            )
            if sure or possible is False or None in (sure, possible):
                return sure or (False if possible is False else None)
        return None

    def solutions(self) -> tuple[int, bool, tuple[Move, ...] | None]:
        winning, is_proven = {self.answer.moves[0].choice: self.answer.moves[0]}, True
        for move in self.start.iter_candidates():
            if self.clock.expired:
                is_proven = False
                break
            if move.choice not in winning and (wins := self.wins(move)) is not False:
                winning |= {move.choice: move} if wins else {}
                is_proven &= bool(wins)
        return len(winning), is_proven, tuple(winning.values())[1:2] or None

    def fault_of(self, move: Move) -> str | None:
        if self.wins(move) is not False:
            return None
        after = self.start.play(move)
        if after.is_over:
            return f"that ends the game {'in a tie' if not after.lead(self.start.mover) else 'with you behind'}"
        return f"player {after.to_move} answers “{self.best_play(after).line[0]}”, and the win is gone"


def question_of(position: Position, clock: Clock) -> Question:
    kinds: dict[str, type[Question]] = {"plan": PlanQuestion, "average": AverageQuestion, "endgame": EndgameQuestion}
    return kinds[position.notes.kind or "plan"](position, clock)


def load_for_puzzles(game: AnyGame, kind: PuzzleKind | None) -> None:
    """Before the clock starts."""
    with loading():
        game.display()
    if kind == "endgame":
        load_search(game, "endgame")
    else:
        load_engine(game, "search", with_counting=kind != "average")
    if kind == "average" and (averages := game.averages()):
        with loading():
            averages.load()
