"""The house rules of Labyrinth."""

from dataclasses import dataclass, field
from typing import Annotated

from waystone.games.base.house_rules import Rule, SeatRules, between
from waystone.games.labyrinth.cards import MAX_CARDS, MAX_HAND
from waystone.support.messages.language import N_

STARTING_SQUARE = 4
HIGHEST_LIMIT = 10**9  # any number will do, though no card has more than ten matches


@dataclass(frozen=True, kw_only=True)
class Rules(SeatRules):
    hand_size: Annotated[int, Rule(N_("cards in a hand"), between(1, MAX_HAND))] = 2
    max_take: Annotated[int | None, Rule(N_("the most cards won in a turn"), between(1, HIGHEST_LIMIT))] = None
    set_aside: Annotated[int, Rule(N_("cards that leave the game unseen"), between(0, MAX_CARDS))] = field(
        default=0, repr=False
    )

    def lack_of_cards(self, cards: int, players: int) -> str | None:
        """Why so many cannot be set aside from a deck of that size, if they cannot."""
        most = max(cards - STARTING_SQUARE - players * self.hand_size, 0)
        return (
            f"{self.set_aside} leaves too few cards to fill the hands. Use 0 to {most}."
            if self.set_aside > most
            else None
        )

    @property
    def take_limit(self) -> int:
        """`max_take`, or else a number that no take reaches."""
        return min(self.max_take or MAX_CARDS, MAX_CARDS)
