"""A node's moves, listed in stages and best first, so that an early success saves listing the rest."""

from typing import Annotated

from waystone.games.labyrinth.kernels.core.layouts import (
    beside,
    card_of,
    cell_of,
    column_of,
    open_sides,
    opposite,
    rotation_of,
    row_of,
)
from waystone.games.labyrinth.kernels.core.maze import (
    EMPTY,
    Maze,
    adjacent,
    doors,
    largest_take,
    matches_at,
    may_take,
    neighbours,
    sides_at,
)
from waystone.games.labyrinth.kernels.core.places import MAX_PLACES, Places, add_place, add_places_at, add_taking_places
from waystone.games.labyrinth.kernels.core.state import State
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import has, lowest, members, next_subset, size
from waystone.jit.declaring import CHECKED, helper, inline
from waystone.jit.structs import Ints, Struct

HINT, LARGEST_TAKES, SMALLER_TAKES, NO_TAKES = range(4)
NEARBY = 15  # masks a row or column: the history need not tell far cells apart
HISTORY = Layout(card=Bits(6), rotation=Bits(2), row=Bits(4, NEARBY), column=Bits(4, NEARBY))
history_of, HISTORY_SLOTS = HISTORY.packer(), 1 << HISTORY.width
CARD_RANK = 1 << 50  # a card more outranks any history
MAX_THREATS = 8
WILD_SLOTS = 1 << 7
SORTED_MOVES = 6  # a node that has failed this often will most likely need all its moves


class Threat(Struct):
    """A take that decides the matter for the next player, after a move without a take by a card `against`."""

    cell: int
    taken: int
    against: int


class Refutations(Struct):
    """Counted only in the tests."""

    threat: int


class WildTry(Struct):
    """What came of a move with its card laid wild."""

    visit: int
    place: int  # without its rotation
    taken: int
    verdict: int


class Picker(Struct):
    place: int  # the move in hand
    taken: int
    history_hash: int
    taking: int  # the cards to try with a take,
    idle: int  # and without one
    tt_move: int  # a place that has worked in a position like this
    hint_taken: int
    sorted_moves: int
    stage: int
    index: int
    pruned: Refutations
    threat_count: int
    visit: int  # tells this node's entries in `tried_wild` from those of earlier nodes
    tried_wild: Annotated[list[WildTry], WILD_SLOTS]
    threats: Annotated[list[Threat], MAX_THREATS]
    places: Places
    rank: Annotated[Ints, MAX_PLACES]


@inline
def history_slot(place: int) -> int:
    cell = cell_of(place)
    return history_of(card_of(place), rotation_of(place), row_of(cell) & NEARBY, column_of(cell) & NEARBY)


@helper
def start_picking(picker: Picker, maze: Maze, idle_too: bool, sorts: bool) -> None:
    picker.sorted_moves = SORTED_MOVES * sorts
    picker.stage, picker.index, picker.places.count, picker.hint_taken = HINT, 0, 0, -1
    place, cell = picker.tt_move, cell_of(picker.tt_move)
    if has(picker.taking, card_of(place)) and maze.grid[cell] == EMPTY:
        if open_sides(sides_at(maze, place)) & doors(maze, cell):
            taken = largest_take(maze, neighbours(maze, cell), matches_at(maze, place), 1)
            if taken or (idle_too and has(picker.idle, card_of(place))):
                add_place(picker.places, place, taken, taken)
                picker.hint_taken = taken


@helper
def list_takes(picker: Picker, state: State, history: Ints) -> None:
    maze, places = state.maze, picker.places
    picker.stage, picker.index, places.count = LARGEST_TAKES, 0, 0
    for card in members(picker.taking):
        if maze.partners[card] & maze.cards:
            add_taking_places(maze, state.spots, card, 1, MAX_PLACES, places)
    for index in range(places.count):
        picker.rank[index] = size(places.largest[index]) * CARD_RANK + history[history_slot(places.place[index])]


@inline
def _unrefuted(picker: Picker, maze: Maze, cell: int) -> int:
    """The idle cards that meet every threat against them from this cell.

    A card that takes nothing breaks no path. It stops a take only by filling its cell, or by hanging on the
    taken cards alone, so that the take would cut it off.
    """
    cards, around = picker.idle, neighbours(maze, cell) if picker.threat_count else 0
    for index in range(picker.threat_count):
        threat = picker.threats[index]
        if cell != threat.cell and (around & ~threat.taken or adjacent(cell, threat.cell)):
            picker.pruned.threat += CHECKED * size(cards & threat.against)
            cards &= ~threat.against
    return cards


@helper
def list_idle_moves(picker: Picker, maze: Maze, history: Ints) -> None:
    """The last stage: moves without a take, but for those that a threat refutes."""
    places = picker.places
    picker.stage, picker.index, places.count = NO_TAKES, 0, 0
    for side in range(4):
        for host in members(maze.exits[side] & ~maze.hidden):
            cell = beside(maze.cell[host], side)
            ways_in = doors(maze, cell)
            if lowest(ways_in) == opposite(side):
                add_places_at(maze, _unrefuted(picker, maze, cell), cell, ways_in, places)
    for index in range(places.count):
        picker.rank[index] = history[history_slot(places.place[index])]


@inline
def _bring_forward(picker: Picker, index: int) -> None:
    places, rank, largest, top = picker.places, picker.rank, picker.places.largest, index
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
        elif (
            size(picker.taken) <= size(picker.places.largest[picker.index])
            and picker.taken != picker.places.largest[picker.index]
        ):
            if may_take(
                maze, neighbours(maze, cell_of(picker.place)), picker.places.matches[picker.index], picker.taken
            ):
                return True
    return False


@helper
def pick(picker: Picker, maze: Maze) -> bool:
    """Put the next of the listed moves in hand, if there is one."""
    while picker.stage != SMALLER_TAKES and picker.index < picker.places.count:
        if picker.index < picker.sorted_moves:
            _bring_forward(picker, picker.index)
        picker.place, picker.taken = picker.places.place[picker.index], picker.places.largest[picker.index]
        picker.index += 1
        if picker.stage == HINT or picker.place != picker.tt_move or picker.taken != picker.hint_taken:
            return True
    if picker.stage == LARGEST_TAKES:
        picker.stage, picker.index, picker.taken = SMALLER_TAKES, 0, 0
    return picker.stage == SMALLER_TAKES and _next_smaller_take(picker, maze)
