"""A game in progress: the maze, hands, pile and cards won. Unknown cards have numbers too, but no rotations."""

from typing import Annotated

from waystone.games.labyrinth.cards import MAX_PLAYERS
from waystone.games.labyrinth.kernels.maze import Maze
from waystone.games.labyrinth.kernels.places import Spots
from waystone.jit.compiling import inline
from waystone.jit.structs import Ints, Struct


class State(Struct):
    players: int
    mover: int
    drawn: int  # moves made; one card is drawn with each while the pile lasts
    known: int
    hands: Annotated[Ints, MAX_PLAYERS]
    won: Annotated[Ints, MAX_PLAYERS]
    pile: Annotated[Ints, 130]  # each a set of one card, then empty sets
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
def lead_of(state: State, seat: int) -> int:
    best_other = 0
    for other in range(state.players):
        if other != seat:
            best_other = max(best_other, state.won[other])
    return state.won[seat] - best_other
