"""A game in progress: the maze, hands, pile and cards won. Unknown cards have numbers too, but no rotations."""

from typing import Annotated

from waystone.games.labyrinth.cards import MAX_CARDS, MAX_PLAYERS
from waystone.games.labyrinth.kernels.core.layouts import card_of, cell_of
from waystone.games.labyrinth.kernels.core.maze import Maze, lay, remove, sides_at, take_back
from waystone.games.labyrinth.kernels.core.places import MAX_PLACES, Places, Spots, add_taking_places
from waystone.jit.bits import members, size
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints, Struct

MAX_DRAWS = 2 * MAX_CARDS + 2  # the bounds look as far again beyond the last card


class Undo(Struct):
    """What a move destroys."""

    mover: int
    exits: Annotated[Ints, 4]


class State(Struct):
    players: int
    mover: int
    drawn: int  # moves made; one card is drawn with each while the pile lasts
    known: int
    hands: Annotated[Ints, MAX_PLAYERS]
    won: Annotated[Ints, MAX_PLAYERS]
    pile: Annotated[Ints, MAX_DRAWS]  # each a set of one card, then empty sets
    undo: Annotated[list[Undo], MAX_CARDS]  # by moves made
    maze: Maze
    spots: Spots


@inline
def next_mover(state: State, seat: int) -> int:
    for _ in range(state.players):
        seat = seat + 1 if seat + 1 < state.players else 0
        if state.hands[seat]:
            break
    return seat


@inline
def pass_card(state: State, card: int) -> None:
    """The mover's card leaves the hand, the next comes in, and the turn passes."""
    state.hands[state.mover] ^= 1 << card | state.pile[state.drawn]
    state.drawn += 1
    state.mover = next_mover(state, state.mover)


@inline
def unpass_card(state: State, card: int, mover: int) -> None:
    state.drawn -= 1
    state.hands[mover] ^= 1 << card | state.pile[state.drawn]
    state.mover = mover


@inline
def make_move_with(state: State, place: int, sides: int, taken: int) -> None:
    maze, undo = state.maze, state.undo[state.drawn]
    undo.mover = state.mover
    for side in range(4):
        undo.exits[side] = maze.exits[side]
    lay(maze, card_of(place), sides, cell_of(place))
    if taken:
        remove(maze, taken)
    state.won[state.mover] += size(taken)
    pass_card(state, card_of(place))


@inline
def make_move(state: State, place: int, taken: int) -> None:
    make_move_with(state, place, sides_at(state.maze, place), taken)


@inline
def unmake_move(state: State, place: int, taken: int) -> None:
    """Take back the last move that was made."""
    maze, undo = state.maze, state.undo[state.drawn - 1]
    unpass_card(state, card_of(place), undo.mover)
    state.won[undo.mover] -= size(taken)
    take_back(maze, card_of(place), taken)
    for side in range(4):
        maze.exits[side] = undo.exits[side]


@inline
def lead_of(state: State, seat: int) -> int:
    best_other = 0
    for other in range(state.players):
        if other != seat:
            best_other = max(best_other, state.won[other])
    return state.won[seat] - best_other


@helper
def list_hand_takes(state: State, hand: int, places: Places) -> None:
    places.count = 0
    for card in members(hand):
        if state.maze.partners[card] & state.maze.cards:
            add_taking_places(state.maze, state.spots, card, 1, MAX_PLACES, places)
