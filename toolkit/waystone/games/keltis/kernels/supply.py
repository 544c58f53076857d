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

    pattern   words 0-3: waiting, a byte a turn, or digs | words 4-7: late | word 8: cards played | word 9: last ready

Beyond 32 turns the bytes stand for 32 turns spread evenly, and fewer limits can only say yes more often.
"""

from typing import Annotated

from waystone.games.keltis.cards import CLOVER, END
from waystone.games.keltis.kernels.state import UNKNOWN, State, fits
from waystone.jit.bits import scramble, wrapping_add
from waystone.jit.compiling import helper, inline
from waystone.jit.structs import Bytes, Ints, Struct

LANES = 32
DIGS, COUNT, READY = 0, 8, 9
ONES, OVERFLOW = 0x0101010101010101, -0x7F7F7F7F7F7F7F80  # each byte 1; each byte 128
MAX_PATTERNS = 600  # of one colour; with more, that colour's demands are ignored
STORE_SIZE, MEMO_SLOTS = 40_000, 1 << 13
MAX_COMBINATIONS = 200_000


class Supply(Struct):
    pile_only: int
    least: Annotated[Ints, 5]  # the question: plays of each colour from least to most, `need` in all
    most: Annotated[Ints, 5]
    steps: Annotated[Ints, 5]  # where the figures are to end
    plays: Annotated[Ints, 5]  # of each colour, in the sum at hand
    first: Annotated[Ints, 5]  # each colour's patterns in `store`, most cards first
    end: Annotated[Ints, 5]
    reach: Annotated[Ints, 6]  # the most plays that this colour and the later ones have
    sums: Annotated[Ints, 6, 8]  # the limits' bytes start so that bit 7 means too much
    cards: Annotated[Ints, 32]  # scratch: one colour's value << 16 | arrival << 8 | depth, in the row's order
    combinations: int
    stored: int
    memo: Annotated[Ints, MEMO_SLOTS, 4]
    store: Annotated[Ints, STORE_SIZE, 10]


@inline
def _lanes_before(turn: int, turns: int, word: int) -> int:
    """One word of the bytes that are 1 for the turns before `turn`."""
    lanes = (turn if turns <= LANES else (turn * LANES + turns - 1) // turns) - 8 * word
    return ONES if lanes >= 8 else ONES & (1 << 8 * max(lanes, 0)) - 1


@inline
def _no_worse(a: Ints, b: Ints) -> bool:
    if a[COUNT] != b[COUNT] or a[READY] > b[READY]:
        return False
    spare = OVERFLOW
    for word in range(8):
        spare &= wrapping_add(b[word] | OVERFLOW, -a[word])
    return spare == OVERFLOW


@inline
def _copy(target: Ints, source: Ints) -> None:
    for word in range(10):
        target[word] = source[word]


@helper
def _drop_dominated(supply: Supply, start: int, fresh: int, end: int) -> int:
    """Drop each pattern that another of as many cards matches or beats everywhere. Gives the new end."""
    store, kept = supply.store, start
    for index in range(fresh, end):
        for other in range(start, index):
            if _no_worse(store[other], store[index]):
                store[index][COUNT] = -1 - index
                break
            if _no_worse(store[index], store[other]):
                store[other][COUNT] = -1 - other
    for index in range(start, end):
        if store[index][COUNT] >= 0:
            _copy(store[kept], store[index])
            kept += 1
    return kept


@helper
def _row_cards(supply: Supply, state: State, pile: Bytes, turns: int, colour: int, rising: bool) -> int:
    """Put the cards that fit in that direction in the row's order; of equal values, the earlier first."""
    seat, cards, count, height = state.seats[0], supply.cards, 0, state.height[colour]
    face_down = min(turns, state.pile_size - state.drawn) - 1  # the last turn's card, or the pile's, comes too late
    for index in range(-seat.held, face_down + (0 if supply.pile_only else min(height, turns - 1))):
        arrival, depth = 0, 0
        if index < 0:
            card = seat.hand[seat.held + index]
        elif index < face_down:
            card, arrival = pile[state.drawn + index], index + 1
        else:
            depth = index - face_down + 1
            card = state.discards[colour][height - depth]
        if card >> 4 == colour and fits(seat, card):
            change = (card & 15) - seat.last[colour]
            if seat.last[colour] < 0 or (change >= 0 if rising else change <= 0):
                entry, at = (card & 15 if rising else 15 - (card & 15)) << 16 | arrival << 8 | depth, count
                while at and cards[at - 1] > entry:
                    cards[at] = cards[at - 1]
                    at -= 1
                cards[at] = entry
                count += 1
    return count


@helper
def _add_row_patterns(supply: Supply, start: int, cards: int, turns: int) -> int:
    """The patterns of `supply.cards`, from `start` on. Gives their end."""
    store, end = supply.store, start + 1
    for word in range(10):
        store[start][word] = 0
    for index in range(cards):
        if end - start > MAX_PATTERNS:
            for count in range(cards + 1):
                for word in range(10):
                    store[start + count][word] = count if word == COUNT else 0
            return start + cards + 1
        arrival, depth, fresh = supply.cards[index] >> 8 & 255, supply.cards[index] & 255, end
        for old in range(start, fresh):
            ready = max(store[old][READY], arrival)
            for word in range(4):
                waits = _lanes_before(ready, turns, word) - _lanes_before(arrival, turns, word)
                store[end][word] = store[old][word] + waits * supply.pile_only
                store[end][4 + word] = store[old][4 + word] + (ONES if depth else _lanes_before(ready + 1, turns, word))
            if depth:
                store[end][DIGS] = max(store[old][DIGS], depth)
            store[end][COUNT], store[end][READY] = store[old][COUNT] + 1, ready
            end += 1
        end = _drop_dominated(supply, start, fresh, end)
    return end


