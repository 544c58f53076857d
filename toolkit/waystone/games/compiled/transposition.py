"""The transposition table, and what else the threads of one search share.

A position is known by an 80-bit fingerprint, `key` and 16 bits of `tag`. An entry is two words:

    word 1   | tag 16 | effort 6 | hint 22 | upper 10 | lower 10 |     the limits are stored plus 512
    word 0   key xor word 1, so that an entry torn by two threads matches no position

Four entries make a bucket. The table starts small, for short searches to stay in the processor's cache, and
doubles in place up to its allowance. Losing an entry only ever costs time.
"""

import numpy as np

from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import bit_length
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints, Struct, peek

OPEN, FAILS, HOLDS, BUSY, STOPPED = range(-1, 4)  # what a search answers to its yes-or-no question
STOP, BUCKETS, CAPACITY, GROWING = range(4)  # the words of Table.signals
BIAS = 512
LEAST, MOST = 0, 2 * BIAS - 1  # the stored limits that say nothing
TT_MOVE_BITS = 22
ENTRY = Layout(tag=Bits(16), effort=Bits(6, 63), tt_move=Bits(TT_MOVE_BITS), upper=Bits(10, MOST), lower=Bits(10, MOST))
entry_of = ENTRY.packer()
tag_of, effort_of, tt_move_of, upper_of, lower_of = map(ENTRY.reader, ENTRY.fields)
NO_ENTRY = entry_of(0, 0, 0, MOST, LEAST)  # the entry of a position about which nothing is known
FIRST_BUCKETS = 1 << 10
BUSY_SLOTS = 1 << 12
BUCKET_BYTES, BUCKET_WORDS = 64, 8
EFFORT_A_NODE = 64


class TranspositionTable(Struct):
    entries: Ints
    signals: Ints
    busy: Ints  # keys of the positions that some thread is in
    threads: int
    nodes: int  # this thread's count
    budget: int  # it stops when the count gets here
    stores: int


def share_table(tables: list[TranspositionTable], memory: int) -> tuple[Ints, ...]:
    """Give the threads' tables the same `memory` bytes. The caller keeps the arrays, signals first, alive."""
    capacity = 1 << max(memory // BUCKET_BYTES, 1).bit_length() - 1
    try:
        words = np.zeros(BUCKET_WORDS * (capacity + 1), np.int64)  # the system hands out pages as they are touched
    except MemoryError:
        return share_table(tables, memory // 4)
    entries = words[-words.ctypes.data % BUCKET_BYTES // 8 :]
    signals = np.array([0, min(FIRST_BUCKETS, capacity), capacity, 0], np.int64)
    busy = np.zeros(BUSY_SLOTS, np.int64)
    for table in tables:
        table.entries, table.signals, table.busy, table.threads = entries, signals, busy, len(tables)
    return signals, entries, busy


@inline
def must_stop(table: TranspositionTable) -> bool:
    """Count a node, and say whether the budget is spent or another thread has called a halt."""
    table.nodes += 1
    return table.nodes > table.budget or peek(table.signals, STOP) != 0


@inline
def must_stop_after(table: TranspositionTable, effort: int) -> bool:
    """Whether to stop after work that is no node but takes time. That work shortens the budget."""
    table.budget -= effort // EFFORT_A_NODE
    return table.nodes > table.budget or peek(table.signals, STOP) != 0


@inline
def probe(table: TranspositionTable, key: int, tag: int) -> int:
    start = (key & (peek(table.signals, BUCKETS) - 1)) * BUCKET_WORDS
    for slot in range(start, start + BUCKET_WORDS, 2):
        entry = peek(table.entries, slot + 1)
        if table.entries[slot] ^ entry == key and tag_of(entry ^ tag) == 0:
            return entry
    return NO_ENTRY


@inline
def verdict_of(entry: int, margin: int) -> int:
    """HOLDS or FAILS if the entry settles whether `margin` more can be gained, else OPEN."""
    if -BIAS < margin < BIAS:
        if lower_of(entry) - BIAS >= margin:
            return HOLDS
        if upper_of(entry) - BIAS < margin:
            return FAILS
    return OPEN


@helper
def _grow(table: TranspositionTable) -> None:
    buckets, entries = peek(table.signals, BUCKETS), table.entries
    if 2 * buckets > table.signals[CAPACITY] or peek(table.signals, GROWING):
        return
    table.signals[GROWING] = 1
    for slot in range(0, BUCKET_WORDS * buckets, 2):
        if peek(table.signals, STOP):
            break
        if (entries[slot] ^ entries[slot + 1]) & buckets:
            new_slot = slot + BUCKET_WORDS * buckets
            entries[new_slot], entries[new_slot + 1] = entries[slot], entries[slot + 1]
            entries[slot], entries[slot + 1] = 0, 0
    table.signals[BUCKETS] = 2 * buckets
    table.signals[GROWING] = 0


@inline
def count_store(table: TranspositionTable, entries: int) -> None:
    """The table doubles when about half of its entries are in use."""
    table.stores += entries * table.threads
    if table.stores > 2 * table.signals[BUCKETS]:
        table.stores = 0
        _grow(table)


@helper
def store(table: TranspositionTable, key: int, tag: int, margin: int, verdict: int, tt_move: int, nodes: int) -> None:
    """Record a verdict that took `nodes` to reach, in place of the bucket's cheapest entry."""
    if not -BIAS < margin < BIAS:
        return
    buckets, entries = peek(table.signals, BUCKETS), table.entries
    start = (key & (buckets - 1)) * BUCKET_WORDS
    victim, cheapest, lower, upper = start, 64, LEAST, MOST
    for slot in range(start, start + BUCKET_WORDS, 2):
        entry = peek(entries, slot + 1)
        if entries[slot] ^ entry == key and tag_of(entry ^ tag) == 0:
            victim, lower, upper = slot, lower_of(entry), upper_of(entry)
            break
        if effort_of(entry) < cheapest:
            victim, cheapest = slot, effort_of(entry)
    if verdict == HOLDS:
        lower = max(lower, margin + BIAS)
    else:
        upper = min(upper, margin - 1 + BIAS)
    entry = entry_of(tag_of(tag), bit_length(nodes + 1), tt_move, upper, lower)
    entries[victim], entries[victim + 1] = key ^ entry, entry
    count_store(table, 1)


@inline
def is_busy(table: TranspositionTable, key: int) -> bool:
    return peek(table.busy, key & (BUSY_SLOTS - 1)) == key


@inline
def mark_busy(table: TranspositionTable, key: int, busy: bool) -> None:
    """Threads put off moves that another is searching, and so share a tree without a plan (ABDADA)."""
    table.busy[key & (BUSY_SLOTS - 1)] = key if busy else 0
