"""Whether the cards in reach can supply the plays that a plan needs. A "no" is a proof; a "yes" is only a hope.

With face-down draws alone, cards arrive at known turns. A card that is to be played is *ready* once it and all
before it in its row have arrived. Any plan then obeys two limits at every turn:

    waiting   the cards that have arrived but are not ready must leave a hand slot for that turn's card
    late      the cards that are ready no earlier must fit into the turns that are left

Both are sums over the colours. So each colour lists its *patterns*, the least demanding ways to play each
number of its cards, and a short search looks for one pattern a colour whose sum keeps the limits.

    pattern   words 0-3: waiting, a byte a turn | words 4-7: late | word 8: cards played | word 9: last ready

Beyond 32 turns the bytes stand for 32 turns spread evenly, and fewer limits can only say yes more often.
"""

from typing import Annotated

from waystone.core.compiled.bits import scramble, wrapping_add
from waystone.core.compiled.jit import helper, inline
from waystone.core.compiled.structs import Bytes, Ints, Struct
from waystone.keltis.kernels.state import UNKNOWN, Seat, State, fits

LANES = 32
COUNT, READY = 8, 9
ONES, OVERFLOW = 0x0101010101010101, -0x7F7F7F7F7F7F7F80  # each byte 1; each byte 128
MAX_PATTERNS = 600  # of one colour; with more, that colour's demands are ignored
STORE_SIZE, MEMO_SLOTS = 40_000, 1 << 13
MAX_COMBINATIONS = 200_000


class Supply(Struct):
    least: Annotated[Ints, 5]  # the question: plays of each colour from least to most, `need` in all
    most: Annotated[Ints, 5]
    first: Annotated[Ints, 5]  # each colour's patterns in `store`, most cards first
    end: Annotated[Ints, 5]
    reach: Annotated[Ints, 6]  # the most plays that this colour and the later ones have
    sums: Annotated[Ints, 6, 8]  # the limits' bytes start so that bit 7 means too much
    cards: Annotated[Ints, 32]  # scratch: one colour's value << 8 | arrival, in the row's order
    plays: Annotated[Ints, 2, 256]  # scratch: the most plays by draws spent on discard piles
    combinations: int
    stored: int
    memo: Annotated[Ints, MEMO_SLOTS, 3]
    store: Annotated[Ints, STORE_SIZE, 10]


@helper
def _fitting(seat: Seat, colour: int, cards: Bytes, start: int, stop: int) -> tuple[int, int]:
    """How many of these cards fit the colour's row if it rises, and if it falls."""
    rising, falling, last = 0, 0, seat.last[colour]
    for index in range(start, stop):
        if cards[index] >> 4 == colour and fits(seat, cards[index]):
            rising += cards[index] & 15 >= last
            falling += cards[index] & 15 <= last or last < 0
    return rising, falling


