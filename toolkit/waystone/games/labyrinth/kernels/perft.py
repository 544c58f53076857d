"""Counting move sequences, which pins the kernels' move generation to the rules'."""

from typing import Annotated

from waystone.games.labyrinth.kernels.maze import (
    CELL_MASK,
    distinct,
    lay,
    neighbours,
    remove,
    sides_at,
    stays_joined,
    take_back,
)
from waystone.games.labyrinth.kernels.places import MAX_PLACES, Places, add_all_places, add_taking_places
from waystone.games.labyrinth.kernels.state import State, pass_card, unpass_card
from waystone.jit.bits import members, next_subset
from waystone.jit.compiling import kernel
from waystone.jit.structs import Struct
from waystone.jit.table import Table, must_stop


class Counting(Struct):
    table: Table
    state: State
    places: Annotated[list[Places], 65]


@kernel
def count_lines(counting: Counting, depth: int) -> int:
    if must_stop(counting.table):
        return 0
    state, maze, places = counting.state, counting.state.maze, counting.places[counting.state.drawn]
    mover, hand, total = state.mover, distinct(maze, state.hands[state.mover]), 0
    exits = maze.exits[0], maze.exits[1], maze.exits[2], maze.exits[3]
    places.count = 0
    add_all_places(maze, hand, places)
    for card in members(hand):
        add_taking_places(maze, state.spots, card, 1, MAX_PLACES, places)
    for index in range(places.count):
        place, taken = places.place[index], places.matches[index]
        card, cell = place >> 16, place & CELL_MASK
        while True:
            legal = not taken or stays_joined(maze, neighbours(maze, cell), places.matches[index], taken)
            if depth == 1:
                total += legal
            elif legal:
                lay(maze, card, sides_at(maze, place), cell)
                remove(maze, taken)
                pass_card(state, card)
                total += count_lines(counting, depth - 1)
                unpass_card(state, card, mover)
                take_back(maze, card, taken)
                maze.exits[0], maze.exits[1], maze.exits[2], maze.exits[3] = exits
            taken = next_subset(taken, places.matches[index])
            if not taken:
                break
    return total
