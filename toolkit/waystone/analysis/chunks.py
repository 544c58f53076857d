"""Playing one chunk of simulated games: the piece of work that a thread or a cluster's worker does."""

import functools
import math
import random
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import numpy.typing as npt

from waystone.analysis.ranking import rank_moves
from waystone.contract.compiled.match import GAME_WIDTH, MOVE_WIDTH, SEAT_WIDTH
from waystone.contract.compiled.simulator import Games
from waystone.contract.policies import COMPILED, OUTSIDE, Policy, policy_name
from waystone.contract.position import Move, Notes, Position, Record
from waystone.errors import IllegalMove, NotationError
from waystone.games.registry import GAMES
from waystone.runtime.clock import Clock
from waystone.runtime.limit import MAX_SEED, Limit
from waystone.runtime.threads import Pace, stop_if_given_up

Words = npt.NDArray[np.int64]


@dataclass(frozen=True)
class Setup:
    game: str
    equipment: Any
    start: Position | None
    policies: tuple[Policy, ...]
    rotate: bool
    seed: int
    samples: int  # the advisor's budget a move
    keeps_games: bool = False
    keeps_moves: bool = False
    keeps_records: bool = False

    @property
    def is_stepwise(self) -> bool:
        return self.keeps_records or any(policy not in COMPILED for policy in self.policies)


@dataclass
class Chunk:
    first: int
    count: int
    totals: Words  # endings, lengths and tallies in a row
    games: Words | None = None
    moves: Words | None = None
    forecasts: list[float] = field(default_factory=list)  # the advisor's chance of winning at each move, or NaN
    records: list[Record] = field(default_factory=list)
    solved: list[tuple[int, int, int]] = field(default_factory=list)  # by game and seat, if a study asks


@functools.lru_cache(4)
def _games(game: str, equipment: Any, start: Position | None, players: int) -> Games:
    simulation = GAMES[game].simulation
    return simulation.games_from(start) if start else simulation.new_games(equipment, players)


def games_of(setup: Setup) -> Games:
    """Raises InputError if no such game can be dealt."""
    return _games(setup.game, setup.equipment, setup.start, len(setup.policies))


def _choose(setup: Setup, policy: Policy, position: Position, rng: random.Random) -> tuple[Move, float]:
    stop_if_given_up()
    if isinstance(policy, str):
        clock = Clock(Limit(threads=1), math.inf)
        best = rank_moves(position.view(), "heuristic", setup.samples, rng.randrange(MAX_SEED), clock).figures[0]
        return best.move, best.win
    choice = policy(position.view(), rng)
    try:
        position.play(str(choice))
    except (IllegalMove, NotationError) as error:
        raise type(error)(f"the policy {policy_name(policy)} chose {choice}: {error}") from None
    return position.game.parse_move(str(choice)), np.nan


def _play_stepwise(setup: Setup, games: Games, index: int, chunk: Chunk) -> None:
    """The kernel deals, plays its own seats and keeps the totals; the rules follow along for the other seats."""
    players = len(setup.policies)
    seats = [setup.policies[(seat - index * setup.rotate) % players] for seat in range(players)]
    info = {"seed": setup.seed, "game": index + 1, "policies": list(map(policy_name, seats))}
    start = position = replace(games.begin(index), notes=Notes(info=info))
    rng, followed, forecasts = random.Random(f"{setup.seed} {index}"), 0, {}
    moves, over = games.resume()
    while not over:
        position, followed = position.play_all(moves[followed:]), len(moves)
        move, forecasts[followed] = _choose(setup, seats[position.mover], position, rng)
        moves, over = games.resume(move)
    chunk.forecasts += [forecasts.get(number, np.nan) for number in range(len(moves))]
    if setup.keeps_records:
        chunk.records.append(Record(start, tuple(moves)))


def play_chunk(setup: Setup, span: range) -> Chunk:
    lineup = [COMPILED.index(policy) if policy in COMPILED else OUTSIDE for policy in setup.policies]
    games = games_of(setup).seat(lineup, setup.seed, setup.rotate)
    match, chunk = games.match, Chunk(span.start, len(span), np.zeros(0, np.int64))
    if setup.keeps_games or setup.keeps_moves or setup.is_stepwise:
        games.keep_rows(len(span), setup.keeps_moves or setup.is_stepwise)
    if setup.is_stepwise:
        for index in span:
            _play_stepwise(setup, games, index, chunk)
    else:
        pace, done = Pace(), span.start
        while done < span.stop:
            stop_if_given_up()
            count = min(pace.units, span.stop - done)
            with pace.timing(count):
                games.play(done, count)
            done += count
    chunk.totals = np.concatenate([match.endings, match.lengths, match.record["tallies"].view(np.int64)])
    if match.keeps_games:
        chunk.games = match.game_rows.reshape(len(span), GAME_WIDTH + len(lineup) * SEAT_WIDTH)
    if setup.keeps_moves:
        chunk.moves = match.move_rows[: match.moves_kept * MOVE_WIDTH].reshape(-1, MOVE_WIDTH).copy()
    return chunk
