"""The names of the policies, and the columns in which games are recorded."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

Policy = str | Callable[[Any, random.Random], Any]  # a name, or a function from a position to a move or its text
COMPILED = ("random", "greedy", "heuristic")
RANDOM, GREEDY, HEURISTIC, OUTSIDE = range(4)  # a seat that plays OUTSIDE gets its moves from Python
MAX_MOVES = 1000  # a game that lasts this long counts as stalled


def policy_name(policy: Policy) -> str:
    return policy if isinstance(policy, str) else getattr(policy, "__name__", type(policy).__name__)


class Column(NamedTuple):
    name: str
    meaning: str
    labels: tuple[str, ...] = ()  # for a column of words: what the kernel's numbers stand for


class Columns(NamedTuple):
    """A game's own columns. Those of `points` add up to the score."""

    endings: tuple[str, ...]
    points: tuple[str, ...]
    seat: tuple[Column, ...]
    move: tuple[Column, ...]
