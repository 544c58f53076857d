"""Expectimax with Star1 pruning, for one player who draws face down. `expectimax.py` says what a value is."""

from waystone.games.compiled.expectimax import (
    EXACT,
    LOWER,
    NO_CEILING,
    UPPER,
    floor_for_draw,
    floor_for_share,
    probe_value,
    store_value,
)
from waystone.games.compiled.transposition import is_busy, mark_busy
from waystone.games.keltis.cards import PATHS
from waystone.games.keltis.kernels.average.bounds import counts_of, relaxed_before_draw, relaxed_on_turn
from waystone.games.keltis.kernels.average.colours import BEFORE_DRAW, ON_TURN, ROUGH_FROM, built, state_at, weight_of
from waystone.games.keltis.kernels.average.figures import Standing, ceiling_of
from waystone.games.keltis.kernels.average.idle import idle_colours, put_back, stand_in
from waystone.games.keltis.kernels.average.last_turns import sum_of_last_draws
from waystone.games.keltis.kernels.average.node import (
    MOST_MOVES,
    RECENT_SLOTS,
    Averaging,
    Draw,
    Level,
    Option,
    count_node,
    fingerprint,
    has_failed,
    last_draw,
    salt_of,
)
from waystone.jit.bits import STIR
from waystone.jit.declaring import CHECKED, helper, inline
from waystone.jit.structs import assign

SHARE_FROM = 4  # turns left. With fewer, a position is searched faster than threads can tell each other.
RELAXED_FROM = 4  # turns left, with the move. With fewer, its value costs little more than its bound.
SPREAD = 2


@inline
def _add_draw(level: Level, count: int, colour: int, state: int, weight: int) -> int:
    draw = level.draws[count]
    draw.colour, draw.state, draw.weight = colour, state, weight
    return count + (weight > 0)


@helper
def list_draws(search: Averaging, turns: int) -> int:
    """The classes of draws, the dead ones first."""
    colours, level, count = search.colours, search.levels[turns], 1
    dead = level.pool
    for colour in range(PATHS):
        state = built(colours, level.before_draw[colour], colour, turns, BEFORE_DRAW)
        level.on_turn[colour] = state.rest
        for index in range(state.first, 0 if colours.is_full else state.end):
            count = _add_draw(level, count, colour, state_at(colours.edges[index]), weight_of(colours.edges[index]))
            dead -= weight_of(colours.edges[index])
    _add_draw(level, 0, 0, level.on_turn[0], dead)
    if not dead:
        count -= 1
        assign(level.draws[0], level.draws[count])
    return count


@helper
def _bound_draws(search: Averaging, standing: Standing, turns: int, count: int) -> int:
    """Give each draw its ceiling, from the table or else the relaxed game, and add them up by their weights."""
    level, total = search.levels[turns], 0
    states = level.on_turn
    for index in range(count):
        draw = level.draws[index]
        rest, states[draw.colour] = states[draw.colour], draw.state
        draw.key, draw.tag = fingerprint(search, standing, states, salt_of(search, turns))
        draw.ceiling, draw.is_exact = probe_value(search.table, draw.key, draw.tag)
        if draw.ceiling == NO_CEILING:
            draw.ceiling = relaxed_on_turn(search, standing, counts_of(search, states), turns)
        states[draw.colour] = rest
        total += draw.weight * draw.ceiling
    return total


@inline
def _search_draw(search: Averaging, number: int, turns: int, draw: Draw, floor: int) -> int:
    """Gives how far that lowers the weighted sum."""
    states, before = search.levels[turns].on_turn, draw.ceiling
    rest, states[draw.colour] = states[draw.colour], draw.state
    draw.ceiling = _on_turn(search, number, turns, floor, before, draw.key, draw.tag)
    draw.is_exact, states[draw.colour] = draw.ceiling > floor, rest
    return draw.weight * (before - draw.ceiling)


@helper
def _sum_of_draws(search: Averaging, number: int, turns: int, count: int, needed: int) -> int:
    """The draws' weighted values, or an upper bound on them that is less than `needed`.

    The first pass asks each draw only for its share. A draw that another thread is searching waits for the last pass.
    """
    level, total = search.levels[turns], _bound_draws(search, search.graph.standings[number], turns, count)
    is_shared = turns >= SHARE_FROM and search.table.threads > 1
    for attempt in range(3):
        waiting = 0
        for index in range(count):
            waiting += 0 if level.draws[index].is_exact else level.draws[index].weight
        for index in range(count if waiting else 0):
            draw = level.draws[index]
            if total < needed or has_failed(search):
                search.pruned.star1 += CHECKED
                return total
            if draw.is_exact or (is_shared and attempt < 2 and is_busy(search.table, draw.key)):
                continue
            floor = floor_for_draw(total, needed, draw.weight, draw.ceiling)
            if attempt == 0:
                floor = max(floor, floor_for_share(total, needed, waiting, draw.ceiling, SPREAD))
            waiting -= draw.weight
            total -= _search_draw(search, number, turns, draw, floor)
    return total


@helper
def _mean_of_draws(search: Averaging, number: int, turns: int, alpha: int) -> int:
    """Start with every draw at its bound, and search them until the sum is too low to matter."""
    pool, count = search.levels[turns].pool, list_draws(search, turns)
    if has_failed(search):
        return NO_CEILING
    return _sum_of_draws(search, number, turns, count, (alpha + 1) * pool) // pool


