"""What the heuristic's features are worth. The numbers are in heuristic.toml."""

from typing import Annotated

from waystone.games.keltis.cards import CLOVER, END, GOAL, MOST_STONES, PATHS, SMALL_FIGURES, STONE, VALUES
from waystone.games.keltis.kernels.core.layouts import PILE, colour_of, value_of, values_between, with_copy
from waystone.games.keltis.kernels.core.state import (
    Seat,
    State,
    fits,
    gap,
    lead_of,
    step_gain,
    steps_to_the_end,
    stone_points,
)
from waystone.jit.bits import members, size
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints, Struct


class Weights(Struct):
    # The turns that are left, by the pile and by the race to the goal area, and how they weigh
    pile_pace: float
    race_base: float
    race_pace: float
    haste: float
    reach: float
    # A figure's step, in points
    step_on_end: float
    step_clover: float
    step_stone: float
    step_big: float
    step_before_stone: float
    step_before_clover: float
    step_before_points: float
    step_flat: float
    # Playing on a row
    play: float
    play_step: float
    play_step_late: float
    play_follow: float
    play_skipped: float
    play_skipped_early: float
    play_lost: float
    play_big_waste: float
    # Opening a row, and with which figure
    open_turns: float
    open_follow: float
    open_tiles: float
    open_distance: float
    open_skipped: float
    open_out: float
    big_threshold: float
    big_out: float
    big_distance: float
    # What speaks against a discard
    keep: float
    keep_close: float
    keep_skipped: float
    keep_unopened: float
    keep_unopened_close: float
    gift: float
    # Which figure gets a bonus
    bonus_height: float
    bonus_held: float
    bonus_room: float
    # Drawing a discard
    draw: float
    draw_late: float
    draw_follow: float
    draw_distance: float
    draw_unopened: float
    draw_unopened_late: float


TOP = VALUES - 1
NEVER = -1e9  # the worth of a choice that there is not


class HeuristicContext(Struct):
    """What the mover makes of the table, once a turn."""

    weights: Weights
    turns: float  # a guess at how many the mover has left
    patience: float  # from 1 early in the game to 0 at its end: how much room in a row is still worth
    reach: float  # the same on a longer scale: how likely unseen cards are to come in time
    later: float  # the same on a shorter one: whether a step can still be followed up
    held: Annotated[Ints, PATHS]  # card sets, by colour
    unseen: Annotated[Ints, PATHS]


@helper
def look(context: HeuristicContext, state: State, face_up: Ints) -> None:
    weights, seat = context.weights, state.seats[state.mover]
    by_pile = weights.pile_pace * (state.pile_size - state.drawn)
    by_race = weights.race_base + weights.race_pace * steps_to_the_end(state)
    context.turns = min(by_pile, by_race) / state.players
    context.patience = min(context.turns * weights.haste / 10, 1.0)
    context.reach = min(context.turns * weights.reach / 30, 1.0)
    context.later = min(context.turns / 4, 1.0)
    for colour in range(PATHS):
        context.held[colour], context.unseen[colour] = 0, ~face_up[colour]
    for slot in range(seat.held):
        card = seat.hand[slot]
        context.held[colour_of(card)] = with_copy(context.held[colour_of(card)], card)
        context.unseen[colour_of(card)] = ~with_copy(~context.unseen[colour_of(card)], card)


@inline
def _company(context: HeuristicContext, seat: Seat, card: int) -> tuple[int, int, int]:
    """If a fitting card is played: the held cards that still fit, those that are lost, and the unseen ones skipped."""
    colour, value = colour_of(card), value_of(card)
    last, fitting = seat.last[colour], values_between(seat.low[colour], seat.high[colour])
    if value == last:
        ahead, passed = fitting, 0
    elif value > last >= 0 or (last < 0 and (2 * value <= TOP or seat.must_rise)):
        ahead, passed = values_between(value, TOP), values_between(max(last, 0), value - 1)
    else:
        ahead, passed = values_between(0, value), values_between(value + 1, TOP if last < 0 else last)
    held, unseen = context.held[colour], context.unseen[colour]
    return size(held & ahead), size(held & fitting & ~ahead), size(unseen & passed)


@helper
def _step_worth(context: HeuristicContext, state: State, seat: Seat, colour: int) -> float:
    weights, step, factor = context.weights, seat.steps[colour] + 1, 2 if colour == seat.big else 1
    if step > END:
        return weights.step_on_end
    gain, tile = step_gain(state, step) * factor, state.tiles[colour][step]
    if step == GOAL and state.in_goal == state.figures_to_end - 1:
        return 99.0 if lead_of(state, state.mover) + gain > 0 else -99.0
    later = context.later
    worth = gain + max(tile, 0) + weights.step_clover * (tile == CLOVER) + later * weights.step_big * (factor - 1)
    if tile == STONE and seat.stones < MOST_STONES:
        at_once = stone_points(state, seat.stones + 1) - stone_points(state, seat.stones)
        worth += later * weights.step_stone + (1 - later) * at_once
    worth += context.reach * weights.step_flat * (2 - gain)
    if step < END:
        tile, points = state.tiles[colour][step + 1], step_gain(state, step + 1) * factor
        next_worth = weights.step_before_stone * (tile == STONE) + weights.step_before_clover * (tile == CLOVER)
        worth += later * (next_worth + weights.step_before_points * (points + max(tile, 0)) / 3)
    return worth


