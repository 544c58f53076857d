"""The house rules of Labyrinth."""

from dataclasses import dataclass
from typing import Annotated

from waystone.game.house_rules import HouseRules, Rule, between
from waystone.games.labyrinth.cards import MAX_CARDS, MAX_HAND

HIGHEST_LIMIT = 10**9  # any number will do, though no card has more than ten matches


@dataclass(frozen=True, kw_only=True)
class Rules(HouseRules):
    hand_size: Annotated[int, Rule("cards in a hand", between(1, MAX_HAND))] = 2
    max_take: Annotated[int | None, Rule("the most cards won in a turn", between(1, HIGHEST_LIMIT))] = None

    @property
    def take_limit(self) -> int:
        """`max_take`, or else a number that no take reaches."""
        return min(self.max_take or MAX_CARDS, MAX_CARDS)
