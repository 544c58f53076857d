"""What the games' expectimax kernels share: utilities, Star1's arithmetic, and values in the transposition table.

A *value* is a mean utility in fixed point. Each chance node rounds it down, so that every search of a position gives
the very same number. A search gets a floor, `alpha`. It gives the value if that is higher, and else an upper bound
that is no higher than the floor (fail-soft).

A value takes two of the table's entries, and so keeps its place when the table grows:

    key xor value, value, key xor label, label            label   | tag 56 | turns 5 | is exact 1 |
"""

from waystone.games.compiled.transposition import BUCKET_WORDS, BUCKETS, TranspositionTable, count_store
from waystone.jit.bits import PEPPER, fold
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Struct, peek

MOST_GAIN = 1 << 10  # no plan gains or loses so many points
POINT = 1 << 40
# With a target, its chance comes first. A point then only breaks ties: it counts as a chance of 1 in 134 million.
PRIZE, TIE_POINT = 1 << 53, 1 << 26
NO_FLOOR, NO_CEILING = -(1 << 54), 1 << 54
EXACT, UPPER, LOWER = range(3)  # the real game, an optimistic one, and a pessimistic one
_LABEL_BITS, _TURNS = 6, 31
_SLOT_WORDS = 4


class Utility(Struct):
    start: int  # the score that is worth 0
    point: int
    target: int
    prize: int


class Chance(Struct):
    """A float of 64 bits, in an array."""

    of_gain: float


@inline
def utility_of(utility: Utility, score: int) -> int:
    return (score - utility.start) * utility.point + (score >= utility.target) * utility.prize


@inline
def floor_for_draw(total: int, needed: int, weight: int, ceiling: int) -> int:
    """Star1 (Ballard, 1983): the value at or below which one draw drags a chance node down to its floor.

    `total` is the weighted sum with this draw still at its `ceiling`, and it must stay at `needed` or more.
    """
    return max(NO_FLOOR, ceiling - (total - needed) // weight - 1)


@inline
def floor_for_share(total: int, needed: int, waiting: int, ceiling: int, spread: int) -> int:
    """The value at which a draw has done `spread` times its share of that, among draws of the weight `waiting`.

    Star1 asks the first draw to drag the sum down alone, which usually takes its exact value. To ask a little of every
    draw first is far cheaper.
    """
    return max(NO_FLOOR, ceiling - (total - needed) // waiting * spread - 1)


@inline
def _label(tag: int, value: int) -> int:
    return (tag ^ fold(value, PEPPER)) >> _LABEL_BITS << _LABEL_BITS


@inline
def probe_value(table: TranspositionTable, key: int, tag: int) -> tuple[int, bool]:
    """An upper bound, and whether it is the value itself."""
    start, entries = (key & (peek(table.signals, BUCKETS) - 1)) * BUCKET_WORDS, table.entries
    for slot in range(start, start + BUCKET_WORDS, _SLOT_WORDS):
        value = peek(entries, slot + 1)
        if entries[slot] ^ value == key:
            label = peek(entries, slot + 3)
            if (label ^ _label(tag, value)) >> _LABEL_BITS == 0:
                return value, label & 1 == 1
    return NO_CEILING, False


@helper
def store_value(table: TranspositionTable, key: int, tag: int, value: int, is_exact: bool, turns: int) -> None:
    """Store a value in place of the same position, or else of the one with fewer turns left."""
    slot, entries = (key & (peek(table.signals, BUCKETS) - 1)) * BUCKET_WORDS, table.entries
    other = slot + _SLOT_WORDS
    if entries[slot] ^ entries[slot + 1] != key:
        is_cheaper = entries[other + 3] >> 1 & _TURNS <= entries[slot + 3] >> 1 & _TURNS
        slot = other if is_cheaper or entries[other] ^ entries[other + 1] == key else slot
    label = _label(tag, value) | turns << 1 | is_exact
    entries[slot], entries[slot + 1], entries[slot + 2], entries[slot + 3] = key ^ value, value, key ^ label, label
    count_store(table, 3)
