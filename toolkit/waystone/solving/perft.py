"""Perft: counting all move sequences of one length, which is how two move generators are compared."""

import dataclasses
import math
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from waystone.games.base.game import game_of
from waystone.positions.sources import APosition, AtMove, Open, position_from
from waystone.solving.loading import load_search
from waystone.support.declaring.command import command
from waystone.support.declaring.shared import limit_parts
from waystone.support.limits.clock import Clock
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError, Problem
from waystone.support.messages.layout import with_assumptions
from waystone.support.results import Result

MAX_PERFT_DEPTH = 20


@dataclass(frozen=True)
class Perft(Result):
    """A count of move sequences.

    Attributes:
        depth, nodes: a number of moves, and how many different sequences of that length can be played
    """

    depth: int
    nodes: int
    seconds: float
    assumed: tuple[str, ...]

    HEADLINE_FIGURES = ("nodes",)

    def text(self) -> str:
        return with_assumptions([str(self.nodes)], self.assumed)


@command(example="waystone perft game.toml --depth 2", in_jobs=[Perft])
def perft(
    position: APosition,
    depth: Annotated[int, Field(ge=0, le=MAX_PERFT_DEPTH, description="How many moves.")],
    *,
    limit: Annotated[Limit | None, *limit_parts("Give up after this long. Default: never.", None, memory=False)] = None,
    at_move: AtMove = None,
    open: Open = False,
) -> Perft:
    """Count the sequences of exactly `depth` distinct moves.

    >>> position = waystone.new("keltis", seed=7)
    >>> waystone.perft(position, 1).nodes == len(position.legal_moves())
    True
    """
    position = position_from(position, at_move, open)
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
