"""Playing one chunk of simulated games: the piece of work that a thread or a cluster's worker does."""

import functools
import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from waystone.advice.ranking import load_for_whole_games
from waystone.games.base.game import AnyGame
from waystone.games.base.position import Position, Record
from waystone.games.compiled.compiled_game import CompiledGame, Simulator
from waystone.games.compiled.loading import load_simulation
from waystone.games.compiled.simulator import CompiledSimulator, Fates
from waystone.games.compiled.totals import Totals
from waystone.games.players.policies import ADVISOR, policy_name
from waystone.simulation.plain import PlainSimulator
from waystone.simulation.rows import ColumnArrays, columns_of_game, with_movers, with_policies
from waystone.simulation.setup import Setup
from waystone.simulation.stepwise import play_stepwise
from waystone.simulation.summary.pairing import DealSquares, deal_squares
from waystone.support.limits.threads import Pace, stop_if_given_up


@dataclass(frozen=True)
class Sums:
    """All that the figures of some games follow from."""

    totals: Totals
    deal_squares: DealSquares | None = None  # if they are paired

    @property
    def games(self) -> int:
        return int(self.totals.endings.sum())

    def __add__(self, other: "Sums") -> "Sums":
        own, others = self.deal_squares, other.deal_squares
        return Sums(self.totals + other.totals, own + others if own and others else None)


@dataclass
class Chunk:
    sums: Sums
    tables: dict[str, ColumnArrays] = field(default_factory=dict)  # "games" and "moves", if they are kept
    records: list[Record] = field(default_factory=list)
    fates: Fates | None = None


@functools.lru_cache(16)
def _simulator(game: AnyGame, equipment: Any, start: Position | None, players: int) -> Simulator:
    if not isinstance(game, CompiledGame):
        return PlainSimulator(lambda rng: start or game.deal(equipment, players, rng))
    simulation = load_simulation(game)
    if start:
        return simulation.games_from(start, afresh=equipment)
    return simulation.new_games(equipment, game.deal(equipment, players, random.Random(0)))


def load_simulator(setup: Setup) -> Simulator:
    """Load the simulator, with every kernel that its games will need."""
    if ADVISOR in setup.policies:
        load_for_whole_games(setup.layout())
    return _simulator(setup.game, setup.equipment, setup.start, len(setup.policies))


def _play_compiled(simulator: CompiledSimulator[Any, Any], span: range) -> None:
    pace, done = Pace(), span.start
    while done < span.stop:
        stop_if_given_up()
        count = min(pace.units, span.stop - done)
        with pace.timing(count):
            simulator.play(done, count)
        done += count


def play_chunk(setup: Setup, span: range) -> Chunk:
    simulator = load_simulator(setup).seat(setup.lineup, setup.seed, setup.seating)
    needs_table = setup.keeps_games or setup.keeps_moves or setup.seating.paired
    if needs_table or setup.is_stepwise:
        simulator.keep_rows(len(span), setup.keeps_moves or setup.is_stepwise)
    if setup.keeps_fates and isinstance(simulator, CompiledSimulator):
        simulator.keep_fates(len(span))
    played = []
    if isinstance(simulator, CompiledSimulator) and not setup.is_stepwise:
        _play_compiled(simulator, span)
    else:
        played = [play_stepwise(setup, simulator, index) for index in span]
    chunk, columns = Chunk(Sums(simulator.totals)), columns_of_game(setup.game)
    if setup.keeps_records:
        chunk.records = [record for record, _ in played]
    if setup.keeps_fates and isinstance(simulator, CompiledSimulator):
        chunk.fates = simulator.fates()
    if needs_table:
        names = list(map(policy_name, setup.policies))
        games = chunk.tables["games"] = with_policies(simulator.game_table(), names, setup.seating, columns)
    if setup.keeps_moves:
        forecasts = np.array([forecast for _, own in played for forecast in own])
        chunk.tables["moves"] = with_movers(simulator.move_table(), games, forecasts, columns)
    if setup.seating.paired:
        chunk.sums = Sums(simulator.totals, deal_squares(games, columns, setup.seating, simulator.totals))
    return chunk


def records_of(setup: Setup) -> Iterator[Record]:
    """One game after another, without end. The kernels are loaded at the call."""
    setup = replace(setup, keeps_records=True)
    load_simulator(setup)
    return (play_chunk(setup, range(index, index + 1)).records[0] for index in itertools.count())
