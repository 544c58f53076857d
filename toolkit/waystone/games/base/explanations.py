"""Facts about moves. Each is data, which tests hold against the rules, and words itself in one short sentence."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from waystone.games.base.position import Position
from waystone.support.messages.language import _
from waystone.support.results import as_json

MOST_REASONS = 3
RARE_REPLY = 0.05  # a less likely one is not named


@dataclass(frozen=True)
class Fact(ABC):
    @abstractmethod
    def __str__(self) -> str: ...

    def to_json(self) -> dict[str, Any]:
        """A card, a colour or a cell is its text."""

        def plain(value: Any) -> Any:
            if type(value) is tuple:
                return list(map(plain, value))
            return as_json(value) if type(value) in (int, float, bool, type(None)) else str(value)

        kind = re.sub(r"\B([A-Z])", r"_\1", type(self).__name__).lower()
        return {"kind": kind, **{name: plain(value) for name, value in vars(self).items()}, "text": str(self)}


@dataclass(frozen=True)
class EndsGame(Fact):
    score: int
    lead: int | None  # None for a lone player

    def __str__(self) -> str:
        if self.lead is None:
            return _("It ends the game.")
        scores = {"own": self.score, "other": self.score - self.lead}
        if self.lead > 0:
            return _("It ends the game and wins it, at {own} to {other}.", **scores)
        if self.lead == 0:
            return _("It ends the game and shares the win, at {own} to {other}.", **scores)
        return _("It ends the game and loses it, at {own} to {other}.", **scores)


@dataclass(frozen=True)
class Reply(Fact):
    """What an opponent can do next that hurts, with any of some cards."""

    player: int
    cards: tuple[Any, ...]
    chance: float  # that they hold one
    move: Any  # with the first of the cards

    @property
    @abstractmethod
    def deed(self) -> str:
        """What it does, in a few words."""

    @property
    def is_decisive(self) -> bool:
        """Whether it ends the game against the player."""
        return False


class Advantage(NamedTuple):
    """What one move has that another lacks."""

    weight: float  # roughly what that is worth, in the game's swings
    words: str  # a sentence on the better move, which calls it "it"


def ending_facts(before: Position, after: Position) -> Iterator[Fact]:
    if after.is_over:
        yield EndsGame(after.scores()[before.mover], after.lead(before.mover) if len(after.players) > 1 else None)


def leading_sentences(facts: Iterable[Fact]) -> tuple[str, ...]:
    """A game lists the facts that matter most first."""
    return tuple(map(str, facts))[:MOST_REASONS]


def opponents_of(position: Position) -> list[int]:
    """The other seats, in the order of their turns."""
    return [seat % len(position.players) for seat in range(position.mover + 1, position.mover + len(position.players))]
