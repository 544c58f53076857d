"""The small questions about a position: dealing, checking, listing, playing, scoring and counting."""

import dataclasses
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from waystone.analysis.capabilities import load_search
from waystone.analysis.situations import record_of
from waystone.analysis.typed_moves import moves_meant
from waystone.arguments import checked
from waystone.contract.game import game_of
from waystone.contract.position import M, OneOrMoreMoves, P, Position
from waystone.contract.results import Result
from waystone.errors import InputError, in_range
from waystone.runtime.clock import Clock
from waystone.runtime.limit import Limit

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_PERFT_DEPTH = 20


@dataclass(frozen=True)
class Check(Result):
    game: str
    players: int
    to_move: int
    game_over: bool
    assumed: tuple[str, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Moves(Result, Generic[M]):
    to_move: int
    moves: tuple[M, ...]
    assumed: tuple[str, ...]


@dataclass(frozen=True)
class Score(Result):
    scores: tuple[int, ...]
    items: tuple[dict[str, int], ...]
    game_over: bool
    ending: str | None
    winners: tuple[int, ...]  # counted from 1; none until the game is over
    assumed: tuple[str, ...]


@dataclass(frozen=True)
class Perft(Result):
    depth: int
    nodes: int
    seconds: float
    assumed: tuple[str, ...]


@checked
def check(position: Position) -> Check:
    """A summary. Loading has already refused any position that breaks a rule."""
    notes = position.notes
    return Check(
        position.game.name, len(position.players), position.to_move, position.is_over, position.assumed, notes.warnings
    )


@checked
def moves(position: Position[M]) -> Moves[M]:
    return Moves(position.to_move, tuple(position.legal_moves()), position.assumed)


@checked
def apply(position: P, moves: OneOrMoreMoves, *, solo: bool = False) -> P:
    """The position after the moves, which may be short. With `solo` the player keeps the turn, as in a plan."""
    record = record_of(position)
    first = len(record.moves) + 1 if record else 1
    return position.play_all(moves_meant(position, moves, solo=solo, first=first), solo=solo)


@checked
def score(position: Position) -> Score:
    scores = position.scores()
    winners = tuple(seat for seat, total in enumerate(scores, 1) if position.is_over and total == max(scores))
    items = tuple(position.score_items(seat) for seat in range(len(scores)))
    return Score(scores, items, position.is_over, position.ending, winners, position.assumed)


@checked
def picture(position: Position) -> "Figure":
    return game_of(position).painter().position_figure(position)


@checked
def perft(position: Position, depth: int, *, limit: Limit | None = None) -> Perft:
    """Count the sequences of exactly `depth` distinct moves. There is no time limit unless one is given."""
    in_range("depth", depth, 0, MAX_PERFT_DEPTH)
    if depth == 0 or position.is_over:
        return Perft(depth, int(depth == 0), 0.0, position.assumed)
    search = load_search(game_of(position), "count")
    clock = Clock(dataclasses.replace(limit or Limit(), memory=1 << 10), math.inf)
    nodes = search.perft(position, depth, clock)
    if nodes is None:
        raise InputError(
            f"{position.notes.source}: the count did not finish in time. Lower `depth`.", related=["depth"]
        )
    return Perft(depth, nodes, clock.elapsed, position.assumed)


def require_known_card(position: Position) -> None:
    if not position.is_over and not position.has_known_card(position.mover):
        raise InputError(
            f"{position.notes.source}, players[{position.to_move}].hand: the player to move has no known card. "
            "List that hand, or set to_move to another player."
        )


def require_opponent(position: Position, command: str) -> None:
    if len(position.players) < 2:
        raise InputError(
            f"{position.notes.source}, players: {command} needs two or more players. For one player, use `solve`."
        )
