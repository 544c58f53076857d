"""What conditions ask of a plan beyond its goal: cards to play, and a number of discards.

The goals themselves settle the steps, the stones and the score. A card that must be kept is packed as unknown.
"""

from typing import Annotated

from waystone.games.keltis.cards import PATHS
from waystone.games.keltis.kernels.core.layouts import (
    DISCARD,
    PLAY,
    UNKNOWN,
    colour_of,
    kind_of,
    operand_of,
    values_between,
    with_copy,
    without_copy,
)
from waystone.games.keltis.kernels.core.state import State, score
from waystone.jit.bits import scramble
from waystone.jit.declaring import CHECKED, helper, inline
from waystone.jit.structs import Bytes, Ints, Struct

LOW, HIGH = range(2)


class Refusals(Struct):
    """Counted only in the tests."""

    card_shut_out: int
    card_out_of_reach: int
    shorter_plan: int


class Terms(Struct):
    apply: int  # at all
    is_counting: int
    wanted: Annotated[Ints, PATHS]  # card sets, as is the next
    played: Annotated[Ints, PATHS]
    discards: int
    discard_limits: Annotated[Ints, 2]
    # Only counting needs these three, to tell where a plan would already have been a solution.
    step_limits: Annotated[Ints, PATHS, 2]
    stone_limits: Annotated[Ints, 2]
    score_limits: Annotated[Ints, 2]
    pruned: Refusals


@inline
def tally(terms: Terms, action: int, is_made: bool) -> None:
    """Keep the terms' counts as an action is made, or taken back."""
    card = operand_of(action)
    if kind_of(action) == PLAY:
        played = terms.played[colour_of(card)]
        terms.played[colour_of(card)] = with_copy(played, card) if is_made else without_copy(played, card)
    elif kind_of(action) == DISCARD:
        terms.discards += 1 if is_made else -1


@inline
def still_wanted(terms: Terms, colour: int) -> int:
    return terms.wanted[colour] & ~terms.played[colour]


@inline
def discards_due(terms: Terms) -> int:
    return max(terms.discard_limits[LOW] - terms.discards, 0)


@inline
def may_discard(terms: Terms) -> bool:
    return not terms.apply or terms.discards < terms.discard_limits[HIGH]


@inline
def _within(limits: Ints, number: int) -> bool:
    return limits[LOW] <= number <= limits[HIGH]


@helper
def are_met(terms: Terms, state: State) -> bool:
    seat = state.seats[0]
    for colour in range(PATHS):
        if still_wanted(terms, colour) or not _within(terms.step_limits[colour], seat.steps[colour]):
            return False
    is_right = _within(terms.stone_limits, seat.stones) and _within(terms.score_limits, score(state, seat))
    return is_right and not discards_due(terms)


@helper
def can_be_met(terms: Terms, state: State, pile: Bytes, turns: int, pile_only: int) -> bool:
    """Whether each wanted card still fits its row, and is held or can be drawn."""
    seat = state.seats[0]
    for colour in range(PATHS):
        wanted, in_reach = still_wanted(terms, colour), terms.played[colour]
        if wanted & ~values_between(seat.low[colour], seat.high[colour]):
            terms.pruned.card_shut_out += CHECKED
            return False
        if wanted:
            for slot in range(seat.held):
                in_reach = with_copy(in_reach, seat.hand[slot]) if colour_of(seat.hand[slot]) == colour else in_reach
            for index in range(state.drawn, min(state.drawn + turns, state.pile_size)):
                in_reach = with_copy(in_reach, pile[index]) if colour_of(pile[index]) == colour else in_reach
            for level in range(0 if pile_only else state.height[colour]):
                card = state.discards[colour][level]
                in_reach = with_copy(in_reach, card) if card != UNKNOWN else in_reach
            if wanted & ~in_reach:
                terms.pruned.card_out_of_reach += CHECKED
                return False
    return True


@helper
def progress_hash(terms: Terms, with_discards: bool) -> int:
    """What tells two like positions apart: how far the terms are met, and when counting, all the cards played."""
    is_limited = terms.discard_limits[HIGH] < 1 << 20
    key = (terms.discards if is_limited else discards_due(terms)) + 1 if with_discards else 0
    for colour in range(PATHS):
        key = scramble(key + 1) ^ (terms.played[colour] if terms.is_counting else still_wanted(terms, colour))
    return scramble(key)
