"""The best plan: turns in a row by the player to move, while the others pass."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Unpack

from waystone.arguments import checked
from waystone.errors import InputError, Interrupted, in_range, one_of
from waystone.game.game import game_of
from waystone.game.options import Options
from waystone.game.position import M, Move, OneOrMoreMoves, Position, listed_moves
from waystone.game.position_files import MAX_TURNS
from waystone.game.results import Result, unlisted
from waystone.game.searching import Plan, Status
from waystone.games.options import PlanOptions, settled, taking
from waystone.records.positions import require_known_card
from waystone.records.typed_moves import moves_meant
from waystone.runtime.clock import Clock, OnProgress
from waystone.runtime.limit import Limit
from waystone.search.alternatives import best_by_choice
from waystone.search.endgame import DEFAULT_SECONDS, MAX_TOP
from waystone.search.engines import ENGINES, LEAST_SECONDS, Engine, Engines, load_engine, replayed
from waystone.search.root_moves import allowed_moves
from waystone.words import plural

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Alternative(Result, Generic[M]):
    move: M
    value: int
    bound: int
    plan: tuple[M, ...]


@dataclass(frozen=True)
class Attempt(Result, Generic[M]):
    """A person's own moves, measured against the best plan."""

    plan: tuple[M, ...]
    value: int
    short_by: int
    optimal: bool  # proven so
    best_finish: int  # with the best use of the turns that the attempt leaves


@dataclass(frozen=True)
class EngineResult(Result):
    """What one engine found by itself."""

    status: Status
    value: int
    bound: int


@dataclass(frozen=True)
class Solution(Result, Generic[M]):
    """`value` is the mover's score after `plan`, and no plan scores more than `bound`."""

    status: Status
    value: int
    gain: int
    bound: int
    plan: tuple[M, ...]
    engine: Engine
    turns: int
    draws: str  # the one plan option that results have always repeated
    alternatives: tuple[Alternative[M], ...]
    check: Attempt[M] | None
    seconds: float
    assumed: tuple[str, ...]
    position: Position[M] = unlisted()
    choices: tuple[Plan[M], ...] = unlisted(default=())  # the best plan for every first move that was looked at
    engines: Mapping[str, EngineResult] | None = None  # with the engine `both`

    @property
    def headline(self) -> str:
        proof = "proven optimal" if self.status == "optimal" else f"not proven; no plan beats {self.bound}"
        return f"Best plan of up to {plural(self.turns, 'turn')}: score {self.value} ({self.gain:+}), {proof}"

    def figure(self) -> "Figure":
        """A panel a turn."""
        picture = game_of(self.position).painter()
        turns = [
            (before, move, f"Turn {n}: {move}\nscore {score}")
            for n, (before, move, score) in enumerate(plan_steps(self.position, self.plan), 1)
        ]
        return (
            picture.moves_figure(turns, self.headline, self.choices)
            if turns
            else picture.position_figure(self.position)
        )


def plan_steps(position: Position, plan: Sequence[Move]) -> list[tuple[Position, Move, int]]:
    """For each turn: the position before it, the move, and the score after it."""
    steps, before = [], position.with_mover_on_turn()
    for move in plan:
        after = before.play(move, solo=True)
        steps.append((before, move, after.scores()[position.mover]))
        before = after
    return steps


def _read_attempt(position: Position, moves: Sequence[Move | str], turns: int, options: Options) -> tuple[Move, ...]:
    if len(moves) > turns:
        cause = f"{len(moves)} moves are more than the plan's {plural(turns, 'turn')}. Raise `turns`."
        raise InputError(cause, field="check", related=["turns"])
    game, before, parsed = game_of(position), position, tuple(moves_meant(position, moves, solo=True))
    for number, move in enumerate(parsed, 1):
        if before.holding(move.card).players != before.players or (move.got and before.pile[0] is None):
            raise InputError(f"move {number}: a plan moves only cards that the position names.", field="check")
        if objection := game.objection(move, options):
            raise InputError(f"move {number}: {objection}", field="check")
        before = before.play(move, solo=True)
    return parsed


def _with_a_move(position: Position, best: Plan, options: Options) -> Plan:
    """A plan has a move if any is legal. Where none gains, that is one that loses nothing, if there is such a one."""
    if best.moves or position.is_over:
        return best
    moves = allowed_moves(position, options)
    first = next(moves)
    move = next((move for move in itertools.chain([first], moves) if position.score_after(move) >= best.value), first)
    return Plan((move,), position.score_after(move), best.bound)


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
    limit: Limit | None = None,
    progress: OnProgress = None,
    **options: Unpack[PlanOptions],
) -> Solution[M]:
    """Find the best plan of up to `turns` turns, and prove it if time allows.

    `top` adds that many really different first moves. `every_choice` values all of them, for the figure.
    `check` compares your own moves with the best plan.

    >>> waystone.solve(waystone.new("keltis", seed=7), turns=8).status
    'optimal'
    """
    game, start, me = game_of(position), position.with_mover_on_turn(), position.mover
    turns = (position.notes.turns or game.default_turns(position)) if turns is None else turns
    in_range("turns", turns, 1, MAX_TURNS)
    in_range("top", top, 0, MAX_TOP)
    engine, plan_options = one_of("engine", engine, ENGINES), settled(game, "plan_options", options)
    require_known_card(position)
    tried = _read_attempt(start, listed_moves(check or ()), turns, plan_options)
    if not start.is_over:
        load_engine(game, engine)
    display = game.display()
    assumptions = display.plan_assumptions(position, turns, plan_options) if display else []

    clock = Clock(limit or Limit(), DEFAULT_SECONDS, progress)
    engines, attempt = Engines(engine, plan_options, clock), None
    choices: list[Plan] = []
    with clock.catching_ctrl_c():
        with clock.part(clock.left / (2 if top or tried else 1)), clock.overtime(LEAST_SECONDS):
            best = _with_a_move(start, engines.plan(start, turns), plan_options)
        if tried:
            reached = start.play_all(tried, solo=True)
            rest = engines.plan(reached, turns - len(tried))
            if rest.value > best.value:
                best = replayed(start, Plan(tried + rest.moves, rest.value, best.bound), engines.used)
        if top and best.moves:
            choices = best_by_choice(start, turns, best, MAX_TOP if every_choice else top, engines)
            best = Plan(choices[0].moves, choices[0].value, min(best.bound, max(plan.bound for plan in choices)))
    if tried:
        own = reached.scores()[me]
        attempt = Attempt(tried, own, short_by=best.value - own, optimal=own == best.bound, best_finish=rest.value)

    solution: Solution[Any] = Solution(
        status=best.status,
        value=best.value,
        gain=best.value - position.scores()[me],
        bound=best.bound,
        plan=best.moves,
        engine=engines.used,
        turns=turns,
        draws=plan_options["draws"],
        alternatives=tuple(Alternative(plan.moves[0], plan.value, plan.bound, plan.moves) for plan in choices[:top]),
        check=attempt,
        seconds=clock.elapsed,
        assumed=(*position.assumed, *assumptions, *engines.notes),
        position=position,
        engines={name: EngineResult(own.status, own.value, own.bound) for name, own in engines.apart.items()} or None,
        choices=tuple(choices) if every_choice else (),
    )
    if clock.interrupted:
        raise Interrupted(solution)
    return solution
