"""The best plan for each really different first move."""

import heapq
from collections.abc import Hashable
from dataclasses import replace

from waystone.games.base.conditions import NO_DEMANDS, Demands
from waystone.games.base.position import Move, Position
from waystone.games.base.searching import NO_PLAN, Plan
from waystone.solving.engines import Engines
from waystone.solving.root_moves import LEAST_SECONDS, allowed_moves, list_candidates


class _Choices:
    """What is known of each first move, and the best value so far for each choice."""

    def __init__(self, best: Plan, count: int) -> None:
        self.count, self.plans = count, {best.moves[0]: best}
        self.values = {best.moves[0].choice: best.value}
        self._bar: int | None = None

    def put(self, plan: Plan) -> None:
        move = plan.moves[0]
        self.plans[move] = plan
        if move.choice not in self.values or plan.value > self.values[move.choice]:
            self.values[move.choice], self._bar = plan.value, None

    def floor(self, move: Move) -> int:
        """What a move must beat to change the list: its own choice's value, and that of the last one shown."""
        if self._bar is None:
            self._bar = heapq.nlargest(self.count, self.values.values())[-1]
        return max(self.values[move.choice], self._bar)

    def ranked(self) -> list[Plan]:
        choices: dict[Hashable, Plan] = {}
        for move, plan in self.plans.items():
            other = choices.get(choice := move.choice, plan)
            better = plan if plan.value > other.value else other
            choices[choice] = Plan(better.moves, better.value, max(plan.bound, other.bound))
        return sorted(choices.values(), key=lambda plan: -plan.value)


def best_by_choice(
    position: Position, turns: int, best: Plan, count: int, engines: Engines, demands: Demands = NO_DEMANDS
) -> list[Plan]:
    """Best first. Only the `count` best need be exact. One that no plan was found for has the value NO_PLAN."""
    clock, choices = engines.clock, _Choices(best, count)
    moves, complete = list_candidates(allowed_moves(position, engines.options), clock)
    with clock.overtime(LEAST_SECONDS):
        for move in moves:
            if clock.expired:
                complete = False
                break
            if move != best.moves[0]:
                is_plan = not demands or demands.after(move).are_met(position.play(move, solo=True))
                score = position.score_after(move) if is_plan else NO_PLAN
                choices.put(Plan((move,), score, best.bound if turns > 1 else score))

    for shares_time in (True, False) if turns > 1 else ():  # the first round is even, in case time is short
        order = sorted(choices.plans.values(), key=lambda plan: -plan.value)
        for done, known in enumerate(order):
            if clock.expired:
                break
            move = known.moves[0]
            if known.bound > (floor := choices.floor(move)):
                with clock.part(clock.left / (2 * (len(order) - done) if shares_time else 1)), clock.quiet():
                    rest = engines.plan(position.play(move, solo=True), turns - 1, floor, demands.after(move))
                line = (move, *rest.moves) if rest.value > known.value else known.moves
                choices.put(Plan(line, max(rest.value, known.value), min(rest.bound, known.bound)))
    # A move that was never looked at may belong to any choice, and be as good as the best.
    return choices.ranked() if complete else [replace(plan, bound=best.bound) for plan in choices.ranked()]
