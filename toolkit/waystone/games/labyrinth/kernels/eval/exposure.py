"""Which cards and treasures of a maze the next card could take, whatever its shape.

Any card can be turned so that one of its treasures faces an exit. So a maze card is *exposed* at a cell if a path leads
there from it, and the maze holds together without it. Cards that can only go together are left out.
"""

from typing import Annotated

from waystone.games.labyrinth.cards import MAX_CARDS, MAX_TREASURES
from waystone.games.labyrinth.kernels.core.dealing import NO_TREASURE, Dealer
from waystone.games.labyrinth.kernels.core.layouts import WIDTH, beside
from waystone.games.labyrinth.kernels.core.maze import Maze, Split, exits_of, flood, mends, neighbours
from waystone.games.labyrinth.kernels.core.places import MAX_CELLS, UNSIGNED_BYTE
from waystone.jit.bits import lowest, members, size, without_lowest
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Bytes, Ints, Struct, clear

ANY_TREASURE = MAX_TREASURES - 1  # masks a name. A position and its deck may have more between them, which then share.


class Opening(Struct):
    """An empty cell that an exit leads to."""

    cell: int
    around: int
    doors: int  # how many
    is_only: int  # whether some paths have no other exit
    firsts: int  # the corridors that paths reach from it
    seconds: int
    exposed: int  # cards
    once: int  # treasures on at least one exposed card
    twice: int
    kept_take: int  # for the evaluator's inputs: the cards that the mover's other card takes there


class Branch(Struct):
    """A card and those that a walk through the maze first came to by way of it."""

    parent: int
    cards: int
    touched: int
    piece_count: int  # of those that fall off without the card
    cut_off: int  # they, and the card


class Exposure(Struct):
    treasures: Annotated[Ints, 2 * MAX_CARDS]  # a set for each corridor
    holding: int  # cards without which the maze falls apart
    splits: Annotated[list[Split], MAX_CARDS]  # for those
    branches: Annotated[list[Branch], MAX_CARDS]
    systems: int  # how many separate systems of paths have an exit
    reached: int  # cards, from any opening
    exposed: int
    exposed_widely: int  # at two openings or more
    once: int  # treasures, likewise
    once_widely: int
    twice: int
    count: int
    openings: Annotated[list[Opening], MAX_CELLS]
    number: Annotated[Bytes, WIDTH * WIDTH]  # by cell; stale unless that opening names the cell


@helper
def note_treasures(exposure: Exposure, dealer: Dealer, cards: int) -> None:
    for card in members(cards):
        exposure.treasures[2 * card], exposure.treasures[2 * card + 1] = 0, 0
        for index in range(2):
            name, corridor = dealer.treasures[card][index], dealer.designs[dealer.design_of[card]].corridors[index]
            exposure.treasures[2 * card + corridor] |= (name != NO_TREASURE) << (name & ANY_TREASURE)


@inline
def treasures_of(exposure: Exposure, card: int) -> int:
    return exposure.treasures[2 * card] | exposure.treasures[2 * card + 1]


@inline
def treasures_on(exposure: Exposure, cards: int) -> int:
    found = 0
    for card in members(cards):
        found |= treasures_of(exposure, card)
    return found


@inline
def _visit(exposure: Exposure, maze: Maze, card: int, parent: int) -> None:
    branch = exposure.branches[card]
    branch.parent, branch.cards, branch.touched = parent, 1 << card, maze.touch[card] & maze.cards
    branch.piece_count, branch.cut_off = 0, 1 << card
    for index in range(4):
        exposure.splits[card].pieces[index] = -1


@helper
def find_holding_cards(exposure: Exposure, maze: Maze) -> None:
    """Find the cards that hold the maze together.

    Call it before `find_exposure`. It depends on the cards' cells alone, not on how they are turned.

    In a depth-first walk, a branch that touches nothing but itself and its parent falls off without the parent.
    """
    card, unvisited, holding = lowest(maze.cards), without_lowest(maze.cards), 0
    _visit(exposure, maze, card, -1)
    while card >= 0:
        if maze.touch[card] & unvisited:
            card, parent = lowest(maze.touch[card] & unvisited), card
            unvisited ^= 1 << card
            _visit(exposure, maze, card, parent)
            continue
        branch = exposure.branches[card]
        rest = maze.cards & ~branch.cut_off
        if rest:
            exposure.splits[card].pieces[branch.piece_count] = rest
        holding |= (branch.piece_count + (rest != 0) > 1) << card
        card = branch.parent
        if card >= 0:
            above = exposure.branches[card]
            above.cards |= branch.cards
            above.touched |= branch.touched
            if branch.touched & ~branch.cards == 1 << card:
                exposure.splits[card].pieces[above.piece_count] = branch.cards
                above.piece_count += 1
                above.cut_off |= branch.cards
    exposure.holding = holding


@inline
def _opening_at(exposure: Exposure, maze: Maze, cell: int) -> Opening:
    number = exposure.number[cell] & UNSIGNED_BYTE
    if number < exposure.count and exposure.openings[number].cell == cell:
        return exposure.openings[number]
    opening, exposure.number[cell] = exposure.openings[exposure.count], exposure.count
    exposure.count += 1
    clear(opening)
    opening.cell, opening.around = cell, neighbours(maze, cell)
    return opening


@inline
def _find_openings(exposure: Exposure, maze: Maze) -> None:
    firsts, seconds = 0, 0
    for side in range(4):
        firsts |= maze.exits[side] & ~maze.second[side]
        seconds |= maze.exits[side] & maze.second[side]
    exposure.count, exposure.systems = 0, 0
    while firsts | seconds:
        a, b = flood(maze, firsts ^ without_lowest(firsts), 0 if firsts else seconds ^ without_lowest(seconds))
        firsts &= ~a
        seconds &= ~b
        exposure.systems += 1
        exits = 0
        for side in range(4):
            exits += size(exits_of(maze, a, b, side))
        for side in range(4):
            for host in members(exits_of(maze, a, b, side)):
                opening = _opening_at(exposure, maze, beside(maze.cell[host], side))
                opening.firsts |= a
                opening.seconds |= b
                opening.doors += 1
                opening.is_only |= exits == 1


@inline
def _expose(exposure: Exposure, maze: Maze, opening: Opening) -> None:
    reached, around = opening.firsts | opening.seconds, opening.around
    exposed = reached & ~exposure.holding
    if without_lowest(around):
        for card in members(reached & exposure.holding):
            exposed |= mends(exposure.splits[card], around) << card
    elif size(maze.cards) > 1:
        exposed &= ~around  # the new card needs its one neighbour
    once, twice = 0, 0
    for card in members(exposed):
        found = exposure.treasures[2 * card] & -(opening.firsts >> card & 1)
        found |= exposure.treasures[2 * card + 1] & -(opening.seconds >> card & 1)
        twice |= once & found
        once |= found
    opening.exposed, opening.once, opening.twice = exposed, once, twice


@helper
def find_exposure(exposure: Exposure, maze: Maze) -> None:
    _find_openings(exposure, maze)
    reached, exposed, exposed_widely, once, once_widely, twice = 0, 0, 0, 0, 0, 0
    for number in range(exposure.count):
        opening = exposure.openings[number]
        _expose(exposure, maze, opening)
        reached |= opening.firsts | opening.seconds
        exposed_widely |= exposed & opening.exposed
        exposed |= opening.exposed
        once_widely |= once & opening.once
        once |= opening.once
        twice |= opening.twice
    exposure.reached, exposure.exposed, exposure.exposed_widely = reached, exposed, exposed_widely
    exposure.once, exposure.once_widely, exposure.twice = once, once_widely, twice
