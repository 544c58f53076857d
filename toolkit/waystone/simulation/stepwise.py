"""Simulated games with seats that Python plays: for the advisor, a user's function or an outside player."""

import functools
import math
import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from waystone.advice.ranking import best_move
from waystone.advice.situation import Situation
from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Notes, Position, Record
from waystone.games.compiled.compiled_game import Simulator, compiled
from waystone.games.compiled.policies import EXPERT, CompiledPolicy, PolicyFunction, wants_history
from waystone.games.compiled.simulator import CompiledSimulator
from waystone.games.players.outside import OutsidePolicy, Question
from waystone.games.players.policies import ADVISOR, Seated, policy_name
from waystone.positions.replay import Past, history_for, in_public, without_got
from waystone.simulation.setup import Setup
from waystone.support.limits.clock import Clock
from waystone.support.limits.limit import MAX_SEED, Limit
from waystone.support.limits.threads import stop_if_given_up
from waystone.support.messages.errors import IllegalMove, NotationError

Choice = tuple[Move, float]  # with the player's estimate of its winning chance, or NaN


class Turn:
    """A LiveGame: what a user's policy is shown, and the kernels' answers about it until the policy has chosen."""

    def __init__(self, simulator: CompiledSimulator[Any, Any], position: Position, past: Past) -> None:
        self.simulator, self.past, self.is_open = simulator, past, True
        self.view = position.view(self)
        self.known_legal: list[Move] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()  # a copy of the view is a plain position

    def is_at(self, position: Any) -> bool:
        return self.is_open and position is self.view

    def legal_moves(self) -> list[Move]:
        moves = list(self.simulator.legal_moves(self.view))
        self.known_legal += moves
        return moves

    def choice_of(self, policy: CompiledPolicy, luck: int) -> Move:
        self.known_legal.append(self.simulator.choice_of(policy, self.view.mover, luck))
        return self.known_legal[-1]

    def close(self) -> None:
        """A policy may keep the view, which must then keep nothing else alive."""
        self.is_open = False
        del self.simulator, self.past, self.view, self.known_legal


def advisors_choice(view: Position, past: Past, samples: int, rng: random.Random) -> Choice:
    expert, clock = compiled(game_of(view), ADVISOR).policies[EXPERT], Clock(Limit(threads=1), math.inf)
    best = best_move(Situation(view, in_public(past), expert, expert), samples, rng.randrange(MAX_SEED), clock)
    return best.move, best.win.value


BUILT_IN: dict[str, Callable[[Position, Past, int, random.Random], Choice]] = {  # the policies that Python plays
    ADVISOR: advisors_choice,
    "random": lambda view, past, samples, rng: (rng.choice(view.legal_moves()), math.nan),
    "greedy": lambda view, past, samples, rng: (rng.choice(view.game.greedy_moves(view)), math.nan),
}


def _checked(policy: PolicyFunction, position: Position, choice: Any) -> Move:
    try:
        move = position.game.parse_move(str(choice))
        position.play(move)
    except (IllegalMove, NotationError) as error:
        raise type(error)(f"the policy {policy_name(policy)} chose {choice}: {error}") from None
    return without_got(move)


def _ask_users_policy(
    policy: Callable[..., Any], simulator: Simulator, position: Position, past: Past, arguments: list[Any]
) -> Move:
    """`arguments` are those after the position."""
    if not isinstance(simulator, CompiledSimulator):
        return _checked(policy, position, policy(position.view(), *arguments))
    turn = Turn(simulator, position, past)
    try:
        choice = policy(turn.view, *arguments)
        return choice if id(choice) in map(id, turn.known_legal) else _checked(policy, position, choice)
    finally:
        turn.close()


def question_for(position: Position, past: Past, rng: random.Random, simulator: Simulator | None = None) -> Question:
    """What an outside player is asked. A simulator that is at this position may list the moves faster."""
    view, history = position.view(), history_for(position.mover, past, position)
    is_fast = isinstance(simulator, CompiledSimulator)
    listing = functools.partial(simulator.legal_moves, view) if is_fast else view.legal_moves  # type: ignore[union-attr]
    return Question(view, history, listing, rng.randrange(1 << 31))


def play_stepwise(setup: Setup, simulator: Simulator, index: int) -> tuple[Record, list[float]]:
    """The simulator deals, plays its own seats and keeps the totals; the rules follow along for the other seats.

    Gives the game, and the forecast that came with each move.
    """
    seats: list[Seated] = [setup.policies[place] for place in setup.seating.order_of(index, len(setup.policies))]
    info = {"seed": setup.seed, "game": index + 1, "policies": list(map(policy_name, seats))}
    start = position = replace(simulator.begin(index), notes=Notes(info=info | setup.stand_in_info()))
    rng, forecasts = random.Random(f"{setup.seed} {index}"), {}
    sees_history = [callable(policy) and wants_history(policy) for policy in seats]
    past: list[tuple[Position, Move]] = []
    moves, over = simulator.resume()
    while not over:
        stop_if_given_up()
        for move in moves:
            past.append((position, move))
            position = position.follow(move)
        policy = seats[position.mover]
        if isinstance(policy, str):
            move, forecasts[len(past)] = BUILT_IN[policy](position.view(), past, setup.samples, rng)
        elif isinstance(policy, OutsidePolicy):
            occasion = f" of game {index + 1} with seed {setup.seed}"
            move = policy.move_for(question_for(position, past, rng, simulator), occasion)
        else:
            assert callable(policy)
            history = [history_for(position.mover, past, position).moves] if sees_history[position.mover] else []
            move = _ask_users_policy(policy, simulator, position, past, [rng, *history])
        moves, over = simulator.resume(move)
    played = (*(move for _, move in past), *moves)
    return Record(start, played), [forecasts.get(number, math.nan) for number in range(len(played))]
