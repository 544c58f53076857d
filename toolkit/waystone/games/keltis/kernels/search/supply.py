"""Whether the cards in reach can supply the plays that a plan needs. A "no" is a proof; a "yes" is only a hope.

With face-down draws alone, cards arrive at known turns. A card that is to be played is *ready* once it and all
before it in its row have arrived. Any plan then obeys two limits at every turn:

    waiting   the cards that have arrived but are not ready must leave a hand slot for that turn's card
    late      the cards that are ready no earlier must fit into the turns that are left

With draws from the discards, face-down cards arrive no sooner. Waiting is free, as a card can be parked on its
pile. A card that is dug up counts as late at every face-down card that the plan needs: drawn before that card it
delays it by a turn, and drawn after it, it is played after it. The first limit gives way to another:

    digs      the draws that reach the deepest card of each pile, the face-down one too, must fit into the turns

All are sums over the colours. So each colour lists its *patterns*, the least demanding ways to play each
number of its cards, and a short search looks for one pattern a colour whose sum keeps the limits.

An example, with face-down draws, a hand of two cards and three turns, counted from 0. The red row is [1] and rises,
the hand is red7 and red9, and the pile starts with red3. Can three red cards be played? They would have to go
in the order 3, 7, 9. The 3 arrives for turn 1, so all three are ready at turn 1:

    turn                0   1   2
    waiting             2   0   0       the 7 and the 9. The limit is 1, so that a slot is left: too many.
    late                3   3   0       the limits are the 3, 2 and 1 turns that are left: too many at turn 1.

So the answer is no. Two cards are fine: the 7 and the 9 are ready at once, so none waits, and `late` is 2, 0, 0.
"""

from typing import Annotated

from waystone.games.keltis.cards import CLOVER, END, PATHS
from waystone.games.keltis.kernels.core.layouts import PILE, UNKNOWN
from waystone.games.keltis.kernels.core.state import State
from waystone.games.keltis.kernels.search.patterns import (
    EACH_LANE_128,
    LANE_BITS,
    LANE_WORDS,
    LANES,
    LANES_A_WORD,
    Pattern,
    Patterns,
    find_patterns,
    lanes_before,
    make_room,
)
from waystone.jit.bits import wrapping_add
from waystone.jit.declaring import CHECKED, helper, inline
from waystone.jit.structs import Bytes, Ints, Struct, clear

MAX_COMBINATIONS = 200_000  # after so many sums, the answer is a hopeful yes
FULL_LANE = 127  # a sum's lanes start at this less their limit, so that the top bit means too much


class Refusals(Struct):
    """How often each rule has said no. They are counted only in the tests."""

    too_few_draws: int
    too_few_cards: int
    last_clover: int
    waiting: int
    late: int
    digs: int
    late_with_discards: int


class Supply(Struct):
    pile_only: int
    least: Annotated[Ints, PATHS]  # the question: plays of each colour from least to most, `need` in all
    most: Annotated[Ints, PATHS]
    steps: Annotated[Ints, PATHS]  # where the figures are to end
    plays: Annotated[Ints, PATHS]  # of each colour, in the sum at hand
    digs: Annotated[Ints, PATHS]  # likewise
    first: Annotated[Ints, PATHS]  # each colour's patterns in the store, most plays first
    end: Annotated[Ints, PATHS]
    reach: Annotated[Ints, PATHS + 1]  # the most plays that this colour and the later ones have
    sums: Annotated[list[Pattern], PATHS + 1]  # of the patterns chosen for the colours before this one
    combinations: int
    pruned: Refusals
    patterns: Patterns


@helper
def _pays_for_last_clovers(supply: Supply, state: State) -> bool:
    """Whether each path that ends on a clover gets one card's worth more than its other steps use up.

    That step's bonus comes back only afterwards. Until then another path can have spared, at most, its cards
    played less the steps that used one up.
    """
    spared, most_wanted = 0, 0
    for colour in range(PATHS):
        here, there, plays = state.seats[0].steps[colour], supply.steps[colour], supply.plays[colour]
        used_up, spare = 0, 0
        for step in range(here + 1, there + 1):
            used_up += state.tiles[colour][step] != CLOVER
            spare = max(spare, min(plays, step - here) - used_up)
        if there == END:
            spare = max(spare, plays - used_up)
        spared += spare
        if here < there and state.tiles[colour][there] == CLOVER:
            most_wanted = max(most_wanted, used_up + 1 - plays + spare)
    supply.pruned.last_clover += CHECKED * (spared < most_wanted)
    return spared >= most_wanted


