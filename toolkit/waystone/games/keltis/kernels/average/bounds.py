"""An upper bound on a value, from a relaxed game in which cards have no values.

There a colour is two numbers: how many held cards can be played, and how many unseen ones fit. Every drawn card that
fits can be added to the chain, no play shuts a card out, and discards are free. The real game offers nothing more, so
its value is no higher. The relaxed game has six draws in place of fifty, and many positions share each of its states.

A word of *counts* has a byte for each colour:      | outs, in units of OUTS_UNIT and rounded up 4 | chain 4 |
"""

from waystone.games.compiled.expectimax import probe_value, store_value
from waystone.games.keltis.cards import PATHS
from waystone.games.keltis.kernels.average.figures import Standing, ceiling_of
from waystone.games.keltis.kernels.average.node import Averaging, count_node, has_failed
from waystone.games.keltis.kernels.core.layouts import BYTE, UNKNOWN, colour_of
from waystone.jit.bits import SALT, scramble
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints

OUTS_UNIT = 6
RELAXED_UP_TO = 9  # turns. Beyond that, even the relaxed game is too large.
NIBBLE, NIBBLE_MASK = 4, 15


@inline
def _chain_in(counts: int, colour: int) -> int:
    return counts >> BYTE * colour & NIBBLE_MASK


@inline
def _outs_in(counts: int, colour: int) -> int:
    return (counts >> BYTE * colour + NIBBLE & NIBBLE_MASK) * OUTS_UNIT


@inline
def _capped(counts: int, turns: int) -> int:
    """Colours that have a card for every turn are all alike."""
    for colour in range(PATHS):
        if _chain_in(counts, colour) >= turns:
            counts = counts & ~(255 << BYTE * colour) | turns << BYTE * colour
    return counts


@inline
def counts_of(search: Averaging, states: Ints) -> int:
    counts = 0
    for colour in range(PATHS):
        state = search.colours.states[states[colour]]
        counts |= ((state.outs + OUTS_UNIT - 1) // OUTS_UNIT << NIBBLE | state.chain) << BYTE * colour
    return counts


@inline
def _last_draw(search: Averaging, standing: Standing, counts: int) -> int:
    named, sure, gain = search.colours.named[1], standing.utility, 0
    for colour in range(PATHS):
        sure = max(
            sure, standing.after_one[colour] if _chain_in(counts, colour) or colour == colour_of(named) else sure
        )
    for colour in range(PATHS if named == UNKNOWN else 0):
        gain += _outs_in(counts, colour) * max(standing.after_one[colour] - sure, 0)
    return sure + gain // search.levels[1].pool


@helper
def relaxed_before_draw(search: Averaging, standing: Standing, counts: int, turns: int) -> int:
    ceiling = ceiling_of(search.graph, standing, turns)
    if ceiling == standing.utility or turns > RELAXED_UP_TO:
        return ceiling
    if turns == 1:
        return min(ceiling, _last_draw(search, standing, counts))
    counts, named = _capped(counts, turns), search.colours.named[turns]
    if named != UNKNOWN:
        return relaxed_on_turn(search, standing, counts + (1 << BYTE * colour_of(named)), turns)
    dead, gain = relaxed_on_turn(search, standing, counts, turns), 0
    for colour in range(PATHS if dead < ceiling else 0):
        if _outs_in(counts, colour):
            drawn = relaxed_on_turn(search, standing, counts + (1 << BYTE * colour), turns)
            gain += _outs_in(counts, colour) * max(drawn - dead, 0)
    return min(ceiling, dead + gain // search.levels[turns].pool)


@helper
def relaxed_on_turn(search: Averaging, standing: Standing, counts: int, turns: int) -> int:
    graph, counts = search.graph, _capped(counts, turns)
    ceiling = ceiling_of(graph, standing, turns)
    if turns > RELAXED_UP_TO:
        return ceiling
    tag = scramble(counts ^ search.levels[turns].salt ^ SALT)
    key = scramble(tag ^ standing.key)
    best, is_known = probe_value(search.table, key, tag)
    if is_known or not count_node(search):
        return best
    best = standing.utility
    for colour in range(PATHS):
        for index in range(standing.edges[colour], standing.edges[colour + 1] if _chain_in(counts, colour) else 0):
            after = graph.standings[graph.edges[index]]
            if ceiling_of(graph, after, turns - 1) > best:
                best = max(best, relaxed_before_draw(search, after, counts - (1 << BYTE * colour), turns - 1))
    if ceiling_of(graph, standing, turns - 1) > best:
        best = max(best, relaxed_before_draw(search, standing, counts, turns - 1))
    if not has_failed(search):
        store_value(search.table, key, tag, best, True, turns)
    return best
