"""The options of all games together, for functions that take any game and pass its options through."""

import functools
import inspect
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from waystone.games.base.game import AnyGame, game_of
from waystone.games.base.house_rules import given_rules, rules_notes, rules_of
from waystone.games.base.options import Option, Options, declared_in
from waystone.games.base.parts import Equipment
from waystone.games.base.position import Position
from waystone.games.keltis import options as keltis
from waystone.games.labyrinth import options as labyrinth
from waystone.games.registry import GAMES
from waystone.support.messages.errors import InputError
from waystone.support.messages.words import listing

Kind = Literal["setup_options", "start_options", "plan_options", "stats_options"]


# For type checkers alone. At run time every registered game's options are taken.
class SetupOptions(labyrinth.SetupOptions, keltis.SetupOptions, total=False):
    pass


class SimulateOptions(SetupOptions, keltis.StartOptions, total=False):
    pass


class PlanOptions(keltis.PlanOptions, total=False):
    pass


class StatsOptions(SetupOptions, keltis.StatsOptions, total=False):
    pass


def own_options(game: AnyGame, kind: Kind) -> dict[str, Option]:
    return declared_in(getattr(game, kind))


@functools.cache
def all_options(*kinds: Kind, only_files: bool = False) -> Mapping[str, Option]:
    """Two games may have an option of the same name. The first one's then describes it."""
    found: dict[str, Option] = {}
    for kind in kinds:
        for game in GAMES.values():
            for name, option in own_options(game, kind).items():
                found.setdefault(name, option)
    return {name: option for name, option in found.items() if option.is_file or not only_files}


def owners(name: str, *kinds: Kind) -> str:
    return " and ".join(game.title for game in GAMES.values() if any(name in own_options(game, kind) for kind in kinds))


def settled(game: AnyGame, kind: Kind, given: Options) -> dict[str, Any]:
    """A checked value for every game's option of that kind. Those of other games mean nothing to this one."""
    options = {**all_options(kind), **own_options(game, kind)}
    return {name: option.read(given.get(name, option.default)) for name, option in options.items()}


def plan_options_for(position: Position, given: Options) -> dict[str, Any]:
    """Those that are not given are the file's, or else the usual ones."""
    in_file = {"draws": position.notes.draws} if position.notes.draws else {}
    return settled(game_of(position), "plan_options", in_file | dict(given))


def _changed(kind: Kind, given: Options) -> list[str]:
    options = all_options(kind)
    return [name for name, option in options.items() if option.read(given.get(name, option.default)) != option.default]


def _refuse_others(game: AnyGame, kind: Kind, given: Options) -> None:
    own = own_options(game, kind)
    for name in _changed(kind, {name: value for name, value in given.items() if name not in own}):
        takes = listing(f"`{option}`" for option in own) if own else "no such option"
        raise InputError(f"this belongs to {owners(name, kind)}. {game.title} takes {takes}.", field=name, related=own)


def _rules_in(game: AnyGame, given: Options) -> dict[str, Any]:
    """A setup option with a rule's name is short for that rule."""
    _refuse_others(game, "setup_options", given)
    short = {name: given[name] for name in _changed("setup_options", given) if name in rules_of(game.position_type)}
    return given_rules(game.position_type, given.get("rules")) | given_rules(game.position_type, short)


def equipment_for(game: AnyGame, given: Options) -> Equipment:
    """Another game's equipment or house rule is refused."""
    return game.equipment(settled(game, "setup_options", given) | {"rules": _rules_in(game, given)})


def equipment_notes(game: AnyGame, equipment: Equipment) -> list[str]:
    return [*game.stand_ins(equipment), *rules_notes(equipment.house_rules)]


def deals_afresh(game: AnyGame, given: Options) -> bool:
    _refuse_others(game, "start_options", given)
    return game.deals_afresh(settled(game, "start_options", given))


def with_options(position: Position, given: Options) -> Position:
    """The position under the given house rules, if they allow it. Equipment is refused, unless it is dealt."""
    game, source = game_of(position), position.notes.source
    rules = _rules_in(game, given)
    for name in set(_changed("setup_options", given)) & set(game.file_keys) if not deals_afresh(game, given) else ():
        raise InputError(f"{source} brings its own equipment. Set it there.", field=name)
    if not rules:
        return position
    table = position.to_json()
    table["rules"] = table.get("rules", {}) | rules
    return replace(game.read(table, source, Path()).start, notes=replace(position.notes, record=None))


def game_options(*kinds: Kind, only_files: bool = False) -> list[inspect.Parameter]:
    """The games' options of those kinds, as the further parameters of a function with **options."""
    keyword = inspect.Parameter.KEYWORD_ONLY
    return [
        inspect.Parameter(name, keyword, default=option.default, annotation=option.annotation(owners(name, *kinds)))
        for name, option in all_options(*kinds, only_files=only_files).items()
    ]
