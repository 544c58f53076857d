"""The last two turns, in closed form."""

from waystone.games.keltis.cards import PATHS
from waystone.games.keltis.kernels.average.figures import Standing
from waystone.games.keltis.kernels.average.node import Averaging, last_draw
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints


@inline
def _best_play(search: Averaging, standing: Standing, colour: int, after_play: int, best: int) -> int:
    """The most that a play of that colour makes of the last draw, or `best`. It leaves the colour `after_play`."""
    graph, last = search.graph, search.levels[1]
    outs, pool = last.before_draw, last.pool
    rest, outs[colour] = outs[colour], after_play
    for index in range(standing.edges[colour], standing.edges[colour + 1] if after_play >= 0 else 0):
        after = graph.standings[graph.edges[index]]
        if after.ceilings[1] * pool > best:
            best = max(best, last_draw(after, outs, pool))
    outs[colour] = rest
    return best


@helper
def _best_of_others(search: Averaging, standing: Standing, states: Ints, left_out: int) -> int:
    """The best of a discard and of the plays of all colours but one."""
    last = search.levels[1]
    best = last_draw(standing, last.before_draw, last.pool)
    for colour in range(PATHS):
        if colour != left_out:
            best = _best_play(search, standing, colour, search.colours.states[states[colour]].after_play, best)
    return best


@helper
def sum_of_last_draws(search: Averaging, standing: Standing, count: int) -> int:
    """The weighted values of the draws that are listed before the last two turns.

    The draws of one colour differ only in what a play of that colour leaves, so they share the other moves' values.
    """
    level, last, states = search.levels[2], search.levels[1], search.colours.states
    outs, total, others, others_for = last.before_draw, 0, 0, -1
    for colour in range(PATHS):
        outs[colour] = states[level.on_turn[colour]].rest
    for index in range(count):
        draw = level.draws[index]
        state = states[draw.state]
        rest, outs[draw.colour] = outs[draw.colour], state.rest
        if others_for != state.rest * PATHS + draw.colour:
            others_for = state.rest * PATHS + draw.colour
            others = _best_of_others(search, standing, level.on_turn, draw.colour)
        total += draw.weight * (_best_play(search, standing, draw.colour, state.after_play, others) // last.pool)
        outs[draw.colour] = rest
    return total
