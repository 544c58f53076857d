"""Options that a game declares, and that shared code passes through without knowing them.

A game lists them in a TypedDict. That gives Python callers their types, and the command line, batches and studies
their flags and keys:

    class SetupOptions(TypedDict, total=False):
        jokers: Annotated[int, Option("how many jokers are in the deck.", default=0, within=(0, 4))]
"""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, TypedDict, get_args, get_origin, get_type_hints

from waystone.support.declaring.checking import Check
from waystone.support.declaring.command import Flag

Options = Mapping[str, Any]  # by name, with a value for each
GivenRules = Mapping[str, Any] | Sequence[str] | str | None  # a table, or texts such as "hand_size=3"


@dataclass(frozen=True)
class Option:
    help: str
    default: Any = None
    is_file: bool = False  # its value names a file, or in Python may be what such a file holds
    within: tuple[int, int] | None = None
    phrase: str = ""  # how a report's finding names a value, with {} in its place
    repeated_as: tuple[str, str] | None = None  # its flag and that flag's value, if it is given once for each item
    name: str = ""  # these two come from the declaration
    hint: Any = Any

    @property
    def words(self) -> tuple[str, ...]:
        """Its values, if it is a choice of words."""
        return get_args(self.hint) if get_origin(self.hint) is Literal else ()

    def read(self, value: Any) -> Any:
        """Raises InputError for a value that the option cannot have. A file is the game's to check."""
        if self.is_file:
            return value
        return value if value is self.default else self._check(value)

    @functools.cached_property
    def _check(self) -> Check:
        return Check(self.name, self.annotation(""))

    def annotation(self, games: str) -> Any:
        """The option as a parameter of a command. `games` are those that have it."""
        from pydantic import Field

        least, most = self.within or (None, None)
        field = Field(ge=least, le=most, description=self.help if self.repeated_as else f"{games}: {self.help}")
        if self.repeated_as:
            return Annotated[self.hint, field, Flag(self.repeated_as[1], spelling=self.repeated_as[0])]
        return Annotated[self.hint, field, Flag("FILE", role="input", in_one_word=True) if self.is_file else Flag()]


class NoOptions(TypedDict):
    pass


class SetupOptions(TypedDict, total=False):
    """What every game has. Its own are declared in a subclass."""

    rules: Annotated[GivenRules, Option("A house rule. Repeat it for several.", repeated_as=("rule", "KEY=VALUE"))]


@functools.cache
def declared_in(declaration: type) -> dict[str, Option]:
    hints = get_type_hints(declaration, include_extras=True)
    return {name: replace(get_args(hint)[1], name=name, hint=get_args(hint)[0]) for name, hint in hints.items()}
