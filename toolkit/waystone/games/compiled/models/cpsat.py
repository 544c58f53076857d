"""Running a CP-SAT model under a Clock, and constraints that any game's model may need."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ortools.sat.python import cp_model

from waystone.games.base.conditions import Limits
from waystone.games.base.position import Moved
from waystone.games.base.searching import NO_PLAN, Plan
from waystone.support.limits.clock import Clock
from waystone.support.messages.errors import EngineError

CpModel = cp_model.CpModel
Expr = Any  # a variable, a linear expression or a constant
total: Callable[[Sequence[Expr]], Expr] = cp_model.LinearExpr.sum
PORTFOLIO = 4  # with several threads, at least this many strategies take turns on them


class OutOfTime(Exception):
    """The clock ran out while a model was being built."""


def check_time(clock: Clock) -> None:
    if clock.expired:
        raise OutOfTime


def flag(model: CpModel, equal_to: Sequence[Expr] | None = None) -> Expr:
    """A new Boolean, free or else the sum of Booleans of which at most one holds."""
    if equal_to is not None and len(equal_to) < 2:
        return equal_to[0] if equal_to else model.new_constant(0)
    variable = model.new_bool_var("")
    if equal_to is not None:
        model.add(variable == total(equal_to))
    return variable


def require_within(model: CpModel, number: Expr, limits: Limits) -> None:
    if limits != Limits():
        model.add_linear_constraint(number, *limits)


def _whole(bound: float) -> int:
    """The solver's bounds are floats, which may fall just short of the whole number that they stand for."""
    return math.floor(bound + 1e-6)


class _Watcher(cp_model.CpSolverSolutionCallback):
    """Follows the solver's best value and bound. Under UNKNOWN, the solver's own figures mean nothing."""

    def __init__(self, turns: int, start: Plan, clock: Clock) -> None:
        super().__init__()
        self.turns, self.clock, self.best, self.bound = turns, clock, start.value, start.bound
        self.on_bound(start.bound)

    def on_bound(self, bound: float) -> None:
        self.bound = max(self.best, min(self.bound, _whole(bound)))
        if self.best != NO_PLAN:
            self.clock.report(self.turns, self.best, self.bound)

    def on_solution_callback(self) -> None:
        self.best = round(self.objective_value)
        self.on_bound(self.best_objective_bound)


def maximise(
    model: CpModel,
    turns: int,
    value: Expr,
    start: Plan[Moved],
    read: Callable[[Any], Sequence[Moved]],
    clock: Clock,
    *,
    is_boolean: bool = False,
) -> Plan[Moved]:
    """Look for a plan of `turns` that beats `start`. `read` turns the solver's values into moves.

    A model `is_boolean` if it is nearly all clauses, so that linear programming would only slow the solver down.
    """
    if start.value >= start.bound or clock.expired:
        return start
    model.add_linear_constraint(value, start.value + 1, start.bound)
    model.maximize(value)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = clock.left
    solver.parameters.num_workers = 1 if clock.threads == 1 else max(PORTFOLIO, clock.threads)
    if is_boolean:
        solver.parameters.linearization_level = 0
    solver.parameters.catch_sigint_signal = False
    watcher = _Watcher(turns, start, clock)
    solver.best_bound_callback = watcher.on_bound
    (status,) = clock.run([lambda: solver.solve(model, watcher)], solver.stop_search)
    if status == cp_model.MODEL_INVALID:
        raise EngineError(f"the CP-SAT model is invalid: {model.validate()}")
    if status == cp_model.INFEASIBLE:
        return Plan(start.moves, start.value, start.value)
    if status == cp_model.UNKNOWN:
        return Plan(start.moves, start.value, watcher.bound)
    return Plan(tuple(read(solver.value)), solver.value(value), _whole(solver.best_objective_bound))
