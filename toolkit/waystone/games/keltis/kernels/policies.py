"""How the reference policies, `random` and `greedy`, choose."""

from waystone.games.keltis.cards import PATHS, VALUES
from waystone.games.keltis.kernels.layouts import colour_of, value_of
from waystone.games.keltis.kernels.state import Seat, fits
from waystone.jit.bits import lowest, size
from waystone.jit.chance import Dice, any_member, below
from waystone.jit.declaring import helper, inline


@inline
def _greedy_gap(seat: Seat, card: int) -> int:
    """`greedy` is fixed, so it opens a row from either end under any rules."""
    last, value = seat.last[colour_of(card)], value_of(card)
    return abs(value - last) if last >= 0 else min(value, VALUES - 1 - value)


@inline
def gap(seat: Seat, card: int) -> int:
    """To the row's last value, or for a new row to the nearer end from which it may start."""
    return value_of(card) if seat.must_rise and seat.last[colour_of(card)] < 0 else _greedy_gap(seat, card)


@inline
def random_size(seat: Seat, dice: Dice, colour: int) -> bool:
    return seat.big < 0 and (below(dice, PATHS - seat.out) | seat.steps[colour]) == 0


@inline
def any_colour(dice: Dice, colours: int) -> int:
    """As `any_member`, without a loop of unpredictable length."""
    skip = below(dice, size(colours))
    for skipped in range(PATHS - 1):
        colours &= colours - (skip > skipped)
    return lowest(colours)


@helper
def greedy_slot(seat: Seat, dice: Dice) -> int:
    smallest, slots = 99, 0
    for slot in range(seat.held):
        distance = _greedy_gap(seat, seat.hand[slot]) if fits(seat, seat.hand[slot]) else 99
        slots = (slots if distance >= smallest else 0) | (distance <= smallest) << slot
        smallest = min(smallest, distance)
    return any_member(dice, slots)
