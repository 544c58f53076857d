"""How the reference policies, `random` and `greedy`, choose."""

from waystone.games.compiled.random_numbers import Rng, any_member, random_below
from waystone.games.keltis.cards import PATHS
from waystone.games.keltis.kernels.core.state import Seat, fits, gap_to_either_end
from waystone.jit.bits import lowest, size
from waystone.jit.declaring import helper, inline

NO_FIT = 15  # has every bit of any gap


@inline
def random_size(seat: Seat, rng: Rng, colour: int) -> bool:
    return seat.big < 0 and (random_below(rng, PATHS - seat.out) | seat.steps[colour]) == 0


@inline
def any_colour(rng: Rng, colours: int) -> int:
    """Pick a colour as `any_member` would, without a loop of unpredictable length."""
    skip = random_below(rng, size(colours))
    for skipped in range(PATHS - 1):
        colours &= colours - (skip > skipped)
    return lowest(colours)


@helper
def greedy_slot(seat: Seat, rng: Rng) -> int:
    """Choose greedy's card, with masks for branches, since the cards cannot be predicted."""
    smallest, slots = NO_FIT, 0
    for slot in range(seat.held):
        distance = gap_to_either_end(seat, seat.hand[slot]) | NO_FIT & fits(seat, seat.hand[slot]) - 1
        slots = slots & -(distance >= smallest) | (distance <= smallest) << slot
        smallest = min(smallest, distance)
    return any_member(rng, slots)
