"""Listing where hand cards can be laid, and what they can take there."""

from typing import Annotated

from waystone.games.labyrinth.cards import MAX_CARDS, MAX_HAND
from waystone.games.labyrinth.kernels.core.layouts import (
    WIDTH,
    beside,
    first_sides,
    open_sides,
    opposite,
    place_of,
    second_sides,
)
from waystone.games.labyrinth.kernels.core.maze import (
    Maze,
    doors,
    exits_of,
    flood,
    largest_take,
    matches_at,
    neighbours,
)
from waystone.jit.bits import has, lowest, members, size, without_lowest
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Bytes, Ints, Struct

MAX_CELLS = 2 * MAX_CARDS + 3  # round that many cards in a line, and one spare
UNSIGNED_BYTE = 255
MAX_PLACES = MAX_CELLS * MAX_HAND * 4


class Places(Struct):
    count: int
    place: Annotated[Ints, MAX_PLACES]
    matches: Annotated[Ints, MAX_PLACES]
    largest: Annotated[Ints, MAX_PLACES]  # one of the largest legal takes


class Spot(Struct):
    """An empty cell from which a path leads to a twin."""

    cell: int
    twins: int
    behind: Annotated[Ints, 4, 2]  # by door: the twins of the new card's first and second corridor


class Spots(Struct):
    """Scratch space."""

    count: int
    spots: Annotated[list[Spot], MAX_CELLS]
    number: Annotated[Bytes, WIDTH * WIDTH]  # by cell; stale unless that spot names the cell


@inline
def add_place(places: Places, place: int, matches: int, largest: int) -> None:
    places.place[places.count], places.matches[places.count], places.largest[places.count] = place, matches, largest
    places.count += 1


@inline
def add_places_at(maze: Maze, hand: int, cell: int, ways_in: int, places: Places) -> None:
    for card in members(hand):
        for rotation in range(maze.rotations[card]):
            add_place(places, place_of(card, rotation, cell), 0, 0)
            places.count -= open_sides(maze.turned[card][rotation]) & ways_in == 0


@helper
def add_all_places(maze: Maze, hand: int, places: Places) -> None:
    """Every legal place for these cards, without looking for matches."""
    for side in range(4):
        for host in members(maze.exits[side]):
            cell = beside(maze.cell[host], side)
            ways_in = doors(maze, cell)
            if lowest(ways_in) == opposite(side):  # each cell once, through its first door
                add_places_at(maze, hand, cell, ways_in, places)


@inline
def _spot_at(spots: Spots, cell: int) -> Spot:
    number = spots.number[cell] & UNSIGNED_BYTE
    if number >= spots.count or spots.spots[number].cell != cell:
        number = spots.number[cell] = spots.count
        spots.count += 1
        spot = spots.spots[number]
        spot.cell, spot.twins = cell, 0
        for door in range(4):
            spot.behind[door][0], spot.behind[door][1] = 0, 0
    return spots.spots[number]


@inline
def _find_spots(maze: Maze, spots: Spots, card: int) -> None:
    """Flood from each twin of the card to the empty cells that its paths open onto."""
    first, second = maze.twins[2 * card], maze.twins[2 * card + 1]
    passable = maze.cards & ~maze.hidden
    firsts, seconds = (first[0] | second[0]) & passable, (first[1] | second[1]) & passable
    spots.count = 0
    while firsts | seconds:
        a, b = flood(maze, firsts ^ without_lowest(firsts), 0 if firsts else seconds ^ without_lowest(seconds))
        firsts &= ~a
        seconds &= ~b
        for_first, for_second = a & first[0] | b & first[1], a & second[0] | b & second[1]
        for side in range(4):
            for host in members(exits_of(maze, a, b, side)):
                spot = _spot_at(spots, beside(maze.cell[host], side))
                spot.behind[opposite(side)][0], spot.behind[opposite(side)][1] = for_first, for_second
                spot.twins |= for_first | for_second


@helper
def add_taking_places(maze: Maze, spots: Spots, card: int, at_least: int, enough: int, places: Places) -> None:
    """The places where a card can take `at_least` cards, 1 or more. May stop once `enough` are listed."""
    _find_spots(maze, spots, card)
    for number in range(spots.count):
        spot = spots.spots[number]
        if size(spot.twins) < at_least:  # a take is a part of the twins that paths reach
            continue
        around = neighbours(maze, spot.cell)
        most = largest_take(maze, around, spot.twins, at_least)
        if not most:
            continue
        # To cross its own other corridor a path must leave the card, return, and leave again: three doors.
        may_cross = second_sides(maze.turned[card][0]) != 0 and size(around) >= 3
        for rotation in range(maze.rotations[card]):
            place, sides, matches = place_of(card, rotation, spot.cell), maze.turned[card][rotation], 0
            for door in range(4):
                matches |= spot.behind[door][0] & -has(first_sides(sides), door)
                matches |= spot.behind[door][1] & -has(second_sides(sides), door)
            if may_cross:
                matches = matches_at(maze, place)
            taken = most if matches & most == most else largest_take(maze, around, matches, at_least)
            add_place(places, place, matches, taken)
            places.count -= taken == 0
        if places.count >= enough:
            return
