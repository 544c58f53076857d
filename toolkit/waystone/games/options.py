"""The options of all games together, for functions that take any game and pass its options through."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeVar

from waystone.contract.game import AnyGame
from waystone.contract.options import Option, Options, declared_in
from waystone.contract.parts import Equipment
from waystone.contract.position import Position
from waystone.errors import InputError, suggestion
from waystone.games.keltis import options as keltis
from waystone.games.labyrinth import options as labyrinth
from waystone.games.registry import GAMES

F = TypeVar("F", bound=Callable[..., Any])
Kind = Literal["setup_options", "plan_options", "stats_options"]


# For type checkers alone. At run time every registered game's options are taken.
class SetupOptions(labyrinth.SetupOptions, keltis.SetupOptions, total=False):
    pass


class PlanOptions(keltis.PlanOptions, total=False):
    pass


class StatsOptions(SetupOptions, keltis.StatsOptions, total=False):
    pass


def own_options(game: AnyGame, kind: Kind) -> dict[str, Option]:
    return declared_in(getattr(game, kind))


@functools.cache
def all_options(*kinds: Kind) -> Mapping[str, Option]:
    """Two games may have an option of the same name. The first one's then describes it."""
    found: dict[str, Option] = {}
    for kind in kinds:
        for game in GAMES.values():
            for name, option in own_options(game, kind).items():
                found.setdefault(name, option)
    return found


def owners(name: str, *kinds: Kind) -> str:
    return " and ".join(game.title for game in GAMES.values() if any(name in own_options(game, kind) for kind in kinds))


def settled(game: AnyGame, kind: Kind, given: Options) -> dict[str, Any]:
    """A checked value for every game's option of that kind. Those of other games mean nothing to this one."""
    options = {**all_options(kind), **own_options(game, kind)}
    return {name: option.read(given.get(name, option.default)) for name, option in options.items()}


def _changed_setup(given: Options) -> list[str]:
    options = all_options("setup_options")
    return [name for name, option in options.items() if option.read(given.get(name, option.default)) != option.default]


def refuse_setup_options(position: Position, given: Options) -> None:
    for name in _changed_setup(given):
        raise InputError(f"{position.notes.source} brings its own equipment and rules. Set them in it.", field=name)


def equipment_for(game: AnyGame, given: Options) -> Equipment:
    """Another game's equipment or house rule is refused."""
    own = own_options(game, "setup_options")
    for name in _changed_setup({name: value for name, value in given.items() if name not in own}):
        takes = " and ".join(f"`{option}`" for option in own) or "no such option"
        cause = f"this belongs to {owners(name, 'setup_options')}. {game.title} takes {takes}."
        raise InputError(cause, field=name, related=own)
    return game.equipment(settled(game, "setup_options", given))


def taking(*kinds: Kind) -> Callable[[F], F]:
    """For a function with **options: refuses names that no game has, and shows the others in its signature."""

    def decorate(function: Any) -> Any:
        signature, options = inspect.signature(function), all_options(*kinds)
        *fixed, _ = signature.parameters.values()
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option.default, annotation=option.hint)
            for name, option in options.items()
        ]
        known = [parameter.name for parameter in (*fixed, *added)]

        @functools.wraps(function)
        def call(*args: Any, **keywords: Any) -> Any:
            for name in keywords.keys() - set(known):
                raise InputError(f"{function.__name__} has no such option. {suggestion(name, known)}", field=name)
            return function(*args, **keywords)

        call.__signature__ = signature.replace(parameters=[*fixed, *added])  # type: ignore[attr-defined]
        return call

    return decorate
