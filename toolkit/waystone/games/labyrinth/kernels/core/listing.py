"""A card's legal moves, in the very order in which the plain rules list them."""

from typing import Annotated

from waystone.games.labyrinth.cards import MAX_CARDS
from waystone.games.labyrinth.kernels.core.layouts import beside, open_sides, opposite, place_of
from waystone.games.labyrinth.kernels.core.maze import Maze, doors, matches_at, may_take, neighbours
from waystone.games.labyrinth.kernels.core.places import MAX_CELLS
from waystone.jit.bits import has, lowest, members, size
from waystone.jit.declaring import inline, kernel
from waystone.jit.structs import Ints, Struct

MAX_LISTED = 2048
TOO_MANY = -1


class Listing(Struct):
    places: Annotated[Ints, MAX_LISTED]  # without the card's number
    takes: Annotated[Ints, MAX_LISTED]
    frontier: Annotated[Ints, MAX_CELLS]  # scratch, as is the next
    matching: Annotated[Ints, MAX_CARDS]  # each its cell times MAX_CARDS, plus its number


@inline
def _insert_in_order(items: Ints, count: int, item: int) -> None:
    while count and items[count - 1] > item:
        items[count] = items[count - 1]
        count -= 1
    items[count] = item


@inline
def _find_frontier(maze: Maze, frontier: Ints) -> int:
    count = 0
    for side in range(4):
        for host in members(maze.exits[side]):
            cell = beside(maze.cell[host], side)
            if lowest(doors(maze, cell)) == opposite(side):  # each cell once, through its first door
                _insert_in_order(frontier, count, cell)
                count += 1
    return count


@inline
def _add_takes(listing: Listing, count: int, maze: Maze, rotation: int, cell: int, matches: int) -> int:
    """The smaller first, and of equal ones those with earlier cells. Gives the new count, which may be too high."""
    found = 0
    for card in members(matches):
        _insert_in_order(listing.matching, found, maze.cell[card] * MAX_CARDS + card)
        found += 1
    for wanted in range(found + 1):
        for pattern in range((1 << found) - 1, -1, -1):  # its highest bit stands for the first cell
            taken = 0
            for index in range(found if size(pattern) == wanted else 0):
                taken |= has(pattern, found - 1 - index) << listing.matching[index] % MAX_CARDS
            if size(pattern) == wanted and (not taken or may_take(maze, neighbours(maze, cell), matches, taken)):
                if count < MAX_LISTED:
                    listing.places[count], listing.takes[count] = place_of(0, rotation, cell), taken
                count += 1
    return count


@kernel
def list_moves(listing: Listing, maze: Maze, card: int, first_rotation: int) -> int:
    """Gives their count, or TOO_MANY."""
    count = 0
    for index in range(_find_frontier(maze, listing.frontier)):
        cell = listing.frontier[index]
        for turns in range(maze.rotations[card]):
            rotation = (first_rotation + turns) % maze.rotations[card]
            if open_sides(maze.turned[card][rotation]) & doors(maze, cell):
                matches = matches_at(maze, place_of(card, rotation, cell))
                count = _add_takes(listing, count, maze, rotation, cell, matches)
    return count if count <= MAX_LISTED else TOO_MANY
