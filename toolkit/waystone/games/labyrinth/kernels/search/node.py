"""What a null-window search works with, and what the bounds say of a move before it is made."""

from typing import Annotated

from waystone.games.compiled.transposition import FAILS, HOLDS, OPEN, TranspositionTable, must_stop_after
from waystone.games.labyrinth.cards import MAX_CARDS
from waystone.games.labyrinth.kernels.core.state import State, lead_of, pass_card, unpass_card
from waystone.games.labyrinth.kernels.search.bounds import Bounds, most_cards_winnable
from waystone.games.labyrinth.kernels.search.move_picker import HISTORY_SLOTS, Picker
from waystone.games.labyrinth.kernels.search.wild import Wild, show_maze
from waystone.jit.bits import scramble, size
from waystone.jit.declaring import CHECKED, helper, inline
from waystone.jit.structs import Ints, Struct

SETTLED_SLOTS = 1 << 11
EFFORT_BETWEEN_LOOKS = 1 << 12
SCRATCH_PICKER = MAX_CARDS + 1


class Prunings(Struct):
    """How often each rule has cut the search short. They are counted only in the tests."""

    bound_fails: int
    bound_holds: int
    whole_card: int
    idle_moves: int
    last_move: int
    table: int
    wild_card: int


class Settled(Struct):
    """A remembered answer of `_bound_verdict`."""

    history_hash: int
    verdict: int


class SearchThread(Struct):
    target: int
    plies: int
    depth: int
    at_depth: int
    line_length: int  # how many pickers hold the moves that got the mover their way
    table: TranspositionTable
    pruned: Prunings
    bounds: Bounds
    wild: Wild
    state: State
    settled: Annotated[list[Settled], SETTLED_SLOTS]
    history: Annotated[Ints, HISTORY_SLOTS]
    pickers: Annotated[list[Picker], SCRATCH_PICKER + 1]


@helper
def _bound_verdict(thread: SearchThread, cards: int, card: int, taken: int, left: int) -> int:
    """A move's verdict if the bounds give one: no count ever falls, and nobody wins more than the bound."""
    state, me, mover = thread.state, thread.bounds.me, thread.state.mover
    cards, verdict = cards ^ taken | 1 << card, HOLDS
    state.won[mover] += size(taken)
    pass_card(state, card)
    lead = lead_of(state, me)
    if lead < thread.target:
        verdict = (
            FAILS if lead + most_cards_winnable(thread.bounds, state, me, cards, left - 1) < thread.target else OPEN
        )
    else:
        for seat in range(state.players):
            margin = state.won[me] - state.won[seat] - thread.target
            if seat != me and most_cards_winnable(thread.bounds, state, seat, cards, left - 1) > margin:
                verdict = OPEN
    unpass_card(state, card, mover)
    state.won[mover] -= size(taken)
    thread.pruned.bound_fails += CHECKED * (verdict == FAILS and left > 1)
    thread.pruned.bound_holds += CHECKED * (verdict == HOLDS and left > 1)
    return verdict


@inline
def history_hash_after(history_hash: int, card: int, taken: int) -> int:
    """A hash of the cards laid and taken since the root: all that the bounds depend on."""
    return scramble(scramble(history_hash ^ taken) ^ card)


@inline
def settled_after(thread: SearchThread, history_hash: int, cards: int, card: int, taken: int, left: int) -> int:
    history_hash = history_hash_after(history_hash, card, taken)
    entry = thread.settled[history_hash & (SETTLED_SLOTS - 1)]
    if entry.history_hash != history_hash:
        entry.history_hash, entry.verdict = history_hash, _bound_verdict(thread, cards, card, taken, left)
    return entry.verdict


@inline
def is_overworked(thread: SearchThread) -> bool:
    """Whether to stop in the middle of a node. On an extreme maze, one node can take seconds."""
    maze = thread.state.maze
    if maze.effort < EFFORT_BETWEEN_LOOKS:
        return False
    effort, maze.effort = maze.effort, 0
    return must_stop_after(thread.table, effort)


@inline
def show_maze_to_mover(thread: SearchThread) -> None:
    show_maze(thread.state.maze, thread.wild, thread.state.mover == thread.bounds.me)
