"""The options that Keltis adds to the commands."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypedDict

from waystone.games.base import options as base
from waystone.games.base.options import Option, Options
from waystone.support.files.reading import FilePath


class SetupOptions(base.SetupOptions, total=False):
    board: Annotated[
        FilePath | Mapping[str, Any] | None,
        Option("your own dark fields and tiles.", is_file=True, phrase="the {} board"),
    ]
    bonus_enters: Annotated[
        bool, Option("short for --rule bonus_enters=true.", default=False, phrase="bonus_enters = {}")
    ]


class StartOptions(TypedDict, total=False):
    fresh_tiles: Annotated[
        bool, Option("with --from, deal the tiles afresh for each game.", default=False, phrase="fresh_tiles = {}")
    ]


class PlanOptions(TypedDict, total=False):
    draws: Annotated[
        Literal["any", "pile"], Option("pile allows face-down draws only. A puzzle's file may set it.", default="any")
    ]


class StatsOptions(TypedDict, total=False):
    draws: Annotated[int, Option("how many draws to look ahead in a position.", default=5, within=(1, 200))]


def is_pile_only(options: Options) -> bool:
    return options["draws"] == "pile"
