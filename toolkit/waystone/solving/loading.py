"""Loading a game's search or its CP-SAT model, before any clock starts."""

import functools
from typing import Any, cast

from waystone.games.base.game import AnyGame
from waystone.games.base.parts import ConditionedSearch, Model, Search, Task
from waystone.jit.loading import loading
from waystone.solving import plain


@functools.cache
def load_search(game: AnyGame, task: Task) -> Search[Any, Any]:
    """A game that has no search of its own gets the plain one."""
    with loading():
        search = game.search() if task != "conditions" or game.honours_conditions else None
        search = search or plain
        search.load(task)
    return search


def load_conditioned_search(game: AnyGame) -> ConditionedSearch[Any, Any]:
    return cast(ConditionedSearch[Any, Any], load_search(game, "conditions"))


@functools.cache
def load_model(game: AnyGame) -> Model[Any, Any]:
    with loading():
        model = game.model()
    if model is None:
        raise game.lacks("CP-SAT model")
    return model
