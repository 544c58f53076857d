"""Who sits where in each of a simulation's games, and which games share a deal."""

import functools
import itertools
from dataclasses import dataclass

Order = tuple[int, ...]  # by seat: the place in the line-up of whoever sits there


@functools.cache
def _every_order(players: int) -> tuple[Order, ...]:
    """Each circle of neighbours goes once round the table, so a run of any length shares the seats out evenly."""
    circles = ((0, *others) for others in itertools.permutations(range(1, players)))
    return tuple(circle[-shift:] + circle[:-shift] for circle in circles for shift in range(players))


@dataclass(frozen=True)
class Seating:
    """Game n, counted from 0, is played in order n, modulo their number. Its deal is n // games_a_deal."""

    rotate: bool = False
    paired: bool = False
    passes_hands: bool = False  # each deal is played once with each hand in each seat. Only for new deals.

    def orders(self, players: int) -> tuple[Order, ...]:
        return _every_order(players) if self.rotate or self.paired else (tuple(range(players)),)

    def games_a_deal(self, players: int) -> int:
        if self.passes_hands:
            return players
        return len(self.orders(players)) if self.paired else 1

    def order_of(self, game: int, players: int) -> Order:
        orders = self.orders(players)
        return orders[game % len(orders)]

    def __str__(self) -> str:
        return "each deal in every order of seats" if self.paired else "seats rotated" if self.rotate else "fixed seats"


FIXED_SEATS = Seating()
