"""Where a move leads, and what makes up its gap to a better one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from waystone.games.base.explanations import Reply
from waystone.games.base.position import Move
from waystone.support.results import Result, unlisted
from waystone.support.statistics.intervals import Interval

PROSPECTS = "prospects"


@dataclass(frozen=True)
class GapPart(Result):
    """What one source of points adds to the gap between two moves.

    Attributes:
        source, points, points_interval: a source, and how much more lead the first move gets from it
        own, given_away: its two sides: what the mover gets less, and what the best opponent gets more. Prospects count
            as the mover's own.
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
        player, deed: the next player, and what their move may do
        cards, move: the cards that allow it, and the move with the first of them. In Labyrinth without a deck, a dead
            end with a treasure stands for every card that has it.
        chance, chance_interval: the chance that they hold one. It is worked out, so both ends are that chance.
        sentence: the same in words
    """

    player: int
    deed: str
    cards: tuple[str, ...]
    move: Move
    chance: float
    chance_interval: Interval
    sentence: str = unlisted(default="")

    @staticmethod
    def of(reply: Reply) -> "Harm":
        cards, chance = tuple(map(str, reply.cards)), reply.chance
        return Harm(reply.player, reply.deed, cards, reply.move, chance, (chance, chance), str(reply))

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True)
class Outlook(Result):
    """Where a move leads. `items`, `scores` and `board` come from whole games, and the rest from the ranking.

    Attributes:
        playouts: how many games were played to the end
        items: for each player, the mean final points from each source
        scores: the chance of each final score of the mover
        lead, lead_interval: those of the move
        gap, gap_interval: the first move's lead less this one's
        parts: a `GapPart` for each source within the look-ahead, and last for the `prospects` that the evaluator sees
            beyond. They add up to the `gap`.
        reply: the worst `Harm`, or null if none has a chance of 5%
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
