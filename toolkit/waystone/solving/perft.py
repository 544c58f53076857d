"""Perft: counting all move sequences of one length, which is how two move generators are compared."""

import dataclasses
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from waystone.games.base.game import game_of
from waystone.games.base.position import Position
from waystone.solving.loading import load_search
from waystone.support.arguments import checked
from waystone.support.limits.clock import Clock
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError, Problem, in_range
from waystone.support.results import Result

if TYPE_CHECKING:
    pass

MAX_PERFT_DEPTH = 20


@dataclass(frozen=True)
class Perft(Result):
    depth: int
    nodes: int
    seconds: float
    assumed: tuple[str, ...]


@checked
def perft(position: Position, depth: int, *, limit: Limit | None = None) -> Perft:
    """Count the sequences of exactly `depth` distinct moves. There is no time limit unless one is given.

    >>> position = waystone.new("keltis", seed=7)
    >>> waystone.perft(position, 1).nodes == len(position.legal_moves())
    True
    """
    in_range("depth", depth, 0, MAX_PERFT_DEPTH)
    if depth == 0 or position.is_over:
        return Perft(depth, int(depth == 0), 0.0, position.assumed)
    search = load_search(game_of(position), "count")
    clock = Clock(dataclasses.replace(limit or Limit(), memory=1 << 10), math.inf)
    nodes = search.perft(position, depth, clock)
    if nodes is None:
        raise InputError(
            Problem(position.notes.source, "", "the count did not finish in time. Lower `depth`."), related=["depth"]
        )
    return Perft(depth, nodes, clock.elapsed, position.assumed)
