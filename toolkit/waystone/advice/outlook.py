"""What playouts to the end say of a move, and of its gap to a better one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from waystone.support.messages.words import chance_words
from waystone.support.results import Result
from waystone.support.statistics.intervals import Interval


@dataclass(frozen=True)
class GapPart(Result):
    """How much more lead the first move gets from one source. `own` and `given_away` add up to `points`."""

    source: str
    points: float
    points_interval: Interval
    own: float  # what the mover gets less with this move
    given_away: float  # what each playout's best opponent gets more
    is_clear: bool  # more than noise, allowing for the number of sources


@dataclass(frozen=True)
class Harm(Result):
    """An opponent's next move."""

    player: int
    deed: str
    chance: float
    chance_interval: Interval

    def __str__(self) -> str:
        return f"In {chance_words(self.chance)} of the playouts, player {self.player}'s next move {self.deed}."


@dataclass(frozen=True)
class Outlook(Result):
    """The `parts` add up to the `gap`, which is the first move's mean final lead less this one's."""

    playouts: int
    items: tuple[Mapping[str, float], ...]
    scores: Mapping[int, float]
    lead: float
    lead_interval: Interval
    gap: float
    gap_interval: Interval
    parts: tuple[GapPart, ...]
    reply: Harm | None
    board: Mapping[str, Any]
