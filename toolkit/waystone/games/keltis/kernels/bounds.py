"""How much a player can still gain, at most, found on the board alone."""

from typing import Annotated

from waystone.games.keltis.cards import CLOVER, END, STONE
from waystone.games.keltis.kernels.state import Seat, State, fits, next_mover, step_points, stone_points
from waystone.jit.bits import fold
from waystone.jit.compiling import helper
from waystone.jit.structs import Ints, Struct, eight_bytes

MEMO_SLOTS = 1 << 15
LONGEST_CLIMB = 5  # turns; beyond this, every figure is simply granted the end stone
ALL_COLOURS = 31
MOST_CLIMBS = 20_000  # for one bound. Clovers cost no turn, so a board full of them has no end of ways to try.
NO_LIMIT = 1 << 20


class Bounds(Struct):
    effort: int  # climbs worked out since the search last asked
    last_climb: int  # the effort at which the one in hand is given up
    memo: Annotated[Ints, MEMO_SLOTS, 3]


@helper
def _climb(bounds: Bounds, state: State, figures: int, gone: int, turns: int, colours: int) -> int:
    """The best gain from `turns` steps and their bonuses, the first on one of `colours`, the rest on any path.

    figures   | stones 4 | big + 1, 4 bits | the step of each colour, a byte each |
    """
    if turns == 0:
        return 0
    key = figures | turns << 48 | colours << 52
    entry = bounds.memo[fold(key ^ 0x243F6A8885A308D3, gone ^ 0x13198A2E03707344) & (MEMO_SLOTS - 1)]
    if entry[0] == key and entry[1] == gone:
        return entry[2]
    if bounds.effort >= bounds.last_climb:
        return NO_LIMIT
    bounds.effort += 1
    best, big, stones = 0, (figures >> 40 & 15) - 1, figures >> 44
    for colour in range(5):
        step = (figures >> 8 * colour & 255) + 1
        if step > END or not colours >> colour & 1:
            continue
        for doubled in range(2 if step == 1 and big < 0 else 1):
            tile, after = state.tiles[colour][step], figures + (1 << 8 * colour) + (doubled * (colour + 1) << 40)
            gain = (step_points(step) - step_points(step - 1)) * (2 if doubled or colour == big else 1) + max(tile, 0)
            if tile == STONE and stones < 5:
                gain += stone_points(stones + 1) - stone_points(stones)
                after += 1 << 44
            best = max(best, gain + _climb(bounds, state, after, gone, turns - (tile != CLOVER), colours | ALL_COLOURS))
    entry[0], entry[1], entry[2] = key, gone, best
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
    """With every figure on its end stone and every tile on the way used, which no play can beat."""
    gain, stones = step_points(END) * (seat.big < 0), seat.stones
    for colour in range(5):
        gain += (step_points(END) - step_points(seat.steps[colour])) * (2 if colour == seat.big else 1)
        for step in range(seat.steps[colour] + 1, END + 1):
            gain += max(state.tiles[colour][step], 0)
            stones += state.tiles[colour][step] == STONE
    return gain + stone_points(stones) - stone_points(seat.stones)


@helper
def most_gain(bounds: Bounds, state: State, index: int, me: int, plies: int) -> int:
    """The most that a seat gains in `plies` moves against adversaries who only discard and draw face down.

    That costs them nothing, and it is `me` against all the others. Other players can only take stones away.
    """
    seat, turns, colours = state.seats[index], _turns_until_end(state, index, me, plies), 0
    for slot in range(seat.held):
        if fits(seat, seat.hand[slot]):
            colours |= ALL_COLOURS if seat.steps[seat.hand[slot] >> 4] == END else 1 << (seat.hand[slot] >> 4)
    if turns and not colours:  # the first turn must be a discard
        turns -= 1
    if turns > LONGEST_CLIMB:
        return _gain_on_end_stones(state, seat)
    figures = eight_bytes(seat.steps) | seat.big + 1 << 40 | min(seat.stones, 5) << 44
    bounds.last_climb = bounds.effort + MOST_CLIMBS
    gain = _climb(bounds, state, figures, state.stones_gone, turns, colours if turns == 1 and colours else ALL_COLOURS)
    return gain if gain < NO_LIMIT // 2 else _gain_on_end_stones(state, seat)
