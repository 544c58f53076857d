"""How much a player can still gain, at most, found on the board alone."""

from typing import Annotated

from waystone.games.keltis.cards import CLOVER, END, MOST_STONES, PATHS, STONE
from waystone.games.keltis.kernels.layouts import (
    FIGURES,
    big_plus_one,
    colour_of,
    extra_of,
    figures_of,
    one_step,
    step_in,
)
from waystone.games.keltis.kernels.state import Seat, State, fits, next_mover, step_gain, stone_points
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import PEPPER, SALT, fold, members
from waystone.jit.declaring import helper
from waystone.jit.structs import Struct, eight_bytes

MEMO_SLOTS = 1 << 15
LONGEST_CLIMB = 5  # turns; beyond this, every figure is simply granted the end stone
ALL_COLOURS = (1 << PATHS) - 1
MOST_CLIMBS = 20_000  # for one bound. Clovers cost no turn, so a board full of them has no end of ways to try.
NO_LIMIT = 1 << 20
ONE_STONE, ONE_BIG = FIGURES.unit("extra"), FIGURES.unit("big")
climb_of = Layout(colours=Bits(PATHS), turns=Bits(4, LONGEST_CLIMB), figures=Bits(FIGURES.width)).packer()


class Climb(Struct):
    """A remembered answer of `_climb`."""

    question: int
    stones_gone: int
    gain: int


class Bounds(Struct):
    effort: int  # climbs worked out since the search last asked
    last_climb: int  # the effort at which the one in hand is given up
    memo: Annotated[list[Climb], MEMO_SLOTS]


@helper
def _climb(bounds: Bounds, state: State, figures: int, turns: int, colours: int) -> int:
    """The best gain from `turns` steps and their bonuses, the first on one of `colours`, the rest on any path.

    The `extra` of `figures` counts the player's stones.
    """
    if turns == 0:
        return 0
    question = climb_of(colours, turns, figures)
    known = bounds.memo[fold(question ^ SALT, state.stones_gone ^ PEPPER) & (MEMO_SLOTS - 1)]
    if known.question == question and known.stones_gone == state.stones_gone:
        return known.gain
    if bounds.effort >= bounds.last_climb:
        return NO_LIMIT
    bounds.effort += 1
    best, big, stones = 0, big_plus_one(figures) - 1, extra_of(figures)
    for colour in members(colours):
        step = step_in(figures, colour) + 1
        if step > END:
            continue
        for enters_big in range(2 if step == 1 and big < 0 else 1):
            tile, factor = state.tiles[colour][step], 2 if enters_big or colour == big else 1
            after = figures + one_step(colour) + enters_big * (colour + 1) * ONE_BIG
            gain = step_gain(state, step) * factor + max(tile, 0)
            if tile == STONE and stones < MOST_STONES:
                gain += stone_points(state, stones + 1) - stone_points(state, stones)
                after += ONE_STONE
            any_colour = colours | ALL_COLOURS  # a kernel may not call itself with a bare constant
            best = max(best, gain + _climb(bounds, state, after, turns - (tile != CLOVER), any_colour))
    known.question, known.stones_gone, known.gain = question, state.stones_gone, best
    return best


@helper
def _turns_until_end(state: State, index: int, me: int, plies: int) -> int:
    """A seat's turns, if its adversaries end the game as fast as they can by drawing face down."""
    turns, mover, cards = 0, state.mover, state.pile_size - state.drawn
    for _ in range(plies):
        turns += mover == index
        cards -= (mover == me) != (index == me)
        if cards == 0 or turns > LONGEST_CLIMB + 1:
            break
        mover = next_mover(state, mover)
    return turns


@helper
def _gain_on_end_stones(state: State, seat: Seat) -> int:
    """With every figure on its end stone, or left out if that costs, and every tile on the way used."""
    last = state.step_points[END]
    gain, stones = max(last, 0) * (seat.big < 0), seat.stones
    for colour in range(PATHS):
        gain += max(last - state.step_points[seat.steps[colour]], 0) * (2 if colour == seat.big else 1)
        for step in range(seat.steps[colour] + 1, END + 1):
            gain += max(state.tiles[colour][step], 0)
            stones += state.tiles[colour][step] == STONE
    return gain + stone_points(state, stones) - stone_points(state, seat.stones)


@helper
def most_gain(bounds: Bounds, state: State, index: int, me: int, plies: int) -> int:
    """The most that a seat gains in `plies` moves against adversaries who only discard and draw face down.

    That costs them nothing, and it is `me` against all the others. Other players can only take stones away.
    """
    seat, turns, colours = state.seats[index], _turns_until_end(state, index, me, plies), 0
    for slot in range(seat.held):
        if fits(seat, seat.hand[slot]):
            colours |= (
                ALL_COLOURS if seat.steps[colour_of(seat.hand[slot])] == END else 1 << (colour_of(seat.hand[slot]))
            )
    if turns and not colours:  # the first turn must be a discard
        turns -= 1
    if turns > LONGEST_CLIMB:
        return _gain_on_end_stones(state, seat)
    figures = figures_of(min(seat.stones, MOST_STONES), seat.big + 1, eight_bytes(seat.steps))
    bounds.last_climb = bounds.effort + MOST_CLIMBS
    gain = _climb(bounds, state, figures, turns, colours if turns == 1 and colours else ALL_COLOURS)
    return gain if gain < NO_LIMIT // 2 else _gain_on_end_stones(state, seat)
