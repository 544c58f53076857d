"""The best plan: turns in a row by the player to move, while the others pass."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, Unpack, overload

from waystone.games.base.conditions import NO_DEMANDS, Condition, Demands, Limits, score_within
from waystone.games.base.game import game_of
from waystone.games.base.position import M, Move, OneOrMoreMoves, Position, listed_moves
from waystone.games.base.position_files import MAX_TARGET, MAX_TURNS
from waystone.games.base.searching import NO_PLAN, Plan
from waystone.games.options import PlanOptions, settled, taking
from waystone.positions.hidden import TO_OPEN
from waystone.positions.questions import require_known_card
from waystone.solving.alternatives import best_by_choice
from waystone.solving.average.strategy import Strategy
from waystone.solving.endgame import DEFAULT_SECONDS, MAX_TOP
from waystone.solving.engines import ENGINES, LEAST_SECONDS, Engine, Engines, load_engine, replayed, with_a_move
from waystone.solving.questions.attempts import Attempt, best_finish, first_error, read_attempt, unmet_by
from waystone.solving.questions.conditions import conflict_among, gather, shortest_plan
from waystone.solving.questions.reasons import reasons_for
from waystone.solving.solution import Alternative, EngineResult, Solution
from waystone.support.arguments import checked
from waystone.support.limits.clock import Clock, OnProgress
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError, Interrupted, Problem, in_range, one_of

LISTED_SOLUTIONS = 20


class _Solving:
    """One call of `solve`: first the best plan, then each further question. `fields` gathers the answers."""

    def __init__(
        self, start: Position, turns: int, conditions: list[Condition], target: int | None, engines: Engines
    ) -> None:
        self.start, self.turns, self.target, self.engines = start, turns, target, engines
        self.conditions = conditions + ([] if target is None else [score_within(Limits(low=target))])
        self.demands = Demands.of(self.conditions) if self.conditions else NO_DEMANDS
        self.best: Plan = Plan((), NO_PLAN, NO_PLAN)
        self.is_shortest = True
        self.fields: dict[str, Any] = {"alternatives": (), "check": None}
        self.notes: list[str] = []

    def find_best(self) -> None:
        if self.target is None:
            self.best = with_a_move(
                self.start, self.engines.plan(self.start, self.turns, demands=self.demands), self.engines.options
            )
        else:
            self.best, self.is_shortest = shortest_plan(self.start, self.turns, self.demands, self.engines)
            self.turns = len(self.best.moves) or self.turns  # the further questions are about the shortest plans

    @property
    def is_proven(self) -> bool:
        return self.best.value == self.best.bound and self.is_shortest

    def name_conflict(self) -> None:
        clashing, is_minimal = conflict_among(self.start, self.turns, self.conditions, self.engines)
        self.fields["conflict"] = tuple(condition.text for condition in clashing)
        self.notes += ["Time ran out before it was known if each of the clashing conditions is needed."] * (
            not is_minimal
        )

    def find_best_score(self) -> None:
        others = self.conditions[:-1]
        plan = self.engines.plan(self.start, self.turns, demands=Demands.of(others) if others else NO_DEMANDS)
        self.fields["best_score"] = plan.value if plan.status == "optimal" else None

    def check(self, tried: tuple[Move, ...]) -> None:
        question = self.start, tried, self.turns
        with self.engines.clock.part(self.engines.clock.left / 2):
            finish = best_finish(*question, self.demands, self.engines)
        if finish.value > self.best.value:
            self.best = replayed(
                self.start, Plan(finish.moves, finish.value, self.best.bound), self.engines.used, self.demands
            )
        best, error = self.best, None
        wanted = best.value if self.target is None else self.target
        if best.moves and finish.bound < wanted:
            error = self.fields["first_error"] = first_error(*question, wanted, self.demands, self.engines)
        own, unmet = (
            self.start.play_all(tried, solo=True).scores()[self.start.mover],
            unmet_by(self.start, tried, self.conditions),
        )
        is_best = own == best.bound if self.target is None else self.is_shortest and len(tried) <= self.turns
        short_by = None if best.value == NO_PLAN else best.value - own
        self.fields["check"] = Attempt(
            tried, own, short_by, is_best and not unmet, finish.figures[0], error, unmet, finish.moves[len(tried) :]
        )

    def list_alternatives(self, top: int, every_choice: bool) -> None:
        choices = best_by_choice(
            self.start, self.turns, self.best, MAX_TOP if every_choice else top, self.engines, self.demands
        )
        self.best = Plan(choices[0].moves, choices[0].value, min(self.best.bound, max(plan.bound for plan in choices)))
        choices = [plan for plan in choices if plan.value != NO_PLAN]
        self.fields["alternatives"] = tuple(
            Alternative(it.moves[0], it.value, it.bound, it.moves) for it in choices[:top]
        )
        self.fields["choices"] = tuple(choices) if every_choice else ()

    def count(self) -> None:
        best, count, plans, is_proven = self.best, 0, tuple[Any, ...](), self.is_proven
        if best.moves:
            exactly = [score_within(Limits(best.value, best.value))] * (self.target is None)
            found = self.engines.solutions(
                self.start, self.turns, Demands.of(self.conditions + exactly), LISTED_SOLUTIONS
            )
            count, plans, is_proven = max(found.count, 1), found.plans or (best.moves,), is_proven and found.is_complete
        self.fields |= {"solutions": count, "plans": plans, "solutions_proven": is_proven}

    def explain(self) -> None:
        reasons = reasons_for(self.start, self.turns, self.best, self.demands, self.engines) if self.best.moves else []
        self.fields["why"] = tuple(reasons)


def _refuse_with_average(position: Position, given: dict[str, object]) -> None:
    for name in (name for name, value in given.items() if value):
        cause = {
            "draws": "it draws face down only",
            "engine": "only the search can weigh unknown draws",
            "where": "conditions are about one plan, and it finds a whole strategy",
        }.get(name, "that is about one plan, and it finds a whole strategy")
        raise InputError(
            f"this does not go with `average`: {cause}. Leave one of them out.", field=name, related=["average"]
        )
    if position.notes.where:
        cause = "a plan on average cannot have conditions. Remove them, or solve it without `average`."
        raise InputError(f"{position.notes.source}, where: {cause}", related=["average"])


def _with_unknown_draws(position: Position[M]) -> Position[M]:
    """A file that names the whole pile holds a deal, which the player does not know. One that names its top does."""
    if None in position.pile or not position.pile or position.is_over:
        return position
    cause = f"The file names the whole pile, so only what player {position.to_move} can see is used."
    view = position.view()
    assumed = (*view.notes.assumed, Problem(cause=cause, remedy=TO_OPEN, kind="withheld cards"))
    return replace(view, notes=replace(view.notes, assumed=assumed))


@overload
def solve(
    position: Position[M],
    *,
    average: Literal[False] = False,
    turns: int | None = None,
    engine: Engine = "auto",
    top: int = 0,
    check: OneOrMoreMoves = (),
    every_choice: bool = False,
    where: Sequence[str] | str = (),
    target: int | None = None,
    all: bool = False,
    why: bool = False,
    limit: Limit | None = None,
    progress: OnProgress = None,
    **options: Unpack[PlanOptions],
) -> Solution[M]: ...


@overload
def solve(
    position: Position[M],
    *,
    average: Literal[True],
    turns: int | None = None,
    top: int = 0,
    target: int | None = None,
    seed: int | None = None,
    open: bool = False,
    limit: Limit | None = None,
    progress: OnProgress = None,
) -> Strategy[M]: ...


@taking("plan_options")
@checked
def solve(
    position: Position[M],
    *,
    turns: int | None = None,
    engine: Engine = "auto",
    top: int = 0,
    check: OneOrMoreMoves = (),
    every_choice: bool = False,
    where: Sequence[str] | str = (),
    target: int | None = None,
    all: bool = False,
    why: bool = False,
    average: bool = False,
    seed: int | None = None,
    open: bool = False,
    limit: Limit | None = None,
    progress: OnProgress = None,
    **options: Unpack[PlanOptions],
) -> Solution[M] | Strategy[M]:
    """Find the best plan of up to `turns` turns, and prove it if time allows.

    `where` holds the plan to conditions, and `target` asks for the shortest plan that scores so much. `all` counts
    the best plans, and `why` says what it would cost to take what the plan leaves. `check` judges your own moves.
    `top` adds that many really different first moves. `every_choice` values all of them, for the figure.

    With `average`, it finds the best strategy over the unknown draws instead. `seed` is for its estimate, if it
    needs one. If the position names the whole pile, it takes the view of the player to move, unless `open`.

    >>> position = waystone.new("keltis", seed=7)
    >>> waystone.solve(position, turns=8, where="discards == 0").status
    'optimal'
    >>> waystone.solve(position, turns=4, average=True).status
    'optimal'
    """
    game, start, me = game_of(position), position.with_mover_on_turn(), position.mover
    turns = (position.notes.turns or game.default_turns(position)) if turns is None else turns
    target, where = position.notes.target if target is None else target, [where] if isinstance(where, str) else where
    in_range("turns", turns, 1, MAX_TURNS)
    in_range("top", top, 0, MAX_TOP)
    in_range("target", target or 0, -MAX_TARGET, MAX_TARGET)
    engine, plan_options = one_of("engine", engine, ENGINES), settled(game, "plan_options", options)
    require_known_card(position)
    if average:
        from waystone.solving.average.planning import best_strategy

        given = {"where": where, "all": all, "why": why, "check": check, "engine": engine in ("cpsat", "both")}
        _refuse_with_average(position, given | {"draws": options.get("draws") and plan_options["draws"] == "any"})
        return best_strategy(
            position if open else _with_unknown_draws(position), turns, target, top, seed, limit or Limit(), progress
        )
    conditions = gather(start, where, turns, plan_options)
    tried = read_attempt(start, listed_moves(check or ()), turns, plan_options)
    if not start.is_over:
        load_engine(game, engine, with_conditions=bool(conditions) or target is not None or why, with_counting=all)
    display = game.display()
    assumptions = display.plan_assumptions(position, turns, plan_options) if display else []

    clock = Clock(limit or Limit(), DEFAULT_SECONDS, progress)
    solving = _Solving(start, turns, conditions, target, Engines(engine, plan_options, clock))
    with clock.catching_ctrl_c():
        with clock.part(clock.left / (2 if top or tried or all or why else 1)), clock.overtime(LEAST_SECONDS):
            solving.find_best()
        apart = solving.engines.apart
        further = [solving.name_conflict] * (solving.best.status == "infeasible")
        further += [solving.find_best_score] * (solving.best.status == "infeasible" and target is not None)
        further += [lambda: solving.check(tried)] * bool(tried)
        further += [lambda: solving.list_alternatives(top, every_choice)] * bool(top and solving.best.moves)
        further += [solving.count] * all + [solving.explain] * why
        for done, answer in enumerate(further):
            with clock.part(clock.left / (len(further) - done)):
                answer()

    best = solving.best
    value, bound = best.figures
    solution: Solution[Any] = Solution(
        status="feasible" if best.moves and not solving.is_proven else best.status,
        value=value,
        gain=None if value is None else value - position.scores()[me],
        bound=bound,
        plan=best.moves,
        engine=solving.engines.used,
        turns=turns,
        draws=plan_options["draws"],
        seconds=clock.elapsed,
        assumed=(*position.assumed, *assumptions, *solving.engines.notes, *solving.notes),
        position=position,
        engines={name: EngineResult(own.status, *own.figures) for name, own in apart.items()} or None,
        where=tuple(condition.text for condition in conditions),
        target=target,
        turns_needed=None if target is None else len(best.moves) or None,
        **solving.fields,
    )
    if clock.interrupted:
        raise Interrupted(solution)
    return solution
