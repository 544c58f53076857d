"""The maze in bit sets. `layouts.py` says how cards and corridors are numbered."""

from typing import Annotated

from waystone.games.labyrinth.cards import MAX_CARDS
from waystone.games.labyrinth.kernels.core.layouts import (
    ANY_CARD,
    CELL,
    SIDES,
    WIDTH,
    WILD,
    beside,
    card_of,
    cell_of,
    first_sides,
    open_sides,
    opposite,
    rotation_of,
    second_sides,
)
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import STIR, fold, has, members, next_subset, scramble, size, without_lowest
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Bytes, Ints, Struct

EMPTY = -1
SMALL_SPLITS, LARGE_SPLITS = 1 << 7, 1 << 10  # a card has at most ten matches
lying_of = Layout(card=Bits(6, MAX_CARDS - 1), sides=Bits(SIDES.width), cell=Bits(CELL.width)).packer()


class Split(Struct):
    """The pieces that the maze falls into without some cards. Unused entries hold every card."""

    taken: int
    version: int
    pieces: Annotated[Ints, 4]


class Maze(Struct):
    cards: int  # on the table
    hidden: int  # cards whose corridors the mover may not use: see `wild.py`
    max_take: int
    exits: Annotated[Ints, 4]  # by side: the cards that open there onto an empty cell
    second: Annotated[Ints, 4]  # by side: the cards whose second corridor opens there
    cell: Annotated[Ints, MAX_CARDS]
    sides: Annotated[Ints, MAX_CARDS]
    touch: Annotated[Ints, MAX_CARDS]  # neighbours; taken ones stay listed, so mask with `cards`
    join: Annotated[Ints, 2 * MAX_CARDS, 2]  # the corridors that a corridor meets, likewise
    rotations: Annotated[Ints, MAX_CARDS]  # how many distinct ones a card has; none if its face is unknown
    turned: Annotated[Ints, MAX_CARDS, 4]  # its sides in each
    face: Annotated[Ints, MAX_CARDS]  # the same for identical cards
    twins: Annotated[Ints, 2 * MAX_CARDS, 2]  # corridors on other cards that share a treasure with this one
    partners: Annotated[Ints, MAX_CARDS]  # cards that share a treasure with this one
    version: int  # changes with the layout
    splits: Annotated[list[Split], SMALL_SPLITS + LARGE_SPLITS]
    effort: int  # counts rare and costly steps, so that a search can tell when its nodes are slow
    grid: Annotated[Bytes, WIDTH * WIDTH]


@inline
def adjacent(a: int, b: int) -> bool:
    return (beside(a, 0) == b) | (beside(a, 1) == b) | (beside(a, 2) == b) | (beside(a, 3) == b)


@inline
def sides_at(maze: Maze, place: int) -> int:
    return maze.turned[card_of(place)][rotation_of(place)]


@inline
def cards_with_exits(maze: Maze) -> int:
    return maze.exits[0] | maze.exits[1] | maze.exits[2] | maze.exits[3]


@inline
def has_exit(maze: Maze) -> bool:
    return cards_with_exits(maze) != 0


@inline
def count_exits(maze: Maze) -> int:
    return size(maze.exits[0]) + size(maze.exits[1]) + size(maze.exits[2]) + size(maze.exits[3])


@helper
def lay(maze: Maze, card: int, sides: int, cell: int) -> None:
    bit, touch, join = 1 << card, 0, maze.join
    itself = (sides == WILD) << card
    join[2 * card][0], join[2 * card][1], join[2 * card + 1][0], join[2 * card + 1][1] = 0, itself, itself, 0
    for side in range(4):
        here, is_open = has(second_sides(sides), side), has(open_sides(sides), side)
        maze.second[side] = maze.second[side] & ~bit | here << card
        other = maze.grid[beside(cell, side)]
        if other == EMPTY:
            maze.exits[side] |= is_open << card
            continue
        touch |= 1 << other
        maze.touch[other] |= bit
        meets, there = is_open & has(maze.exits[opposite(side)], other), has(maze.second[opposite(side)], other)
        join[2 * card + here][there] |= meets << other
        join[2 * other + there][here] |= meets << card
        maze.exits[opposite(side)] &= ~(1 << other)
    maze.grid[cell], maze.cell[card], maze.sides[card], maze.touch[card] = card, cell, sides, touch
    maze.cards |= bit
    maze.version += 1


@helper
def remove(maze: Maze, taken: int) -> None:
    maze.cards &= ~taken
    maze.version += 1
    for card in members(taken):
        maze.grid[maze.cell[card]] = EMPTY
        for side in range(4):
            other = maze.grid[beside(maze.cell[card], side)]
            if other != EMPTY:
                maze.exits[opposite(side)] |= (has(open_sides(maze.sides[other]), opposite(side))) << other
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
    maze.version += 1


