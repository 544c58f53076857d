"""A game's built-in players: an entry each in its registry, with any weights in a data file."""

import functools
import inspect
import random
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from waystone.games.compiled.network.evaluator_files import Evaluator, shipped_evaluator

EXPERT = "expert"


@dataclass(frozen=True)
class CompiledPolicy:
    """Its kernel is the function of the same `name` in the game's `kernels.turns.POLICIES`."""

    name: str
    weights: tuple[tuple[str, float], ...] = ()  # the values themselves, so that it can travel to a cluster
    cost: int = 1  # roughly how many games of `random` take as long as one of its own
    evaluator: Evaluator | Path | None = None  # a path is a file in the game's folder, read when it is needed
    file: str = ""  # the user's name for the evaluator

    def __str__(self) -> str:
        return f"{self.name}:{self.file}" if self.file else self.name

    def judging_by(self, evaluator: Evaluator, file: str = "") -> "CompiledPolicy":
        return replace(self, evaluator=evaluator, file=file)

    def loaded_evaluator(self) -> Evaluator | None:
        own = self.evaluator
        return shipped_evaluator(own, own.parent.name) if isinstance(own, Path) else own

    def learned_weights(self) -> bytes | None:
        evaluator = self.loaded_evaluator()
        return evaluator.weights if evaluator else None


@dataclass(frozen=True)
class Hyperparameters:
    """How a game's evaluator learns best. `games/compiled/network/td_learning.py` explains the terms."""

    td_lambda: float
    paired_percent: int
    pair_weight: float
    eagerness: float = 0.0
    pair_rounds: int = 1


# From a position, and if it asks for them the moves so far, to a move or its text.
PolicyFunction = Callable[[Any, random.Random], Any] | Callable[[Any, random.Random, Any], Any]
Policy = str | PolicyFunction


def wants_history(function: PolicyFunction) -> bool:
    """Whether it needs a third argument. One with a default is the function's own business."""
    try:
        inspect.signature(function).bind(None, None)
    except TypeError:
        return True
    except ValueError:  # a built-in function need not tell
        pass
    return False


@functools.cache
def read_weights(path: Path) -> tuple[tuple[str, float], ...]:
    return tuple(tomllib.loads(path.read_text("utf-8")).items())


def registry_of(*policies: CompiledPolicy) -> Mapping[str, CompiledPolicy]:
    return {policy.name: policy for policy in policies}
