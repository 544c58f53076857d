"""The three kinds of puzzle: what each asks, its solutions, and what becomes of another first move."""

import functools
import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from waystone.games.base.conditions import NO_DEMANDS, SCORE, Demands, Limits, score_within
from waystone.games.base.game import AnyGame, game_of
from waystone.games.base.position import Move, Position, PuzzleKind
from waystone.games.base.searching import NO_PLAN, UNLIMITED_PLIES, NullWindow, Solutions
from waystone.games.compiled.compiled_game import compiled
from waystone.games.options import plan_options_for
from waystone.jit.loading import loading
from waystone.positions.needs import require_known_card
from waystone.puzzles.result import line_of
from waystone.puzzles.short_sighted import chance_of_a_plan, choices
from waystone.solving.endgames.endgame import endgame
from waystone.solving.endgames.mtdf import DEEPEST_PROOF, Minimax
from waystone.solving.engines import Engines, load_engine
from waystone.solving.loading import load_search
from waystone.solving.parameters import MAX_TOP
from waystone.solving.questions.attempts import best_finish
from waystone.solving.questions.differences import parts_of
from waystone.solving.solution import Solution
from waystone.solving.solve import solve
from waystone.solving.wording import turns_in_words
from waystone.support.limits.clock import Clock
from waystone.support.messages.errors import InputError, Interrupted
from waystone.support.messages.language import N_, _, all_of

T = TypeVar("T")
MOST_MOVES = 2000  # that are looked at; only a composed position has more
TIE = 1e-9  # of a mean or a chance
FIRST_ALTERNATIVES = 3
TABLE_BYTES = 1 << 24  # for searches that are small and many, since a table takes time to set up
MOST_COUNTED = 300  # solutions that a grade allows for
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

    def allows(self, earlier: Sequence[Move], move: Move, after: Callable[[], Position]) -> bool:
        """Whether the task's own words leave the solver that move. `after` gives the position to which it leads."""
        return True

    def chance(self) -> float:
        """How likely the short-sighted player is to find the first move of the solution."""
        key = self.answer.moves[0].choice
        return sum(
            chance for move, chance in choices(self.start, self.allowed_after(self.start, ())) if move.choice == key
        )

    def allowed_after(self, position: Position, earlier: Sequence[Move]) -> list[Move]:
        moves = itertools.islice(position.iter_moves(), MOST_MOVES + 1)
        return [move for move in moves if self.allows(earlier, move, partial(position.play, move, solo=True))]


