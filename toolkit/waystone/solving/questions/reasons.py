"""Why the best plan leaves what it leaves: each such thing is forced in turn, and the price is shown."""

from dataclasses import dataclass
from typing import Generic

from waystone.games.base.conditions import Condition, Demands
from waystone.games.base.game import game_of
from waystone.games.base.position import M, Position
from waystone.games.base.searching import Plan, Status
from waystone.solving.engines import Engines
from waystone.solving.root_moves import allowed_moves, list_candidates
from waystone.support.messages.language import _
from waystone.support.results import Result, unlisted


@dataclass(frozen=True)
class Reason(Result, Generic[M]):
    """Why a plan leaves something.

    Attributes:
        thing, condition: what the plan leaves, and the condition that would force it
        status, value, bound, plan: as in a `Solution`, with that condition. `value` is null if it cannot be met.
        cause: what stands in the way, if there is a plain cause
        fate: what the condition does to the thing: `won` or `played`
    """

    thing: str
    condition: str
    status: Status
    value: int | None
    bound: int | None
    plan: tuple[M, ...]
    cause: str | None
    fate: str = unlisted(default="used")


def _lacks_a_turn(position: Position, best: Plan, turns: int, condition: Condition, engines: Engines) -> bool:
    """Whether one more move after the plan would do it, and lose nothing."""
    end, wanted = position.play_all(best.moves, solo=True), Demands().plus(condition)
    if len(best.moves) < turns or end.mover != position.mover:
        return False
    moves, _ = list_candidates(allowed_moves(end, engines.options), engines.clock)
    return any(not wanted.after(move) and end.score_after(move) >= best.value for move in moves)


def reasons_for(position: Position, turns: int, best: Plan, demands: Demands, engines: Engines) -> list[Reason]:
    game, clock, reasons = game_of(position), engines.clock, list[Reason]()
    if (own := game.conditions()) is None:
        return []
    things = own.left_out(position, best.moves, turns)
    for text, thing in things.items():
        condition = game.read_condition(text)
        with clock.part(clock.left / (len(things) - len(reasons))), clock.quiet():
            plan = engines.plan(position, turns, demands=(demands or Demands.of([])).plus(condition))
        plan, cause = Plan(plan.moves, plan.value, max(plan.value, min(plan.bound, best.bound))), None
        if plan.bound < best.value and not clock.expired:
            is_late = _lacks_a_turn(position, best, turns, condition, engines)
            cause = _("no turn is left for it") if is_late else own.obstacle(position, best.moves, condition)
        reasons.append(Reason(thing, text, plan.status, *plan.figures, plan.moves, cause, own.FATE))
    return reasons
