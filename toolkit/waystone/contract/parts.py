"""The heavy parts of a game. Each protocol is met by the module of that name in the game's package."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from waystone.contract.position import Move
from waystone.runtime.clock import Clock

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from waystone.contract.compiled.simulator import Games
    from waystone.contract.exhibits import Exhibit

UNLIMITED_PLIES = 1000


@dataclass(frozen=True)
class Plan:
    """Turns in a row, the score that they reach, and a proven upper limit on any plan's score."""

    moves: tuple[Move, ...]
    value: int
    bound: int


@dataclass(frozen=True)
class Claim:
    """That the first mover can force a lead of at least `lead` after `plies` more moves, or at the end.

    With `depth`, lines still open after that many moves count against the claim, or for it if `hopeful`.
    """

    lead: int
    plies: int
    depth: int | None = None
    hopeful: bool = False


class Prover(Protocol):
    @property
    def nodes(self) -> int: ...

    def go_to(self, moves: Sequence[Any]) -> None:
        """Put later questions to the position after these moves from the start."""

    def limits(self, plies: int) -> tuple[int, int]:
        """Limits on the lead that need no search."""

    def test(self, claim: Claim, budget: int | None = None) -> tuple[bool | None, list[Move]]:
        """Whether the claim holds, or None if time or nodes ran out. If the mover got their way: by which move."""


class Search(Protocol):
    def perft(self, position: Any, depth: int, clock: Clock) -> int | None: ...

    def plan(self, position: Any, turns: int, pile_only: bool, clock: Clock, floor: int | None = None) -> Plan:
        """The best plan, which may be empty. Plans worth `floor` or less are of no interest."""

    def prover(self, position: Any, clock: Clock, threads: int) -> Prover: ...


class Model(Protocol):
    def plan(self, position: Any, turns: int, pile_only: bool, clock: Clock, start: Plan | None = None) -> Plan:
        """The best plan by CP-SAT. `start` is a plan to beat, and its bound is trusted."""


class Display(Protocol):
    def position_text(self, position: Any) -> str: ...

    def explain_move(self, position: Any, move: Any) -> list[str]:
        """What a move wins and why, a line a fact."""

    def hidden_facts(self, position: Any, turns: int) -> list[str]:
        """What a plan may use that the picture does not show."""

    def plan_assumptions(self, position: Any, turns: int, pile_only: bool) -> list[str]: ...


class Picture(Protocol):
    def position_figure(self, position: Any) -> "Figure": ...

    def moves_figure(self, turns: Sequence[tuple[Any, Any, str]], title: str, options: Sequence[Plan] = ()) -> "Figure":
        """A panel for each (position, move, caption). `options` are plans for the first position's choices."""


class Simulation(Protocol):
    def new_games(self, equipment: Any, players: int) -> "Games": ...

    def games_from(self, position: Any) -> "Games":
        """Games from a position, with its unknown cards dealt afresh for each."""


class Statistics(Protocol):
    def of_deck(self, equipment: Any) -> list["Exhibit"]: ...

    def caveats(self, equipment: Any) -> list[str]:
        """The stand-ins that `of_deck` depends on."""

    def of_position(self, position: Any, draws: int) -> list["Exhibit"]: ...
