"""The `expert` policy: it lists the moves, and has the evaluator forecast the position after each."""

from typing import Annotated

from waystone.games.compiled.match import Match, write_result
from waystone.games.compiled.network.layers import add_scaled, copy_floats
from waystone.games.compiled.network.model import (
    Accumulator,
    Features,
    Forecast,
    Network,
    PartUnits,
    encode_first,
    encode_like,
    utility_of,
    value_head,
)
from waystone.games.compiled.network.shape import MAX_WIDTH
from waystone.games.keltis.cards import COPIES, END, PATHS, SWING, VALUES
from waystone.games.keltis.kernels.core.layouts import (
    DECLINE,
    DISCARD,
    DRAW,
    PILE,
    PLAY,
    action_of,
    colour_of,
    kind_of,
    operand_of,
    value_of,
    values_between,
)
from waystone.games.keltis.kernels.core.state import (
    BONUS_DUE,
    MAX_ACTIONS,
    MAX_PILE,
    OVER,
    State,
    act,
    fits,
    gap,
    list_actions,
    make_child,
    note_scores,
    score,
)
from waystone.games.keltis.kernels.eval.features import describe_path, describe_table
from waystone.games.keltis.kernels.eval.knowledge import Knowledge, find_out, note_hand
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Bytes, Floats, Ints, Struct, assign, eight_bytes

MAX_STAGES = 160  # only a board full of clovers has more ways to use them; the longest chains are then left out
MAX_CHOICES = MAX_STAGES * (PATHS + 1)
DRAWS_TRIED_FOR = 2  # the best card plays, for which every draw is tried
SHARES_KEPT = 16  # for each path
NO_UTILITY = -1e9


class Stage(Struct):
    """A move as far as one of its actions."""

    parent: int
    action: int
    utility: float  # with a face-down draw, until its other draws have been tried
    state: State


class Choice(Struct):
    stage: int
    source: int
    utility: float
    forecast: Forecast


class Expert(Struct):
    eagerness: float
    knowledge: Knowledge
    features: Features
    units: PartUnits
    hidden: Annotated[Floats, MAX_WIDTH]
    shares: Annotated[Floats, PATHS, SHARES_KEPT, MAX_WIDTH]
    share_keys: Annotated[Ints, PATHS, SHARES_KEPT]
    firsts: Annotated[list[Accumulator], PATHS]  # the first of each path's shares
    slots: Annotated[Ints, PATHS]
    share_count: Annotated[Ints, PATHS]
    face_down: Annotated[Bytes, MAX_PILE]  # all UNKNOWN: the real pile is out of the expert's reach
    actions: Annotated[Ints, MAX_ACTIONS]
    after: State
    stage_count: int
    choice_count: int
    best: int
    stages: Annotated[list[Stage], MAX_STAGES]
    choices: Annotated[list[Choice], MAX_CHOICES]


@inline
def prepare_evaluation(expert: Expert, state: State, face_up: Ints, shown: Ints) -> None:
    """Work out what all moves share, before the mover's moves are forecast."""
    find_out(expert.knowledge, state, face_up, shown)
    for colour in range(PATHS):
        expert.share_count[colour] = 0


@inline
def _path_key(knowledge: Knowledge, state: State, colour: int) -> int:
    """Tells apart all that one move can make of a path."""
    seat, height = state.seats[knowledge.me], state.height[colour]
    key = knowledge.held[colour] * (END + 1) + seat.steps[colour]
    return (key * (COPIES * VALUES + 1) + height) * 2 + (seat.big == colour)


@inline
def _share_slot(expert: Expert, network: Network, state: State, colour: int) -> int:
    """Where the path's share is kept, once it has been worked out."""
    key, count = _path_key(expert.knowledge, state, colour), expert.share_count[colour]
    for slot in range(count):
        if expert.share_keys[colour][slot] == key:
            return slot
    slot = min(count, SHARES_KEPT - 1)
    expert.share_keys[colour][slot], expert.share_count[colour] = key, slot + 1
    describe_path(expert.features.parts[0], expert.knowledge, state, colour)
    inputs, share = expert.features.parts[0], expert.shares[colour][slot]
    if count:
        encode_like(network, inputs, expert.firsts[colour], expert.units, share)
    else:
        encode_first(network, inputs, expert.firsts[colour], expert.units, share)
    return slot


@helper
def forecast_after(expert: Expert, network: Network, match: Match, has_drawn: bool, forecast: Forecast) -> None:
    """Forecast the state `expert.after`."""
    knowledge, state = expert.knowledge, expert.after
    if state.phase == OVER:
        note_scores(state, match.scores)
        write_result(match, knowledge.me, forecast)
        return
    note_hand(knowledge, state)
    for colour in range(PATHS):
        expert.slots[colour] = _share_slot(expert, network, state, colour)
    copy_floats(expert.hidden, expert.shares[0][expert.slots[0]], network.width)
    for colour in range(1, PATHS):
        add_scaled(expert.hidden, expert.shares[colour][expert.slots[colour]], 1.0, network.width)
    describe_table(expert.features.whole, knowledge, state, has_drawn)
    forecast.win, gain = value_head(network, expert.features.whole, expert.hidden)
    forecast.lead = score(state, state.seats[knowledge.me]) - knowledge.best_other + SWING * gain


@helper
def forecast_actions(
    expert: Expert, network: Network, match: Match, state: State, actions: Ints, length: int, forecast: Forecast
) -> None:
    """Forecast any legal move. Call `prepare_evaluation` first."""
    assign(expert.after, state)
    for index in range(length):
        act(expert.after, expert.face_down, actions[index])
    forecast_after(expert, network, match, expert.after.drawn == state.drawn, forecast)


