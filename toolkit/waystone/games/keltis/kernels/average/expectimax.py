"""Expectimax with Star1 pruning, for one player who draws face down. `expectimax.py` says what a value is."""

from waystone.games.compiled.expectimax import floor_for_draw, probe_value, store_value
from waystone.games.compiled.transposition import is_busy, mark_busy
from waystone.games.keltis.cards import PATHS
from waystone.games.keltis.kernels.average.bounds import counts_of, relaxed_before_draw, relaxed_on_turn
from waystone.games.keltis.kernels.average.colours import BEFORE_DRAW, ON_TURN, built, state_at, weight_of
from waystone.games.keltis.kernels.average.figures import Standing, ceiling_of
from waystone.games.keltis.kernels.average.node import (
    MOST_MOVES,
    Averaging,
    Level,
    count_node,
    fingerprint,
    has_failed,
    last_draw,
)
from waystone.jit.bits import STIR
from waystone.jit.declaring import CHECKED, helper, inline
from waystone.jit.structs import Ints, assign

SHARE_FROM = 4  # turns left. With fewer, a position is searched faster than threads can tell each other.
RELAXED_FROM = 3


@inline
def _last_two_turns(search: Averaging, standing: Standing, states: Ints) -> int:
    """The value of the last two turns, in closed form: each play or a discard, and then the last draw."""
    graph, colours, last = search.graph, search.colours, search.levels[1]
    outs, pool = last.before_draw, last.pool
    for colour in range(PATHS):
        outs[colour] = colours.states[states[colour]].rest
    best = last_draw(standing, outs, pool)
    for colour in range(PATHS):
        state = colours.states[states[colour]]
        if state.after_play >= 0:
            outs[colour] = state.after_play
            for index in range(standing.edges[colour], standing.edges[colour + 1]):
                after = graph.standings[graph.edges[index]]
                if after.ceilings[1] * pool > best:
                    best = max(best, last_draw(after, outs, pool))
            outs[colour] = state.rest
    return best // pool


@inline
def _add_draw(level: Level, count: int, colour: int, state: int, weight: int) -> int:
    draw = level.draws[count]
    draw.colour, draw.state, draw.weight = colour, state, weight
    return count + (weight > 0)


@helper
def list_draws(search: Averaging, turns: int) -> int:
    """The classes of draws, the dead ones first. A rough level lets each colour's middle card stand for all of them."""
    colours, level, count = search.colours, search.levels[turns], 1
    dead = level.pool
    for colour in range(PATHS):
        state, weight = built(colours, level.before_draw[colour], colour, turns, BEFORE_DRAW), 0
        level.on_turn[colour] = state.rest
        for index in range(state.first, 0 if colours.is_full else state.end):
            weight += weight_of(colours.edges[index])
            if not level.is_rough:
                count = _add_draw(level, count, colour, state_at(colours.edges[index]), weight_of(colours.edges[index]))
        if level.is_rough and weight:
            index, lighter = state.first, weight_of(colours.edges[state.first])
            while 2 * lighter < weight:
                index += 1
                lighter += weight_of(colours.edges[index])
            count = _add_draw(level, count, colour, state_at(colours.edges[index]), weight)
        dead -= weight
    _add_draw(level, 0, 0, level.on_turn[0], dead)
    if not dead:
        count -= 1
        assign(level.draws[0], level.draws[count])
    return count


@helper
def _sum_of_draws(search: Averaging, number: int, turns: int, count: int, needed: int) -> int:
    """The draws' weighted values, or an upper bound on them that is less than `needed`."""
    level, standing, total = search.levels[turns], search.graph.standings[number], 0
    states = level.on_turn
    for index in range(count):
        draw = level.draws[index]
        rest, states[draw.colour] = states[draw.colour], draw.state
        if turns == 2:
            draw.ceiling = _last_two_turns(search, standing, states)
        else:
            draw.ceiling = relaxed_on_turn(search, standing, counts_of(search, states), turns)
        states[draw.colour] = rest
        total += draw.weight * draw.ceiling

    # A draw that another thread is searching is put off until the second pass. A weight of 0 marks one as done.
    is_shared = turns >= SHARE_FROM and search.table.threads > 1
    for attempt in range(0 if turns == 2 else 2 if is_shared else 1):
        for index in range(count):
            draw = level.draws[index]
            if total < needed or has_failed(search):
                search.pruned.star1 += CHECKED
                return total
            rest, states[draw.colour] = states[draw.colour], draw.state
            if draw.weight:
                key, tag = fingerprint(search, standing, states, level.salt)
                if not (is_shared and not attempt and is_busy(search.table, key)):
                    floor = floor_for_draw(total, needed, draw.weight, draw.ceiling)
                    total -= draw.weight * (
                        draw.ceiling - _on_turn(search, number, turns, floor, draw.ceiling, key, tag)
                    )
                    draw.weight = 0
            states[draw.colour] = rest
    return total


