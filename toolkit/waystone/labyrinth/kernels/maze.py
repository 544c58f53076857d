"""The maze in bit sets.

A card is a number below 64, and a set of cards is one word. A set of corridors is two words: the cards whose
first corridor is in it, and the cards whose second is. Corridor 2 * card + 1 is a card's second.

    sides   | second corridor WSEN | first corridor WSEN |
    cell    | row 7 | column 7 |                 the grid wraps round, far beyond the reach of 64 cards
    place   | card 6 | rotation 2 | cell 14 |
"""

from typing import Annotated

from waystone.core.compiled.bits import lowest, members, next_subset, size, without_lowest
from waystone.core.compiled.jit import helper, inline
from waystone.core.compiled.structs import Bytes, Ints, Struct

WIDTH = 128
CELL_MASK = WIDTH * WIDTH - 1
EMPTY = -1
_STEPS = sum((step & CELL_MASK) << 16 * side for side, step in enumerate((-WIDTH, 1, WIDTH, -1)))
MAX_PLACES = 130 * 8  # cells round 64 cards, two hand cards, four rotations


class Maze(Struct):
    cards: int  # on the table
    exits: Annotated[Ints, 4]  # by side: the cards that open there onto an empty cell
    second: Annotated[Ints, 4]  # by side: the cards whose second corridor opens there
    cell: Annotated[Ints, 64]
    sides: Annotated[Ints, 64]
    touch: Annotated[Ints, 64]  # neighbours; taken ones stay listed, so mask with `cards`
    join: Annotated[Ints, 128, 2]  # the corridors that a corridor meets, likewise
    rotations: Annotated[Ints, 64]  # how many distinct ones a card has; none if its face is unknown
    turned: Annotated[Ints, 64, 4]  # its sides in each
    face: Annotated[Ints, 64]  # the same for identical cards
    twins: Annotated[Ints, 128, 2]  # corridors on other cards that share a treasure with this one
    partners: Annotated[Ints, 64]  # cards that share a treasure with this one
    leads: Annotated[Ints, 64, 4, 2]  # scratch: what each corridor of a new card matches through this exit
    hot: Annotated[Ints, 4]  # scratch: the exits for which `leads` is set
    grid: Annotated[Bytes, WIDTH * WIDTH]


class Places(Struct):
    """A list of places, each with the cards that it matches."""

    count: int
    place: Annotated[Ints, MAX_PLACES]
    matches: Annotated[Ints, MAX_PLACES]


@inline
def beside(cell: int, side: int) -> int:
    return (cell + (_STEPS >> 16 * side)) & CELL_MASK


@inline
def open_sides(sides: int) -> int:
    return (sides | sides >> 4) & 15


@inline
def sides_at(maze: Maze, place: int) -> int:
    return maze.turned[place >> 16][place >> 14 & 3]


@inline
def has_exit(maze: Maze) -> bool:
    return maze.exits[0] | maze.exits[1] | maze.exits[2] | maze.exits[3] != 0


@helper
def lay(maze: Maze, card: int, sides: int, cell: int) -> None:
    bit, touch, join = 1 << card, 0, maze.join
    join[2 * card][0], join[2 * card][1], join[2 * card + 1][0], join[2 * card + 1][1] = 0, 0, 0, 0
    for side in range(4):
        here, is_open = sides >> side + 4 & 1, open_sides(sides) >> side & 1
        maze.second[side] = maze.second[side] & ~bit | here << card
        other = maze.grid[beside(cell, side)]
        if other == EMPTY:
            maze.exits[side] |= is_open << card
            continue
        touch |= 1 << other
        maze.touch[other] |= bit
        meets, there = is_open & maze.exits[side ^ 2] >> other, maze.second[side ^ 2] >> other & 1
        join[2 * card + here][there] |= meets << other
        join[2 * other + there][here] |= meets << card
        maze.exits[side ^ 2] &= ~(1 << other)
    maze.grid[cell], maze.cell[card], maze.sides[card], maze.touch[card] = card, cell, sides, touch
    maze.cards |= bit


