"""How the compiled policies choose. They read the table and the mover's own hand, and nothing else.

The heuristic's weights were fitted by the cross-entropy method, to lead by the most against `greedy`.
"""

from waystone.core.compiled.bits import lowest, members, size
from waystone.core.compiled.chance import Dice, any_member, below
from waystone.core.compiled.jit import helper, inline
from waystone.keltis.cards import CLOVER, END, FIGURES_TO_END, GOAL, SMALL_FIGURES, STONE
from waystone.keltis.kernels.state import (
    BIG,
    DISCARD,
    PILE,
    PLAY,
    Seat,
    State,
    fits,
    lead_of,
    step_points,
    stone_points,
)


@inline
def gap(seat: Seat, card: int) -> int:
    last, value = seat.last[card >> 4], card & 15
    return abs(value - last) if last >= 0 else min(value, 10 - value)


@inline
def random_size(seat: Seat, dice: Dice, colour: int) -> bool:
    return seat.big < 0 and (below(dice, 5 - seat.out) | seat.steps[colour]) == 0


@inline
def any_colour(dice: Dice, colours: int) -> int:
    """As `any_member`, without a loop of unpredictable length."""
    skip = below(dice, size(colours))
    for skipped in range(4):
        colours &= colours - (skip > skipped)
    return lowest(colours)


@helper
def greedy_slot(seat: Seat, dice: Dice) -> int:
    smallest, slots = 99, 0
    for slot in range(seat.held):
        distance = gap(seat, seat.hand[slot]) if fits(seat, seat.hand[slot]) else 99
        slots = (slots if distance >= smallest else 0) | (distance <= smallest) << slot
        smallest = min(smallest, distance)
    return any_member(dice, slots)


@inline
def _turns_left(state: State) -> float:
    """A guess: the game ends with the pile, or soon after the goal area starts to fill."""
    return min((state.pile_size - state.drawn) / state.players, 5 * (FIGURES_TO_END - state.in_goal))


@inline
def _patience(turns: float) -> float:
    """From 1 early in the game to 0 at its end: how much room in a row is still worth."""
    return min(turns / 17, 1.0)


@helper
def _step_worth(state: State, seat: Seat, colour: int, turns: float) -> float:
    step, factor = seat.steps[colour] + 1, 2 if colour == seat.big else 1
    if step > END:
        return 2.6
    gain, tile = (step_points(step) - step_points(step - 1)) * factor, state.tiles[colour][step]
    if step == GOAL and state.in_goal == FIGURES_TO_END - 1:
        return 99.0 if lead_of(state, state.mover) + gain > 0 else -99.0
    worth = gain + max(tile, 0) + 2.6 * (tile == CLOVER)
    if tile == STONE and seat.stones < 5:
        worth += 6.5 if turns > 4 else stone_points(seat.stones + 1) - stone_points(seat.stones)
    if turns > 2:
        worth += 2.2 * (factor - 1) + 0.8 * (step < END and state.tiles[colour][step + 1] == STONE)
    return worth


@inline
def _company(seat: Seat, card: int) -> tuple[int, int]:
    """Of the hand's other cards of that colour: how many could follow this one, and how many it would shut out."""
    colour, value, follow, lost = card >> 4, card & 15, -1, 0
    last = seat.last[colour]
    rises = value > last if last >= 0 else value <= 5
    for slot in range(seat.held):
        other = seat.hand[slot]
        counts = (other >> 4 == colour) & fits(seat, other)
        after = (value == last) | (other == card) | ((other > card) == rises)
        follow += counts & after
        lost += counts & (not after)
    return follow, lost


@helper
def heuristic_size(state: State, seat: Seat, card: int) -> bool:
    if seat.steps[card >> 4] or seat.big >= 0:
        return False
    promise = _company(seat, card)[0] - 0.44 * gap(seat, card) + 0.78 * seat.out
    return seat.out == SMALL_FIGURES or (promise > 1.4 and _turns_left(state) > 6)


@helper
def heuristic_card(state: State, seat: Seat) -> int:
    """The slot, with PLAY or DISCARD and BIG. It weighs a step's worth against the room that the row loses."""
    turns = _turns_left(state)
    patience = _patience(turns)
    best, choice = -999.0, 0
    for slot in range(seat.held):
        card = seat.hand[slot]
        shed = 0.0
        if fits(seat, card):
            distance, (follow, lost) = gap(seat, card), _company(seat, card)
            if seat.steps[card >> 4]:
                worth = 2.1 + 0.22 * _step_worth(state, seat, card >> 4, turns) + 1.2 * follow
                worth -= patience * (1.35 * distance + 3.5 * lost)
                shed -= 0.9 + 3.1 / (1 + distance)
            else:
                worth = 0.28 * min(turns, 9) + 1.3 * min(follow, turns - 1) - 1.6 * distance - 0.4 * lost - 0.45
                worth -= seat.big < 0 and seat.out == SMALL_FIGURES
                shed -= 4.8 * patience / (1 + distance)
            if worth > best:
                best, choice = worth, PLAY | slot
        if shed > best:
            best, choice = shed, DISCARD | slot
    if choice < DISCARD and heuristic_size(state, seat, seat.hand[choice]):
        choice |= BIG
    return choice


@helper
def heuristic_bonus(state: State, seat: Seat, colours: int) -> int:
    """The colour to move, or -1."""
    turns, best, choice = _turns_left(state), 0.0, -1
    for colour in members(colours):
        if seat.steps[colour]:
            worth = _step_worth(state, seat, colour, turns) + 0.3 * seat.steps[colour] * (turns > 2)
        else:
            worth = 1.5 if turns > 16 and (seat.big >= 0 or seat.out < SMALL_FIGURES) else 0.0
        if worth > best:
            best, choice = worth, colour
    return choice


@helper
def heuristic_draw(state: State, seat: Seat) -> int:
    """A discard that follows one of the rows closely, or else the face-down pile."""
    turns = _turns_left(state)
    widest, choice = 4.5 + 3.2 * (1 - _patience(turns)), PILE
    for colour in range(5):
        if state.height[colour] and colour != state.barred and seat.last[colour] >= 0:
            card = state.discards[colour][state.height[colour] - 1]
            if fits(seat, card) and gap(seat, card) < widest:
                widest, choice = gap(seat, card), colour
    return choice
