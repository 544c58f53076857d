"""What a game provides, so that every analysis is written once."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, cast

from waystone.games.base import position_files
from waystone.games.base.conditions import Condition, common_kinds, read_condition
from waystone.games.base.house_rules import HouseRules
from waystone.games.base.options import NoOptions, Options, SetupOptions, declared_in
from waystone.games.base.parts import (
    Averages,
    Browser,
    CardStatistics,
    Conditions,
    Display,
    Duals,
    Equipment,
    Model,
    Picture,
    Search,
    Shorthand,
    Statistics,
)
from waystone.games.base.position import Moved, P, Position, Record
from waystone.support.charts.settings import load_matplotlib
from waystone.support.messages.errors import InputError, NotationError
from waystone.support.messages.language import N_

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Game(ABC, Generic[P, Moved]):
    """A game with rules, notation and files. That is enough for plain search and simulation.

    Its other parts are optional, and each is imported only when it is asked for.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    max_players: ClassVar[int]
    position_type: type[P]
    move_type: type[Moved]

    listed_at: ClassVar[int] = 100  # where it comes in lists of games
    comments: ClassVar[Mapping[str, str]] = {}  # what each of its keys in a position file means
    best_first_moves: ClassVar[str] = N_("The best first moves:")  # which says what makes two of them really differ
    setup_options: ClassVar[type] = SetupOptions  # its equipment and house rules, for new games
    start_options: ClassVar[type] = NoOptions  # for games that are played on from a position
    plan_options: ClassVar[type] = NoOptions  # for `solve`
    stats_options: ClassVar[type] = NoOptions  # for `stats` of a position
    hindsight_options: ClassVar[Options | None] = None  # the plan options under which no seat beats its own cards' plan

    honours_conditions: ClassVar[bool] = False  # whether its own search and model do. If not, plain search does.

    def __init__(self) -> None:
        self.position_type.game = self  # this way round, the rules need not import their game

    @abstractmethod
    def read(self, data: Mapping[str, Any], source: str, folder: Path) -> Record:
        """A position file's table. `position_files` reads the keys that all games have."""

    @abstractmethod
    def position_table(self, position: P) -> dict[str, Any]:
        """The game's own keys of a position file, with a table for each of the `players`."""

    @abstractmethod
    def parse_move(self, text: str) -> Moved: ...

    @abstractmethod
    def deal(self, equipment: Equipment, players: int, rng: random.Random) -> P: ...

    def parse_card(self, text: str) -> Any:
        """Read a card, for suggesting moves with a card that an unknown hand may hold."""
        raise NotationError(f"{self.title} has no unknown cards.")

    def equipment(self, options: Options) -> Equipment:
        """What new games are dealt from, given a value for each of the `setup_options`. The `rules` are checked."""
        return HouseRules()

    def deals_afresh(self, options: Options) -> bool:
        """Whether these `start_options` make games from a position deal some of the equipment again."""
        return False

    def stand_ins(self, equipment: Equipment) -> list[str]:
        """A sentence for each part of the equipment that is waystone's own guess."""
        return []

    def warnings_about(self, position: P) -> list[str]:
        """Warnings: what is legal in a composed position, but more likely a slip."""
        return []

    def default_turns(self, position: P) -> int:
        return 1

    def objection(self, move: Moved, options: Options) -> str | None:
        """Why a plan under these `plan_options` may not make a legal move, if it may not."""
        return None

    def longest_game(self, position: P) -> int | None:
        """The most moves that can still be made, or None if play may go on for ever."""
        return None

    def longest_plan(self, position: P, turns: int) -> int:
        """How many of these turns a plan that draws face down can use. 1 at least."""
        return max(1, min(turns, len(position.pile) + len(position.players[position.mover].hand)))

    def greedy_moves(self, position: P) -> list[Moved]:
        """Every move that the `greedy` policy might choose. By default: those that score most at once."""
        scores = {move: position.score_after(move) for move in position.legal_moves()}
        most = max(scores.values(), default=0)
        return [cast(Moved, move) for move, score in scores.items() if score == most]

    def is_obvious(self, plan: Sequence[Moved]) -> bool:
        """Whether anyone would try this plan first, so that it makes a dull puzzle."""
        return False

    def sampling_notes(self, position: P) -> list[str]:
        """What is assumed when the position's unknown cards are dealt. Raises InputError if they cannot be."""
        if not position.is_open:
            raise InputError.at(position.notes.source, "", f"{self.title} cannot deal unknown cards. List them all.")
        return []

    def coloured_words(self) -> dict[str, str]:
        """The words that a terminal shows in a colour, also with a number after them, each with that colour."""
        return {}

    def display(self) -> Display[P, Moved] | None:
        return None

    def shorthand(self) -> Shorthand[P, Moved] | None:
        return None

    def browser(self) -> Browser[P, Moved] | None:
        return None

    def picture(self) -> Picture[P, Moved] | None:
        return None

    def search(self) -> Search[P, Moved] | None:
        return None

    def model(self) -> Model[P, Moved] | None:
        return None

    def conditions(self) -> Conditions[P, Moved] | None:
        return None

    def duals(self) -> Duals[P, Moved] | None:
        return None

    def averages(self) -> Averages[P] | None:
        return None

    def model_may_help(self, turns: int) -> bool:
        """Whether CP-SAT deserves a share of the time when the search has not finished."""
        return False

    def statistics(self) -> Statistics[P] | None:
        return None

    def card_statistics(self) -> CardStatistics[P] | None:
        """It needs kernels that keep the cards' fates."""
        return None

    # What follows from the above, and needs no overriding.

    @property
    def file_keys(self) -> list[str]:
        """The keys under which a position may name a file of equipment."""
        return [name for name, option in declared_in(self.setup_options).items() if option.is_file]

    def read_condition(self, text: str, cards: Sequence[Any] = ()) -> Condition:
        """One of the `cards` may be named in short, as in a move."""
        if own := self.conditions():
            return read_condition(own.KINDS, own.in_full(text, cards))
        return read_condition(common_kinds(self.parse_card), text)

    def lacks(self, what: str) -> InputError:
        return InputError(f"{self.title} has no {what}.")

    def record_table(self, record: Record) -> dict[str, Any]:
        return position_files.record_table(record, self.position_table(cast(P, record.start)))

    def record_toml(self, record: Record, with_comments: bool) -> str:
        return position_files.table_toml(self.record_table(record), self.comments if with_comments else None)

    def position_text(self, position: Any) -> str:
        display = self.display()
        return display.position_text(position) if display else position.to_toml().rstrip("\n")

    def painter(self) -> Picture[P, Moved]:
        """The `picture` part, with matplotlib loaded safely. Raises InputError if there is none."""
        load_matplotlib()
        if picture := self.picture():
            return picture
        raise self.lacks("pictures")

    def position_figure(self, position: Any) -> "Figure":
        return self.painter().position_figure(position)

    def position_png(self, position: Any) -> bytes | None:
        load_matplotlib()
        from waystone.support.charts.drawing import figure_bytes

        return figure_bytes(position.figure(), "png") if self.picture() else None


AnyGame = Game[Any, Any]


def game_of(position: Position) -> AnyGame:
    """A position knows only as much of its game as it needs itself. This is the whole."""
    return cast(AnyGame, position.game)
