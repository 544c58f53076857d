"""Which of a node's moves are worth a search, and in which order."""

from waystone.games.labyrinth.kernels.core.layouts import cell_of
from waystone.games.labyrinth.kernels.core.maze import count_exits, distinct
from waystone.games.labyrinth.kernels.core.places import add_taking_places
from waystone.games.labyrinth.kernels.core.state import State, make_move, pass_card, unmake_move, unpass_card
from waystone.games.labyrinth.kernels.search.bounds import most_cards_winnable
from waystone.games.labyrinth.kernels.search.move_picker import (
    HINT,
    MAX_THREATS,
    NO_TAKES,
    Picker,
    history_slot,
    list_idle_moves,
    list_takes,
    pick,
)
from waystone.games.labyrinth.kernels.search.node import (
    SCRATCH_PICKER,
    SearchThread,
    history_hash_after,
    is_overworked,
    settled_after,
    show_maze_to_mover,
)
from waystone.games.labyrinth.kernels.search.wild import show_maze
from waystone.jit.bits import bit_length, members, size
from waystone.jit.declaring import CHECKED, helper, inline

LOOK_AHEAD_FROM = 6  # with fewer moves left, it costs more than it saves
# What a card counts for in a move's rank, where an exit counts 1. They were tuned for the fewest nodes.
TAKE, NEXT_TAKE, OWN_BOUND, REPLY, OTHER_BOUND = 20, 15, 2, 6, 16


@helper
def can_take(state: State, picker: Picker, hand: int, need: int) -> bool:
    maze, places = state.maze, picker.places
    places.count = 0
    for card in members(hand):
        if size(maze.partners[card] & maze.cards) >= need:
            add_taking_places(maze, state.spots, card, need, 1, places)
            if places.count:
                picker.place, picker.taken = places.place[0], places.largest[0]
                return True
    return False


@helper
def choose_cards(thread: SearchThread, picker: Picker, left: int, lost: int) -> None:
    """Skip a card if the bounds refute it both with no take and with all its partners: every take lies between."""
    maze = thread.state.maze
    picker.taking, picker.idle = 0, 0
    for card in members(distinct(maze, thread.state.hands[thread.state.mover] & thread.state.known)):
        partners = maze.partners[card] & maze.cards
        if settled_after(thread, picker.history_hash, maze.cards, card, 0, left) != lost:
            picker.idle |= 1 << card
            picker.taking |= 1 << card
        elif partners and settled_after(thread, picker.history_hash, maze.cards, card, partners, left) != lost:
            picker.taking |= 1 << card
            thread.pruned.idle_moves += CHECKED
        else:
            thread.pruned.whole_card += CHECKED


@helper
def _find_threats(thread: SearchThread, picker: Picker, left: int, lost: int) -> None:
    """Takes that the other side could make next on the maze as it is, and that the bounds say would win."""
    state, maze, places, mover = thread.state, thread.state.maze, picker.places, thread.state.mover
    picker.threat_count = 0
    for card in members(picker.idle if left > 1 else 0):
        pass_card(state, card)
        show_maze_to_mover(thread)
        history_hash = history_hash_after(picker.history_hash, card, 0)
        cards, opposed = maze.cards | 1 << card, (state.mover == thread.bounds.me) != (mover == thread.bounds.me)
        for reply in members(state.hands[state.mover] if opposed else 0):
            partners = maze.partners[reply] & maze.cards
            if not partners or settled_after(thread, history_hash, cards, reply, partners, left - 1) != lost:
                continue
            places.count, last_cell = 0, -1
            add_taking_places(maze, state.spots, reply, 1, MAX_THREATS, places)
            for index in range(places.count):
                cell, taken = cell_of(places.place[index]), places.largest[index]
                wins = cell != last_cell and settled_after(thread, history_hash, cards, reply, taken, left - 1) == lost
                if wins and picker.threat_count < MAX_THREATS:
                    threat, last_cell = picker.threats[picker.threat_count], cell
                    threat.cell, threat.taken, threat.against = cell, taken, 1 << card
                    picker.threat_count += 1
        unpass_card(state, card, mover)
    show_maze_to_mover(thread)


@inline
def _largest_take(thread: SearchThread, seat: int) -> int:
    """If that player were to move."""
    state, scratch, most = thread.state, thread.pickers[SCRATCH_PICKER], 0
    show_maze(state.maze, thread.wild, seat == thread.bounds.me)
    while can_take(state, scratch, state.hands[seat], most + 1):
        most = size(scratch.taken)
    return most


@helper
def _rank_by_replies(thread: SearchThread, picker: Picker, left: int) -> None:
    """Far from the end it pays to look at each move. One that wins by a card more is proven five times as fast."""
    state, maze, mover = thread.state, thread.state.maze, thread.state.mover
    for index in range(picker.places.count):
        if is_overworked(thread):
            break
        place, taken = picker.places.place[index], picker.places.largest[index]
        make_move(state, place, taken)
        reply, next_take = _largest_take(thread, state.mover), _largest_take(thread, mover)
        own_bound = most_cards_winnable(thread.bounds, state, mover, maze.cards, left - 1)
        other_bound = most_cards_winnable(thread.bounds, state, state.mover, maze.cards, left - 1)
        successes = bit_length(thread.history[history_slot(place)])
        prospects = TAKE * size(taken) + NEXT_TAKE * next_take + OWN_BOUND * own_bound
        picker.rank[index] = prospects - REPLY * reply - OTHER_BOUND * other_bound - count_exits(maze) + successes
        unmake_move(state, place, taken)
    show_maze_to_mover(thread)


@inline
def next_move(thread: SearchThread, picker: Picker, left: int, lost: int, looks_ahead: bool) -> bool:
    maze = thread.state.maze
    while not pick(picker, maze):
        if picker.stage == HINT:
            list_takes(picker, thread.state, thread.history)
        elif picker.stage == NO_TAKES or not picker.idle:
            return False
        else:
            _find_threats(thread, picker, left, lost)
            list_idle_moves(picker, maze, thread.history)
        if looks_ahead and left >= LOOK_AHEAD_FROM + (picker.stage == NO_TAKES) and picker.places.count > 1:
            _rank_by_replies(thread, picker, left)
    return True
