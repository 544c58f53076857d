"""What a game with kernels provides beyond a plain one: compiled players, and so advice, reviews and training."""

import random
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self

from waystone.games.base.game import AnyGame, Game
from waystone.games.base.parts import (
    Display,
    Duals,
    Equipment,
    Explanations,
    Outlooks,
    Puzzling,
    Search,
    Shorthand,
    Shown,
)
from waystone.games.base.position import M, Move, Moved, P, Position, Record
from waystone.games.compiled.columns import Columns
from waystone.games.compiled.policies import CompiledPolicy, Hyperparameters
from waystone.games.compiled.seating import FIXED_SEATS, Seating

if TYPE_CHECKING:
    from waystone.games.compiled.simulator import CompiledSimulator, Sampling, Steps
    from waystone.games.compiled.totals import Totals


# A kernel that plays training games. It takes the game's struct, a Learner, the first game's number and the count.
SelfPlay = Callable[[Any, Any, int, int], None]


class Simulator(Protocol):
    """Plays games from one start, and records them."""

    @property
    def totals(self) -> "Totals": ...

    def seat(self, lineup: Sequence[CompiledPolicy | None], seed: int, seating: Seating = FIXED_SEATS) -> Self:
        """A copy for one thread, with empty totals. None is a seat that gets its moves from Python."""

    def keep_rows(self, games: int, with_moves: bool) -> None: ...

    def begin(self, index: int) -> Position:
        """Deal the game of that number, to be played with `resume`."""

    def resume(self, move: Any = None) -> tuple[Sequence[Move], bool]:
        """Make an outside seat's move, and play on until another is due. Gives those moves, and if it is over."""

    def game_table(self) -> dict[str, Any]:
        """An array a column. Those of the seats have a second axis."""

    def move_table(self) -> dict[str, Any]: ...


class Simulation(Protocol[P, M]):
    def load(self) -> None: ...

    def load_self_play(self) -> SelfPlay: ...

    def load_sampling(self) -> "Sampling": ...

    def load_steps(self) -> "Steps":
        """The game action by action, for `waystone.env`."""

    def columns(self) -> Columns: ...

    def new_games(self, equipment: Equipment, layout: P) -> "CompiledSimulator[P, M]":
        """Games from the deal. `layout` is any one deal for the number of players."""

    def games_from(
        self, position: P, past: Sequence[tuple[P, Any]] = (), afresh: Equipment = None
    ) -> "CompiledSimulator[P, M]":
        """Games from a position, with its unknown cards dealt afresh for each.

        `past` has the last moves that led to it, each after the position as all saw it. They hint at the hands.
        `afresh` is the equipment, if the game `deals_afresh`.
        """


class CompiledGame(Game[P, Moved]):
    """A game that always uses its kernels, and so has advice, reviews, puzzles and training.

    A CP-SAT model, pictures, a board for the browser and deck statistics stay optional.
    """

    policies: ClassVar[Mapping[str, CompiledPolicy]]
    advisor_samples: ClassVar[int]  # a budget that takes somewhat less than a tenth of a second a move
    lookahead_rounds: ClassVar[int]  # how many of the advised player's turns a sample plays on for
    swing: ClassVar[float]  # a typical change of the lead in a few rounds, by which points are weighed against chances
    point_grades: ClassVar[tuple[float, float, float]]  # the points lost by an inaccuracy, a mistake and a blunder
    error_rates: ClassVar[Mapping[str, float]] = {}  # by policy, from analyses/benchmarks/reviews.py; the worst first
    varied_rules: ClassVar[tuple[str, ...]] = ()  # the house rules that `varied` changes now and then
    hyperparameters: ClassVar[Hyperparameters]  # for a new evaluator
    distillation: ClassVar[Hyperparameters]  # for one that already plays well enough to learn from its own look-ahead
    games_a_chunk: ClassVar[int]  # about as many random games as take a tenth of a second
    shades_choices: ClassVar[bool] = False  # whether its picture of a plan shows the values of all first moves

    @abstractmethod
    def display(self) -> Display[P, Moved]: ...

    @abstractmethod
    def shorthand(self) -> Shorthand[P, Moved]: ...

    @abstractmethod
    def search(self) -> Search[P, Moved]: ...

    @abstractmethod
    def simulation(self) -> Simulation[P, Moved]: ...

    @abstractmethod
    def explanations(self) -> Explanations[P, Moved]: ...

    @abstractmethod
    def outlooks(self) -> Outlooks[P, Moved]: ...

    @abstractmethod
    def puzzling(self) -> Puzzling[P, Moved]: ...

    @abstractmethod
    def duals(self) -> Duals[P, Moved]: ...

    @abstractmethod
    def shown_in(self, records: Sequence[Record]) -> Shown: ...

    @abstractmethod
    def varied(self, equipment: Equipment, rng: random.Random) -> Equipment:
        """Random equipment and rules of a like kind, so that an evaluator learns to play on any."""


def compiled(game: AnyGame, needed_for: str) -> CompiledGame[Any, Any]:
    if not isinstance(game, CompiledGame):
        raise game.lacks(f"compiled players, which {needed_for} needs")
    return game
