"""What the evaluator is shown of a Keltis position after a move: the table and the mover's hand, and no more.

Each path is one part. A falling row is mirrored, so that the network knows rising ones only. The *rival* is the next
player, who has the first pick of the discards. Numbers are scaled to about 1, and a list has a 1 for the case at hand.
"""

from typing import Annotated

from waystone.games.compiled.network.model import mark
from waystone.games.compiled.network.shape import PART_INPUTS, WHOLE_INPUTS
from waystone.games.keltis.cards import COPIES, END, GOAL, MAX_PLAYERS, MOST_STONES, PATHS, VALUES
from waystone.games.keltis.kernels.core.layouts import CARD_SET_BITS, value_of, values_between
from waystone.games.keltis.kernels.core.state import Seat, State, fits, gap, score, steps_to_the_end, stone_points
from waystone.games.keltis.kernels.eval.knowledge import ALL_CARDS, Knowledge, nearness
from waystone.jit.bits import has, lowest, members, reversed_bits, size
from waystone.jit.declaring import helper, inline, rough
from waystone.jit.structs import Floats, Single, Struct, blank_over

TOP = VALUES - 1
TILES_SHOWN, HELD_SHOWN, GAPS_SHOWN, ARRIVALS_SHOWN = 4, 3, 4, 4


class PathInputs(Struct):
    turns: Annotated[Floats, 3]  # on three scales
    pile_turns: Single
    stone_worth: Annotated[Floats, 2]  # of the next one, and of the next three
    crowd: Single
    big_is_free: Single

    step: Annotated[Floats, END]
    big_step: Annotated[Floats, END]
    stone_ahead: Annotated[Floats, TILES_SHOWN]
    clover_ahead: Annotated[Floats, TILES_SHOWN]
    points_ahead: Annotated[Floats, 2]
    far_stones: Single
    far_clovers: Single
    stone_race: Annotated[Floats, 3]  # to the next stone: ahead of all others, level, behind

    row_end: Single
    two_ways: Single  # the row may still go either way; the better one is shown, and these two are of the other
    held_behind: Single
    room_behind: Single
    held_at: Annotated[Floats, VALUES]  # by gap
    held_count: Annotated[Floats, 5]
    skipped: Annotated[Floats, HELD_SHOWN]  # unseen cards that lie before each held one
    room: Single  # unseen cards that fit
    near_room: Single
    room_after_hand: Single
    likely_draws: Single
    dead: Single  # held cards that do not fit
    dead_gifts: Single  # those that the rival could use
    reach: Annotated[Floats, END]  # the step to which the held cards lead
    points_in_reach: Single
    stones_in_reach: Single
    clovers_in_reach: Single
    points_beyond_reach: Single

    top_gap: Annotated[Floats, GAPS_SHOWN]  # the top discard, if it fits
    top_passes: Single  # held cards that would have to be played before it
    under_top: Single

    rival_step: Annotated[Floats, END]
    rival_is_big: Single
    rival_big_step: Single
    rival_room: Single
    rival_likely_draws: Single
    rival_holds: Single
    rival_blocked: Single  # held cards that the rival could use
    rival_tiles: Annotated[Floats, 3]  # stones, clovers and points ahead, the nearest counting most
    rival_top_gap: Annotated[Floats, GAPS_SHOWN]
    rival_top_opens: Single
    rival_under_top: Single

    others_step: Single
    others_want_top: Single


