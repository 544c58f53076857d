"""A game in progress, and the small actions that moves are made of.

A move is PLAY, any BONUSes, perhaps DECLINE, and DRAW; or DISCARD and DRAW. Searching action by action
keeps every list short, however long the chains of clovers are.
"""

from typing import Annotated

from waystone.games.compiled.course import BELOW_ANY_SCORE
from waystone.games.keltis.cards import (
    CLOVER,
    COPIES,
    DECK_SIZE,
    END,
    GOAL,
    MAX_HAND,
    MAX_PLAYERS,
    MOST_STONES,
    PATHS,
    SMALL_FIGURES,
    STONE,
    VALUES,
)
from waystone.games.keltis.kernels.core.layouts import (
    BONUS,
    BYTE,
    DECLINE,
    DISCARD,
    DRAW,
    PILE,
    PLAY,
    UNKNOWN,
    action_of,
    colour_of,
    is_big,
    kind_of,
    operand_of,
    value_of,
)
from waystone.jit.bits import has
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Bytes, Ints, Struct, assign

CARD_DUE, BONUS_DUE, DRAW_DUE, OVER = range(4)
MAX_ACTIONS = 3 * MAX_HAND
MAX_PILE = 128
COLOUR_SLOTS = 8  # a byte for each colour that a card can name, UNKNOWN's too. `eight_bytes` reads them at once.
NO_BIG_SLOT = COLOUR_SLOTS - 1  # masks `big`, so that -1 reads a step that is always 0

assert DECK_SIZE <= MAX_PILE and PATHS * (END + 1) < 64


class Seat(Struct):
    hand: Annotated[Bytes, MAX_HAND]
    steps: Annotated[Bytes, COLOUR_SLOTS]  # by colour, as are the next three
    last: Annotated[Bytes, COLOUR_SLOTS]  # the row's last value, or -1
    low: Annotated[Bytes, COLOUR_SLOTS]  # the values from low to high fit the row
    high: Annotated[Bytes, COLOUR_SLOTS]
    must_rise: int  # the house rule for its rows
    held: int
    out: int  # figures on the board
    big: int  # the big figure's colour, or -1
    stones: int
    points: int


class State(Struct):
    players: int
    mover: int
    phase: int
    slot: int  # of the hand, emptied in this move
    barred: int  # the colour discarded on in this move, or -1
    drawn: int
    pile_size: int
    in_goal: int
    figures_to_end: int
    bonus_enters: int
    step_points: Annotated[Bytes, END + 1]
    stone_points: Annotated[Bytes, MOST_STONES + 1]
    stones_gone: int  # a set of fields, each numbered (END + 1) * colour + step
    height: Annotated[Bytes, COLOUR_SLOTS]
    discards: Annotated[Bytes, PATHS, COPIES * VALUES + 2]  # cards, bottom first
    tiles: Annotated[Bytes, PATHS, END + 1]
    seats: Annotated[list[Seat], MAX_PLAYERS]


@inline
def stone_points(state: State, stones: int) -> int:
    return state.stone_points[min(stones, MOST_STONES)]


@inline
def step_gain(state: State, step: int) -> int:
    """What a small figure gains by moving onto that step."""
    return state.step_points[step] - state.step_points[step - 1]


@inline
def figure_points(state: State, seat: Seat) -> int:
    total = state.step_points[seat.steps[seat.big & NO_BIG_SLOT]]
    for colour in range(PATHS):
        total += state.step_points[seat.steps[colour]]
    return total


@inline
def score(state: State, seat: Seat) -> int:
    return figure_points(state, seat) + seat.points + stone_points(state, seat.stones)


@inline
def note_scores(state: State, scores: Ints) -> None:
    for number in range(state.players):
        scores[number] = score(state, state.seats[number])


@helper
def lead_of(state: State, me: int) -> int:
    best_other = 0 if state.players == 1 else BELOW_ANY_SCORE
    for other in range(state.players):
        if other != me:
            best_other = max(best_other, score(state, state.seats[other]))
    return score(state, state.seats[me]) - best_other


@inline
def fits(seat: Seat, card: int) -> bool:
    return (seat.low[colour_of(card)] <= value_of(card)) & (value_of(card) <= seat.high[colour_of(card)])


@inline
def extend_row(seat: Seat, card: int) -> None:
    colour, value = colour_of(card), value_of(card)
    last, low, high = seat.last[colour], seat.low[colour], seat.high[colour]
    seat.low[colour] = value if (last >= 0) & (value > last) | (seat.must_rise != 0) else low
    seat.high[colour] = value if value < last else high
    seat.last[colour] = value


@inline
def step_on(state: State, seat: Seat, colour: int, big: bool) -> int:
    """Move a figure one step and use its tile. Gives the next phase."""
    step = seat.steps[colour] + 1
    seat.steps[colour] = step
    seat.out += step == 1
    seat.big += (colour + 1) * big
    state.in_goal += step == GOAL
    if state.in_goal == state.figures_to_end:
        return OVER
    tile = state.tiles[colour][step]
    is_stone = int(tile == STONE)
    state.tiles[colour][step] = tile + is_stone  # STONE + 1 is no tile
    state.stones_gone |= is_stone << (END + 1) * colour + step
    seat.stones += is_stone
    seat.points += max(tile, 0)
    return BONUS_DUE if tile == CLOVER else DRAW_DUE


