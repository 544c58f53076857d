"""Loading a compiled game's kernels and explanations, before any clock starts."""

import functools
import importlib
from typing import TYPE_CHECKING, Any

from waystone.games.base.parts import Explanations
from waystone.games.compiled.compiled_game import CompiledGame, Simulation
from waystone.jit.loading import loading

if TYPE_CHECKING:
    from waystone.games.compiled.simulator import Sampling


@functools.cache
def load_sampling(game: CompiledGame[Any, Any]) -> "Sampling":
    with loading():
        return load_simulation(game).load_sampling()


@functools.cache
def load_simulation(game: CompiledGame[Any, Any]) -> Simulation[Any, Any]:
    with loading():
        simulation = game.simulation()
        simulation.load()
        importlib.import_module("scipy.special")  # for the intervals of whatever is sampled
    return simulation


@functools.cache
def load_explanations(game: CompiledGame[Any, Any]) -> Explanations[Any, Any]:
    with loading():
        return game.explanations()