@helper
def before_draw_value(search: Averaging, number: int, turns: int, alpha: int) -> int:
    """A chance node: of that standing and `levels[turns].before_draw`."""
    level, standing = search.levels[turns], search.graph.standings[number]

    # Step 1. No card can add anything, or too little.
    ceiling = ceiling_of(search.graph, standing, turns)
    if ceiling == standing.utility or ceiling <= alpha or not count_node(search):
        return ceiling

    # Step 2. The last draw has a closed form.
    if turns == 1:
        return last_draw(standing, level.before_draw, level.pool) // level.pool

    # Step 3. The table.
    key, tag = fingerprint(search, standing, level.before_draw, level.salt ^ STIR)
    value, is_exact = probe_value(search.table, key, tag)
    if is_exact or value <= alpha:
        search.pruned.table += CHECKED
        return value

    # Step 4. Start with every draw at its bound, and search them until the sum is too low to matter.
    count = list_draws(search, turns)
    if has_failed(search):
        return ceiling
    value = _sum_of_draws(search, number, turns, count, (alpha + 1) * level.pool) // level.pool
    if not has_failed(search):
        store_value(search.table, key, tag, value, value > alpha or turns == 2, turns)
    return value


@helper
def add_move(search: Averaging, turns: int, colour: int, state: int, number: int, card: int, alpha: int) -> None:
    """List a move with its bound, in the order of the bounds.

    `levels[turns - 1].before_draw` has the other colours' states.
    """
    level, states, after = search.levels[turns], search.levels[turns - 1].before_draw, search.graph.standings[number]
    ceiling = ceiling_of(search.graph, after, turns - 1)
    if ceiling > alpha and turns > RELAXED_FROM - 1:
        rest, states[colour] = states[colour], state
        ceiling = relaxed_before_draw(search, after, counts_of(search, states), turns - 1)
        states[colour] = rest
    search.graph.is_full |= level.move_count == MOST_MOVES
    index = level.move_count = min(level.move_count + 1, MOST_MOVES)
    while index > 1 and level.moves[index - 2].ceiling < ceiling:
        assign(level.moves[index - 1], level.moves[index - 2])
        index -= 1
    move = level.moves[index - 1]
    move.colour, move.state, move.standing, move.ceiling, move.card = colour, state, number, ceiling, card


@helper
def list_moves(search: Averaging, number: int, turns: int, alpha: int) -> None:
    colours, graph, level, states = (
        search.colours,
        search.graph,
        search.levels[turns],
        search.levels[turns - 1].before_draw,
    )
    standing, live = graph.standings[number], 0
    level.move_count = 0
    for colour in range(PATHS):
        states[colour] = built(colours, level.on_turn[colour], colour, turns, ON_TURN).rest
        live += colours.states[states[colour]].live if turns > 2 and not colours.is_full else 0
    # If the hand has a card that is not needed, no other is worth discarding.
    is_free = live < colours.hand_size
    search.pruned.free_discard += CHECKED * (is_free and live > 0)
    for colour in range(0 if has_failed(search) else PATHS):
        state = colours.states[level.on_turn[colour]]
        for edge in range(state.first, state.discards):
            for index in range(standing.edges[colour], standing.edges[colour + 1]):
                add_move(search, turns, colour, state_at(colours.edges[edge]), graph.edges[index], 0, alpha)
        for edge in range(state.discards, state.discards if is_free else state.end):
            add_move(search, turns, colour, state_at(colours.edges[edge]), number, 0, alpha)
    if is_free and not has_failed(search):
        add_move(search, turns, 0, states[0], number, 0, alpha)


@helper
def try_moves(search: Averaging, turns: int, best: int, alpha: int) -> int:
    """The best of the listed moves, and of stopping for `best`. Sets the level's `best` if that beats `alpha`."""
    level, states = search.levels[turns], search.levels[turns - 1].before_draw
    level.best = -1
    for index in range(level.move_count):
        move, floor = level.moves[index], max(best, alpha)
        if move.ceiling <= floor or has_failed(search):  # the later moves' bounds are no higher
            search.pruned.relaxation += CHECKED
            return max(best, move.ceiling)
        rest, states[move.colour] = states[move.colour], move.state
        value = min(move.ceiling, before_draw_value(search, move.standing, turns - 1, floor))
        states[move.colour] = rest
        if value > best:
            best, level.best = value, index
    return best


@helper
def _on_turn(search: Averaging, number: int, turns: int, alpha: int, ceiling: int, key: int, tag: int) -> int:
    """A decision node: of that standing and `levels[turns].on_turn`. Its value is known to be `ceiling` at most."""
    table, is_shared = search.table, turns >= SHARE_FROM and search.table.threads > 1
    value, is_exact = probe_value(table, key, tag)
    if is_exact or value <= alpha:
        return min(value, ceiling)
    if is_shared:
        mark_busy(table, key, True)
    stopping = search.graph.standings[number].utility
    list_moves(search, number, turns, max(alpha, stopping))
    value = min(ceiling, try_moves(search, turns, stopping, alpha))
    if is_shared:
        mark_busy(table, key, False)
    if not has_failed(search):
        store_value(table, key, tag, value, value > alpha, turns)
    return value
