"""How much a player can still gain, at most, from the board and the cards in reach."""

from typing import Annotated

from waystone.games.keltis.cards import CLOVER, END, GOAL, MOST_STONES, PATHS, STONE
from waystone.games.keltis.house_rules import MOST_FIGURES_TO_END
from waystone.games.keltis.kernels.core.layouts import FIGURES, big_plus_one, extra_of, figures_of, one_step, step_in
from waystone.games.keltis.kernels.core.state import Seat, State, fits, next_mover, step_gain, stone_points
from waystone.games.keltis.kernels.search.reach import CANNOT_STALL, plays_against_hurrying, plays_against_stalling
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import PEPPER, SALT, STIR, fold
from waystone.jit.declaring import CHECKED, helper, inline
from waystone.jit.structs import Bytes, Struct, eight_bytes

MEMO_SLOTS = 1 << 16
LONGEST_CLIMB, MOST_CARDS = 5, 14  # beyond both these turns and these cards in reach, every figure gets the end stone
STALLING_FROM = 6  # moves left; with fewer, hurrying is nearly always as good
MOST_CLIMBS = 20_000  # for one bound. Clovers cost no turn, so a board full of them has no end of ways to try.
NO_LIMIT = 1 << 20
ONE_STONE, ONE_BIG = FIGURES.unit("extra"), FIGURES.unit("big")
climb_of = Layout(
    arrivals=Bits(4, MOST_FIGURES_TO_END), has_bonus=Bits(1), turns=Bits(4, MOST_CARDS), figures=Bits(FIGURES.width)
).packer()


class Climb(Struct):
    """A remembered answer of `_climb`."""

    question: int
    plays: int
    stones_gone: int
    gain: int


class Tightenings(Struct):
    """Counted only in the tests."""

    stalling: int


class Bounds(Struct):
    pruned: Tightenings
    effort: int  # climbs worked out since the search last asked
    last_climb: int  # the effort at which the one in hand is given up
    memo: Annotated[list[Climb], MEMO_SLOTS]


@inline
def _at_most(plays: int, turns: int) -> int:
    """Cap each colour's count at the turns, so that more questions are alike."""
    for colour in range(PATHS):
        plays -= one_step(colour) * max(step_in(plays, colour) - turns, 0)
    return plays


@inline
def _step(bounds: Bounds, state: State, figures: int, colour: int, plays: int, turns: int, arrivals: int) -> int:
    """The best gain from moving that figure one step, and going on."""
    step, big, stones = step_in(figures, colour) + 1, big_plus_one(figures) - 1, extra_of(figures)
    tile, best = state.tiles[colour][step], 0
    arrivals -= step == GOAL
    for enters_big in range(2 if step == 1 and big < 0 else 1):
        after = figures + one_step(colour) + enters_big * (colour + 1) * ONE_BIG
        gain = step_gain(state, step) * (2 if enters_big or colour == big else 1)
        if arrivals:  # otherwise the game ends, and the tile is not used
            if tile == STONE and stones < MOST_STONES:
                gain += stone_points(state, stones + 1) - stone_points(state, stones)
                after += ONE_STONE
            gain += max(tile, 0) + _climb(bounds, state, after, plays, turns, arrivals, tile == CLOVER)
        best = max(best, gain)
    return best


