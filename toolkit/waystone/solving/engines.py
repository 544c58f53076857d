"""The engines that find plans, and the check that every plan passes before anyone sees it."""

import itertools
from typing import Literal, get_args

from waystone.games.base.conditions import NO_DEMANDS, NO_LIMIT, Demands
from waystone.games.base.game import AnyGame, game_of
from waystone.games.base.options import Options
from waystone.games.base.position import Position
from waystone.games.base.searching import NO_PLAN, Plan, Solutions
from waystone.solving.loading import load_conditioned_search, load_model, load_search
from waystone.solving.root_moves import allowed_moves
from waystone.support.limits.clock import Clock
from waystone.support.limits.limit import MemoryWatch
from waystone.support.messages.errors import EngineError, IllegalMove
from waystone.support.messages.language import _
from waystone.support.messages.notes import Note

Engine = Literal["auto", "search", "cpsat", "both"]
ENGINES: tuple[Engine, ...] = get_args(Engine)
LEAST_SECONDS = 0.05  # even a limit of 0 gets a first answer
MODEL_SECONDS = 3.0  # with less time left than this, CP-SAT gets no share
LEAST_MODEL_BYTES = 256 << 20
FIRST_SEARCH_SECONDS, MODEL_SHARE = 1.0, 0.4


def replayed(position: Position, plan: Plan, engine: str, demands: Demands = NO_DEMANDS) -> Plan:
    """The plan checked against the rules and the conditions, with no idle move at its end."""
    if plan.value == NO_PLAN:
        return plan
    scores, after = [], position.with_mover_on_turn()
    for move in (None, *plan.moves):
        try:
            after, demands = (after.play(move, solo=True), demands.after(move)) if move else (after, demands)
        except IllegalMove as error:
            raise EngineError(f"the {engine} engine's move {move} breaks the rules: {error}") from None
        scores.append(after.scores()[position.mover] if demands.are_met(after) else NO_PLAN)
    if scores[-1] == NO_PLAN:
        raise EngineError(f"the {engine} engine's plan breaks a condition: {'; '.join(map(str, plan.moves))}.")
    if scores[-1] != plan.value or max(scores) > plan.bound:
        raise EngineError(f"the {engine} engine says {plan.value}, at most {plan.bound}, but the rules give {scores}.")
    return Plan(plan.moves[: scores.index(max(scores))], max(scores), plan.bound)


def with_a_move(position: Position, best: Plan, options: Options) -> Plan:
    """A plan has a move if any is legal. Where none gains, that is one that loses nothing, if there is such a one."""
    if best.moves or position.is_over or best.value == NO_PLAN:
        return best
    moves = allowed_moves(position, options)
    first = next(moves)
    move = next((move for move in itertools.chain([first], moves) if position.score_after(move) >= best.value), first)
    return Plan((move,), position.score_after(move), best.bound)


def _combined(first: Plan, second: Plan) -> Plan:
    """The better plan with the tighter bound."""
    best = max(first, second, key=lambda plan: plan.value)
    return Plan(best.moves, best.value, min(first.bound, second.bound))


def _in_words(plan: Plan) -> str:
    return "proven that there is no plan" if plan.bound == NO_PLAN else f"{plan.figures[0]}, at most {plan.bound}"


def load_engine(game: AnyGame, engine: Engine, *, with_conditions: bool = False, with_counting: bool = False) -> None:
    """What the engine needs at once. `auto` seldom needs CP-SAT, and so loads it only then."""
    if engine != "cpsat":
        load_search(game, "plan")
    if with_counting or (with_conditions and engine != "cpsat"):
        load_search(game, "conditions")
    if engine in ("cpsat", "both"):
        load_model(game)
        if with_conditions and not game.honours_conditions:
            raise game.lacks("CP-SAT model for conditions")


