"""The least demanding ways to play each number of one colour's cards. `supply.py` explains, with an example."""

from typing import Annotated

from waystone.games.keltis.cards import COPIES, DECK_SIZE, PATHS, VALUE_BITS, VALUES
from waystone.games.keltis.kernels.core.frames import MAX_PLIES
from waystone.games.keltis.kernels.core.layouts import CARD_SET_BITS, UNKNOWN, colour_of, value_of, with_copy
from waystone.games.keltis.kernels.core.state import Seat, State, fits
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import scramble, wrapping_add
from waystone.jit.declaring import CHECKED, helper, inline
from waystone.jit.structs import Bytes, Ints, Struct, assign, clear

# A count for each turn is kept in a *lane* of one byte, so that one addition serves eight turns. Beyond LANES turns
# the lanes stand for turns that are spread evenly, and fewer limits can only say yes more often.
LANES, LANES_A_WORD, LANE_BITS = 32, 8, 8
LANE_WORDS = LANES // LANES_A_WORD
EACH_LANE_1 = 0x0101010101010101
EACH_LANE_128 = -0x7F7F7F7F7F7F7F80

MAX_PATTERNS = 600  # of one colour; with more, that colour's demands are ignored
STORE_SIZE, MEMO_SLOTS = 40_000, 1 << 13
ROOM_FOR_A_QUESTION = 24 * MAX_PATTERNS  # five colours in two directions, each at most doubling once too often
DROPPED = -1  # as a pattern's plays

# Sorting these words puts cards in their row's order, and of equal values the earlier first.
OFFER = Layout(order=Bits(VALUE_BITS, VALUES - 1), arrival=Bits(8, MAX_PLIES), depth=Bits(8, COPIES * VALUES))
offer_of, arrival_of, depth_of = OFFER.packer(), OFFER.reader("arrival"), OFFER.reader("depth")
question_of = Layout(
    turns=Bits(8, MAX_PLIES),
    drawn=Bits(7, DECK_SIZE),
    colour=Bits(3, PATHS - 1),
    low=Bits(VALUE_BITS),
    high=Bits(VALUE_BITS),
    last_plus_one=Bits(VALUE_BITS, VALUES),
    held=Bits(CARD_SET_BITS),
).packer()


class Pattern(Struct):
    """What it demands to play some cards. Also the sum of such demands over several colours."""

    plays: int
    ready: int  # the turn at which the last of the cards is ready
    digs: int  # draws from the discard pile, to reach the deepest of them
    waiting: Annotated[Ints, LANE_WORDS]  # by turn: cards that have arrived but are not ready
    late: Annotated[Ints, LANE_WORDS]  # by turn: cards that are ready no earlier


class PatternCache(Struct):
    """Where the answer to one question is in the store, most plays first."""

    question: int
    discards: int  # a hash of the colour's pile, which is part of the question
    first: int
    end: int


class Omissions(Struct):
    """Counted only in the tests."""

    out_of_reach: int


class Patterns(Struct):
    pruned: Omissions
    stored: int
    offers: Annotated[Ints, 2 * COPIES * VALUES]  # scratch: the cards in reach for one row
    memo: Annotated[list[PatternCache], MEMO_SLOTS]
    store: Annotated[list[Pattern], STORE_SIZE]


