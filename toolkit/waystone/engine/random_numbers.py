"""Random numbers for kernels. Each game or sample seeds its own streams, so no result depends on threads."""

import math

from waystone.jit.bits import STIR, fold, lowest, scramble, size, without_lowest, wrapping_add
from waystone.jit.declaring import inline
from waystone.jit.structs import Struct

FRACTION = (1 << 32) - 1
PRIMES = [number for number in range(2, 100) if all(number % factor for factor in range(2, number))]
EVEN_STEPS = tuple(math.isqrt(prime << 64) & FRACTION for prime in PRIMES)


class Dice(Struct):
    state: int


class EvenDice(Struct):
    """Every throw is fair, but from sample to sample the nth throw walks evenly over its range, so luck cancels out.

    This is Richtmyer's sequence: each throw has a random start, and the square root of its own prime for a step.
    """

    seed: int
    sample: int
    throws_left: int  # then the plain dice take over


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


@inline
def start_sample(even: EvenDice, seed: int, sample: int) -> None:
    even.seed, even.sample, even.throws_left = scramble(seed), sample & FRACTION >> 2, len(EVEN_STEPS)


@inline
def evenly_below(even: EvenDice, dice: Dice, count: int) -> int:
    if not even.throws_left:
        return below(dice, count)
    start, step = scramble(even.seed ^ even.throws_left) & FRACTION, EVEN_STEPS[len(EVEN_STEPS) - even.throws_left]
    even.throws_left -= 1
    return (start + even.sample * step & FRACTION) * count >> 32
