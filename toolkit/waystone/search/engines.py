"""The engines that find plans, and the check that every plan passes before anyone sees it."""

from typing import Literal, get_args

from waystone.errors import EngineError, IllegalMove
from waystone.game.game import AnyGame, game_of
from waystone.game.options import Options
from waystone.game.position import Position
from waystone.game.searching import Plan
from waystone.runtime.clock import Clock
from waystone.runtime.limit import MemoryWatch
from waystone.search.loading import load_model, load_search

Engine = Literal["auto", "search", "cpsat", "both"]
ENGINES: tuple[Engine, ...] = get_args(Engine)
LEAST_SECONDS = 0.05  # even a limit of 0 gets a first answer
MODEL_SECONDS = 3.0  # with less time left than this, CP-SAT gets no share
LEAST_MODEL_BYTES = 256 << 20
FIRST_SEARCH_SECONDS, MODEL_SHARE = 1.0, 0.4


def replayed(position: Position, plan: Plan, engine: str) -> Plan:
    """The plan checked against the rules, with no idle move at its end."""
    scores, after = [position.scores()[position.mover]], position.with_mover_on_turn()
    try:
        for move in plan.moves:
            after = after.play(move, solo=True)
            scores.append(after.scores()[position.mover])
    except IllegalMove as error:
        raise EngineError(f"the {engine} engine's move {move} breaks the rules: {error}") from None
    if scores[-1] != plan.value or max(scores) > plan.bound:
        raise EngineError(
            f"the {engine} engine claims {plan.value}, at most {plan.bound}, but the rules give {scores}."
        )
    return Plan(plan.moves[: scores.index(max(scores))], max(scores), plan.bound)


def _combined(first: Plan, second: Plan) -> Plan:
    """The better plan with the tighter bound."""
    best = max(first, second, key=lambda plan: plan.value)
    return Plan(best.moves, best.value, min(first.bound, second.bound))


def load_engine(game: AnyGame, engine: Engine) -> None:
    """What the engine needs at once. `auto` seldom needs CP-SAT, and so loads it only then."""
    if engine != "cpsat":
        load_search(game, "plan")
    if engine in ("cpsat", "both"):
        load_model(game)


class Engines:
    """Finds plans with the chosen engine, and remembers which one had the last word. `load_engine` comes first."""

    def __init__(self, name: Engine, options: Options, clock: Clock) -> None:
        self.name, self.options, self.clock = name, options, clock
        self.used: Engine = "search" if name == "auto" else name
        self.apart: dict[str, Plan] = {}  # under `both`: each engine's own answer to the first question
        self._memory: MemoryWatch | None = None
        self._stop: str | None = None  # why CP-SAT first ended without a proof

    @property
    def notes(self) -> list[str]:
        return [f"CP-SAT stopped before it had a proof: {self._stop}."] if self._stop else []

    def _cause_of_stop(self, turns: int, most_turns: int) -> str:
        if self._memory and self._memory.was_exceeded:
            return "it had used up the memory that it was given"
        if self.clock.interrupted:
            return "it was interrupted"
        if turns > most_turns:
            return f"its model covers only {most_turns} turns"
        return "its time was up" if self.clock.left < LEAST_SECONDS else "it judged the time left too short to go on"

    def _search(self, position: Position, turns: int, floor: int | None = None) -> Plan:
        search = load_search(game_of(position), "plan")
        return replayed(position, search.plan(position, turns, self.options, self.clock, floor), "search")

    def _cpsat(self, position: Position, turns: int, start: Plan | None = None) -> Plan:
        with self.clock.paused():
            model = load_model(game_of(position))
            self._memory = self._memory or MemoryWatch(max(LEAST_MODEL_BYTES, self.clock.memory))
        with self.clock.until(self._memory.is_exceeded):  # CP-SAT ignores its own memory parameter
            plan = model.plan(position, turns, self.options, self.clock, start)
        if plan.value < plan.bound and (self.name != "auto" or self._memory.was_exceeded):
            self._stop = self._stop or self._cause_of_stop(turns, model.MAX_MODEL_TURNS)
        return replayed(position, plan, "cpsat")

    def _both(self, position: Position, turns: int) -> Plan:
        with self.clock.part(self.clock.left / 2):
            searched = self._search(position, turns)
        modelled = self._cpsat(position, turns)
        if searched.value > modelled.bound or modelled.value > searched.bound:
            raise EngineError(
                f"the engines contradict each other: search has {searched.value}, at most {searched.bound}; "
                f"cpsat has {modelled.value}, at most {modelled.bound}."
            )
        self.apart = self.apart or {"search": searched, "cpsat": modelled}
        return _combined(searched, modelled)

    def _auto(self, position: Position, turns: int, floor: int | None) -> Plan:
        """The search nearly always proves at once. Where it stalls, CP-SAT has a turn, then the search again.

        Each starts from the plan and the bound so far.
        """
        clock = self.clock
        if clock.left < MODEL_SECONDS or not game_of(position).model_may_help(turns):
            return self._search(position, turns, floor)

        def mark(plan: Plan) -> int:
            return plan.value if floor is None else max(plan.value, floor)

        with clock.part(FIRST_SEARCH_SECONDS):
            searched = self._search(position, turns, floor)
        if searched.bound <= mark(searched) or clock.expired:
            return searched
        with clock.part(clock.left * MODEL_SHARE):
            modelled = self._cpsat(position, turns, searched)
        if modelled.bound <= mark(modelled) or clock.expired:
            self.used = "cpsat" if modelled != searched else self.used
            return modelled
        return _combined(modelled, self._search(position, turns, mark(modelled)))

    def plan(self, position: Position, turns: int, floor: int | None = None) -> Plan:
        """The best plan, which may be empty. Plans worth `floor` or less are of no interest."""
        if turns == 0 or position.is_over or not position.has_known_card(position.turn):
            score = position.scores()[position.turn]
            return Plan((), score, score)
        if self.name == "auto":
            return self._auto(position, turns, floor)
        if self.name == "search":
            return self._search(position, turns, floor)
        return self._both(position, turns) if self.name == "both" else self._cpsat(position, turns)