@inline
def lanes_before(turn: int, turns: int, word: int) -> int:
    """One word of the lanes that are 1 for the turns before `turn`."""
    lanes = (turn if turns <= LANES else (turn * LANES + turns - 1) // turns) - LANES_A_WORD * word
    return EACH_LANE_1 if lanes >= LANES_A_WORD else EACH_LANE_1 & (1 << LANE_BITS * max(lanes, 0)) - 1


@inline
def _demands_no_more(a: Pattern, b: Pattern) -> bool:
    if a.plays != b.plays or a.ready > b.ready or a.digs > b.digs:
        return False
    enough = EACH_LANE_128  # a lane keeps its top bit if subtracting a's count from 128 + b's borrows nothing
    for word in range(LANE_WORDS):
        enough &= wrapping_add(b.waiting[word] | EACH_LANE_128, -a.waiting[word])
        enough &= wrapping_add(b.late[word] | EACH_LANE_128, -a.late[word])
    return enough == EACH_LANE_128


@helper
def _drop_dominated(patterns: Patterns, start: int, fresh: int, end: int) -> int:
    """Drop each pattern that another of as many cards matches or beats everywhere. Gives the new end.

    Those before `fresh` have been compared with each other already.
    """
    store, kept = patterns.store, start
    for index in range(fresh, end):
        for other in range(start, index):
            if _demands_no_more(store[other], store[index]):
                store[index].plays = DROPPED
                break
            if _demands_no_more(store[index], store[other]):
                store[other].plays = DROPPED
    for index in range(start, end):
        if store[index].plays != DROPPED:
            if kept != index:
                assign(store[kept], store[index])
            kept += 1
    return kept


@inline
def _is_in_the_way(seat: Seat, card: int, wanted: int, rising: bool) -> bool:
    """Whether it is of the wanted card's colour, and cannot be played before that."""
    comes_first = value_of(card) <= value_of(wanted) if rising else value_of(card) >= value_of(wanted)
    return colour_of(card) == colour_of(wanted) and not (comes_first and fits(seat, card))


@helper
def _can_dig_up(state: State, colour: int, depth: int, rising: bool) -> bool:
    """A card can be shed only on its own pile. So the hand must hold this one and, at once, all that are in its way."""
    seat, level = state.seats[0], state.height[colour] - depth
    wanted, held = state.discards[colour][level], 1
    for slot in range(seat.held):
        held += _is_in_the_way(seat, seat.hand[slot], wanted, rising)
    for above in range(level + 1, state.height[colour]):
        held += _is_in_the_way(seat, state.discards[colour][above], wanted, rising)
    return held <= seat.held


@helper
def _list_offers(
    patterns: Patterns, state: State, pile: Bytes, turns: int, colour: int, rising: bool, digs: bool
) -> int:
    """The cards of the hand, the pile and the discards that fit a row going that way, in order. Gives their count."""
    offers = patterns.offers
    seat, count, height = state.seats[0], 0, state.height[colour]
    face_down = min(turns, state.pile_size - state.drawn) - 1  # the last turn's card, or the pile's, comes too late
    for index in range(-seat.held, face_down + (min(height, turns - 1) if digs else 0)):
        arrival, depth = 0, 0
        if index < 0:
            card = seat.hand[seat.held + index]
        elif index < face_down:
            card, arrival = pile[state.drawn + index], index + 1
        else:
            depth = index - face_down + 1
            card = state.discards[colour][height - depth]
        if colour_of(card) != colour or not fits(seat, card):
            continue
        if depth and not _can_dig_up(state, colour, depth, rising):
            patterns.pruned.out_of_reach += CHECKED
            continue
        change = value_of(card) - seat.last[colour]
        if seat.last[colour] < 0 or (change >= 0 if rising else change <= 0):
            offer, at = offer_of(value_of(card) if rising else VALUES - 1 - value_of(card), arrival, depth), count
            while at and offers[at - 1] > offer:
                offers[at] = offers[at - 1]
                at -= 1
            offers[at] = offer
            count += 1
    return count


@inline
def _add_card(longer: Pattern, shorter: Pattern, offer: int, turns: int, pile_only: bool) -> None:
    """`longer` becomes `shorter` with one more card at the end of its row."""
    arrival, depth = arrival_of(offer), depth_of(offer)
    ready = max(shorter.ready, arrival)
    longer.plays, longer.ready, longer.digs = shorter.plays + 1, ready, max(shorter.digs, depth)
    for word in range(LANE_WORDS):
        waits = lanes_before(ready, turns, word) - lanes_before(arrival, turns, word)
        longer.waiting[word] = shorter.waiting[word] + (waits if pile_only else 0)
        is_late = EACH_LANE_1 if depth else lanes_before(ready + 1, turns, word)
        longer.late[word] = shorter.late[word] + is_late


@helper
def _add_row_patterns(patterns: Patterns, start: int, offers: int, turns: int, pile_only: bool) -> int:
    """Store the patterns of the listed offers from `start` on, by taking or leaving each card. Gives their end."""
    store, end = patterns.store, start + 1
    clear(store[start])
    for index in range(offers):
        if end - start > MAX_PATTERNS:  # too many to compare: any number of plays is granted for nothing
            for plays in range(offers + 1):
                clear(store[start + plays])
                store[start + plays].plays = plays
            return start + offers + 1
        count = end - start
        for old in range(start, end):
            _add_card(store[old + count], store[old], patterns.offers[index], turns, pile_only)
        end = _drop_dominated(patterns, start, end, end + count)
    return end


@inline
def _sort_by_plays(patterns: Patterns, start: int, end: int) -> None:
    store, spare = patterns.store, patterns.store[end]
    for index in range(start + 1, end):
        assign(spare, store[index])
        at = index
        while at > start and store[at - 1].plays < spare.plays:
            assign(store[at], store[at - 1])
            at -= 1
        assign(store[at], spare)


@inline
def _question(state: State, turns: int, colour: int, pile_only: bool) -> tuple[int, int]:
    """All that a colour's patterns depend on. Discards that do not fit are alike, and those at the bottom idle."""
    seat, held, discards = state.seats[0], 0, 0
    for slot in range(seat.held):
        if colour_of(seat.hand[slot]) == colour and fits(seat, seat.hand[slot]):
            held = with_copy(held, seat.hand[slot])
    for level in range(0 if pile_only else state.height[colour]):
        card = state.discards[colour][level]
        if discards or fits(seat, card):
            discards = scramble(discards ^ (card if fits(seat, card) else UNKNOWN))
    for slot in range(seat.held if discards else 0):  # the hand's other cards of the colour are in the way of digging
        discards += colour_of(seat.hand[slot]) == colour
    low, high, last = seat.low[colour], seat.high[colour], seat.last[colour]
    return question_of(turns, state.drawn, colour, low, high, last + 1, held), discards


@helper
def find_patterns(
    patterns: Patterns, state: State, pile: Bytes, turns: int, colour: int, pile_only: bool
) -> tuple[int, int]:
    """Where a colour's patterns are in the store, most plays first."""
    question, discards = _question(state, turns, colour, pile_only)
    cache = patterns.memo[scramble(question ^ discards) & (MEMO_SLOTS - 1)]
    if cache.question != question or cache.discards != discards:
        start = end = patterns.stored
        for way in range(state.seats[0].must_rise, 2):
            offers = _list_offers(patterns, state, pile, turns, colour, way == 1, not pile_only)
            end = _add_row_patterns(patterns, end, offers, turns, pile_only)
        for index in range(start, end if pile_only else start):
            patterns.store[index].ready = 0  # the lanes say all there is to say, and more patterns become equal
        end = patterns.stored = _drop_dominated(patterns, start, start, end)
        _sort_by_plays(patterns, start, end)
        cache.question, cache.discards, cache.first, cache.end = question, discards, start, end
    return cache.first, cache.end


@inline
def make_room(patterns: Patterns) -> None:
    """Make sure that there is room, before the five colours of one question are looked up."""
    if patterns.stored > STORE_SIZE - ROOM_FOR_A_QUESTION:
        patterns.stored = 0
        for slot in range(MEMO_SLOTS):
            patterns.memo[slot].question = 0