@helper
def _find_patterns(supply: Supply, state: State, pile: Bytes, turns: int, colour: int) -> None:
    seat, store = state.seats[0], supply.store
    key = ((((turns << 7 | state.drawn) << 3 | colour) << 4 | seat.low[colour]) << 4 | seat.high[colour]) << 4
    key = (key | seat.last[colour] + 1) << 22
    for slot in range(seat.held):
        if seat.hand[slot] >> 4 == colour and fits(seat, seat.hand[slot]):
            key += 1 << 2 * (seat.hand[slot] & 15)
    lying = 0
    for level in range(0 if supply.pile_only else state.height[colour]):
        card = state.discards[colour][level]
        if lying or fits(seat, card):
            lying = scramble(lying ^ (card if fits(seat, card) else UNKNOWN))
    entry = supply.memo[scramble(key ^ lying) & (MEMO_SLOTS - 1)]
    if entry[0] != key or entry[3] != lying:
        start = end = supply.stored
        for rising in range(2):
            end = _add_row_patterns(supply, end, _row_cards(supply, state, pile, turns, colour, rising == 1), turns)
        for index in range(start, end):
            store[index][READY] *= not supply.pile_only
        end = _drop_dominated(supply, start, start, end)
        for index in range(start + 1, end):
            _copy(store[end], store[index])
            at = index
            while at > start and store[at - 1][COUNT] < store[end][COUNT]:
                _copy(store[at], store[at - 1])
                at -= 1
            _copy(store[at], store[end])
        entry[0], entry[1], entry[2], entry[3], supply.stored = key, start, end, lying, end
    supply.first[colour], supply.end[colour] = entry[1], entry[2]


@helper
def _pays_for_last_clovers(supply: Supply, state: State) -> bool:
    """Whether each path that ends on a clover gets one card's worth more than its other steps use up.

    That step's bonus comes back only afterwards. Until then another path can have spared, at most, its cards
    played less the steps that used one up.
    """
    spared, most_wanted = 0, 0
    for colour in range(5):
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
    return spared >= most_wanted


@helper
def _combine(supply: Supply, state: State, colour: int, need: int, turns: int, face_down: int) -> bool:
    """Whether the colours from here on can add `need` plays to a sum that takes `face_down` such draws."""
    if colour == 5:
        return _pays_for_last_clovers(supply, state)
    if supply.combinations > MAX_COMBINATIONS:
        return True
    before, after = supply.sums[colour], supply.sums[colour + 1]
    least = max(supply.least[colour], need - supply.reach[colour + 1])
    for index in range(supply.first[colour], supply.end[colour]):
        pattern, excess = supply.store[index], 0
        if pattern[COUNT] < least:
            break
        if pattern[COUNT] <= supply.most[colour]:
            supply.plays[colour] = pattern[COUNT]
            supply.combinations += 1
            for word in range(8):
                after[word] = wrapping_add(before[word], pattern[word])
                excess |= after[word]
            drawn = max(face_down, pattern[READY])
            if not supply.pile_only:
                excess = OVERFLOW if drawn + after[DIGS] >= turns else 0
                for word in range(4):
                    excess |= after[4 + word] & _lanes_before(drawn + 1, turns, word) << 7
            if not excess & OVERFLOW and _combine(supply, state, colour + 1, need - pattern[COUNT], turns, drawn):
                return True
    return False


@helper
def has_enough(supply: Supply, state: State, pile: Bytes, turns: int, need: int) -> bool:
    # The hand keeps its size, so each card played leaves one fewer to draw, and the last face-down one ends the game.
    to_draw = state.pile_size - state.drawn
    for colour in range(5):
        to_draw += state.height[colour]
    if need > to_draw:
        return False
    if supply.stored > STORE_SIZE - 24 * MAX_PATTERNS:
        supply.stored = 0
        for slot in range(MEMO_SLOTS):
            supply.memo[slot][0] = 0
    for colour in range(4, -1, -1):
        _find_patterns(supply, state, pile, turns, colour)
        supply.plays[colour] = min(supply.store[supply.first[colour]][COUNT], supply.most[colour])
        supply.reach[colour] = supply.reach[colour + 1] + supply.plays[colour]
    if supply.reach[0] < need or not _pays_for_last_clovers(supply, state):
        return False
    seat, limits, known, counted = state.seats[0], supply.sums[0], 0, 0
    for slot in range(seat.held):
        known += seat.hand[slot] != UNKNOWN
    for word in range(8):
        limits[word] = 0
    for lane in range(min(turns, LANES)):
        turn = lane if turns <= LANES else lane * turns // LANES
        while supply.pile_only and counted < turn:  # an unknown card cannot be moved, so it blocks its slot for good
            known -= pile[state.drawn + counted] == UNKNOWN
            counted += 1
        limits[lane >> 3] |= (127 - max(known - 1, 0)) * supply.pile_only << 8 * (lane & 7)
        limits[4 + (lane >> 3)] |= max(127 - (turns - turn), 0) << 8 * (lane & 7)
    supply.combinations = 0
    return _combine(supply, state, 0, need, turns, 0)
