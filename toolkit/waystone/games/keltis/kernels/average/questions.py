"""What Python asks of the expectimax: a move's value, the best move, and the chance of each final score.

Here the colours are words of real cards, so that a move can be told by its card.
"""

from typing import Annotated

from waystone.games.compiled.expectimax import EXACT, LOWER, MOST_GAIN, NO_FLOOR, Chance
from waystone.games.keltis.cards import COPIES, PATHS
from waystone.games.keltis.kernels.average.bounds import counts_of, relaxed_before_draw
from waystone.games.keltis.kernels.average.colours import SURE, before_draw, discards_worth_trying, plays_worth_trying
from waystone.games.keltis.kernels.average.expectimax import (
    add_move,
    before_draw_value,
    list_draws,
    list_moves,
    mean_with_stand_ins,
    try_moves,
)
from waystone.games.keltis.kernels.average.figures import Standing, ceiling_of, standing_of
from waystone.games.keltis.kernels.average.idle import idle_colours, stand_in
from waystone.games.keltis.kernels.average.node import Averaging, count_node, fingerprint, has_failed
from waystone.games.keltis.kernels.average.rows import after_discard, after_play
from waystone.games.keltis.kernels.core.layouts import DISCARD, PLAY, UNKNOWN, action_of, card_of, colour_of
from waystone.jit.bits import members, scramble
from waystone.jit.declaring import helper, inline, kernel
from waystone.jit.structs import Ints, Struct

SLOTS = 1 << 13  # for each number of turns


class Reached(Struct):
    """A position before a draw, and the chance of coming to it that is yet to be passed on."""

    key: int
    chance: float
    standing: int
    states: Annotated[Ints, PATHS]


class Outcomes(Struct):
    chances: Annotated[list[Chance], 2 * MOST_GAIN]  # by gain plus MOST_GAIN
    reached: list[Reached]


@helper
def _prepare(search: Averaging, turns: int) -> int:
    """Get ready for the draws before so many more turns. Sets the colours' states, and gives the standing's number."""
    colours, pool = search.colours, search.unseen
    for left in range(turns, 0, -1):
        colours.named[left] = search.pile[search.drawn + turns - left]
        search.levels[left].pool = pool if colours.named[left] == UNKNOWN else 1
        pool -= colours.named[left] == UNKNOWN
    for left in range(1, turns + 1):
        level = search.levels[left]
        colours.salts[left] = scramble(colours.salts[left - 1] ^ colours.named[left] + 1)
        colours.named_colours[left] = colours.named_colours[left - 1] | 1 << colour_of(colours.named[left])
        level.salt = scramble(search.levels[left - 1].salt ^ colours.salts[left] ^ level.pool)
    for colour in range(PATHS if turns else 0):
        search.levels[turns].before_draw[colour] = before_draw(colours, search.cards[colour], colour, turns)
    return standing_of(search.graph, search.figures)


@kernel
def value_after_move(search: Averaging, turns: int, alpha: int) -> int:
    """The value of the position before its draw, with so many turns to follow."""
    return before_draw_value(search, _prepare(search, turns), turns, alpha)


@kernel
def bound_after_move(search: Averaging, turns: int) -> int:
    standing = search.graph.standings[_prepare(search, turns)]
    counts = 0 if has_failed(search) else counts_of(search, search.levels[turns].before_draw)
    if turns < 2 or has_failed(search):
        return ceiling_of(search.graph, standing, turns)
    return relaxed_before_draw(search, standing, counts, turns)


@inline
def _state_after(search: Averaging, cards: int, colour: int, turns: int) -> int:
    return before_draw(search.colours, cards, colour, turns - 1) if turns > 1 else 0