@inline
def bonus_colours(state: State, seat: Seat) -> int:
    colours = 0
    for colour in range(PATHS):
        colours |= ((seat.steps[colour] + state.bonus_enters > 0) & (seat.steps[colour] < END)) << colour
    return colours


@inline
def card_out(state: State, seat: Seat, card: int, played: bool, big: bool) -> int:
    """Play or discard a card. Gives the next phase."""
    colour = colour_of(card)
    if not played:
        state.discards[colour][state.height[colour]] = card
        state.height[colour] += 1
        return DRAW_DUE
    extend_row(seat, card)
    return BONUS_DUE if seat.steps[colour] == END else step_on(state, seat, colour, big)


@inline
def pick_up(state: State, colour: int) -> int:
    state.height[colour] -= 1
    return state.discards[colour][state.height[colour]]


@inline
def next_mover(state: State, seat: int) -> int:
    while True:
        seat = seat + 1 if seat + 1 < state.players else 0
        if state.seats[seat].held:
            return seat


@inline
def _add_step(seat: Seat, colour: int, kind: int, operand: int, actions: Ints, count: int) -> int:
    """List an action that moves a figure: twice, if a new figure may be small or big. Gives the new count."""
    may_be_big = seat.steps[colour] == 0 and seat.big < 0
    if may_be_big:
        actions[count] = action_of(kind, True, operand)
        count += 1
    if not may_be_big or seat.out < SMALL_FIGURES:
        actions[count] = action_of(kind, False, operand)
        count += 1
    return count


@helper
def list_actions(state: State, actions: Ints) -> int:
    """The distinct legal actions. Gives their count."""
    seat, count = state.seats[state.mover], 0
    if state.phase == CARD_DUE:
        for slot in range(seat.held):
            card = seat.hand[slot]
            repeated = card == UNKNOWN
            for earlier in range(slot):
                repeated |= seat.hand[earlier] == card
            if not repeated:
                if fits(seat, card):
                    count = _add_step(seat, colour_of(card), PLAY, card, actions, count)
                actions[count] = action_of(DISCARD, False, card)
                count += 1
    elif state.phase == BONUS_DUE:
        for colour in range(PATHS):
            if has(bonus_colours(state, seat), colour):
                count = _add_step(seat, colour, BONUS, colour, actions, count)
        actions[count] = action_of(DECLINE, False, 0)
        count += 1
    elif state.phase == DRAW_DUE:
        for source in range(PILE, -1, -1):
            if source == PILE or (state.height[source] and source != state.barred):
                actions[count] = action_of(DRAW, False, source)
                count += 1
    return count


@helper
def act(state: State, pile: Bytes, action: int) -> None:
    seat, kind, operand = state.seats[state.mover], kind_of(action), operand_of(action)
    if kind == DRAW:
        seat.hand[state.slot] = pile[state.drawn] if operand == PILE else pick_up(state, operand)
        state.drawn += operand == PILE
        state.phase = OVER if state.drawn == state.pile_size else CARD_DUE
        state.mover = next_mover(state, state.mover)
    elif kind == BONUS:
        state.phase = step_on(state, seat, operand, is_big(action) == 1)
    elif kind == DECLINE:
        state.phase = DRAW_DUE
    else:
        state.slot = 0
        while seat.hand[state.slot] != operand:
            state.slot += 1
        seat.hand[state.slot] = UNKNOWN
        state.barred = colour_of(operand) if kind == DISCARD else -1
        state.phase = card_out(state, seat, operand, kind == PLAY, is_big(action) == 1)


@inline
def make_child(child: State, state: State, pile: Bytes, action: int) -> None:
    """The searches copy a state and act on the copy, so there is nothing to unmake."""
    assign(child, state)
    act(child, pile, action)


@inline
def ends_move(state: State) -> bool:
    """Whether the action that led to this state was the last of its move."""
    return state.phase == CARD_DUE or state.phase == OVER


@inline
def steps_to_the_end(state: State) -> int:
    """How many steps the figures nearest to the goal area need to end the game."""
    counts = 0  # a byte for each step
    for number in range(state.players):
        for colour in range(PATHS):
            counts += 1 << BYTE * min(state.seats[number].steps[colour], GOAL)
    steps, wanted = 0, state.figures_to_end
    for step in range(GOAL, 0, -1):
        wanted -= min(wanted, counts >> BYTE * step & (1 << BYTE) - 1)
        steps += wanted
    return steps


@inline
def gap_to_either_end(seat: Seat, card: int) -> int:
    """`greedy` is fixed, so it opens a row from either end under any rules."""
    last, value = seat.last[colour_of(card)], value_of(card)
    is_new = -(last < 0)
    return abs(value - last) & ~is_new | min(value, VALUES - 1 - value) & is_new


@inline
def gap(seat: Seat, card: int) -> int:
    """The card's distance to the row's last value, or for a new row to the nearer end from which it may start."""
    return value_of(card) if seat.must_rise and seat.last[colour_of(card)] < 0 else gap_to_either_end(seat, card)
