"""Playing one chunk of simulated games: the piece of work that a thread or a cluster's worker does."""

import functools
import itertools
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from waystone.analysis.capabilities import load_simulation
from waystone.analysis.plain_simulation import PlainSimulator
from waystone.analysis.policies import ADVISOR, policy_name
from waystone.analysis.ranking import best_move, load_for_whole_games
from waystone.analysis.setups import Setup
from waystone.analysis.situations import Past, Situation, in_public
from waystone.analysis.tables import Table, with_movers, with_policies
from waystone.contract.compiled.simulator import CompiledSimulator
from waystone.contract.game import AnyGame, CompiledGame, compiled
from waystone.contract.parts import Simulator
from waystone.contract.policies import EXPERT, PolicyFunction, Seated
from waystone.contract.position import Move, Notes, Position, Record
from waystone.contract.totals import Totals
from waystone.errors import IllegalMove, NotationError
from waystone.runtime.clock import Clock
from waystone.runtime.limit import MAX_SEED, Limit
from waystone.runtime.threads import Pace, stop_if_given_up

Choice = tuple[Move, float]  # with the player's estimate of its winning chance, or NaN


@dataclass
class Chunk:
    first: int
    count: int
    totals: Totals
    tables: dict[str, Table] = field(default_factory=dict)  # "games" and "moves", if they are kept
    records: list[Record] = field(default_factory=list)


@functools.lru_cache(4)
def _simulator(game: AnyGame, equipment: Any, start: Position | None, players: int) -> Simulator:
    if not isinstance(game, CompiledGame):
        return PlainSimulator(lambda rng: start or game.deal(equipment, players, rng))
    simulation = load_simulation(game)
    if start:
        return simulation.games_from(start, afresh=equipment)
    return simulation.new_games(equipment, game.deal(equipment, players, random.Random(0)))


def load_simulator(setup: Setup) -> Simulator:
    """With every kernel that its games will need."""
    if ADVISOR in setup.policies:
        layout = setup.start or setup.game.deal(setup.equipment, len(setup.policies), random.Random(0))
        load_for_whole_games(layout)
    return _simulator(setup.game, setup.equipment, setup.start, len(setup.policies))


def _advisor(setup: Setup, view: Position, past: Past, rng: random.Random) -> Choice:
    expert, clock = compiled(setup.game, ADVISOR).policies[EXPERT], Clock(Limit(threads=1), math.inf)
    best = best_move(Situation(view, in_public(past), expert, expert), setup.samples, rng.randrange(MAX_SEED), clock)
    return best.move, best.win.value


BUILT_IN: dict[str, Callable[[Setup, Position, Past, random.Random], Choice]] = {  # the policies that Python plays
    ADVISOR: _advisor,
    "random": lambda setup, view, past, rng: (rng.choice(view.legal_moves()), math.nan),
    "greedy": lambda setup, view, past, rng: (rng.choice(setup.game.greedy_moves(view)), math.nan),
}


def _ask_users_policy(policy: PolicyFunction, position: Position, rng: random.Random) -> Choice:
    choice = policy(position.view(), rng)
    try:
        position.play(str(choice))
    except (IllegalMove, NotationError) as error:
        raise type(error)(f"the policy {policy_name(policy)} chose {choice}: {error}") from None
    return position.game.parse_move(str(choice)), math.nan


def _choose(setup: Setup, policy: Seated, position: Position, past: Past, rng: random.Random) -> Choice:
    stop_if_given_up()
    if isinstance(policy, str):
        return BUILT_IN[policy](setup, position.view(), past, rng)
    assert callable(policy)
    return _ask_users_policy(policy, position, rng)


def _play_stepwise(setup: Setup, simulator: Simulator, index: int) -> tuple[Record, list[float]]:
    """The simulator deals, plays its own seats and keeps the totals; the rules follow along for the other seats.

    Gives the game, and the forecast that came with each move.
    """
    players = len(setup.policies)
    seats = [setup.policies[(seat - index * setup.rotate) % players] for seat in range(players)]
    info = {"seed": setup.seed, "game": index + 1, "policies": list(map(policy_name, seats))}
    start = position = replace(simulator.begin(index), notes=Notes(info=info))
    rng, forecasts = random.Random(f"{setup.seed} {index}"), {}
    past: list[tuple[Position, Move]] = []
    moves, over = simulator.resume()
    while not over:
        for move in moves[len(past) :]:
            past.append((position, move))
            position = position.play(move)
        move, forecasts[len(past)] = _choose(setup, seats[position.mover], position, past, rng)
        moves, over = simulator.resume(move)
    return Record(start, tuple(moves)), [forecasts.get(number, math.nan) for number in range(len(moves))]


def _play_compiled(simulator: CompiledSimulator[Any, Any], span: range) -> None:
    pace, done = Pace(), span.start
    while done < span.stop:
        stop_if_given_up()
        count = min(pace.units, span.stop - done)
        with pace.timing(count):
            simulator.play(done, count)
        done += count


def play_chunk(setup: Setup, span: range) -> Chunk:
    simulator = load_simulator(setup).seat(setup.lineup, setup.seed, setup.rotate)
    if setup.keeps_games or setup.keeps_moves or setup.is_stepwise:
        simulator.keep_rows(len(span), setup.keeps_moves or setup.is_stepwise)
    played = []
    if isinstance(simulator, CompiledSimulator) and not setup.is_stepwise:
        _play_compiled(simulator, span)
    else:
        played = [_play_stepwise(setup, simulator, index) for index in span]
    chunk = Chunk(span.start, len(span), simulator.totals)
    if setup.keeps_records:
        chunk.records = [record for record, _ in played]
    if setup.keeps_games or setup.keeps_moves:
        names = list(map(policy_name, setup.policies))
        chunk.tables["games"] = with_policies(simulator.game_table(), names, setup.rotate)
    if setup.keeps_moves:
        forecasts = np.array([forecast for _, own in played for forecast in own])
        chunk.tables["moves"] = with_movers(simulator.move_table(), chunk.tables["games"], forecasts)
    return chunk


def records_of(setup: Setup) -> Iterator[Record]:
    """One game after another, without end. The kernels are loaded at the call."""
    setup = replace(setup, keeps_records=True)
    load_simulator(setup)
    return (play_chunk(setup, range(index, index + 1)).records[0] for index in itertools.count())
