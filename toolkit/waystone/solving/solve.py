"""The best plan: turns in a row by the player to move, while the others pass."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any, Concatenate, Literal, ParamSpec, Protocol, Unpack, overload

from pydantic import Field

from waystone.games.base.conditions import NO_DEMANDS, Condition, Demands, Limits, score_within
from waystone.games.base.game import game_of
from waystone.games.base.position import M, Move, OneOrMoreMoves, Position, listed_moves
from waystone.games.base.position_files import MAX_TARGET
from waystone.games.base.searching import NO_PLAN, Plan
from waystone.games.compiled.compiled_game import CompiledGame
from waystone.games.options import PlanOptions, game_options, plan_options_for
from waystone.positions.hidden import TO_OPEN
from waystone.positions.needs import require_known_card
from waystone.positions.sources import APosition, AtMove, Open, PositionSource, position_from
from waystone.solving.alternatives import best_by_choice
from waystone.solving.average.strategy import Strategy
from waystone.solving.engines import LEAST_SECONDS, Engine, Engines, load_engine, replayed, with_a_move
from waystone.solving.parameters import DEFAULT_SECONDS, MAX_TOP, Top, Turns
from waystone.solving.questions.attempts import Attempt, best_finish, first_error, read_attempt, unmet_by
from waystone.solving.questions.conditions import conflict_among, gather, shortest_plan
from waystone.solving.questions.differences import MOST_COMPARED, differences
from waystone.solving.questions.reasons import reasons_for
from waystone.solving.solution import Alternative, EngineResult, Solution
from waystone.support.charts.outputs import write_picture
from waystone.support.declaring.command import Flag, InPython, command
from waystone.support.declaring.shared import PictureFile, SearchLimit, SearchProgress, Seed, about
from waystone.support.limits.clock import Clock
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError, Interrupted, Problem
from waystone.support.messages.language import _
from waystone.support.messages.notes import Note

LISTED_SOLUTIONS = 20
Rest = ParamSpec("Rest")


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
        if not is_minimal:
            note = _("Time ran out before it was known if each of the clashing conditions is needed.")
            self.notes.append(Note("unproven conflict", note))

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
            exactly = [score_within(Limits(best.value, best.value))] if self.target is None else []
            found = self.engines.solutions(self.start, self.turns, Demands.of(self.conditions + exactly), MOST_COMPARED)
            count, plans, is_proven = max(found.count, 1), found.plans or (best.moves,), is_proven and found.is_complete
        self.fields |= {"solutions": count, "plans": plans[:LISTED_SOLUTIONS], "solutions_proven": is_proven}
        if self.engines.clock.expired:  # comparing replays each plan
            plans = plans[:LISTED_SOLUTIONS]
        self.fields["differences"] = differences(self.start, plans, is_proven and len(plans) == count)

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
    cause = _("The file names the whole pile, so only what player {player} can see is used.", player=position.to_move)
    view = position.view()
    assumed = (*view.notes.assumed, Problem(cause=cause, remedy=_(TO_OPEN), kind="withheld cards"))
    return replace(view, notes=replace(view.notes, assumed=assumed))


class _Solve(Protocol[Rest]):
    """For type checkers: `average` decides the kind of the result, and the position that of its moves."""

    @overload
    def __call__(self, position: PositionSource[M], *, average: Literal[True], **options: Any) -> Strategy[M]: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, position: PositionSource[M], *args: Rest.args, **kwargs: Rest.kwargs) -> Solution[M]: ...


def _typed(function: Callable[Concatenate[Any, Rest], Any]) -> _Solve[Rest]:
    return function  # type: ignore[return-value]


@_typed
@command(
    example="waystone solve game.toml --turns 3 --top 5 --picture plan.png",
    options=game_options("plan_options"),
    in_jobs=[Solution, Strategy],
)
def solve(
    position: APosition,
    *,
    turns: Turns = None,
    engine: Annotated[Engine, about("Who searches. With both, a contradiction is an error.")] = "auto",
    average: Annotated[bool, about("Find the best strategy over the unknown draws.")] = False,
    where: Annotated[
        Sequence[str] | str,
        about("Only plans that meet it, such as 'keep red5' or 'win 2,3'. There may be several."),
        Flag("CONDITION"),
    ] = (),
    target: Annotated[
        int | None,
        Field(ge=-MAX_TARGET, le=MAX_TARGET),
        about("The shortest plan that scores so much; with --average, the best chance of it."),
        Flag("S"),
    ] = None,
    all: Annotated[bool, about("Count the different best plans, and list some.")] = False,
    why: Annotated[bool, about("Say what it would cost to take what the plan leaves.")] = False,
    top: Top = 0,
    check: Annotated[
        OneOrMoreMoves | None, about("Compare moves of your own with the best plan."), Flag("[MOVE]...", trailing=True)
    ] = None,
    every_choice: Annotated[bool, InPython(), about("Value all first moves, for the figure.")] = False,
    limit: SearchLimit = None,
    picture: PictureFile = None,
    seed: Annotated[Seed, about("For the estimate of --average, if it needs one.")] = None,
    at_move: AtMove = None,
    open: Annotated[Open, about("Use all of the file's cards: in an unfinished game, and with --average.")] = False,
    progress: SearchProgress = None,
    **options: Unpack[PlanOptions],
) -> Solution | Strategy:
    """Find the best plan, and prove it if time allows.

    A plan is several turns in a row by the player to move, while the others pass.

    >>> position = waystone.new("keltis", seed=7)
    >>> waystone.solve(position, turns=8, where="discards == 0").status
    'optimal'
    >>> waystone.solve(position, turns=4, average=True).status
    'optimal'
    """
    position = position_from(position, at_move, open)
    game, start, me = game_of(position), position.with_mover_on_turn(), position.mover
    turns = (position.notes.turns or game.default_turns(position)) if turns is None else turns
    target, where = position.notes.target if target is None else target, [where] if isinstance(where, str) else where
    plan_options = plan_options_for(position, options)
    require_known_card(position)
    if average:
        from waystone.solving.average.planning import best_strategy

        given = {
            "where": where,
            "all": all,
            "why": why,
            "check": check is not None and check != (),
            "engine": engine in ("cpsat", "both"),
        }
        _refuse_with_average(position, given | {"draws": options.get("draws") and plan_options["draws"] == "any"})
        seen = position if open else _with_unknown_draws(position)
        strategy = best_strategy(seen, turns, target, top, seed, limit or Limit(), progress)
        write_picture(strategy, strategy.figure, picture)
        return strategy
    every_choice |= bool(top and picture and isinstance(game, CompiledGame) and game.shades_choices)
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
        further: list[Callable[[], None]] = []  # they share the time that is left
        if solving.best.status == "infeasible":
            further.append(solving.name_conflict)
            if target is not None:
                further.append(solving.find_best_score)
        if tried:
            further.append(lambda: solving.check(tried))
        if top and solving.best.moves:
            further.append(lambda: solving.list_alternatives(top, every_choice))
        if all:
            further.append(solving.count)
        if why:
            further.append(solving.explain)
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
    write_picture(solution, solution.figure, picture)
    return solution