@inline
def _finish(expert: Expert, stage: int, source: int) -> None:
    assign(expert.after, expert.stages[stage].state)
    if expert.after.phase != OVER:
        act(expert.after, expert.face_down, action_of(DRAW, False, source))


@helper
def describe_choice(expert: Expert, choice: Choice, features: Features) -> bool:
    """Write a choice's features, for learning. Tells whether the game goes on."""
    _finish(expert, choice.stage, choice.source)
    note_hand(expert.knowledge, expert.after)
    for colour in range(PATHS):
        describe_path(features.parts[colour], expert.knowledge, expert.after, colour)
    describe_table(features.whole, expert.knowledge, expert.after, choice.source != PILE)
    return expert.after.phase != OVER


@helper
def _add_choice(expert: Expert, network: Network, match: Match, stage: int, source: int) -> float:
    choice = expert.choices[expert.choice_count]
    _finish(expert, stage, source)
    forecast_after(expert, network, match, source != PILE, choice.forecast)
    choice.stage, choice.source = stage, source
    choice.utility = utility_of(choice.forecast, SWING) + expert.eagerness * (expert.after.barred < 0)
    if choice.utility > expert.choices[expert.best].utility:
        expert.best = expert.choice_count
    expert.choice_count += 1
    return choice.utility


@inline
def _is_repeat(expert: Expert, stage: int) -> bool:
    """Whether other bonuses, or the same in another order, have led here."""
    state = expert.stages[stage].state
    seat = state.seats[state.mover]
    for earlier in range(stage - 1, 0, -1):
        other = expert.stages[earlier].state
        if other.slot == state.slot and other.phase == state.phase and other.barred == state.barred:
            twin = other.seats[state.mover]
            if eight_bytes(twin.steps) == eight_bytes(seat.steps) and twin.big == seat.big:
                return True
    return False


@inline
def _is_worth_a_look(knowledge: Knowledge, state: State, action: int) -> bool:
    """Leaves out what is next to never best. A declined bonus is no stage of its own."""
    kind, card, seat = kind_of(action), operand_of(action), state.seats[state.mover]
    if kind != PLAY and kind != DISCARD:
        return kind != DECLINE
    colour, value = colour_of(card), value_of(card)
    held, last = knowledge.held[colour], seat.last[colour]
    lower = held & values_between(max(last, 0), value - 1) if value > last else 0
    higher = held & values_between(value + 1, last if last >= 0 else VALUES - 1) if value < last or last < 0 else 0
    if kind == PLAY:  # the row could go on with another held card first
        return not (lower and higher) if last < 0 and not seat.must_rise else not (lower or (higher and last >= 0))
    must_not_move = state.in_goal == state.figures_to_end - 1
    return must_not_move or last < 0 or not fits(seat, card) or gap(seat, card) > 1


@inline
def _list_stages(expert: Expert, state: State) -> None:
    """Every card action, and every way to go on from it with bonuses."""
    assign(expert.stages[0].state, state)
    expert.stage_count, parent = 1, 0
    while parent < expert.stage_count:
        before = expert.stages[parent].state
        for index in range(list_actions(before, expert.actions) if parent == 0 or before.phase == BONUS_DUE else 0):
            if _is_worth_a_look(expert.knowledge, before, expert.actions[index]) and expert.stage_count < MAX_STAGES:
                stage = expert.stages[expert.stage_count]
                stage.parent, stage.action = parent, expert.actions[index]
                make_child(stage.state, before, expert.face_down, stage.action)
                expert.stage_count += parent == 0 or not _is_repeat(expert, expert.stage_count)
        parent += 1


@helper
def score_moves(expert: Expert, network: Network, match: Match, state: State, may_dawdle: bool) -> None:
    """Score the moves that are worth a forecast.

    Call `prepare_evaluation` first. Lists the `choices`, and finds the `best`.
    """
    _list_stages(expert, state)
    expert.choice_count, expert.best = 0, 0
    for stage in range(1, expert.stage_count):
        expert.stages[stage].utility = _add_choice(expert, network, match, stage, PILE)
    # The last card ends the game, so what a play is worth with it says little about the play with another draw.
    is_last_card = state.pile_size - state.drawn == 1
    if not may_dawdle and not (is_last_card and expert.choices[expert.best].forecast.win == 0):
        return
    for rank in range(expert.stage_count - 1 if is_last_card else min(DRAWS_TRIED_FOR, expert.stage_count - 1)):
        best = 1
        for stage in range(2, expert.stage_count):
            best = stage if expert.stages[stage].utility > expert.stages[best].utility else best
        expert.stages[best].utility, before = NO_UTILITY, expert.stages[best].state
        seat, needs_a_wait = before.seats[before.mover], rank == 0 or is_last_card
        for colour in range(PATHS):
            if before.height[colour] and colour != before.barred and before.phase != OVER:
                is_useful = fits(seat, before.discards[colour][before.height[colour] - 1])
                if is_useful or needs_a_wait:  # one useless card gains time as well as another
                    _add_choice(expert, network, match, best, colour)
                    needs_a_wait &= is_useful


@helper
def encode_choice(expert: Expert, choice: Choice, actions: Ints) -> int:
    """Gives the number of its actions."""
    stage, length = choice.stage, 0
    while stage:
        stage, length = expert.stages[stage].parent, length + 1
    stage = choice.stage
    for index in range(length - 1, -1, -1):
        actions[index], stage = expert.stages[stage].action, expert.stages[stage].parent
    actions[length] = action_of(DRAW, False, choice.source)
    return length + (expert.stages[choice.stage].state.phase != OVER)
