"""The best plan: turns in a row by the player to move, while the others pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from waystone.analysis.alternatives import best_by_choice, first_moves
from waystone.analysis.endgame import DEFAULT_SECONDS, MAX_TOP
from waystone.analysis.engines import ENGINES, LEAST_SECONDS, Engines, replayed
from waystone.analysis.positions import require_known_card
from waystone.arguments import checked
from waystone.contract.parts import Plan
from waystone.contract.position import Move, OneOrMoreMoves, Position, listed_moves
from waystone.contract.position_files import MAX_TURNS
from waystone.contract.results import Result, unlisted
from waystone.errors import InputError, Interrupted, in_range, one_of
from waystone.io.text import plural
from waystone.runtime.clock import Clock, OnProgress
from waystone.runtime.limit import Limit

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Alternative(Result):
    move: Move
    value: int
    bound: int
    plan: tuple[Move, ...]


@dataclass(frozen=True)
class Attempt(Result):
    """A person's own moves, measured against the best plan."""

    plan: tuple[Move, ...]
    value: int
    short_by: int
    optimal: bool  # proven so
    best_finish: int  # with the best use of the turns that the attempt leaves


@dataclass(frozen=True)
class Solution(Result):
    """`value` is the mover's score after `plan`, and no plan scores more than `bound`."""

    status: str
    value: int
    gain: int
    bound: int
    plan: tuple[Move, ...]
    engine: str
    turns: int
    draws: str
    alternatives: tuple[Alternative, ...]
    check: Attempt | None
    seconds: float
    assumed: tuple[str, ...]
    position: Position = unlisted()
    choices: tuple[Plan, ...] = unlisted(default=())  # the best plan for every first move that was looked at

    @property
    def headline(self) -> str:
        proof = "proven optimal" if self.status == "optimal" else f"not proven; no plan beats {self.bound}"
        return f"Best plan of up to {plural(self.turns, 'turn')}: score {self.value} ({self.gain:+}), {proof}"

    def figure(self) -> "Figure":
        """A panel a turn."""
        picture = self.position.game.picture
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


def _play_attempt(position: Position, moves: Sequence[Move | str], turns: int, pile_only: bool) -> tuple[Move, ...]:
    if len(moves) > turns:
        raise InputError(
            f"--check: {len(moves)} moves are more than the plan's {plural(turns, 'turn')}. Raise --turns."
        )
    position.play_all(moves, solo=True)
    parsed = tuple(position.game.parse_move(str(move)) for move in moves)
    for number, move in enumerate(parsed):
        before = position.play_all(parsed[:number], solo=True)
        if before.holding(move.card).players != before.players or (move.got and before.pile[0] is None):
            raise InputError(f"--check, move {number + 1}: a plan moves only cards that the position names.")
        if pile_only and not move.draws_face_down:
            raise InputError(f"--check, move {number + 1}: --draws pile allows face-down draws only.")
    return parsed


@checked
def solve(
    position: Position,
    *,
    turns: int | None = None,
    draws: str = "any",
    engine: str = "auto",
    top: int = 0,
    check: OneOrMoreMoves = (),
    every_choice: bool = False,
    limit: Limit | None = None,
    progress: OnProgress = None,
) -> Solution:
    """Find the best plan of up to `turns` turns, and prove it if time allows.

    `top` adds that many really different first moves. `every_choice` values all of them, for the figure.
    `check` compares your own moves with the best plan.
    """
    turns = (position.notes.turns or position.game.default_turns(position)) if turns is None else turns
    in_range("--turns", turns, 1, MAX_TURNS)
    in_range("--top", top, 0, MAX_TOP)
    draws = one_of("--draws", draws, ("any", "pile"))
    require_known_card(position)
    start, me = position.with_mover_on_turn(), position.mover
    tried = _play_attempt(start, listed_moves(check or ()), turns, draws == "pile")
    clock = Clock(limit or Limit(), DEFAULT_SECONDS, progress)
    engines = Engines(one_of("--engine", engine, ENGINES), draws == "pile", clock)
    choices: list[Plan] = []
    with clock.catching_ctrl_c():
        with clock.part(clock.left / (2 if top or tried else 1)), clock.overtime(LEAST_SECONDS):
            best = engines.plan(start, turns)
        if not best.moves and not start.is_over:
            move = next(move for move in first_moves(start, pile_only=True) if start.score_after(move) >= best.value)
            best = Plan((move,), start.score_after(move), best.bound)
        if tried:
            reached = start.play_all(tried, solo=True)
            rest = engines.plan(reached, turns - len(tried))
            if rest.value > best.value:
                best = replayed(start, Plan(tried + rest.moves, rest.value, best.bound), engines.used)
        if top and best.moves:
            choices = best_by_choice(start, turns, best, MAX_TOP if every_choice else top, engines)
            best = Plan(choices[0].moves, choices[0].value, min(best.bound, max(plan.bound for plan in choices)))
    attempt = None
    if tried:
        own = reached.scores()[me]
        attempt = Attempt(tried, own, best.value - own, own == best.bound, rest.value)
    solution = Solution(
        status="optimal" if best.value == best.bound else "feasible",
        value=best.value,
        gain=best.value - position.scores()[me],
        bound=best.bound,
        plan=best.moves,
        engine=engines.used,
        turns=turns,
        draws=draws,
        alternatives=tuple(Alternative(plan.moves[0], plan.value, plan.bound, plan.moves) for plan in choices[:top]),
        check=attempt,
        seconds=clock.elapsed,
        assumed=(
            *position.notes.assumed,
            *position.game.display.plan_assumptions(position, turns, draws == "pile"),
            *engines.notes,
        ),
        position=position,
        choices=tuple(choices) if every_choice else (),
    )
    if clock.interrupted:
        raise Interrupted(solution)
    return solution