class PlanQuestion(Question):
    def __init__(self, position: Position, clock: Clock) -> None:
        super().__init__(position, clock)
        self.engines = Engines("search", plan_options_for(position, {}), clock)
        self.conditions = [self.game.read_condition(text) for text in position.notes.where]
        self.demands = Demands.of(self.conditions) if self.conditions else NO_DEMANDS

    def _plan(self, **options: Any) -> Solution[Any]:
        return self._asking(lambda **given: solve(self.start, average=False, **given), **options)

    def _answer(self) -> Answer:
        best = self._plan()
        if best.value is None:
            raise self.refusal(best.finding[0].lower() + best.finding[1:])
        return Answer(best.value, best.plan, best.turns_needed or best.turns, best.status == "optimal")

    @property
    def aim(self) -> int:
        return self.answer.value if self.start.notes.target is None else self.start.notes.target

    def task(self) -> list[str]:
        turns, gain = self.answer.turns, self.aim - self.start.scores()[self.start.mover]
        if self.start.notes.target is None:
            aim = N_("Player {player}: gain {gain} in {turns}, to score {score}.")
        else:
            aim = N_("Player {player}: gain {gain} in {turns}, to score {score} or more.")
        lines = [_(aim, player=self.start.to_move, gain=gain, turns=turns_in_words(turns), score=self.aim)]
        if turns > 1 and len(self.start.players) > 1:
            lines[0] += " " + _("The others pass.")
        if self.conditions:
            tasks = all_of(map(self.game.puzzling().condition_in_words, self.conditions))
            lines.append(_("You must {tasks}.", tasks=tasks))
        if self.start.notes.draws == "pile" and turns > 1:
            lines.append(_("You may draw face down only."))
        if not self.answer.is_proven:
            lines.append(_("That is the best that was found in the time. More may be possible."))
        return lines

    def solutions(self) -> tuple[int, bool, tuple[Move, ...] | None]:
        found, own = self._solutions, parts_of(self.start, self.answer.moves)
        second = next((plan for plan in found.plans if parts_of(self.start, plan) != own), None)
        return max(found.count, 1), found.is_complete and self.answer.is_proven, second if found.count > 1 else None

    @functools.cached_property
    def _solutions(self) -> Solutions:
        score = Limits(self.aim, self.aim) if self.start.notes.target is None else Limits(low=self.aim)
        demands = Demands.of([*self.conditions, score_within(score)])
        return self.engines.solutions(self.start, self.answer.turns, demands, MOST_COUNTED)

    def allows(self, earlier: Sequence[Move], move: Move, after: Callable[[], Position]) -> bool:
        """Only the score can fall again, so any other number that is too high stays so."""
        if self.game.objection(move, self.engines.options):
            return False
        if not self.conditions:
            return True
        moves, limited = (*earlier, move), [it for it in self.conditions if it.kind is not SCORE]
        end = after() if any(it.kind.measure for it in limited) else self.start
        return all(it.number_for(moves, end) <= it.limits.high for it in limited)

    def chance(self) -> float:
        """How likely the short-sighted player is to make all the moves of some solution."""
        demands = Demands.of([*self.conditions, score_within(Limits(low=self.aim))])
        solutions = [parts_of(self.start, plan) for plan in (self.answer.moves, *self._solutions.plans)]
        return chance_of_a_plan(
            self.start, self.answer.turns, demands, solutions, self.answer.moves, self.allowed_after
        )

    def fault_of(self, move: Move) -> str | None:
        plan = best_finish(self.start, [move], self.answer.turns, self.demands, self.engines)
        if plan.bound >= self.aim:
            return None
        if plan.bound == NO_PLAN:
            return _("then the conditions cannot be met")
        if plan.value < plan.bound:
            return _("then you cannot score more than {score}", score=plan.bound)
        if self.answer.turns > 1:
            return _("then the most that you can score is {score}", score=plan.bound)
        return _("that scores only {score}", score=plan.bound)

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
        target, turns = self.start.notes.target, turns_in_words(self.answer.turns)
        if target is None:
            aim = N_("Player {player}: which move gives the best score on average in {turns}?")
        else:
            aim = N_("Player {player}: which move gives the best chance to score {target} or more in {turns}?")
        return [
            _(aim, player=self.start.to_move, turns=turns, target=target),
            _("The others pass. You draw face down, and any card that you have not seen is as likely as another."),
        ]

    def solutions(self) -> tuple[int, bool, tuple[Move, ...] | None]:
        def ties(found: Any) -> list[Move]:
            return [it.move for it in found.alternatives if self._figure(it) >= self.answer.value - TIE]

        found = self.best if len(ties(self.best)) < FIRST_ALTERNATIVES else self._strategy(MAX_TOP)
        others = [move for move in ties(found) if move.choice != self.answer.moves[0].choice]
        return 1 + len(others), found.status == "optimal", tuple(others[:1]) or None

    def allows(self, earlier: Sequence[Move], move: Move, after: Callable[[], Position]) -> bool:
        return move.draws_face_down

    def margin(self) -> float:
        """The lead of the best move over the next that really differs."""
        return min((self.answer.value - self._figure(it) for it in self.best.alternatives[1:]), default=0.0)

    def fault_of(self, move: Move) -> str | None:
        if not move.draws_face_down:
            return _("here you must draw face down")
        own = self._strategy(1, move)
        if own.status != "optimal" or self._figure(own) >= self.answer.value - TIE:
            return None
        figures = {"own": own.in_words(self._figure(own)), "best": own.in_words(self.answer.value)}
        if self.start.notes.target is None:
            return _("then the average is {own}, against {best}", **figures)
        return _("then the chance is {own}, against {best}", **figures)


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
        return [
            _("Player {player}: move and win. All cards are open, and the others defend.", player=self.start.to_move)
        ]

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
        if after.is_over and after.lead(self.start.mover):
            return _("that ends the game with you behind")
        if after.is_over:
            return _("that ends the game in a tie")
        reply = self.game.puzzling().move_in_words(after, self.best_play(after).line[0]).removesuffix(".")
        return _("then the win is gone, for player {player} has this answer: {move}", player=after.to_move, move=reply)

    def chance(self) -> float:
        """After the first move, any that gains as much as the solution's is taken to do."""
        chance = super().chance()
        for position, own in line_of(self.start, self.answer.moves, solo=False)[1:]:
            if position.mover == self.start.mover:
                gain, weighed = position.score_after(own), choices(position, self.allowed_after(position, ()))
                chance *= sum(share for move, share in weighed if position.score_after(move) == gain)
        return chance


def question_of(position: Position, clock: Clock) -> Question:
    kinds: dict[str, type[Question]] = {"plan": PlanQuestion, "average": AverageQuestion, "endgame": EndgameQuestion}
    return kinds[position.notes.kind or "plan"](position, clock)


def load_for_puzzles(game: AnyGame, kind: PuzzleKind | None) -> None:
    """Load the kernels, before the clock starts."""
    with loading():
        game.display()
        game.duals()
    if kind == "endgame":
        load_search(game, "endgame")
    else:
        load_engine(game, "search", with_counting=kind != "average")
    if kind == "average" and (averages := game.averages()):
        with loading():
            averages.load()
