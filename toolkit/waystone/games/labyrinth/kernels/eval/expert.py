"""The `expert` policy: it lists the moves, and has the evaluator forecast the position after each."""

import math
from typing import Annotated

from waystone.games.compiled.match import Match, write_result
from waystone.games.compiled.network.model import (
    Features,
    Forecast,
    Network,
    PartUnits,
    encode_part,
    uses_input,
    utility_of,
    value_head,
)
from waystone.games.compiled.network.shape import MAX_WIDTH
from waystone.games.labyrinth.cards import SWING
from waystone.games.labyrinth.kernels.core.dealing import Dealer
from waystone.games.labyrinth.kernels.core.layouts import (
    ROTATION_BITS,
    beside,
    card_of,
    cell_of,
    open_sides,
    second_sides,
)
from waystone.games.labyrinth.kernels.core.maze import (
    EMPTY,
    Maze,
    has_exit,
    lay,
    may_take,
    neighbours,
    remove,
    sides_at,
    take_back,
)
from waystone.games.labyrinth.kernels.core.places import MAX_PLACES, Places, add_all_places
from waystone.games.labyrinth.kernels.core.state import State, list_hand_takes, next_mover
from waystone.games.labyrinth.kernels.eval.exposure import Exposure, find_exposure, find_holding_cards, note_treasures
from waystone.games.labyrinth.kernels.eval.features import AFTER_REPLY, describe
from waystone.games.labyrinth.kernels.eval.inference import Beliefs
from waystone.games.labyrinth.kernels.eval.knowledge import Knowledge, find_out
from waystone.games.labyrinth.kernels.eval.replies import NO_CARD, Trial
from waystone.jit.bits import has, lowest, members, next_subset, size
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Floats, Ints, Struct

MOST_MATCHES_SPLIT = 3  # of more matches, only the largest take is looked at
LEADERS_TURNED = 6  # the best placements, whose other rotations are tried too
WAITS_FROM = 6  # moves left. Earlier, it hardly ever pays to put off a take.
FINALISTS, FINALISTS_MARGIN = 8, 0.3  # moves that get a closer look, and the most cards of lead that they may trail by
TRIFLE = 1e-6
MAX_CHOICES = MAX_PLACES + 256


class Choice(Struct):
    place: int
    taken: int
    leader: int  # the first choice to be forecast among those that differ from this one in rotation alone
    is_final: int  # whether it has had the closer look
    utility: float  # its leader's, less a trifle, if it has no forecast of its own
    forecast: Forecast


class Expert(Struct):
    is_hasty: int  # whether it does without the closer look
    knowledge: Knowledge
    exposure: Exposure
    trial: Trial
    last_place: int  # of the last forecast, but for the rotation: the same cards hold the maze together
    last_taken: int
    features: Features
    units: PartUnits
    hidden: Annotated[Floats, MAX_WIDTH]
    leaders: Annotated[Floats, LEADERS_TURNED + 1]  # the best utilities among them, falling
    choice_count: int
    best: int
    choices: Annotated[list[Choice], MAX_CHOICES]


@helper
def prepare_evaluation(expert: Expert, state: State, dealer: Dealer, hidden: Ints, beliefs: Beliefs, pile: int) -> None:
    """Work out what all moves share, before the mover's moves are forecast.

    `hidden` counts the treasures that have not been on the table.
    """
    find_out(expert.knowledge, state, dealer, hidden, beliefs, pile)
    note_treasures(expert.exposure, dealer, state.maze.cards | state.hands[state.mover])
    expert.last_place = -1


@helper
def describe_move(expert: Expert, state: State, place: int, taken: int, closely: bool, features: Features) -> bool:
    """Tells whether the game goes on. The move is made in the maze alone, so no card is drawn."""
    maze, card = state.maze, card_of(place)
    north, east, south, west = maze.exits[0], maze.exits[1], maze.exits[2], maze.exits[3]
    lay(maze, card, sides_at(maze, place), cell_of(place))
    if taken:
        remove(maze, taken)
    goes_on = has_exit(maze) and expert.knowledge.moves_left > 0
    if goes_on:
        if place & ~ROTATION_BITS != expert.last_place or taken != expert.last_taken:
            expert.last_place, expert.last_taken = place & ~ROTATION_BITS, taken
            find_holding_cards(expert.exposure, maze)
        find_exposure(expert.exposure, maze)
        is_tried = closely and expert.knowledge.rival_cards > 0
        expert.trial.rivals = lowest(state.hands[next_mover(state, state.mover)]) if is_tried else NO_CARD
        kept = state.hands[state.mover] & ~(1 << card)
        describe(features, expert.knowledge, expert.exposure, maze, kept, size(taken), expert.trial)
    take_back(maze, card, taken)
    maze.exits[0], maze.exits[1], maze.exits[2], maze.exits[3] = north, east, south, west
    return goes_on


@helper
def forecast_move(
    expert: Expert,
    network: Network,
    match: Match,
    state: State,
    place: int,
    taken: int,
    closely: bool,
    forecast: Forecast,
) -> None:
    if describe_move(expert, state, place, taken, closely, expert.features):
        encode_part(network, expert.features.parts[0], expert.units, expert.hidden)
        forecast.win, gain = value_head(network, expert.features.whole, expert.hidden)
        forecast.lead = expert.knowledge.lead + size(taken) + SWING * gain
    else:
        for seat in range(state.players):
            match.scores[seat] = state.won[seat] + (size(taken) if seat == state.mover else 0)
        write_result(match, state.mover, forecast)


