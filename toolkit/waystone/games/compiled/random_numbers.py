"""Random numbers for kernels. Each game or sample seeds its own streams, so no result depends on threads."""

import math

from waystone.jit.bits import STIR, fold, lowest, scramble, size, without_lowest, wrapping_add
from waystone.jit.declaring import inline
from waystone.jit.structs import Struct

FRACTION = (1 << 32) - 1
PRIMES = [number for number in range(2, 100) if all(number % factor for factor in range(2, number))]
STRATIFIED_STEPS = tuple(math.isqrt(prime << 64) & FRACTION for prime in PRIMES)


class Rng(Struct):
    state: int


class StratifiedRng(Struct):
    """Every throw is fair, but from sample to sample the nth throw walks evenly over its range, so luck cancels out.

    This is Richtmyer's sequence: each throw has a random start, and the square root of its own prime for a step.
    """

    seed: int
    sample: int
    draws_left: int  # then the plain generators take over


@inline
def reseed(rng: Rng, seed: int, index: int, stream: int) -> None:
    rng.state = scramble(scramble(seed) ^ (index << 2 | stream))


@inline
def next_random(state: int, count: int) -> tuple[int, int]:
    """The next state, and a uniform number from 0 to count - 1, by the wyrand generator."""
    state = wrapping_add(state, STIR)
    return state, (fold(state, state ^ -0x7447B46C69D15337) & 0xFFFFFFFF) * count >> 32


@inline
def random_below(rng: Rng, count: int) -> int:
    rng.state, number = next_random(rng.state, count)
    return number


@inline
def any_member(rng: Rng, choices: int) -> int:
    """A uniform member of a set that is not empty."""
    for _ in range(random_below(rng, size(choices))):
        choices = without_lowest(choices)
    return lowest(choices)


@inline
def start_sample(stratified: StratifiedRng, seed: int, sample: int) -> None:
    stratified.seed, stratified.sample, stratified.draws_left = (
        scramble(seed),
        sample & FRACTION >> 2,
        len(STRATIFIED_STEPS),
    )


@inline
def stratified_below(stratified: StratifiedRng, rng: Rng, count: int) -> int:
    if not stratified.draws_left:
        return random_below(rng, count)
    start, step = (
        scramble(stratified.seed ^ stratified.draws_left) & FRACTION,
        STRATIFIED_STEPS[len(STRATIFIED_STEPS) - stratified.draws_left],
    )
    stratified.draws_left -= 1
    return (start + stratified.sample * step & FRACTION) * count >> 32
