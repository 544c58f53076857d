"""The house rules of Keltis, and what follows from them alone."""

from dataclasses import dataclass
from typing import Annotated, Literal

from waystone.games.base.house_rules import Rule, SeatRules, between, never_falling
from waystone.games.keltis.cards import DECK_SIZE, END, MAX_HAND, MOST_STONES, Row, direction
from waystone.support.files.fields import as_switch
from waystone.support.messages.errors import one_of
from waystone.support.messages.language import N_, _

MOST_FIGURES_TO_END = 10
MOST_POINTS = 50  # for a step, or for the stones
SET_ASIDE_BY_TWO = 30
_LAST_FIGURES = (
    N_("first figure"),
    N_("second figure"),
    N_("third figure"),
    N_("fourth figure"),
    N_("fifth figure"),
    N_("sixth figure"),
    N_("seventh figure"),
    N_("eighth figure"),
    N_("ninth figure"),
    N_("tenth figure"),
)


@dataclass(frozen=True, kw_only=True)
class Rules(SeatRules):
    bonus_enters: Annotated[bool, Rule(N_("whether a bonus may bring a new figure in"), as_switch)] = False
    hand_size: Annotated[int, Rule(N_("cards in a hand"), between(1, MAX_HAND))] = 8
    set_aside: Annotated[int | None, Rule(N_("cards that leave the game unseen"), between(0, DECK_SIZE - 2))] = None
    step_points: Annotated[
        tuple[int, ...], Rule(N_("the points of steps 1 to 9"), never_falling(END, -MOST_POINTS, MOST_POINTS))
    ] = (-4, -3, -2, 1, 2, 3, 6, 7, 10)
    stone_points: Annotated[
        tuple[int, ...],
        Rule(N_("the points for 0 to 5 stones"), never_falling(MOST_STONES + 1, -MOST_POINTS, MOST_POINTS)),
    ] = (-4, -3, 2, 3, 6, 10)
    figures_to_end: Annotated[
        int, Rule(N_("figures in the goal area that end the game"), between(1, MOST_FIGURES_TO_END))
    ] = 5
    rows: Annotated[
        Literal["either", "rising"], Rule(N_("the way that rows go"), lambda way: one_of("", way, ("either", "rising")))
    ] = "either"

    @property
    def points_by_step(self) -> tuple[int, ...]:
        """The points of each step, from step 0, which is off the board."""
        return (0, *self.step_points)

    @property
    def last_figure(self) -> str:
        """The one whose arrival in the goal area ends the game."""
        return _(_LAST_FIGURES[self.figures_to_end - 1])

    @property
    def row_rule(self) -> str:
        return _("By the house rule, a row never falls.") if self.rows == "rising" else _("A row goes one way only.")

    def points_for_stones(self, stones: int) -> int:
        return self.stone_points[min(stones, MOST_STONES)]

    def cards_set_aside(self, players: int) -> int:
        if self.set_aside is not None:
            return self.set_aside
        return SET_ASIDE_BY_TWO if players == 2 else 0

    def lack_of_a_pile(self, players: int) -> str | None:
        """Why no game can be dealt, if none can."""
        most = DECK_SIZE - players * self.hand_size - 1
        if self.cards_set_aside(players) <= most:
            return None
        return f"{self.set_aside} leaves no pile after the hands are dealt. Use 0 to {most}."

    def direction(self, row: Row) -> int:
        return 1 if row and self.rows == "rising" else direction(row)

    def fits(self, row: Row, value: int) -> bool:
        return not row or (value - row[-1]) * self.direction(row) >= 0
