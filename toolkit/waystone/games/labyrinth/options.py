"""The options that Labyrinth adds to the commands."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from waystone.games.base import options as base
from waystone.games.base.options import Option
from waystone.games.labyrinth.rules import Deck
from waystone.support.files.reading import FilePath


class SetupOptions(base.SetupOptions, total=False):
    deck: Annotated[
        FilePath | Mapping[str, Any] | Sequence[str] | Deck | None,
        Option("your own deck.", is_file=True, phrase="the {} deck"),
    ]
