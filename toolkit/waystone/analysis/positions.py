"""The small questions about a position: dealing, checking, listing, playing, scoring and counting."""

import dataclasses
import math
import random
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from waystone.arguments import checked
from waystone.contract.game import Variant
from waystone.contract.position import Move, Notes, OneOrMoreMoves, Position
from waystone.contract.results import Result
from waystone.errors import InputError, in_range
from waystone.games.registry import game_named
from waystone.runtime.clock import Clock
from waystone.runtime.limit import Limit, seed_or_fresh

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
class Moves(Result):
    to_move: int
    moves: tuple[Move, ...]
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
def new(
    game: str,
    players: int = 2,
    *,
    seed: int | None = None,
    deck: Any = None,
    board: Any = None,
    bonus_enters: bool = False,
) -> Position:
    """Deal a game with all cards known. The seed and any stand-in are noted in `position.notes.info`."""
    rules, seed = game_named(game), seed_or_fresh(seed)
    in_range("--players", players, 2, rules.max_players)
    equipment = rules.equipment(Variant(deck, board, bonus_enters))
    info: dict[str, Any] = {"seed": seed}
    if rules.stand_ins(equipment):
        info["stand_in"] = " ".join(rules.stand_ins(equipment))
    return dataclasses.replace(rules.deal(equipment, players, random.Random(seed)), notes=Notes(info=info))


@checked
def check(position: Position) -> Check:
    """A summary. Loading has already refused any position that breaks a rule."""
    notes = position.notes
    return Check(
        position.game.name, len(position.players), position.to_move, position.is_over, notes.assumed, notes.warnings
    )


@checked
def moves(position: Position) -> Moves:
    return Moves(position.to_move, tuple(position.legal_moves()), position.notes.assumed)


@checked
def apply(position: Position, moves: OneOrMoreMoves, *, solo: bool = False) -> Position:
    """The position after the moves. With `solo` the player keeps the turn, as in a plan."""
    return position.play_all(moves, solo=solo)


@checked
def score(position: Position) -> Score:
    scores = position.scores()
    winners = tuple(seat for seat, total in enumerate(scores, 1) if position.is_over and total == max(scores))
    items = tuple(position.score_items(seat) for seat in range(len(scores)))
    return Score(scores, items, position.is_over, position.ending, winners, position.notes.assumed)


@checked
def picture(position: Position) -> "Figure":
    return position.game.picture.position_figure(position)


@checked
def perft(position: Position, depth: int, *, limit: Limit | None = None) -> Perft:
    """Count the sequences of exactly `depth` distinct moves. There is no time limit unless one is given."""
    in_range("--depth", depth, 0, MAX_PERFT_DEPTH)
    if depth == 0 or position.is_over:
        return Perft(depth, int(depth == 0), 0.0, position.notes.assumed)
    search = position.game.search
    clock = Clock(dataclasses.replace(limit or Limit(), memory=1 << 10), math.inf)
    nodes = search.perft(position, depth, clock)
    if nodes is None:
        raise InputError(f"{position.notes.source}: the count did not finish within --time-limit. Lower --depth.")
    return Perft(depth, nodes, clock.elapsed, position.notes.assumed)


def require_known_card(position: Position) -> None:
    if not position.is_over and not any(position.players[position.mover].hand):
        raise InputError(
            f"{position.notes.source}, players[{position.to_move}].hand: the player to move has no known card. "
            "List that hand, or set to_move to another player."
        )


def require_opponent(position: Position, command: str) -> None:
    if len(position.players) < 2:
        raise InputError(
            f"{position.notes.source}, players: {command} needs two or more players. For one player, use `solve`."
        )
