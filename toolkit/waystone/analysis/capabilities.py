"""Asking a game for its heavy parts. Each is imported and its kernels are loaded here, before any clock starts."""

import functools
from typing import TYPE_CHECKING, Any

from waystone.analysis import plain_search
from waystone.contract.game import AnyGame, CompiledGame
from waystone.contract.parts import Coach, Model, Search, Simulation, Task
from waystone.jit.loading import loading

if TYPE_CHECKING:
    from waystone.contract.compiled.simulator import Sampling


@functools.cache
def load_search(game: AnyGame, task: Task) -> Search[Any, Any]:
    """A game that has no search of its own gets the plain one."""
    with loading():
        search = game.search() or plain_search
        search.load(task)
    return search


@functools.cache
def load_model(game: AnyGame) -> Model[Any, Any]:
    with loading():
        model = game.model()
    if model is None:
        raise game.lacks("CP-SAT model")
    return model


@functools.cache
def load_sampling(game: CompiledGame[Any, Any]) -> "Sampling":
    with loading():
        return load_simulation(game).load_sampling()


@functools.cache
def load_simulation(game: CompiledGame[Any, Any]) -> Simulation[Any, Any]:
    with loading():
        simulation = game.simulation()
        simulation.load()
    return simulation


@functools.cache
def load_coach(game: CompiledGame[Any, Any]) -> Coach[Any, Any]:
    with loading():
        return game.coach()