@inline
def _add_pattern(after: Pattern, before: Pattern, pattern: Pattern) -> None:
    after.ready, after.digs = max(before.ready, pattern.ready), before.digs + pattern.digs
    for word in range(LANE_WORDS):
        after.waiting[word] = wrapping_add(before.waiting[word], pattern.waiting[word])
        after.late[word] = wrapping_add(before.late[word], pattern.late[word])


@inline
def _keeps_limits(supply: Supply, total: Pattern, turns: int) -> bool:
    pruned, waiting, late = supply.pruned, 0, 0
    if supply.pile_only:
        for word in range(LANE_WORDS):
            waiting |= total.waiting[word] & EACH_LANE_128
            late |= total.late[word] & EACH_LANE_128
        pruned.waiting += CHECKED * (waiting != 0 and late == 0)
        pruned.late += CHECKED * (late != 0 and waiting == 0)
        return waiting | late == 0
    if total.ready + total.digs >= turns:
        pruned.digs += CHECKED
        return False
    for word in range(LANE_WORDS):  # only up to the last face-down card that is needed
        late |= total.late[word] & lanes_before(total.ready + 1, turns, word) << LANE_BITS - 1
    pruned.late_with_discards += CHECKED * (late != 0)
    return late == 0


@helper
def _combine(supply: Supply, state: State, colour: int, need: int, turns: int) -> bool:
    """Whether the colours from here on can add `need` plays to the sum so far."""
    if colour == PATHS:
        return _pays_for_last_clovers(supply, state)
    if supply.combinations > MAX_COMBINATIONS:
        return True
    before, after = supply.sums[colour], supply.sums[colour + 1]
    least = max(supply.least[colour], need - supply.reach[colour + 1])
    for index in range(supply.first[colour], supply.end[colour]):
        pattern = supply.patterns.store[index]
        if pattern.plays < least:
            break
        if pattern.plays <= supply.most[colour]:
            supply.plays[colour], supply.digs[colour] = pattern.plays, pattern.digs
            supply.combinations += 1
            _add_pattern(after, before, pattern)
            if _keeps_limits(supply, after, turns) and _combine(supply, state, colour + 1, need - pattern.plays, turns):
                return True
    return False


@inline
def _start_sum(supply: Supply, state: State, pile: Bytes, turns: int) -> None:
    """Fill each lane of the empty sum, so that it overflows when its limit is passed."""
    seat, empty, known, counted = state.seats[0], supply.sums[0], 0, 0
    for slot in range(seat.held):
        known += seat.hand[slot] != UNKNOWN
    clear(empty)
    for lane in range(min(turns, LANES)):
        turn = lane if turns <= LANES else lane * turns // LANES
        while supply.pile_only and counted < turn:  # an unknown card cannot be moved, so it blocks its slot for good
            known -= pile[state.drawn + counted] == UNKNOWN
            counted += 1
        word, shift = lane // LANES_A_WORD, LANE_BITS * (lane % LANES_A_WORD)
        empty.waiting[word] |= FULL_LANE - max(known - 1, 0) << shift
        empty.late[word] |= max(FULL_LANE - (turns - turn), 0) << shift


@helper
def has_enough(supply: Supply, state: State, pile: Bytes, turns: int, need: int) -> bool:
    # The hand keeps its size, so each card played leaves one fewer to draw, and the last face-down one ends the game.
    to_draw = state.pile_size - state.drawn
    for colour in range(PATHS):
        to_draw += state.height[colour]
    if need > to_draw:
        supply.pruned.too_few_draws += CHECKED
        return False

    # With the most cards of every colour, and no thought of when they come.
    make_room(supply.patterns)
    for colour in range(PATHS - 1, -1, -1):
        first, end = find_patterns(supply.patterns, state, pile, turns, colour, supply.pile_only != 0)
        supply.first[colour], supply.end[colour] = first, end
        supply.plays[colour] = min(supply.patterns.store[first].plays, supply.most[colour])
        supply.reach[colour] = supply.reach[colour + 1] + supply.plays[colour]
    supply.pruned.too_few_cards += CHECKED * (supply.reach[0] < need)
    if supply.reach[0] < need or not _pays_for_last_clovers(supply, state):
        return False

    # With one pattern a colour, within the limits of every turn.
    _start_sum(supply, state, pile, turns)
    supply.combinations = 0
    return _combine(supply, state, 0, need, turns)


@inline
def sources_needed(supply: Supply) -> int:
    """The set of piles from which the way that was just found draws, the face-down one among them."""
    sources = (supply.sums[PATHS].ready > 0) << PILE
    for colour in range(PATHS):
        sources |= (supply.digs[colour] > 0) << colour
    return sources