@helper
def flood(maze: Maze, firsts: int, seconds: int) -> tuple[int, int]:
    """The corridors that paths reach from these."""
    new_firsts, new_seconds, passable = firsts, seconds, maze.cards & ~maze.hidden
    while new_firsts | new_seconds:
        met_firsts, met_seconds = 0, 0
        for card in members(new_firsts):
            met_firsts |= maze.join[2 * card][0]
            met_seconds |= maze.join[2 * card][1]
        for card in members(new_seconds):
            met_firsts |= maze.join[2 * card + 1][0]
            met_seconds |= maze.join[2 * card + 1][1]
        new_firsts, new_seconds = met_firsts & passable & ~firsts, met_seconds & passable & ~seconds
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
        found |= (has(maze.exits[opposite(side)] & ~maze.hidden, other & ANY_CARD) & (other != EMPTY)) << side
    return found


@inline
def neighbours(maze: Maze, cell: int) -> int:
    found = 0
    for side in range(4):
        other = maze.grid[beside(cell, side)]
        found |= (other != EMPTY) << (other & ANY_CARD)
    return found


@helper
def reach(maze: Maze, cell: int, sides: int) -> tuple[int, int]:
    """The corridors that paths reach from an empty cell through these doors."""
    firsts, seconds = 0, 0
    for side in members(sides):
        other = 1 << maze.grid[beside(cell, side)]
        firsts |= other & ~maze.second[opposite(side)]
        seconds |= other & maze.second[opposite(side)]
    return flood(maze, firsts, seconds)


@helper
def matches_at(maze: Maze, place: int) -> int:
    """The cards that a card would match from a legal place."""
    card, cell, sides = card_of(place), cell_of(place), sides_at(maze, place)
    if not maze.partners[card] & maze.cards:
        return 0
    ways_in = doors(maze, cell)
    a, b = reach(maze, cell, first_sides(sides) & ways_in)
    c, d = reach(maze, cell, second_sides(sides) & ways_in) if second_sides(sides) else (0, 0)
    if a & c | b & d:  # the card's two corridors meet outside it, so a path may cross the other one
        a = c = a | c
        b = d = b | d
    first, second = maze.twins[2 * card], maze.twins[2 * card + 1]
    return a & first[0] | b & first[1] | c & second[0] | d & second[1]


@helper
def _split(maze: Maze, taken: int, split: Split) -> None:
    rest, border = maze.cards & ~taken, 0
    for card in members(taken):
        border |= maze.touch[card]
    split.taken, split.version = taken, maze.version
    for index in range(4):
        # The maze was in one piece, so each piece left borders on a taken card: the last needs no flood.
        border &= rest
        piece = fresh = border ^ without_lowest(border)
        while fresh and border & ~piece:
            met = 0
            for card in members(fresh):
                met |= maze.touch[card]
            fresh = met & rest & ~piece
            piece |= fresh
        if not border & ~piece:
            split.pieces[index] = rest if rest else -1
            for spare in range(index + 1, 4):
                split.pieces[spare] = -1
            return
        split.pieces[index] = piece
        rest &= ~piece
    split.pieces[0] = 0  # no cell touches five pieces


@inline
def mends(split: Split, around: int) -> bool:
    """Whether a card that touches `around` joins all the pieces."""
    a, b, c, d = split.pieces[0], split.pieces[1], split.pieces[2], split.pieces[3]
    return (a & around != 0) & (b & around != 0) & (c & around != 0) & (d & around != 0)


@inline
def may_take(maze: Maze, around: int, matches: int, taken: int) -> bool:
    """Whether a card that touches `around` may take this part of its `matches`: the maze must hold together."""
    if size(taken) > maze.max_take:
        return False
    slot = fold(taken, STIR) & SMALL_SPLITS - 1
    if size(taken) > 2:  # so many come round again at every cell, and each gets a slot of its own
        slot = SMALL_SPLITS
        for card in members(taken):
            slot += 1 << size(matches & ~(-1 << card))
        maze.effort += 1
    split = maze.splits[slot]
    if split.taken != taken or split.version != maze.version:
        _split(maze, taken, split)
    return mends(split, around)


@helper
def largest_take(maze: Maze, around: int, matches: int, at_least: int) -> int:
    """One of the largest legal takes among the matches, or none if that has fewer than `at_least` cards."""
    best, taken = 0, matches
    while taken and at_least <= size(matches):
        if size(taken) >= at_least and may_take(maze, around, matches, taken):
            best, at_least = taken, size(taken) + 1
        taken = next_subset(taken, matches)
    return best


@inline
def distinct(maze: Maze, hand: int) -> int:
    """A hand with one of each face."""
    for card in members(without_lowest(hand)):
        for earlier in members(hand & ~(-1 << card)):
            hand &= ~((maze.face[earlier] == maze.face[card]) << card)
    return hand


@inline
def layout_hash(maze: Maze, cards: int, key: int, tag: int) -> tuple[int, int]:
    """The maze's fingerprint with these cards added or removed."""
    for card in members(cards):
        word = scramble(lying_of(card, maze.sides[card], maze.cell[card]))
        key, tag = key ^ word, tag ^ fold(word, STIR)
    return key, tag
