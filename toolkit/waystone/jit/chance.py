"""Random numbers for kernels. Each game or sample seeds its own streams, so no result depends on threads."""

from waystone.jit.bits import STIR, fold, lowest, scramble, size, without_lowest, wrapping_add
from waystone.jit.declaring import inline
from waystone.jit.structs import Struct


class Dice(Struct):
    state: int


@inline
def reseed(dice: Dice, seed: int, index: int, stream: int) -> None:
    dice.state = scramble(scramble(seed) ^ (index << 2 | stream))


@inline
def roll(state: int, count: int) -> tuple[int, int]:
    """The next state, and a uniform number from 0 to count - 1, by the wyrand generator."""
    state = wrapping_add(state, STIR)
    return state, (fold(state, state ^ -0x7447B46C69D15337) & 0xFFFFFFFF) * count >> 32


@inline
def below(dice: Dice, count: int) -> int:
    dice.state, number = roll(dice.state, count)
    return number


@inline
def any_member(dice: Dice, choices: int) -> int:
    """A uniform member of a set that is not empty."""
    for _ in range(below(dice, size(choices))):
        choices = without_lowest(choices)
    return lowest(choices)
