"""Gathering a plan's conditions, finding the shortest plan that meets them, and naming those that clash."""

from collections.abc import Sequence
from dataclasses import replace

from waystone.games.base.conditions import MAX_CONDITIONS, Condition, Demands
from waystone.games.base.game import game_of
from waystone.games.base.options import Options
from waystone.games.base.position import Position
from waystone.games.base.searching import NO_PLAN, Plan
from waystone.solving.engines import Engines
from waystone.support.messages.errors import InputError, in_range, quoted


def gather(position: Position, where: Sequence[str], turns: int, options: Options) -> list[Condition]:
    """The file's conditions and then the caller's. Raises InputError for one that is misspelt or about nothing."""

    def read(text: str) -> Condition:
        condition = game_of(position).read_condition(text, position.cards_to_come(turns))
        if condition.kind.missing and (cause := condition.kind.missing(position, condition.subject, turns, options)):
            raise InputError(f"{quoted(text)}: {cause}")
        return condition

    in_range("where", len(where), 0, MAX_CONDITIONS)
    conditions = []
    for number, text in enumerate((*position.notes.where, *where), 1):
        try:
            conditions.append(read(text))
        except InputError as error:
            if number <= len(position.notes.where):
                raise InputError.at(position.notes.source, f"where[{number}]", str(error)) from None
            raise InputError(str(error), field="where") from None
    return conditions


def shortest_plan(position: Position, turns: int, demands: Demands, engines: Engines) -> tuple[Plan, bool]:
    """The best of the shortest plans that were found, and whether it is proven that none is shorter.

    Each further turn costs far more than all before it, so the lengths are tried in order (iterative deepening).
    """
    clock, is_shortest, length = engines.clock, True, 0
    last = min(turns, game_of(position).longest_game(position) or turns)
    while length < last and is_shortest:
        length += 1
        with clock.part(clock.left / (1 if length == last else 2)):
            plan = engines.plan(position, length, demands=demands)
        if plan.moves:
            return plan, True
        is_shortest = plan.bound == NO_PLAN
        if clock.expired:
            break
    if length == last:
        return plan, is_shortest
    # Time is too short for a proof. With more turns, a plan is often easier to find.
    plan = engines.plan(position, last, demands=replace(demands, any_plan_will_do=True))
    return plan, len(plan.moves) <= length


def conflict_among(
    position: Position, turns: int, conditions: list[Condition], engines: Engines
) -> tuple[list[Condition], bool]:
    """Narrow conditions that no plan meets to some that still clash. Also tell if each of those is proven to be needed.

    Each in turn is left out for good if the rest still clash (a deletion filter).
    """
    clock, kept, is_minimal = engines.clock, dict(enumerate(conditions)), True
    for number in range(len(conditions)):
        others = [condition for own, condition in kept.items() if own != number]
        with clock.part(clock.left / (len(conditions) - number)), clock.quiet():
            plan = engines.plan(position, turns, demands=replace(Demands.of(others), any_plan_will_do=True))
        if plan.status == "infeasible":
            del kept[number]
        is_minimal &= plan.status != "unknown"
    return list(kept.values()), is_minimal