@helper
def remove(maze: Maze, taken: int) -> None:
    maze.cards &= ~taken
    for card in members(taken):
        maze.grid[maze.cell[card]] = EMPTY
        for side in range(4):
            other = maze.grid[beside(maze.cell[card], side)]
            if other != EMPTY:
                maze.exits[side ^ 2] |= (open_sides(maze.sides[other]) >> (side ^ 2) & 1) << other
    for side in range(4):
        maze.exits[side] &= ~taken


@inline
def take_back(maze: Maze, card: int, taken: int) -> None:
    """Undo `lay` and `remove`, but for `exits`, which the caller has kept."""
    keep = ~(1 << card)
    for other in members(taken):
        maze.grid[maze.cell[other]] = other
    for other in members(maze.touch[card]):
        maze.touch[other] &= keep
        for corridor in range(2 * other, 2 * other + 2):
            maze.join[corridor][0] &= keep
            maze.join[corridor][1] &= keep
    maze.grid[maze.cell[card]] = EMPTY
    maze.cards = maze.cards & keep | taken


@helper
def flood(maze: Maze, firsts: int, seconds: int) -> tuple[int, int]:
    """The corridors that paths reach from these."""
    new_firsts, new_seconds = firsts, seconds
    while new_firsts | new_seconds:
        met_firsts, met_seconds = 0, 0
        for card in members(new_firsts):
            met_firsts |= maze.join[2 * card][0]
            met_seconds |= maze.join[2 * card][1]
        for card in members(new_seconds):
            met_firsts |= maze.join[2 * card + 1][0]
            met_seconds |= maze.join[2 * card + 1][1]
        new_firsts, new_seconds = met_firsts & maze.cards & ~firsts, met_seconds & maze.cards & ~seconds
        firsts |= new_firsts
        seconds |= new_seconds
    return firsts, seconds


@inline
def exits_of(maze: Maze, firsts: int, seconds: int, side: int) -> int:
    """The cards where one of these corridors opens onto an empty cell on this side."""
    return maze.exits[side] & (firsts & ~maze.second[side] | seconds & maze.second[side])


@inline
def doors(maze: Maze, cell: int) -> int:
    """The sides of an empty cell onto which a neighbour opens."""
    found = 0
    for side in range(4):
        other = maze.grid[beside(cell, side)]
        found |= (maze.exits[side ^ 2] >> (other & 63) & (other != EMPTY)) << side
    return found


@inline
def neighbours(maze: Maze, cell: int) -> int:
    found = 0
    for side in range(4):
        other = maze.grid[beside(cell, side)]
        found |= (other != EMPTY) << (other & 63)
    return found


@helper
def reach(maze: Maze, cell: int, sides: int) -> tuple[int, int]:
    """The corridors that paths reach from an empty cell through these doors."""
    firsts, seconds = 0, 0
    for side in members(sides):
        other = 1 << maze.grid[beside(cell, side)]
        firsts |= other & ~maze.second[side ^ 2]
        seconds |= other & maze.second[side ^ 2]
    return flood(maze, firsts, seconds)


@helper
def matches_at(maze: Maze, place: int) -> int:
    """The cards that a card would match from a legal place."""
    card, cell, sides = place >> 16, place & CELL_MASK, sides_at(maze, place)
    if not maze.partners[card] & maze.cards:
        return 0
    ways_in = doors(maze, cell)
    a, b = reach(maze, cell, sides & ways_in)
    c, d = reach(maze, cell, sides >> 4 & ways_in) if sides >> 4 else (0, 0)
    if a & c | b & d:  # the card's two corridors meet outside it, so a path may cross the other one
        a = c = a | c
        b = d = b | d
    first, second = maze.twins[2 * card], maze.twins[2 * card + 1]
    return a & first[0] | b & first[1] | c & second[0] | d & second[1]


