"""The small questions about a position: checking it, listing and playing moves, and scoring."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from waystone.games.base.game import game_of
from waystone.games.base.position import M, OneOrMoreMoves, P, Position
from waystone.positions.hidden import WITHHELD
from waystone.positions.replay import record_of
from waystone.positions.typed_moves import moves_meant
from waystone.support.arguments import checked
from waystone.support.messages.errors import InputError
from waystone.support.results import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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


@checked
def check(position: Position) -> Check:
    """A summary. Loading has already refused any position that breaks a rule.

    >>> waystone.check(waystone.new("keltis", 3, seed=7)).players
    3
    """
    notes = position.notes
    return Check(
        position.game.name, len(position.players), position.to_move, position.is_over, position.assumed, notes.warnings
    )


@checked
def moves(position: Position[M]) -> Moves[M]:
    """The distinct legal moves of the player to move.

    >>> position = waystone.new("keltis", seed=7)
    >>> waystone.moves(position).moves[0].draw
    'pile'
    """
    return Moves(position.to_move, tuple(position.legal_moves()), position.assumed)


@checked
def apply(position: P, moves: OneOrMoreMoves, *, solo: bool = False) -> P:
    """The position after the moves, which may be short. With `solo` the player keeps the turn, as in a plan.

    >>> position = waystone.new("keltis", seed=7)
    >>> waystone.apply(position, position.legal_moves()[0]).to_move
    2
    """
    record = record_of(position)
    first = len(record.moves) + 1 if record else 1
    return position.play_all(moves_meant(position, moves, solo=solo, first=first), solo=solo)


@checked
def score(position: Position) -> Score:
    """Each player's score as the position stands, item by item.

    >>> waystone.score(waystone.new("keltis", seed=7)).scores
    (-4, -4)
    """
    scores = position.scores()
    winners = tuple(seat for seat, total in enumerate(scores, 1) if position.is_over and total == max(scores))
    items = tuple(position.score_items(seat) for seat in range(len(scores)))
    return Score(scores, items, position.is_over, position.ending, winners, position.assumed)


@checked
def picture(position: Position) -> "Figure":
    """The position as a matplotlib figure.

    >>> waystone.picture(waystone.new("keltis", seed=7)).savefig("board.png")
    """
    return game_of(position).painter().position_figure(position)


def require_known_card(position: Position) -> None:
    if not position.is_over and not position.has_known_card(position.mover):
        raise InputError.at(
            position.notes.source,
            f"players[{position.to_move}].hand",
            "the player to move has no known card.",
            "List that hand, or set to_move to another player." if position.notes.seen_by is None else WITHHELD,
            "unknown hand",
            player=position.to_move,
        )


def require_opponent(position: Position, command: str) -> None:
    if len(position.players) < 2:
        raise InputError.at(
            position.notes.source,
            "players",
            f"{command} needs two or more players.",
            "For one player, use `solve`.",
            "no opponent",
        )