@kernel
def list_first_moves(search: Averaging, turns: int, dead_card: int) -> None:
    """List the first moves into `levels[turns]`, each with its action as its `card`.

    `dead_card` is one that fits no row, or UNKNOWN.
    """
    colours, graph, number = search.colours, search.graph, _prepare(search, turns - 1)
    standing = graph.standings[number]
    ceiling_of(graph, standing, turns)
    search.levels[turns].move_count, search.levels[turns].forced_at = 0, -1
    for colour in range(0 if has_failed(search) else PATHS):
        cards = search.cards[colour]
        for copy in members(plays_worth_trying(colours, cards)):
            state = _state_after(search, after_play(cards, copy // COPIES), colour, turns)
            action = action_of(PLAY, False, card_of(colour, copy // COPIES))
            for index in range(standing.edges[colour], standing.edges[colour + 1]):
                add_move(search, turns, colour, state, graph.edges[index], action, NO_FLOOR)
    for colour in range(PATHS if dead_card == UNKNOWN else 0):
        for copy in members(discards_worth_trying(colours, search.cards[colour])):
            state = _state_after(search, after_discard(search.cards[colour], copy // COPIES), colour, turns)
            action = action_of(DISCARD, False, card_of(colour, copy // COPIES))
            add_move(search, turns, colour, state, number, action, NO_FLOOR)
    if dead_card != UNKNOWN:
        state = search.levels[turns - 1].before_draw[0]
        add_move(search, turns, 0, state, number, action_of(DISCARD, False, dead_card), NO_FLOOR)


@kernel
def best_first_move(search: Averaging, turns: int, dead_card: int) -> int:
    """Its value. The move is the `best` of `levels[turns]`."""
    list_first_moves(search, turns, dead_card)
    return try_moves(search, turns, NO_FLOOR, NO_FLOOR)


@inline
def _end_with(search: Averaging, outcomes: Outcomes, score: int, chance: float) -> None:
    outcomes.chances[score - search.graph.utility.start + MOST_GAIN].of_gain += chance


@inline
def _score_after_one(search: Averaging, standing: Standing, colour: int) -> int:
    best = standing.score
    for index in range(standing.edges[colour], standing.edges[colour + 1]):
        best = max(best, search.graph.standings[search.graph.edges[index]].score)
    return best


@helper
def _end_after_last_draw(search: Averaging, outcomes: Outcomes, standing: Standing, chance: float) -> None:
    outs, pool, sure = search.levels[1].before_draw, search.levels[1].pool, standing.score
    for colour in range(PATHS):
        sure = max(sure, _score_after_one(search, standing, colour) if outs[colour] == SURE else sure)
    dead = pool
    for colour in range(PATHS):
        if outs[colour] != SURE:
            _end_with(
                search, outcomes, max(sure, _score_after_one(search, standing, colour)), chance * outs[colour] / pool
            )
            dead -= outs[colour]
    _end_with(search, outcomes, sure, chance * dead / pool)


@helper
def _leave_out_idle(search: Averaging, number: int, turns: int) -> None:
    """Ignore the draws of idle colours where the search did, or would have lost nothing by it."""
    idle = idle_colours(search, search.graph.standings[number], turns)
    if idle and search.colours.rung.side == EXACT:
        value = before_draw_value(search, number, turns, NO_FLOOR)
        if mean_with_stand_ins(search, number, turns, value - 1, idle, LOWER) < value:
            return
    stand_in(search, turns, idle, LOWER)


@helper
def _arrive(search: Averaging, outcomes: Outcomes, number: int, turns: int, chance: float) -> None:
    """Add the outcomes that follow from `levels[turns].before_draw`.

    Arrivals wait in a slot, so that several are followed on together.
    """
    standing, states = search.graph.standings[number], search.levels[turns].before_draw
    if ceiling_of(search.graph, standing, turns) == standing.utility:
        _end_with(search, outcomes, standing.score, chance)
    elif turns == 1:
        _end_after_last_draw(search, outcomes, standing, chance)
    else:
        _leave_out_idle(search, number, turns)
        key = fingerprint(search, standing, states, 0)[0]
        slot = outcomes.reached[turns * SLOTS + (key & SLOTS - 1)]
        if slot.key == key and slot.chance:
            slot.chance += chance
            return
        waiting, waiting_chance = slot.standing, slot.chance
        slot.key, slot.standing, slot.chance = key, number, chance
        for colour in range(PATHS):
            slot.states[colour], states[colour] = states[colour], slot.states[colour]
        if waiting_chance:
            _follow(search, outcomes, waiting, turns, waiting_chance)


@helper
def _follow(search: Averaging, outcomes: Outcomes, number: int, turns: int, chance: float) -> None:
    """Make each draw from `levels[turns].before_draw`, and the best move after it."""
    level, standing = search.levels[turns], search.graph.standings[number]
    count = list_draws(search, turns)
    for index in range(0 if has_failed(search) else count):
        draw = level.draws[index]
        rest, level.on_turn[draw.colour] = level.on_turn[draw.colour], draw.state
        list_moves(search, number, turns, standing.utility)
        try_moves(search, turns, standing.utility, NO_FLOOR)
        level.on_turn[draw.colour] = rest
        if not count_node(search):
            return
        if level.best < 0:
            _end_with(search, outcomes, standing.score, chance * draw.weight / level.pool)
        else:
            move = level.moves[level.best]
            search.levels[turns - 1].before_draw[move.colour] = move.state
            _arrive(search, outcomes, move.standing, turns - 1, chance * draw.weight / level.pool)


@kernel
def outcomes_after_move(search: Averaging, outcomes: Outcomes, turns: int) -> None:
    """Adds to `chances`, under the best strategy from the position before its draw."""
    _arrive(search, outcomes, _prepare(search, turns), turns, 1.0)
    for left in range(turns, 1, -1):
        for index in range(left * SLOTS, 0 if has_failed(search) else (left + 1) * SLOTS):
            slot = outcomes.reached[index]
            if slot.chance:
                for colour in range(PATHS):
                    search.levels[left].before_draw[colour] = slot.states[colour]
                _follow(search, outcomes, slot.standing, left, slot.chance)
