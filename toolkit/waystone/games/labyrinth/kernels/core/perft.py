"""Counting move sequences, which pins the kernels' move generation to the rules'."""

from typing import Annotated

from waystone.games.compiled.transposition import TranspositionTable, must_stop
from waystone.games.labyrinth.cards import MAX_CARDS
from waystone.games.labyrinth.kernels.core.layouts import cell_of
from waystone.games.labyrinth.kernels.core.maze import distinct, may_take, neighbours
from waystone.games.labyrinth.kernels.core.places import MAX_PLACES, Places, add_all_places, add_taking_places
from waystone.games.labyrinth.kernels.core.state import State, make_move, unmake_move
from waystone.jit.bits import members, next_subset
from waystone.jit.declaring import kernel
from waystone.jit.structs import Struct


class Counting(Struct):
    table: TranspositionTable
    state: State
    places: Annotated[list[Places], MAX_CARDS + 1]


@kernel
def count_lines(counting: Counting, depth: int) -> int:
    if must_stop(counting.table):
        return 0
    state, maze, places = counting.state, counting.state.maze, counting.places[counting.state.drawn]
    hand, total = distinct(maze, state.hands[state.mover]), 0
    places.count = 0
    add_all_places(maze, hand, places)
    for card in members(hand):
        add_taking_places(maze, state.spots, card, 1, MAX_PLACES, places)
    for index in range(places.count):
        place, taken = places.place[index], places.matches[index]
        cell = cell_of(place)
        while True:
            legal = not taken or may_take(maze, neighbours(maze, cell), places.matches[index], taken)
            if depth == 1:
                total += legal
            elif legal:
                make_move(state, place, taken)
                total += count_lines(counting, depth - 1)
                unmake_move(state, place, taken)
            taken = next_subset(taken, places.matches[index])
            if not taken:
                break
    return total