@helper
def enough_with_any_draws(supply: Supply, state: State, pile: Bytes, turns: int, need: int) -> bool:
    """Counts fitting cards in any order. The draws before the last turn are split between the piles."""
    seat, plays = state.seats[0], supply.plays
    draws = min(turns - 1, 255)
    for face_down in range(min(draws, state.pile_size - state.drawn - 1), -1, -1):
        if face_down and pile[state.drawn + face_down - 1] == UNKNOWN:
            continue  # stopping one card earlier gets the same cards for fewer draws
        digs = min(
            draws - face_down, state.height[0] + state.height[1] + state.height[2] + state.height[3] + state.height[4]
        )
        for spent in range(digs + 1):
            plays[0][spent] = 0
        for colour in range(5):
            before, after, height = plays[colour & 1], plays[~colour & 1], state.height[colour]
            rising, falling = _fitting(seat, colour, seat.hand, 0, seat.held)
            up, down = _fitting(seat, colour, pile, state.drawn, state.drawn + face_down)
            for spent in range(digs + 1):
                after[spent] = -999
            best = -1
            for depth in range(min(digs, height) + 1):
                rising, falling = rising + up, falling + down
                count = min(max(rising, falling), supply.most[colour])
                if count > best and count >= supply.least[colour]:
                    best = count
                    for spent in range(depth, digs + 1):
                        after[spent] = max(after[spent], before[spent - depth] + count)
                up, down = _fitting(seat, colour, state.discards[colour], max(height - depth - 1, 0), height - depth)
        if plays[1][digs] >= max(need, 0):
            return True
    return False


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
    seat, cards, count = state.seats[0], supply.cards, 0
    for index in range(seat.held + turns - 1):
        card = seat.hand[index] if index < seat.held else pile[state.drawn + index - seat.held]
        if card >> 4 == colour and fits(seat, card):
            change = (card & 15) - seat.last[colour]
            if seat.last[colour] < 0 or (change >= 0 if rising else change <= 0):
                entry, at = (card & 15 if rising else 15 - (card & 15)) << 8 | max(0, index - seat.held + 1), count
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
        arrival, fresh = supply.cards[index] & 255, end
        for old in range(start, fresh):
            ready = max(store[old][READY], arrival)
            for word in range(4):
                waits = _lanes_before(ready, turns, word) - _lanes_before(arrival, turns, word)
                store[end][word] = store[old][word] + waits
                store[end][4 + word] = store[old][4 + word] + _lanes_before(ready + 1, turns, word)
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
    entry = supply.memo[scramble(key) & (MEMO_SLOTS - 1)]
    if entry[0] != key:
        start = end = supply.stored
        for rising in range(2):
            end = _add_row_patterns(supply, end, _row_cards(supply, state, pile, turns, colour, rising == 1), turns)
        for index in range(start, end):
            store[index][READY] = 0
        end = _drop_dominated(supply, start, start, end)
        for index in range(start + 1, end):
            _copy(store[end], store[index])
            at = index
            while at > start and store[at - 1][COUNT] < store[end][COUNT]:
                _copy(store[at], store[at - 1])
                at -= 1
            _copy(store[at], store[end])
        entry[0], entry[1], entry[2], supply.stored = key, start, end, end
    supply.first[colour], supply.end[colour] = entry[1], entry[2]


@helper
def _combine(supply: Supply, colour: int, need: int) -> bool:
    if colour == 5 or supply.combinations > MAX_COMBINATIONS:
        return True
    before, after = supply.sums[colour], supply.sums[colour + 1]
    # Playing fewer cards never demands more, so patterns with more than are needed can be skipped.
    least = max(supply.least[colour], need - supply.reach[colour + 1])
    most = min(supply.most[colour], max(need, least))
    for index in range(supply.first[colour], supply.end[colour]):
        pattern, excess = supply.store[index], 0
        if pattern[COUNT] < least:
            break
        if pattern[COUNT] <= most:
            supply.combinations += 1
            for word in range(8):
                after[word] = wrapping_add(before[word], pattern[word])
                excess |= after[word]
            if not excess & OVERFLOW and _combine(supply, colour + 1, need - pattern[COUNT]):
                return True
    return False


@helper
def enough_with_pile_draws(supply: Supply, state: State, pile: Bytes, turns: int, need: int) -> bool:
    if supply.stored > STORE_SIZE - 24 * MAX_PATTERNS:
        supply.stored = 0
        for slot in range(MEMO_SLOTS):
            supply.memo[slot][0] = 0
    for colour in range(4, -1, -1):
        _find_patterns(supply, state, pile, turns, colour)
        longest = supply.store[supply.first[colour]][COUNT]
        supply.reach[colour] = supply.reach[colour + 1] + min(longest, supply.most[colour])
    if supply.reach[0] < need:
        return False
    seat, limits, known, counted = state.seats[0], supply.sums[0], 0, 0
    for slot in range(seat.held):
        known += seat.hand[slot] != UNKNOWN
    for word in range(8):
        limits[word] = 0
    for lane in range(min(turns, LANES)):
        turn = lane if turns <= LANES else lane * turns // LANES
        while counted < turn:  # an unknown card cannot be moved, so it blocks its slot for good
            known -= pile[state.drawn + counted] == UNKNOWN
            counted += 1
        limits[lane >> 3] |= 127 - max(known - 1, 0) << 8 * (lane & 7)
        limits[4 + (lane >> 3)] |= max(127 - (turns - turn), 0) << 8 * (lane & 7)
    supply.combinations = 0
    return _combine(supply, 0, need)