@helper
def stays_joined(maze: Maze, around: int, taken: int) -> bool:
    """Whether the maze holds together without `taken`, once a card that touches `around` is laid."""
    left, border = maze.cards & ~taken, 0
    for card in members(taken):
        border |= maze.touch[card]
    # The maze was in one piece, so every piece left borders on a taken card: it is enough to join the border.
    border &= left
    reached = fresh = around & left
    if reached and not without_lowest(border):
        return True
    while border & ~reached:
        if not fresh:
            return False
        met = 0
        for card in members(fresh):
            met |= maze.touch[card]
        fresh = met & left & ~reached
        reached |= fresh
    return True


@helper
def largest_take(maze: Maze, cell: int, matches: int, at_least: int) -> int:
    """One of the largest legal takes among the matches, or none if that has fewer than `at_least` cards."""
    around, best, taken = neighbours(maze, cell), 0, matches
    while taken:
        if size(taken) >= at_least and stays_joined(maze, around, taken):
            best, at_least = taken, size(taken) + 1
        taken = next_subset(taken, matches)
    return best


@inline
def add_place(places: Places, place: int, matches: int) -> None:
    places.place[places.count], places.matches[places.count] = place, matches
    places.count += 1


@helper
def add_all_places(maze: Maze, hand: int, places: Places) -> None:
    """Every legal place for these cards, without looking for matches."""
    for side in range(4):
        for host in members(maze.exits[side]):
            cell = beside(maze.cell[host], side)
            ways_in = doors(maze, cell)
            if lowest(ways_in) == side ^ 2:  # each cell once, through its first door
                for card in members(hand):
                    for rotation in range(maze.rotations[card]):
                        if open_sides(maze.turned[card][rotation]) & ways_in:
                            add_place(places, card << 16 | rotation << 14 | cell, 0)


@helper
def _mark_leads(maze: Maze, card: int) -> None:
    """Flood from each twin of the card, and note at the exits which twins lie behind them."""
    first, second = maze.twins[2 * card], maze.twins[2 * card + 1]
    firsts, seconds = (first[0] | second[0]) & maze.cards, (first[1] | second[1]) & maze.cards
    for side in range(4):
        maze.hot[side] = 0
    while firsts | seconds:
        a, b = flood(maze, firsts ^ without_lowest(firsts), 0 if firsts else seconds ^ without_lowest(seconds))
        firsts &= ~a
        seconds &= ~b
        for side in range(4):
            hosts = exits_of(maze, a, b, side)
            maze.hot[side] |= hosts
            for host in members(hosts):
                maze.leads[host][side][0] = a & first[0] | b & first[1]
                maze.leads[host][side][1] = a & second[0] | b & second[1]


@helper
def add_matching_places(maze: Maze, card: int, at_least: int, places: Places) -> None:
    """The places where a card matches `at_least` cards, 1 or more. Only cells at the twins' exits can."""
    _mark_leads(maze, card)
    for side in range(4):
        for host in members(maze.hot[side]):
            cell, hot_doors = beside(maze.cell[host], side), 0
            for door in range(4):
                other = maze.grid[beside(cell, door)]
                hot_doors |= (maze.hot[door ^ 2] >> (other & 63) & (other != EMPTY)) << door
            if lowest(hot_doors) != side ^ 2:
                continue
            # To cross its own other corridor a path must leave the card, return, and leave again: three doors.
            may_cross = maze.turned[card][0] >> 4 != 0 and size(doors(maze, cell)) >= 3
            for rotation in range(maze.rotations[card]):
                place, sides, matches = card << 16 | rotation << 14 | cell, maze.turned[card][rotation], 0
                for door in members(open_sides(sides) & hot_doors):
                    matches |= maze.leads[maze.grid[beside(cell, door)]][door ^ 2][sides >> door + 4 & 1]
                if may_cross:
                    matches = matches_at(maze, place)
                if size(matches) >= at_least:
                    add_place(places, place, matches)


@inline
def distinct(maze: Maze, hand: int) -> int:
    """A hand without the second of two identical cards."""
    other = without_lowest(hand)
    return hand ^ other if other and maze.face[lowest(hand)] == maze.face[lowest(other)] else hand
