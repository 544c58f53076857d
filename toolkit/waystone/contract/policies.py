"""A game's built-in players: an entry each in its registry, with any weights in a data file."""

import functools
import random
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PolicyFunction = Callable[[Any, random.Random], Any]  # from a position to a move or its text
Policy = str | PolicyFunction


@dataclass(frozen=True)
class CompiledPolicy:
    """Its kernel is the function of the same `name` in the game's `kernels.game_loop.POLICIES`."""

    name: str
    weights: tuple[tuple[str, float], ...] = ()  # the values themselves, so that it can travel to a cluster
    cost: int = 1  # roughly how many games of `random` take as long as one of its own


@functools.cache
def read_weights(path: Path) -> tuple[tuple[str, float], ...]:
    return tuple(tomllib.loads(path.read_text("utf-8")).items())


def registry_of(*policies: CompiledPolicy) -> Mapping[str, CompiledPolicy]:
    return {policy.name: policy for policy in policies}
