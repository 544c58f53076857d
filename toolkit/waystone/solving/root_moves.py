"""The first moves that a search or a ranking looks at, when a position may have millions."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from waystone.games.base.game import game_of
from waystone.games.base.options import Options
from waystone.games.base.position import Move, Position
from waystone.support.limits.clock import Clock

MAX_CANDIDATES = 50_000
LISTING_SHARE, LEAST_SECONDS = 0.25, 0.15


class Candidates(NamedTuple):
    moves: list[Move]
    complete: bool


def list_candidates(moves: Iterable[Move], clock: Clock) -> Candidates:
    """List as many of the moves as a share of the time allows, and at least one."""
    listed: list[Move] = []
    with clock.part(LISTING_SHARE * clock.left), clock.overtime(LEAST_SECONDS):
        for move in moves:
            if listed and (len(listed) == MAX_CANDIDATES or clock.expired):
                return Candidates(listed, complete=False)
            listed.append(move)
    return Candidates(listed, complete=True)


def allowed_moves(position: Position, options: Options) -> Iterator[Move]:
    """The candidates that a plan under these options may make."""
    game = game_of(position)
    return (move for move in position.iter_candidates() if game.objection(move, options) is None)