@inline
def _path_worth(state: State, colour: int) -> float:
    """The worth of the tiles that a new figure is likely to reach."""
    worth = 0
    for step in range(1, GOAL + 1):
        tile = state.tiles[colour][step]
        worth += (END - step) * (4 if tile == STONE else 2 if tile == CLOVER else tile)
    return worth / 40


@inline
def _weigh_play(context: HeuristicContext, state: State, seat: Seat, card: int) -> tuple[float, float]:
    """What playing a card on an open row is worth, and what keeping it is."""
    weights, colour, patience = context.weights, colour_of(card), context.patience
    fitting, lost, skipped = _company(context, seat, card)
    step = (weights.play_step + weights.play_step_late * (1 - patience)) * _step_worth(context, state, seat, colour)
    waste = patience * (weights.play_skipped * skipped + weights.play_lost * lost)
    waste += context.reach * weights.play_skipped_early * skipped
    waste *= 1 + weights.play_big_waste * (colour == seat.big)
    keeping = weights.keep + weights.keep_close / (1 + gap(seat, card)) + weights.keep_skipped * skipped
    return weights.play + step + weights.play_follow * (fitting - 1) - waste, keeping


@inline
def _weigh_opening(context: HeuristicContext, state: State, seat: Seat, card: int) -> tuple[float, float]:
    """What opening a row with a card is worth, and what keeping it is."""
    weights, distance = context.weights, gap(seat, card)
    fitting, _, skipped = _company(context, seat, card)
    worth = weights.open_turns * min(context.turns / 9, 1.0) + weights.open_follow * (min(fitting, context.turns) - 1)
    worth += context.patience * weights.open_tiles * _path_worth(state, colour_of(card))
    worth -= weights.open_distance * distance + weights.open_skipped * skipped + weights.open_out * seat.out
    return worth, context.patience * (weights.keep_unopened + weights.keep_unopened_close / (1 + distance))


@inline
def _gift(context: HeuristicContext, state: State, card: int) -> float:
    """What the next player might make of a discard."""
    other = state.seats[state.mover + 1 if state.mover + 1 < state.players else 0]
    return context.weights.gift / (2 + gap(other, card)) if other.steps[colour_of(card)] and fits(other, card) else 0.0


@inline
def _takes_big_figure(context: HeuristicContext, state: State, seat: Seat, card: int) -> bool:
    if seat.steps[colour_of(card)] or seat.big >= 0:
        return False
    weights = context.weights
    promise = _company(context, seat, card)[0] + weights.big_out * seat.out - weights.big_distance * gap(seat, card)
    return seat.out == SMALL_FIGURES or (promise > weights.big_threshold and context.turns > 6)


@helper
def choose_card(context: HeuristicContext, state: State, seat: Seat) -> tuple[int, bool, bool]:
    """The slot, whether to play its card or else discard it, and whether with the big figure."""
    best, choice, played = NEVER, 0, False
    for slot in range(seat.held):
        card, playing, keeping = seat.hand[slot], NEVER, 0.0
        if fits(seat, card) and seat.steps[colour_of(card)]:
            playing, keeping = _weigh_play(context, state, seat, card)
        elif fits(seat, card):
            playing, keeping = _weigh_opening(context, state, seat, card)
        if playing > best:
            best, choice, played = playing, slot, True
        if -keeping > best:  # a gift only makes a discard worse, so it is seldom worked out
            discarding = -keeping - _gift(context, state, card)
            if discarding > best:
                best, choice, played = discarding, slot, False
    return choice, played, played and _takes_big_figure(context, state, seat, seat.hand[choice])


@helper
def choose_bonus(context: HeuristicContext, state: State, seat: Seat, colours: int) -> int:
    """The colour to move, or -1."""
    weights, best, choice = context.weights, -20.0, -1
    for colour in members(colours):
        if seat.steps[colour]:
            fitting = values_between(seat.low[colour], seat.high[colour])
            held, room = size(context.held[colour] & fitting), size(context.unseen[colour] & fitting)
            future = weights.bonus_height * seat.steps[colour] + weights.bonus_held * held
            future += weights.bonus_room * context.patience * room / 5
            worth = _step_worth(context, state, seat, colour) + future * context.later
        else:
            worth = 1.5 if context.turns > 16 and (seat.big >= 0 or seat.out < SMALL_FIGURES) else NEVER
        if worth > best:
            best, choice = worth, colour
    return choice


@helper
def choose_draw(context: HeuristicContext, state: State, seat: Seat) -> int:
    """A discard that follows one of the rows closely, or else the face-down pile, unless that would lose at once."""
    weights, late = context.weights, 1 - context.patience
    loses = state.pile_size - state.drawn == 1 and lead_of(state, state.mover) < 0
    best, choice = 2 * NEVER if loses else 0.0, PILE
    for colour in range(PATHS):
        if not state.height[colour] or colour == state.barred:
            continue
        card, worth = state.discards[colour][state.height[colour] - 1], NEVER
        if fits(seat, card):
            worth = weights.draw_follow * _company(context, seat, card)[0] - weights.draw_distance * gap(seat, card)
            if seat.steps[colour]:
                worth += weights.draw + weights.draw_late * late
            else:
                worth -= weights.draw_unopened + weights.draw_unopened_late * late
        if worth > best:
            best, choice = worth, colour
    return choice