class Engines:
    """Finds plans with the chosen engine, and remembers which one had the last word. `load_engine` comes first."""

    def __init__(self, name: Engine, options: Options, clock: Clock) -> None:
        self.name, self.options, self.clock = name, options, clock
        self.used: Engine = "search" if name == "auto" else name
        self.apart: dict[str, Plan] = {}  # under `both`: each engine's own answer to the last question
        self._memory: MemoryWatch | None = None
        self._stop: str | None = None  # why CP-SAT first ended without a proof

    @property
    def notes(self) -> list[str]:
        if not self._stop:
            return []
        return [Note("no proof", _("CP-SAT stopped before it had a proof: {cause}.", cause=self._stop))]

    def _cause_of_stop(self, turns: int, most_turns: int) -> str:
        if self._memory and self._memory.was_exceeded:
            return _("it had used up the memory that it was given")
        if self.clock.interrupted:
            return _("it was interrupted")
        if turns > most_turns:
            return _("its model covers only {turns} turns", turns=most_turns)
        if self.clock.left < LEAST_SECONDS:
            return _("its time was up")
        return _("it judged the time left too short to go on")

    def _search(self, position: Position, turns: int, demands: Demands, floor: int | None = None) -> Plan:
        if demands:
            plan = load_conditioned_search(game_of(position)).plan_within(
                position, turns, self.options, demands, self.clock, floor
            )
        else:
            plan = load_search(game_of(position), "plan").plan(position, turns, self.options, self.clock, floor)
        return replayed(position, plan, "search", demands)

    def _cpsat(self, position: Position, turns: int, demands: Demands, start: Plan | None = None) -> Plan:
        with self.clock.paused():
            model = load_model(game_of(position))
            self._memory = self._memory or MemoryWatch(max(LEAST_MODEL_BYTES, self.clock.memory))
        with self.clock.until(self._memory.is_exceeded):  # CP-SAT ignores its own memory parameter
            if demands:
                plan = model.plan(position, turns, self.options, self.clock, start, demands)
            else:  # a game that honours no conditions need not take any
                plan = model.plan(position, turns, self.options, self.clock, start)
        if plan.value < plan.bound and (self.name != "auto" or self._memory.was_exceeded):
            self._stop = self._stop or self._cause_of_stop(turns, model.MAX_MODEL_TURNS)
        return replayed(position, plan, "cpsat", demands)

    def _both(self, position: Position, turns: int, demands: Demands) -> Plan:
        with self.clock.part(self.clock.left / 2):
            searched = self._search(position, turns, demands)
        modelled = self._cpsat(position, turns, demands)
        if searched.value > modelled.bound or modelled.value > searched.bound:
            raise EngineError(
                f"the engines contradict each other: search has {_in_words(searched)}; cpsat has {_in_words(modelled)}."
            )
        self.apart = {"search": searched, "cpsat": modelled}
        return _combined(searched, modelled)

    def _auto(self, position: Position, turns: int, demands: Demands, floor: int | None) -> Plan:
        """The search nearly always proves at once. Where it stalls, CP-SAT has a turn, then the search again.

        Each starts from the plan and the bound so far.
        """
        clock, game = self.clock, game_of(position)
        if clock.left < MODEL_SECONDS or not game.model_may_help(turns) or (demands and not game.honours_conditions):
            return self._search(position, turns, demands, floor)

        def mark(plan: Plan) -> int:
            return plan.value if floor is None else max(plan.value, floor)

        def is_settled(plan: Plan) -> bool:
            return plan.bound <= mark(plan) or clock.expired or bool(plan.moves and demands.any_plan_will_do)

        with clock.part(FIRST_SEARCH_SECONDS):
            searched = self._search(position, turns, demands, floor)
        if is_settled(searched):
            return searched
        with clock.part(clock.left * MODEL_SHARE):
            modelled = self._cpsat(position, turns, demands, searched)
        if is_settled(modelled):
            self.used = "cpsat" if modelled != searched else self.used
            return modelled
        return _combined(modelled, self._search(position, turns, demands, mark(modelled)))

    def plan(self, position: Position, turns: int, floor: int | None = None, demands: Demands = NO_DEMANDS) -> Plan:
        """The best plan, which may be empty. Plans worth `floor` or less are of no interest."""
        if turns == 0 or position.is_over or not position.has_known_card(position.turn) or demands.are_hopeless:
            score = position.scores()[position.turn] if demands.are_met(position) else NO_PLAN
            self.apart = dict.fromkeys(
                ("search", "cpsat") if self.name == "both" and demands else (), Plan((), score, score)
            )
            return Plan((), score, score)
        if self.name == "auto":
            return self._auto(position, turns, demands, floor)
        if self.name == "search":
            return self._search(position, turns, demands, floor)
        return self._both(position, turns, demands) if self.name == "both" else self._cpsat(position, turns, demands)

    def solutions(self, position: Position, turns: int, demands: Demands, listed: int) -> Solutions:
        """Always by the search. CP-SAT would list every rotation, order and draw of each."""
        found = load_conditioned_search(game_of(position)).solutions(
            position, turns, self.options, demands, self.clock, listed
        )
        for moves in found.plans:
            score = position.play_all(moves, solo=True).scores()[position.mover]
            if replayed(position, Plan(moves, score, NO_LIMIT), "search", demands).moves != moves:
                raise EngineError(f"the search counts a plan with idle moves: {'; '.join(map(str, moves))}.")
        return found
