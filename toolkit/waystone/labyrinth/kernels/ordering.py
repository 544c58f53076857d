"""A node's moves, listed in stages and best first, so that an early success saves listing the rest."""

from typing import Annotated

from waystone.core.compiled.bits import members, next_subset, size
from waystone.core.compiled.jit import helper, inline
from waystone.core.compiled.structs import Ints, Struct
from waystone.labyrinth.kernels.maze import (
    CELL_MASK,
    EMPTY,
    MAX_PLACES,
    Maze,
    Places,
    add_all_places,
    add_matching_places,
    add_place,
    doors,
    largest_take,
    matches_at,
    neighbours,
    open_sides,
    sides_at,
    stays_joined,
)

HINT, LARGEST_TAKES, SMALLER_TAKES, NO_TAKES = range(4)
HISTORY_SLOTS = 1 << 16
SORTED_MOVES = 6  # a node that has failed this often will most likely need all its moves


class Picker(Struct):
    place: int  # the move in hand
    taken: int
    taking: int  # the cards to try with a take,
    idle: int  # and without one
    hint: int  # a place that has worked in a position like this
    hint_taken: int
    stage: int
    index: int
    places: Places
    largest: Annotated[Ints, MAX_PLACES]
    rank: Annotated[Ints, MAX_PLACES]


@inline
def history_slot(place: int) -> int:
    """Card, rotation, and the low four bits of row and column."""
    return place >> 14 << 8 | place >> 3 & 0xF0 | place & 15


@helper
def start_picking(picker: Picker, maze: Maze) -> None:
    picker.stage, picker.index, picker.places.count, picker.hint_taken = HINT, 0, 0, -1
    place, cell = picker.hint, picker.hint & CELL_MASK
    if picker.taking >> (place >> 16) & 1 and maze.grid[cell] == EMPTY:  # noqa: SIM102
        if open_sides(sides_at(maze, place)) & doors(maze, cell):
            taken = largest_take(maze, cell, matches_at(maze, place), 1)
            if taken or picker.idle >> (place >> 16) & 1:
                add_place(picker.places, place, taken)
                picker.largest[0] = picker.hint_taken = taken


@helper
def _list_stage(picker: Picker, maze: Maze, history: Ints) -> None:
    places = picker.places
    places.count = 0
    if picker.stage == NO_TAKES:
        add_all_places(maze, picker.idle, places)
    else:
        for card in members(picker.taking):
            if maze.partners[card] & maze.cards:
                add_matching_places(maze, card, 1, places)
    listed, places.count = places.count, 0
    for index in range(listed):
        place, matches = places.place[index], places.matches[index]
        taken = largest_take(maze, place & CELL_MASK, matches, 1) if matches else 0
        if taken or not matches:
            picker.largest[places.count] = taken
            picker.rank[places.count] = (size(taken) << 50) + history[history_slot(place)]
            add_place(places, place, matches)


@inline
def _bring_forward(picker: Picker, index: int) -> None:
    places, rank, largest, top = picker.places, picker.rank, picker.largest, index
    for other in range(index + 1, places.count):
        if rank[other] > rank[top]:
            top = other
    places.place[index], places.place[top] = places.place[top], places.place[index]
    places.matches[index], places.matches[top] = places.matches[top], places.matches[index]
    largest[index], largest[top] = largest[top], largest[index]
    rank[index], rank[top] = rank[top], rank[index]


@inline
def _next_smaller_take(picker: Picker, maze: Maze) -> bool:
    while picker.index < picker.places.count:
        picker.place = picker.places.place[picker.index]
        picker.taken = next_subset(picker.taken, picker.places.matches[picker.index])
        if not picker.taken:
            picker.index += 1
        elif size(picker.taken) <= size(picker.largest[picker.index]) and picker.taken != picker.largest[picker.index]:
            if stays_joined(maze, neighbours(maze, picker.place & CELL_MASK), picker.taken):
                return True
    return False


@helper
def pick(picker: Picker, maze: Maze, history: Ints) -> bool:
    """Put the next move in hand, if there is one."""
    while True:
        if picker.stage == SMALLER_TAKES:
            if _next_smaller_take(picker, maze):
                return True
        elif picker.index < picker.places.count:
            if picker.index < SORTED_MOVES:
                _bring_forward(picker, picker.index)
            picker.place, picker.taken = picker.places.place[picker.index], picker.largest[picker.index]
            picker.index += 1
            if picker.stage == HINT or picker.place != picker.hint or picker.taken != picker.hint_taken:
                return True
            continue
        if picker.stage == NO_TAKES:
            return False
        picker.stage, picker.index, picker.taken = picker.stage + 1, 0, 0
        if picker.stage != SMALLER_TAKES:
            _list_stage(picker, maze, history)
