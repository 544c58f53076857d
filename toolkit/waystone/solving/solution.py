"""What `solve` answers when it is asked for a plan."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from waystone.games.base.game import game_of
from waystone.games.base.position import M, Move, Position
from waystone.games.base.searching import Plan, Status
from waystone.solving.engines import Engine
from waystone.solving.questions.attempts import Attempt
from waystone.solving.questions.reasons import Reason
from waystone.support.messages.words import plural
from waystone.support.results import Result, unlisted

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Alternative(Result, Generic[M]):
    move: M
    value: int
    bound: int
    plan: tuple[M, ...]


@dataclass(frozen=True)
class EngineResult(Result):
    """What one engine found by itself."""

    status: Status
    value: int | None
    bound: int | None


@dataclass(frozen=True)
class Solution(Result, Generic[M]):
    """`value` is the mover's score after `plan`, and no plan scores more than `bound`.

    Only under conditions or a target may there be no plan. Then `value` and `gain` are None.
    """

    status: Status
    value: int | None
    gain: int | None
    bound: int | None
    plan: tuple[M, ...]
    engine: Engine
    turns: int
    draws: str
    alternatives: tuple[Alternative[M], ...]
    check: Attempt[M] | None
    seconds: float
    assumed: tuple[str, ...]
    position: Position[M] = unlisted()
    choices: tuple[Plan[M], ...] = unlisted(default=())  # the best plan for every first move that was looked at
    engines: Mapping[str, EngineResult] | None = None  # with the engine `both`
    where: tuple[str, ...] = ()
    conflict: tuple[str, ...] | None = None
    target: int | None = None
    turns_needed: int | None = None
    best_score: int | None = None  # if the target is proven to be out of reach: the best that is not
    solutions: int | None = None
    solutions_proven: bool | None = None
    plans: tuple[tuple[M, ...], ...] | None = None
    first_error: int | None = None
    why: tuple[Reason[M], ...] | None = None

    @property
    def meets_unknown_draws(self) -> bool:
        """Whether a card that the position does not name would be drawn in time to be played."""
        return None in self.position.pile[: self.turns - 1] and not self.position.is_over

    @property
    def headline(self) -> str:
        return self.finding + "; for those, use --average" * (self.meets_unknown_draws and not self.where)

    @property
    def finding(self) -> str:
        """The headline, for a reader who has no options to type."""
        turns, caveat = plural(self.turns, "turn"), " without the unknown draws" * self.meets_unknown_draws
        if self.value is None:
            aims = [f"scores {self.target} or more"] * (self.target is not None) + ["meets the conditions"] * bool(
                self.where
            )
            found = "No plan" if self.status == "infeasible" else "Time ran out before it was known if a plan"
            return f"{found} of up to {turns} {' and '.join(aims)}{caveat}"
        score = f"score {self.value} ({self.gain:+})"
        if self.target is not None:
            proof = "proven shortest" if self.status == "optimal" else "not proven best"
            return f"{self.target} or more takes {plural(len(self.plan), 'turn')}: {score}, {proof}{caveat}"
        proof = "proven optimal" if self.status == "optimal" else f"not proven; no plan beats {self.bound}"
        return f"Best plan of up to {turns}{' under the conditions' * bool(self.where)}: {score}, {proof}{caveat}"

    def figure(self) -> "Figure":
        picture = game_of(self.position).painter()
        turns = [
            (before, move, f"Turn {n}: {move}\nscore {score}")
            for n, (before, move, score) in enumerate(plan_steps(self.position, self.plan), 1)
        ]
        return (
            picture.plan_figure(turns, self.finding, self.choices) if turns else picture.position_figure(self.position)
        )


def plan_steps(position: Position, plan: Sequence[Move]) -> list[tuple[Position, Move, int]]:
    """For each turn: the position before it, the move, and the score after it."""
    steps, before = [], position.with_mover_on_turn()
    for move in plan:
        after = before.play(move, solo=True)
        steps.append((before, move, after.scores()[position.mover]))
        before = after
    return steps