class TableInputs(Struct):
    players: Annotated[Floats, MAX_PLAYERS - 1]
    lead: Annotated[Floats, 3]  # as it is, and counting more as the pile and as the race run out
    lead_on_rival: Single
    lead_on_average: Single
    is_ahead: Single
    pile: Annotated[Floats, 2]
    last_cards: Annotated[Floats, 8]
    draws_last: Single  # if all draw face down
    has_drawn: Single  # a discard; otherwise a card is still to come
    stones: Annotated[Floats, MOST_STONES]
    rival_stones: Annotated[Floats, MOST_STONES]
    others_stones: Single
    in_goal: Annotated[Floats, ARRIVALS_SHOWN]  # the last ones before the end
    race: Annotated[Floats, 2]
    last_steps: Annotated[Floats, 4]
    figures: Single
    rival_figures: Single
    others_figures: Single
    big_is_free: Single
    rival_big_is_free: Single
    at_goal: Single  # figures one step from it
    at_goal_with_card: Single
    others_at_goal: Single
    playable: Single
    close: Annotated[Floats, 3]  # whether so many cards follow their rows closely
    dead: Annotated[Floats, 2]


_path_inputs, _table_inputs = blank_over(PathInputs, PART_INPUTS), blank_over(TableInputs, WHOLE_INPUTS)


@inline
def _mirrored(cards: int) -> int:
    return reversed_bits(cards) >> 64 - CARD_SET_BITS & ALL_CARDS


@inline
def _fitting(seat: Seat, colour: int) -> int:
    return values_between(seat.low[colour], seat.high[colour])


@inline
def _falls(seat: Seat, colour: int, held: int, unseen: int) -> bool:
    """The row's direction, or else the one that promises more."""
    last = seat.last[colour]
    if seat.low[colour] > 0 or seat.high[colour] < TOP or seat.must_rise:
        return seat.high[colour] < TOP
    if last >= 0:
        random_below, above = values_between(0, last), values_between(last, TOP)
        return 3 * size(held & random_below) + size(unseen & random_below) > 3 * size(held & above) + size(
            unseen & above
        )
    return lowest(_mirrored(held)) // COPIES < lowest(held) // COPIES


