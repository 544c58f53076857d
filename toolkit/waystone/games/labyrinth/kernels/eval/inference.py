"""What a player's moves tell about the card that they kept: it could hardly have taken more than the one they laid."""

from typing import Annotated

from waystone.games.labyrinth.cards import MAX_PLAYERS, MAX_TREASURES
from waystone.games.labyrinth.kernels.core.dealing import NO_TREASURE, Dealer
from waystone.games.labyrinth.kernels.core.state import State
from waystone.games.labyrinth.kernels.eval.exposure import (
    ANY_TREASURE,
    Exposure,
    find_exposure,
    find_holding_cards,
    note_treasures,
    treasures_on,
)
from waystone.jit.bits import has, size
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints, Struct

EVEN = 1 << 10  # the weight of a treasure about which nothing is known. Whole numbers add up alike in any order.
LEAST, MOST = EVEN // 32, 4 * EVEN


class Beliefs(Struct):
    weights: Annotated[Ints, MAX_PLAYERS, MAX_TREASURES]  # by seat and treasure: how likely it is on the kept card


@inline
def _percent_kept(exposure: Exposure, in_maze: int, name: int, taken: int) -> int:
    """How often a player who took so many keeps this treasure, next to one that is not in the maze.

    Counted in games of `expert` and of `heuristic`, and raised from 0 for players who overlook a take.
    """
    if has(exposure.twice, name):
        return 3 if taken == 0 else 30 if taken == 1 else 100
    if has(exposure.once, name):
        return 4 if taken == 0 else 60 if taken == 1 else 100
    return 100 if not has(in_maze, name) else 115 if taken == 0 else 95


@inline
def weight_of(beliefs: Beliefs, seat: int, treasures: Ints) -> int:
    """How likely it is that the card which the seat kept is one with these two treasures."""
    weight = EVEN
    for index in range(2):
        if treasures[index] != NO_TREASURE:
            weight = weight * beliefs.weights[seat][treasures[index] & ANY_TREASURE] // EVEN
    return max(weight, 1)


@helper
def watch(
    beliefs: Beliefs, exposure: Exposure, state: State, dealer: Dealer, hidden: Ints, card: int, taken: int
) -> None:
    """Update the beliefs, before the mover lays that card."""
    if size(state.hands[state.mover]) == 1:  # nothing is kept
        return
    maze, weights, names = state.maze, beliefs.weights[state.mover], min(dealer.names, MAX_TREASURES)
    note_treasures(exposure, dealer, maze.cards)
    find_holding_cards(exposure, maze)
    find_exposure(exposure, maze)
    in_maze, total, copies = treasures_on(exposure, maze.cards), 0, 0
    was_kept = weight_of(beliefs, state.mover, dealer.treasures[card])  # then the kept card is now a fresh one
    for name in range(names):
        weights[name] = (was_kept + weights[name]) * _percent_kept(exposure, in_maze, name, size(taken))
        total += weights[name] * hidden[name]
        copies += hidden[name]
    for name in range(names):
        weights[name] = min(max(weights[name] * EVEN * copies // max(total, 1), LEAST), MOST)
