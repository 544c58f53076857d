"""Idle colours: those from whose draws the best strategy of the relaxed game gains nothing, or little.

Two stand-ins enclose such a colour's value. As a count it is worth no less, and without its outs no more. Either has
far fewer kinds of draws. The relaxed game only picks the colours, so a wrong pick costs time and never a wrong value.

A word of *worths* has a field for each colour: what that strategy gains from its draws, in grains and rounded up.
"""

from waystone.games.compiled.expectimax import UPPER, probe_value, store_value
from waystone.games.keltis.cards import PATHS
from waystone.games.keltis.kernels.average.bounds import (
    RELAXED_UP_TO,
    capped,
    chain_in,
    counts_of,
    one_card,
    outs_in,
    relaxed_before_draw,
    relaxed_key,
    relaxed_on_turn,
    sure_of_last_turn,
)
from waystone.games.keltis.kernels.average.colours import ROUGH_FROM, before_draw
from waystone.games.keltis.kernels.average.figures import Standing, ceiling_of
from waystone.games.keltis.kernels.average.node import Averaging, Level, has_failed
from waystone.games.keltis.kernels.average.rows import COUNTED, counted, way_of, without_outs
from waystone.games.keltis.kernels.core.layouts import UNKNOWN, colour_of
from waystone.jit.bits import members
from waystone.jit.declaring import helper, inline

WORTH_BITS = 12
MOST_WORTH = (1 << WORTH_BITS) - 1
WORTHS = 2  # a question to the relaxed game's table, beside ON_TURN and BEFORE_DRAW


@inline
def _worth_in(worths: int, colour: int) -> int:
    return worths >> WORTH_BITS * colour & MOST_WORTH


@inline
def _rounded_up(amount: int, unit: int) -> int:
    return (amount + unit - 1) // unit


@inline
def _add_worths(level: Level, worths: int, weight: int) -> None:
    for colour in range(PATHS):
        level.worths[colour] += weight * _worth_in(worths, colour)


@helper
def _worths_on_turn(search: Averaging, standing: Standing, counts: int, turns: int) -> int:
    """The worths after the best move."""
    graph, value = search.graph, relaxed_on_turn(search, standing, counts, turns)
    if value <= standing.utility or has_failed(search):
        return 0
    for colour in range(PATHS):
        for index in range(standing.edges[colour], standing.edges[colour + 1] if chain_in(counts, colour) else 0):
            after, fewer = graph.standings[graph.edges[index]], counts - one_card(colour)
            if after.ceilings[turns - 1] >= value and relaxed_before_draw(search, after, fewer, turns - 1) >= value:
                return _worths_before_draw(search, after, fewer, turns - 1)
    return _worths_before_draw(search, standing, counts, turns - 1)


@helper
def _add_up_draws(search: Averaging, standing: Standing, counts: int, turns: int) -> None:
    """Set the level's `worths` to their sums over the draws."""
    level, others = search.levels[turns], search.levels[turns].pool
    dead = (
        relaxed_on_turn(search, standing, counts, turns) if turns > 1 else sure_of_last_turn(search, standing, counts)
    )
    for colour in range(PATHS):
        level.worths[colour] = 0
    for colour in range(PATHS if dead < standing.ceilings[turns] else 0):
        outs, more = outs_in(counts, colour), counts + one_card(colour)
        drawn = relaxed_on_turn(search, standing, more, turns) if outs and turns > 1 else standing.after_one[colour]
        if outs and drawn > dead:
            level.worths[colour] += outs * _rounded_up(drawn - dead, search.grain)
            _add_worths(level, _worths_on_turn(search, standing, more, turns) if turns > 1 else 0, outs)
            others -= outs
    if turns > 1:
        _add_worths(level, _worths_on_turn(search, standing, counts, turns), max(others, 1))


@helper
def _worths_before_draw(search: Averaging, standing: Standing, counts: int, turns: int) -> int:
    counts, named, level = capped(counts, turns), search.colours.named[turns], search.levels[turns]
    if ceiling_of(search.graph, standing, turns) == standing.utility or has_failed(search):
        return 0
    if named != UNKNOWN:
        return _worths_on_turn(search, standing, counts + one_card(colour_of(named)), turns) if turns > 1 else 0
    key, tag = relaxed_key(search, standing, counts, turns, WORTHS)
    worths, is_known = probe_value(search.relaxed, key, tag) if turns > 1 else (0, False)
    if is_known:
        return worths
    _add_up_draws(search, standing, counts, turns)
    worths = 0
    for colour in range(PATHS):
        worths |= min(_rounded_up(level.worths[colour], level.pool), MOST_WORTH) << WORTH_BITS * colour
    if turns > 1 and not has_failed(search):
        store_value(search.relaxed, key, tag, worths, True, turns)
    return worths


@helper
def idle_colours(search: Averaging, standing: Standing, turns: int) -> int:
    """A set of colours of `levels[turns].before_draw`, whose outs together are worth the rung's slack at most."""
    if turns < ROUGH_FROM or turns > RELAXED_UP_TO:
        return 0
    states, slack, idle = search.levels[turns].before_draw, search.colours.rung.slack, 0
    worths = _worths_before_draw(search, standing, counts_of(search, states), turns)
    for colour in range(PATHS):
        state = search.colours.states[states[colour]]
        if _worth_in(worths, colour) <= slack and state.outs and way_of(state.cards) != COUNTED:
            idle, slack = idle | 1 << colour, slack - _worth_in(worths, colour)
    return idle


@helper
def stand_in(search: Averaging, turns: int, idle: int, side: int) -> None:
    """Put that side's stand-ins for the idle colours into `levels[turns].before_draw`, until `put_back`."""
    colours, level = search.colours, search.levels[turns]
    for colour in range(PATHS):
        level.set_aside[colour] = level.before_draw[colour]
    for colour in members(idle):
        state = colours.states[level.before_draw[colour]]
        if side == UPPER:
            if not state.as_count:
                state.as_count = before_draw(colours, counted(state.chain, state.outs), colour, turns)
            level.before_draw[colour] = state.as_count
        else:
            if not state.without_outs:
                state.without_outs = before_draw(colours, without_outs(state.cards), colour, turns)
            level.before_draw[colour] = state.without_outs


@inline
def put_back(level: Level) -> None:
    for colour in range(PATHS):
        level.before_draw[colour] = level.set_aside[colour]