@helper
def _climb(bounds: Bounds, state: State, figures: int, plays: int, turns: int, arrivals: int, has_bonus: bool) -> int:
    """The best gain in `turns`, with at most `plays` cards of each colour. So many `arrivals` in the goal end it.

    The `extra` of `figures` counts the player's stones.
    """
    plays = _at_most(plays, turns)
    if not plays and not has_bonus:
        return 0
    question = climb_of(arrivals, has_bonus, turns, figures)
    known = bounds.memo[fold(fold(question ^ SALT, plays ^ STIR), state.stones_gone ^ PEPPER) & (MEMO_SLOTS - 1)]
    if known.question == question and known.plays == plays and known.stones_gone == state.stones_gone:
        return known.gain
    if bounds.effort >= bounds.last_climb:
        return NO_LIMIT
    bounds.effort += 1
    best = _climb(bounds, state, figures, plays, turns, arrivals, False) if has_bonus else 0
    for colour in range(PATHS):
        step = step_in(figures, colour)
        if has_bonus and step < END and step + state.bonus_enters > 0:
            best = max(best, _step(bounds, state, figures, colour, plays, turns, arrivals))
        elif not has_bonus and step_in(plays, colour):
            fewer = plays - one_step(colour)
            if step < END:
                best = max(best, _step(bounds, state, figures, colour, fewer, turns - 1, arrivals))
            else:
                best = max(best, _climb(bounds, state, figures, fewer, turns - 1, arrivals, True))
    if bounds.effort >= bounds.last_climb:
        return NO_LIMIT  # a part was given up
    known.question, known.plays, known.stones_gone, known.gain = question, plays, state.stones_gone, best
    return best


@helper
def _turns_until_end(state: State, index: int, me: int, plies: int) -> int:
    """A seat's turns, if its adversaries end the game as fast as they can by drawing face down."""
    turns, mover, cards = 0, state.mover, state.pile_size - state.drawn
    for _ in range(plies):
        turns += mover == index
        cards -= (mover == me) != (index == me)
        if cards == 0:
            break
        mover = next_mover(state, mover)
    return turns


@helper
def _gain_on_end_stones(state: State, seat: Seat) -> int:
    """The gain with every figure on its end stone, or left out if that costs, and every tile on the way used."""
    last = state.step_points[END]
    gain, stones = max(last, 0) * (seat.big < 0), seat.stones
    for colour in range(PATHS):
        gain += max(last - state.step_points[seat.steps[colour]], 0) * (2 if colour == seat.big else 1)
        for step in range(seat.steps[colour] + 1, END + 1):
            gain += max(state.tiles[colour][step], 0)
            stones += state.tiles[colour][step] == STONE
    return gain + stone_points(state, stones) - stone_points(state, seat.stones)


@helper
def _gain_from(bounds: Bounds, state: State, seat: Seat, plays: int, turns: int) -> int:
    cards = 0
    for colour in range(PATHS):
        cards += step_in(plays, colour)
    turns, gain = min(turns, cards), NO_LIMIT
    if turns <= LONGEST_CLIMB or cards <= MOST_CARDS:
        figures = figures_of(min(seat.stones, MOST_STONES), seat.big + 1, eight_bytes(seat.steps))
        bounds.last_climb = bounds.effort + MOST_CLIMBS
        gain = _climb(bounds, state, figures, plays, turns, state.figures_to_end - state.in_goal, False)
    return gain if gain < NO_LIMIT // 2 else _gain_on_end_stones(state, seat)


@helper
def most_gain(bounds: Bounds, state: State, pile: Bytes, index: int, me: int, plies: int) -> int:
    """The most that a seat gains in `plies` moves against adversaries who only discard, and hurry or stall.

    That costs them nothing, and it is `me` against all the others. Other players can only take stones away.
    """
    seat, turns, holds_one = state.seats[index], _turns_until_end(state, index, me, plies), False
    for slot in range(seat.held):
        holds_one |= fits(seat, seat.hand[slot])
    plays = plays_against_hurrying(state, pile, index, me, turns, plies)
    # With no card that fits, the first turn is a discard.
    gain = _gain_from(bounds, state, seat, plays, turns - (turns > 0 and not holds_one))
    if gain and state.players == 2 and plies > STALLING_FROM:
        plays = plays_against_stalling(state, pile, index, MOST_CARDS + 1)
        stalled = gain if plays == CANNOT_STALL else _gain_from(bounds, state, seat, plays, NO_LIMIT)
        bounds.pruned.stalling += CHECKED * (stalled < gain)
        gain = min(gain, stalled)
    return gain