@inline
def _add_choice(expert: Expert, place: int, taken: int) -> None:
    expert.choices[expert.choice_count].place, expert.choices[expert.choice_count].taken = place, taken
    expert.choice_count += 1


@inline
def _idle_cards(expert: Expert, hand: int, takes: Places) -> int:
    """The cards worth laying without a take. Near the end, a take of one may wait while another card is laid."""
    may_wait = expert.knowledge.moves_left < WAITS_FROM
    for index in range(takes.count):
        if size(takes.largest[index]) > 1 or not may_wait:
            return 0
        hand &= ~(1 << card_of(takes.place[index]))
    return hand


@inline
def _list_choices(expert: Expert, state: State, places: Places, with_idle: bool) -> None:
    hand = state.hands[state.mover]
    list_hand_takes(state, hand, places)
    expert.choice_count = 0
    for index in range(places.count):
        place, matches, largest = places.place[index], places.matches[index], places.largest[index]
        _add_choice(expert, place, largest)
        taken = matches if size(matches) <= MOST_MATCHES_SPLIT else 0
        while taken and expert.choice_count + places.count - index < MAX_CHOICES:
            if taken != largest and may_take(state.maze, neighbours(state.maze, cell_of(place)), matches, taken):
                _add_choice(expert, place, taken)
            taken = next_subset(taken, matches)
    idle = hand if with_idle else _idle_cards(expert, hand, places)
    if idle:
        places.count = 0
        add_all_places(state.maze, idle, places)
        for index in range(min(places.count, MAX_CHOICES - expert.choice_count)):
            _add_choice(expert, places.place[index], 0)


@inline
def _ways_in(maze: Maze, choice: Choice) -> int:
    """The laid card's sides that will open onto an empty cell."""
    count = 0
    for side in members(open_sides(sides_at(maze, choice.place))):
        other = maze.grid[beside(cell_of(choice.place), side)]
        count += other == EMPTY or has(choice.taken, other) == 1
    return count


@inline
def _find_leaders(expert: Expert, maze: Maze) -> None:
    """The rotation that leaves the fewest ways in stands for the others, since it is the one that can wall cards in."""
    start = 0
    for number in range(expert.choice_count):
        choice = expert.choices[number]
        if (choice.place ^ expert.choices[start].place) & ~ROTATION_BITS:
            start = number
        choice.leader, choice.is_final = number, False
        has_two_corridors = second_sides(sides_at(maze, choice.place)) != 0  # then rotations hide different treasures
        for earlier in range(number if has_two_corridors else start, number):
            other = expert.choices[earlier]
            if other.leader == earlier and other.taken == choice.taken:
                if _ways_in(maze, choice) < _ways_in(maze, other):
                    choice.place, other.place = other.place, choice.place
                choice.leader = earlier


@helper
def _weigh(expert: Expert, network: Network, match: Match, state: State, number: int, closely: bool) -> float:
    choice = expert.choices[number]
    forecast_move(expert, network, match, state, choice.place, choice.taken, closely, choice.forecast)
    choice.utility = utility_of(choice.forecast, SWING)
    if choice.utility > expert.choices[expert.best].utility:
        expert.best = number
    return choice.utility


@inline
def _next_finalist(expert: Expert, least: float) -> int:
    """The best choice that has a forecast of at least that lead, and has had no closer look; or -1."""
    found = -1
    for number in range(expert.choice_count):
        choice = expert.choices[number]
        if choice.forecast.lead >= least and not choice.is_final:
            found = number if found < 0 or choice.utility > expert.choices[found].utility else found
    return found


@helper
def _look_closely(expert: Expert, network: Network, match: Match, state: State) -> None:
    """Weigh the best few choices again, with the rival's replies. One of them is then the best."""
    number, least = expert.best, expert.choices[expert.best].forecast.lead - FINALISTS_MARGIN
    for _ in range(FINALISTS):
        expert.choices[number].is_final = True
        _weigh(expert, network, match, state, number, True)
        number = _next_finalist(expert, least)
        if number < 0:
            return


@helper
def score_moves(expert: Expert, network: Network, match: Match, state: State, places: Places, with_idle: bool) -> None:
    """List the `choices`, and find the `best`. Call `prepare_evaluation` first.

    With `with_idle`, every move without a take is listed too.
    The card and its cell matter far more than its rotation, so only the best placements are tried in every rotation.
    """
    _list_choices(expert, state, places, with_idle)
    _find_leaders(expert, state.maze)
    expert.best, leaders = 0, expert.leaders
    for rank in range(LEADERS_TURNED):
        leaders[rank] = -math.inf
    for number in range(expert.choice_count):
        if expert.choices[number].leader == number:
            leaders[LEADERS_TURNED] = _weigh(expert, network, match, state, number, False)
            for rank in range(LEADERS_TURNED, 0, -1):
                leaders[rank - 1], leaders[rank] = (
                    max(leaders[rank - 1], leaders[rank]),
                    min(leaders[rank - 1], leaders[rank]),
                )
    for number in range(expert.choice_count):
        choice = expert.choices[number]
        if choice.leader != number:
            choice.utility, choice.forecast.lead = expert.choices[choice.leader].utility - TRIFLE, -math.inf
            if choice.utility + 2 * TRIFLE >= leaders[LEADERS_TURNED - 1]:
                _weigh(expert, network, match, state, number, False)
    if not expert.is_hasty and uses_input(network, AFTER_REPLY):  # an evaluator of format 1 does not
        _look_closely(expert, network, match, state)
