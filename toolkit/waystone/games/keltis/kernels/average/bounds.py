"""An upper bound on a value, from a relaxed game in which cards have no values.

There a colour is two numbers: how many held cards can be played, and how many unseen ones fit. Every drawn card that
fits can be added to the chain, no play shuts a card out, and discards are free. The real game offers nothing more, so
its value is no higher. The relaxed game has six draws in place of fifty, and many positions share each of its states.

A word of *counts* has a byte for each colour:      | outs, in units of OUTS_UNIT and rounded up 4 | chain 4 |
"""

from waystone.games.compiled.expectimax import probe_value, store_value
from waystone.games.keltis.cards import PATHS
from waystone.games.keltis.kernels.average.colours import BEFORE_DRAW, ON_TURN
from waystone.games.keltis.kernels.average.figures import Standing, ceiling_of
from waystone.games.keltis.kernels.average.node import Averaging, count_node, has_failed
from waystone.games.keltis.kernels.core.layouts import BYTE, UNKNOWN, colour_of
from waystone.jit.bits import scramble
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints

OUTS_UNIT = 4
RELAXED_UP_TO = 9  # turns. Beyond that, even the relaxed game is too large.
NIBBLE, NIBBLE_MASK = 4, 15


@inline
def chain_in(counts: int, colour: int) -> int:
    return counts >> BYTE * colour & NIBBLE_MASK


@inline
def outs_in(counts: int, colour: int) -> int:
    return (counts >> BYTE * colour + NIBBLE & NIBBLE_MASK) * OUTS_UNIT


@inline
def one_card(colour: int) -> int:
    return 1 << BYTE * colour


@inline
def capped(counts: int, turns: int) -> int:
    """Colours that have a card for every turn are all alike."""
    for colour in range(PATHS):
        if chain_in(counts, colour) >= turns:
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
def sure_of_last_turn(search: Averaging, standing: Standing, counts: int) -> int:
    sure = standing.utility
    for colour in range(PATHS):
        if chain_in(counts, colour) or colour == colour_of(search.colours.named[1]):
            sure = max(sure, standing.after_one[colour])
    return sure


@inline
def _last_draw(search: Averaging, standing: Standing, counts: int) -> int:
    sure, gain = sure_of_last_turn(search, standing, counts), 0
    for colour in range(PATHS if search.colours.named[1] == UNKNOWN else 0):
        gain += outs_in(counts, colour) * max(standing.after_one[colour] - sure, 0)
    return sure + gain // search.levels[1].pool


@inline
def relaxed_key(search: Averaging, standing: Standing, counts: int, turns: int, question: int) -> tuple[int, int]:
    tag = scramble(counts ^ search.levels[turns].salt ^ question << BYTE * PATHS)
    return scramble(tag ^ standing.key), tag


@helper
def relaxed_before_draw(search: Averaging, standing: Standing, counts: int, turns: int) -> int:
    ceiling = ceiling_of(search.graph, standing, turns)
    if ceiling == standing.utility or turns > RELAXED_UP_TO:
        return ceiling
    if turns == 1:
        return min(ceiling, _last_draw(search, standing, counts))
    counts, named = capped(counts, turns), search.colours.named[turns]
    if named != UNKNOWN:
        return relaxed_on_turn(search, standing, counts + one_card(colour_of(named)), turns)
    key, tag = relaxed_key(search, standing, counts, turns, BEFORE_DRAW)
    value, is_known = probe_value(search.relaxed, key, tag)
    if is_known:
        return value
    dead, gain = relaxed_on_turn(search, standing, counts, turns), 0
    for colour in range(PATHS if dead < ceiling else 0):
        if outs_in(counts, colour):
            drawn = relaxed_on_turn(search, standing, counts + one_card(colour), turns)
            gain += outs_in(counts, colour) * max(drawn - dead, 0)
    value = min(ceiling, dead + gain // search.levels[turns].pool)
    if not has_failed(search):
        store_value(search.relaxed, key, tag, value, True, turns)
    return value


@helper
def relaxed_on_turn(search: Averaging, standing: Standing, counts: int, turns: int) -> int:
    graph, counts = search.graph, capped(counts, turns)
    ceiling = ceiling_of(graph, standing, turns)
    if turns > RELAXED_UP_TO:
        return ceiling
    key, tag = relaxed_key(search, standing, counts, turns, ON_TURN)
    best, is_known = probe_value(search.relaxed, key, tag)
    if is_known or not count_node(search):
        return best
    best = standing.utility
    for colour in range(PATHS):
        for index in range(standing.edges[colour], standing.edges[colour + 1] if chain_in(counts, colour) else 0):
            after = graph.standings[graph.edges[index]]
            if ceiling_of(graph, after, turns - 1) > best:
                best = max(best, relaxed_before_draw(search, after, counts - one_card(colour), turns - 1))
    if ceiling_of(graph, standing, turns - 1) > best:
        best = max(best, relaxed_before_draw(search, standing, counts, turns - 1))
    if not has_failed(search):
        store_value(search.relaxed, key, tag, best, True, turns)
    return best