@rough
@inline
def _describe_row(inputs: PathInputs, knowledge: Knowledge, seat: Seat, colour: int, top: int) -> int:
    """Gives the number of held cards that fit. `top` is the top discard's value, or -1."""
    held, unseen, last = knowledge.held[colour], knowledge.unseen[colour], seat.last[colour]
    dead = held & ~_fitting(seat, colour)
    inputs.dead = size(dead) / 2
    if _falls(seat, colour, held, unseen):
        held, unseen = _mirrored(held), _mirrored(unseen)
        last, top = TOP - last if last >= 0 else last, TOP - top if top >= 0 else top
    start = max(last, 0)
    if last >= 0 and seat.low[colour] == 0 and seat.high[colour] == TOP:
        behind = values_between(0, last - 1)
        inputs.two_ways, inputs.held_behind, inputs.room_behind = 1, size(held & behind) / 2, size(unseen & behind) / 8
    held, unseen, count, before = held >> COPIES * start, unseen >> COPIES * start, 0, 0
    for copy in members(held):
        inputs.held_at[copy // COPIES] += 1
        before = size(unseen & values_between(0, copy // COPIES - 1))
        if count < HELD_SHOWN:
            inputs.skipped[count] = before / 6
        count += 1
    mark(inputs.held_count, count, 5)
    inputs.row_end, inputs.room, inputs.near_room = (
        start / 5,
        size(unseen) / 10,
        size(unseen & values_between(0, 2)) / 4,
    )
    inputs.room_after_hand, inputs.likely_draws = (size(unseen) - before) / 10, size(unseen) * knowledge.supply / 3
    if top >= start:
        mark(inputs.top_gap, (top - start + 3) // 2, GAPS_SHOWN)
        inputs.top_passes = size(held & values_between(0, top - start - 1)) / 2
    return count


@rough
@inline
def _describe_way(inputs: PathInputs, knowledge: Knowledge, state: State, colour: int, cards: int) -> bool:
    """The figure and what lies ahead of it. Tells whether that has a stone."""
    seat, way = state.seats[knowledge.me], knowledge.ways[colour]
    step, factor = seat.steps[colour], 2 if seat.big == colour else 1
    reach, beyond = min(step + cards, END), min(step + cards + 2, END)
    mark(inputs.step, step, END)
    mark(inputs.big_step, step * (factor - 1), END)
    mark(inputs.reach, reach, END)
    stones, clovers, in_reach = way.stones >> step + 1, way.clovers >> step + 1, (1 << cards) - 1
    for ahead in range(TILES_SHOWN):
        inputs.stone_ahead[ahead], inputs.clover_ahead[ahead] = has(stones, ahead), has(clovers, ahead)
    inputs.far_stones, inputs.far_clovers = size(stones >> TILES_SHOWN) / 2, size(clovers >> TILES_SHOWN) / 2
    inputs.stones_in_reach, inputs.clovers_in_reach = size(stones & in_reach), size(clovers & in_reach)
    after_one, after_shown = way.points_up_to[min(step + 1, END)], way.points_up_to[min(step + TILES_SHOWN, END)]
    inputs.points_ahead[0], inputs.points_ahead[1] = (
        (after_one - way.points_up_to[step]) / 3,
        (after_shown - after_one) / 3,
    )
    tile_points = way.points_up_to[reach] - way.points_up_to[step]
    inputs.points_in_reach = (factor * (state.step_points[reach] - state.step_points[step]) + tile_points) / 8
    inputs.points_beyond_reach = factor * (state.step_points[beyond] - state.step_points[reach]) / 6
    return stones != 0


@inline
def _closeness(seat: Seat, card: int) -> float:
    return 2 / (2 + gap(seat, card)) if fits(seat, card) else 0.0


@rough
@inline
def _describe_rival(inputs: PathInputs, knowledge: Knowledge, state: State, colour: int) -> None:
    rival, height = state.seats[knowledge.rival], state.height[colour]
    step, is_big, fitting = rival.steps[colour], rival.big == colour, _fitting(rival, colour)
    mark(inputs.rival_step, step, END)
    inputs.rival_is_big, inputs.rival_big_step = is_big, is_big * step / 6
    room = size(knowledge.unseen[colour] & fitting)
    inputs.rival_room, inputs.rival_likely_draws = room / 10, room * knowledge.supply / 3
    inputs.rival_holds = size(knowledge.rival_holds[colour] & fitting)
    wanted = knowledge.held[colour] & fitting if step else 0
    inputs.rival_blocked = size(wanted) / 2
    inputs.dead_gifts = size(wanted & ~_fitting(state.seats[knowledge.me], colour))
    way, me = knowledge.ways[colour], state.seats[knowledge.me]
    passed = way.stones & (2 << me.steps[colour]) - (2 << way.own_step)  # stones that the move has taken
    inputs.rival_tiles[0] = nearness(way.stones & ~passed, step) if passed else way.rival_stones
    inputs.rival_tiles[1], inputs.rival_tiles[2] = way.rival_clovers, way.rival_points / 3
    if height:
        top = state.discards[colour][height - 1]
        if not step:
            inputs.rival_top_opens = _closeness(rival, top)
        elif fits(rival, top):
            mark(inputs.rival_top_gap, (gap(rival, top) + 3) // 2, GAPS_SHOWN)
    if height > 1:
        under = state.discards[colour][height - 2]
        inputs.rival_under_top = _closeness(rival, under)
        inputs.under_top = _closeness(state.seats[knowledge.me], under)


@rough
@helper
def describe_path(floats: Floats, knowledge: Knowledge, state: State, colour: int) -> None:
    inputs, seat, turns = _path_inputs(floats), state.seats[knowledge.me], knowledge.turns
    inputs.turns[0], inputs.turns[1], inputs.turns[2] = turns / 20, max(0.0, 1 - turns / 12), max(0.0, 1 - turns / 4)
    inputs.pile_turns, inputs.crowd = knowledge.pile_turns / 20, (state.players - 2) / 2
    inputs.big_is_free, stones = knowledge.big_is_free, knowledge.stones
    inputs.stone_worth[0] = (stone_points(state, stones + 1) - stone_points(state, stones)) / 5
    inputs.stone_worth[1] = (stone_points(state, stones + 3) - stone_points(state, stones)) / 8
    top = state.discards[colour][state.height[colour] - 1] if state.height[colour] else -1
    cards = _describe_row(inputs, knowledge, seat, colour, value_of(top) if top >= 0 else -1)
    has_stone = _describe_way(inputs, knowledge, state, colour, cards)
    _describe_rival(inputs, knowledge, state, colour)
    furthest = 0
    for number in range(state.players):
        other = state.seats[number]
        if number != knowledge.me:
            furthest = max(furthest, other.steps[colour])
        if number != knowledge.me and number != knowledge.rival and other.steps[colour]:
            inputs.others_step += other.steps[colour] / 8
            inputs.others_want_top += _closeness(other, top) if top >= 0 else 0.0
    if has_stone and furthest:
        inputs.stone_race[(furthest >= seat.steps[colour]) + (furthest > seat.steps[colour])] = 1


@rough
@inline
def _describe_hand(inputs: TableInputs, knowledge: Knowledge, seat: Seat) -> None:
    playable, close, dead, at_goal, with_card = 0, 0, 0, 0, 0
    for colour in range(PATHS):
        held, last, is_at_goal = knowledge.held[colour], seat.last[colour], seat.steps[colour] == GOAL - 1
        fitting = held & _fitting(seat, colour) & -(last >= 0)
        playable += size(fitting)
        close += size(fitting & values_between(max(last - 2, 0), min(last + 2, TOP)))
        dead += size(held & ~_fitting(seat, colour))
        at_goal += is_at_goal
        with_card += is_at_goal & (fitting != 0)
    inputs.playable, inputs.at_goal, inputs.at_goal_with_card = playable / 4, at_goal, with_card
    inputs.dead[0], inputs.dead[1] = dead > 0, dead / 3
    mark(inputs.close, close, 3)


@rough
@helper
def describe_table(floats: Floats, knowledge: Knowledge, state: State, has_drawn: bool) -> None:
    inputs, seat, rival = _table_inputs(floats), state.seats[knowledge.me], state.seats[knowledge.rival]
    pile, race, points = state.pile_size - state.drawn, steps_to_the_end(state), score(state, seat)
    lead = min(max(points - knowledge.best_other, -60), 60)
    mark(inputs.players, state.players - 1, MAX_PLAYERS - 1)
    inputs.lead[0], inputs.lead[1], inputs.lead[2] = lead / 15, lead / (pile + 8), lead / (2 * race + 8)
    inputs.is_ahead = (lead > 0) - (lead < 0)
    inputs.pile[0], inputs.pile[1], inputs.has_drawn = pile / 40, max(0.0, 1 - pile / 20), has_drawn
    inputs.draws_last = pile % state.players == 0
    mark(inputs.last_cards, pile * (pile <= 8), 8)
    mark(inputs.stones, seat.stones, MOST_STONES)
    mark(inputs.rival_stones, rival.stones, MOST_STONES)
    mark(inputs.in_goal, ARRIVALS_SHOWN + 1 - (state.figures_to_end - state.in_goal), ARRIVALS_SHOWN)
    inputs.race[0], inputs.race[1] = race / 25, max(0.0, 1 - race / 12)
    mark(inputs.last_steps, race * (race <= 4), 4)
    inputs.figures, inputs.rival_figures = seat.out / 4, rival.out / 4
    inputs.big_is_free, inputs.rival_big_is_free = seat.big < 0, rival.big < 0
    _describe_hand(inputs, knowledge, seat)
    for number in range(state.players):
        other = state.seats[number]
        if number == knowledge.me:
            continue
        for colour in range(PATHS):
            inputs.others_at_goal += other.steps[colour] == GOAL - 1
        if state.players > 2:
            ahead = min(max(points - score(state, other), -60), 60) / 15
            inputs.lead_on_average += ahead / (state.players - 1)
            if number == knowledge.rival:
                inputs.lead_on_rival = ahead
            else:
                inputs.others_stones += other.stones / 4
                inputs.others_figures += other.out / 8
