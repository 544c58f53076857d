"""A person's own moves, measured against the best plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from waystone.games.base.conditions import Condition, Demands
from waystone.games.base.game import game_of
from waystone.games.base.options import Options
from waystone.games.base.position import M, Move, Position
from waystone.games.base.searching import NO_PLAN, Plan
from waystone.positions.typed_moves import moves_meant
from waystone.solving.engines import Engines
from waystone.support.messages.errors import InputError
from waystone.support.messages.words import plural
from waystone.support.results import Result, unlisted


@dataclass(frozen=True)
class Attempt(Result, Generic[M]):
    """Your own moves, beside the best plan.

    Attributes:
        plan, value: your own moves, and your score after them
        short_by: how much more the best plan scores
        optimal: whether yours is proven to be as good as any
        best_finish: what yours can still reach with the turns that it leaves
        first_error: as in the `Solution`
        unmet: the conditions that yours does not meet
        finish: the further moves that reach `best_finish`
    """

    plan: tuple[M, ...]
    value: int
    short_by: int | None
    optimal: bool
    best_finish: int | None
    first_error: int | None = None
    unmet: tuple[str, ...] = ()
    finish: tuple[M, ...] = unlisted(default=())


def read_attempt(position: Position, moves: Sequence[Move | str], turns: int, options: Options) -> tuple[Move, ...]:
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


def best_finish(
    position: Position, moves: Sequence[Move], turns: int, demands: Demands, engines: Engines, floor: int | None = None
) -> Plan:
    """The best plan that begins with these moves."""
    if len(moves) > turns:
        return Plan((), NO_PLAN, NO_PLAN)
    with engines.clock.quiet():
        rest = engines.plan(position.play_all(moves, solo=True), turns - len(moves), floor, demands.after(*moves))
    return Plan((*moves, *rest.moves), rest.value, rest.bound)


def first_error(
    position: Position, moves: Sequence[Move], turns: int, wanted: int, demands: Demands, engines: Engines
) -> int | None:
    """The first move after which `wanted` is proven to be out of reach. It is known to be so after the last.

    None if time ran out.
    """
    for count in range(1, len(moves)):
        with engines.clock.part(engines.clock.left / 2):
            plan = best_finish(position, moves[:count], turns, demands, engines, wanted - 1)
        if plan.value < wanted:
            return count if plan.bound < wanted else None
    return len(moves)


def unmet_by(position: Position, moves: Sequence[Move], conditions: Sequence[Condition]) -> tuple[str, ...]:
    end = position.play_all(moves, solo=True)

    def is_met(condition: Condition) -> bool:
        repeats = [other for other in conditions if other[1:] == condition[1:]]
        return Demands.of(repeats).after(*moves).are_met(end)

    return tuple(dict.fromkeys(condition.text for condition in conditions if not is_met(condition)))
