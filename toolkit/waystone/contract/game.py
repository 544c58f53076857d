"""What a game provides, so that every analysis is written once."""

import importlib
import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from waystone.contract.policies import Columns
from waystone.contract.position import Move, Position, Record
from waystone.io.plotting import load_matplotlib

if TYPE_CHECKING:
    from waystone.contract.parts import Display, Model, Picture, Search, Simulation, Statistics


@dataclass(frozen=True)
class Variant:
    """A user's own deck, board or rule. A deck or board is a file's path, or the table that such a file holds."""

    deck: Any = None
    board: Any = None
    bonus_enters: bool = False


class Game(ABC):
    """A game's light side. Its heavy parts are modules of its package, imported when first used."""

    name: ClassVar[str]
    title: ClassVar[str]
    move_type: ClassVar[type]
    max_players: ClassVar[int]
    comments: ClassVar[dict[str, str]]  # what each key of a position file means
    choice_name: ClassVar[str]  # what makes two first moves really differ
    shades_choices: ClassVar[bool] = False  # whether its picture of a plan shows the values of all first moves
    has_hindsight: ClassVar[bool] = False  # whether no seat can beat the best plan for the cards that it drew
    advisor_samples: ClassVar[int]  # a budget that takes somewhat less than a tenth of a second a move
    columns: ClassVar[Columns]
    games_a_chunk: ClassVar[int]  # about as many random games as take a tenth of a second

    @abstractmethod
    def read(self, data: Mapping[str, Any], source: str, folder: Path) -> Record: ...

    @abstractmethod
    def position_table(self, position: Any) -> dict[str, Any]:
        """The game's own keys of a position file, with a table for each of the `players`."""

    @abstractmethod
    def parse_card(self, text: str) -> Any: ...

    @abstractmethod
    def parse_move(self, text: str) -> Move: ...

    @abstractmethod
    def equipment(self, variant: Variant) -> Any:
        """What new games are dealt from: the deck, or the board and rules."""

    @abstractmethod
    def stand_ins(self, equipment: Any) -> list[str]:
        """A sentence for each part of the equipment that is waystone's own guess."""

    @abstractmethod
    def deal(self, equipment: Any, players: int, rng: random.Random) -> Position: ...

    @abstractmethod
    def default_turns(self, position: Any) -> int: ...

    @abstractmethod
    def longest_game(self, position: Any) -> int | None:
        """The most moves that can still be made, or None if play can go on for ever."""

    @abstractmethod
    def greedy_moves(self, position: Any) -> list[Any]:
        """Every move that the `greedy` policy might choose."""

    def sampling_notes(self, position: Any) -> list[str]:
        """What is assumed when the position's unknown cards are dealt. Raises InputError if no deck fits."""
        return []

    def doubts(self, position: Any) -> list[str]:
        """Warnings: what is legal in a composed position, but more likely a slip."""
        return []

    def promise(self, move: Any) -> int:
        """The points of final lead that a move looks worth before any sampling."""
        return 0

    def model_may_help(self, turns: int) -> bool:
        """Whether CP-SAT deserves a share of the time when the search has not finished."""
        return False

    def _part(self, name: str) -> Any:
        return importlib.import_module(f"waystone.games.{self.name}.{name}")

    @property
    def display(self) -> "Display":
        return self._part("display")

    @property
    def picture(self) -> "Picture":
        load_matplotlib()
        return self._part("picture")

    @property
    def search(self) -> "Search":
        return self._part("search")

    @property
    def model(self) -> "Model":
        return self._part("model")

    @property
    def simulation(self) -> "Simulation":
        return self._part("simulation")

    @property
    def statistics(self) -> "Statistics":
        return self._part("stats")
