"""What playouts to the end say of a move, and of its gap to a better one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from waystone.support.results import Result, unlisted
from waystone.support.statistics.intervals import Interval


@dataclass(frozen=True)
class GapPart(Result):
    """What one source of points adds to the gap between two moves.

    Attributes:
        source, points, points_interval: a source, and how much more lead the first move gets from it
        own, given_away: its two sides: what the mover gets less, and what the best opponent gets more
        is_clear: whether it is more than noise, allowing for the number of sources
    """

    source: str
    points: float
    points_interval: Interval
    own: float
    given_away: float
    is_clear: bool


@dataclass(frozen=True)
class Harm(Result):
    """An opponent's next move that hurts.

    Attributes:
        player, deed: an opponent, and what their next move may do
        chance, chance_interval: how often it does that in the playouts
        sentence: the same in words
    """

    player: int
    deed: str
    chance: float
    chance_interval: Interval
    sentence: str = unlisted(default="")

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True)
class Outlook(Result):
    """What playouts to the end say of a move.

    Attributes:
        playouts: how many games were played to the end
        items: for each player, the mean final points from each source
        scores: the chance of each final score of the mover
        lead, lead_interval: the mean final lead over each playout's best opponent
        gap, gap_interval: the first move's lead less this one's
        parts: a `GapPart` for each source. They add up to the `gap`.
        reply: the likeliest `Harm`, or null if none has a chance of 5%
        board: Keltis: `steps` has, by player and path, the chance of ending on each step, and `stones` each player's
            chance of each stone. Labyrinth: `given_away` has, by cell, the chance that an opponent takes that card
            next.
    """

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