@helper
def mean_with_stand_ins(search: Averaging, number: int, turns: int, alpha: int, idle: int, side: int) -> int:
    level, standing = search.levels[turns], search.graph.standings[number]
    stand_in(search, turns, idle, side)
    key, tag = fingerprint(search, standing, level.before_draw, salt_of(search, turns) ^ STIR)
    value, is_exact = probe_value(search.table, key, tag)
    if not is_exact and value > alpha:
        value = _mean_of_draws(search, number, turns, alpha)
        if not has_failed(search):
            store_value(search.table, key, tag, value, value > alpha, turns)
    put_back(level)
    return value


@helper
def _mean_despite_idle(search: Averaging, number: int, turns: int, alpha: int, idle: int) -> int:
    """A game of the ladder takes its own side's stand-ins. The real one tries to sandwich its value between both."""
    if search.colours.rung.side != EXACT:
        return mean_with_stand_ins(search, number, turns, alpha, idle, search.colours.rung.side)
    upper = mean_with_stand_ins(search, number, turns, alpha, idle, UPPER)
    if upper <= alpha:
        search.pruned.idle_fails_low += CHECKED
        return upper
    if mean_with_stand_ins(search, number, turns, upper - 1, idle, LOWER) == upper:
        search.pruned.idle_meets += CHECKED
        return upper
    search.pruned.idle_differs += CHECKED
    return _mean_of_draws(search, number, turns, alpha)


@inline
def _before_last_two(search: Averaging, standing: Standing) -> int:
    level = search.levels[2]
    key, tag = fingerprint(search, standing, level.before_draw, level.salt)
    recent = search.recent[key & RECENT_SLOTS - 1]
    if recent.key != key or recent.tag != tag:
        count = list_draws(search, 2)
        if has_failed(search):
            return NO_CEILING
        recent.key, recent.tag, recent.value = key, tag, sum_of_last_draws(search, standing, count) // level.pool
    return recent.value


@helper
def before_draw_value(search: Averaging, number: int, turns: int, alpha: int) -> int:
    """A chance node: of that standing and `levels[turns].before_draw`."""
    level, standing = search.levels[turns], search.graph.standings[number]

    # Step 1. No card can add anything, or too little.
    ceiling = ceiling_of(search.graph, standing, turns)
    if ceiling == standing.utility or ceiling <= alpha or not count_node(search):
        return ceiling

    # Step 2. The last two draws have closed forms.
    if turns == 1:
        return last_draw(standing, level.before_draw, level.pool) // level.pool
    if turns == 2:
        return _before_last_two(search, standing)

    # Step 3. The table.
    key, tag = fingerprint(search, standing, level.before_draw, salt_of(search, turns) ^ STIR)
    value, is_exact = probe_value(search.table, key, tag)
    if is_exact or value <= alpha:
        search.pruned.table += CHECKED
        return value

    # Step 4. The draws.
    idle = idle_colours(search, standing, turns)
    if idle:
        value = _mean_despite_idle(search, number, turns, alpha, idle)
    else:
        value = _mean_of_draws(search, number, turns, alpha)
    if not has_failed(search):
        store_value(search.table, key, tag, value, value > alpha, turns)
    return value


@inline
def _goes_after(move: Option, ceiling: int, promise: int) -> bool:
    return move.ceiling < ceiling or (move.ceiling == ceiling and move.promise < promise)


@helper
def add_move(search: Averaging, turns: int, colour: int, state: int, number: int, card: int, alpha: int) -> None:
    """List a move with its bound, in the order of the bounds.

    `levels[turns - 1].before_draw` has the other colours' states.
    """
    level, states, after = search.levels[turns], search.levels[turns - 1].before_draw, search.graph.standings[number]
    ceiling, promise = ceiling_of(search.graph, after, turns - 1), 0
    if ceiling > alpha and turns >= RELAXED_FROM:
        rest, states[colour] = states[colour], state
        promise = search.colours.states[state].promise - search.colours.states[rest].promise
        ceiling = relaxed_before_draw(search, after, counts_of(search, states), turns - 1)
        states[colour] = rest
    search.graph.is_full |= level.move_count == MOST_MOVES
    index = level.move_count = min(level.move_count + 1, MOST_MOVES)
    while index > 1 and _goes_after(level.moves[index - 2], ceiling, promise):
        assign(level.moves[index - 1], level.moves[index - 2])
        index -= 1
    move = level.moves[index - 1]
    move.colour, move.state, move.standing, move.card = colour, state, number, card
    move.ceiling, move.promise = ceiling, promise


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
    level.forced_at = -1 if is_free or turns < ROUGH_FROM else number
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
    level.best, phantom = -1, NO_CEILING
    width = search.colours.rung.width if turns >= RELAXED_FROM else 0
    for index in range(min(level.move_count, width or MOST_MOVES)):
        move, floor = level.moves[index], max(best, alpha)
        if move.ceiling <= floor or has_failed(search):  # the later moves' bounds are no higher
            search.pruned.relaxation += CHECKED
            return max(best, move.ceiling)
        if move.standing == level.forced_at and not width:
            # A phantom pass, which keeps the whole hand, is as good as any discard. So one search bounds them all.
            if phantom == NO_CEILING:
                phantom = before_draw_value(search, move.standing, turns - 1, floor)
            if phantom <= floor:
                search.pruned.phantom_pass += CHECKED
                best = max(best, phantom)
                continue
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
