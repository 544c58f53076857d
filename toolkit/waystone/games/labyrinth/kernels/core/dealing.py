"""Giving faces to the unknown cards of a game, and laying out its start."""

from typing import Annotated

from waystone.games.compiled.random_numbers import Rng, random_below
from waystone.games.labyrinth.cards import MAX_CARDS, MAX_PLAYERS
from waystone.games.labyrinth.kernels.core.layouts import second_sides
from waystone.games.labyrinth.kernels.core.maze import EMPTY, Maze, lay
from waystone.games.labyrinth.kernels.core.state import State
from waystone.jit.bits import has, members, without_lowest
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints, Struct

STOCK = MAX_CARDS  # the first design that is no card of the start's
MAX_NAMES = 256
NO_TREASURE = MAX_NAMES - 1
PAIRING_TRIES = 20  # for a second treasure that differs from the first, before the deal starts again


class Design(Struct):
    """A card's face."""

    rotations: int
    turned: Annotated[Ints, 4]
    treasures: Annotated[Ints, 2]
    corridors: Annotated[Ints, 2]  # that the two treasures lie in


class Dealer(Struct):
    cards: int  # how many; they are numbered as in Packing
    laid: int  # of these, how many start in the maze
    unknown: int  # a set
    stock_size: int  # the designs from STOCK on are the stock that unknown cards come from
    loose_size: int  # if not 0, the stock gives only shapes, and treasures come from `loose`
    loose: Annotated[Ints, MAX_NAMES]
    designs: Annotated[list[Design], 2 * MAX_CARDS]
    cells: Annotated[Ints, MAX_CARDS]
    mover: int
    hands: Annotated[Ints, MAX_PLAYERS]
    won: Annotated[Ints, MAX_PLAYERS]
    names: int
    hidden: Annotated[Ints, MAX_NAMES]  # by treasure: copies that have not been on the table at the start

    held: int  # cards in all hands. In this game, each goes so many places further among them:
    passed: int
    design_of: Annotated[Ints, MAX_CARDS]
    rotations: Annotated[Ints, MAX_CARDS]
    treasures: Annotated[Ints, MAX_CARDS, 2]
    holders: Annotated[Ints, MAX_NAMES, 2]
    urn: Annotated[Ints, MAX_NAMES]


@inline
def _take_from_urn(dealer: Dealer, index: int, left: int) -> int:
    item = dealer.urn[index]
    dealer.urn[index] = dealer.urn[left - 1]
    return item


@helper
def _pair_treasures(dealer: Dealer, rng: Rng) -> bool:
    """Two different treasures for each unknown card. Fails if only copies of one are left."""
    left = dealer.loose_size
    for index in range(left):
        dealer.urn[index] = dealer.loose[index]
    for card in members(dealer.unknown):
        first = _take_from_urn(dealer, random_below(rng, left), left)
        index, tries = random_below(rng, left - 1), 0
        while dealer.urn[index] == first:
            index, tries = random_below(rng, left - 1), tries + 1
            if tries > PAIRING_TRIES:
                return False
        dealer.treasures[card][0], dealer.treasures[card][1] = first, _take_from_urn(dealer, index, left - 1)
        left -= 2
    return True


@inline
def give_design(dealer: Dealer, maze: Maze, card: int, number: int) -> None:
    design, dealer.design_of[card] = dealer.designs[number], number
    maze.rotations[card] = design.rotations
    for rotation in range(4):
        maze.turned[card][rotation] = design.turned[rotation]
    dealer.treasures[card][0], dealer.treasures[card][1] = design.treasures[0], design.treasures[1]


@inline
def find_twins(dealer: Dealer, maze: Maze) -> None:
    for name in range(dealer.names):
        dealer.holders[name][0], dealer.holders[name][1] = 0, 0
    for card in range(dealer.cards):
        for index in range(2):
            corridor = dealer.designs[dealer.design_of[card]].corridors[index]
            dealer.holders[dealer.treasures[card][index]][corridor] |= 1 << card
    dealer.holders[NO_TREASURE][0], dealer.holders[NO_TREASURE][1] = 0, 0
    for card in range(dealer.cards):
        first, second = maze.twins[2 * card], maze.twins[2 * card + 1]
        first[0], first[1], second[0], second[1] = 0, 0, 0, 0
        for index in range(2):
            twins = maze.twins[2 * card + dealer.designs[dealer.design_of[card]].corridors[index]]
            twins[0] |= dealer.holders[dealer.treasures[card][index]][0] & ~(1 << card)
            twins[1] |= dealer.holders[dealer.treasures[card][index]][1] & ~(1 << card)
        maze.partners[card] = first[0] | first[1] | second[0] | second[1]


@helper
def deal(dealer: Dealer, state: State, rng: Rng) -> None:
    maze, left = state.maze, dealer.stock_size
    for index in range(left):
        dealer.urn[index] = STOCK + index
    for card in range(dealer.cards):
        design = card
        if has(dealer.unknown, card):
            design = _take_from_urn(dealer, random_below(rng, left), left)
            left -= 1
        if dealer.passed and 0 <= card - dealer.laid < dealer.held:
            give_design(dealer, maze, dealer.laid + (card - dealer.laid + dealer.passed) % dealer.held, design)
        else:
            give_design(dealer, maze, card, design)
        if card < dealer.laid and has(dealer.unknown, card):
            dealer.rotations[card] = random_below(rng, maze.rotations[card])
    while dealer.loose_size and not _pair_treasures(dealer, rng):
        pass
    find_twins(dealer, maze)


@inline
def _are_alike(dealer: Dealer, maze: Maze, card: int, other: int) -> bool:
    own, others = dealer.treasures[card], dealer.treasures[other]
    is_same = own[0] == others[0] and own[1] == others[1]
    is_swapped = own[0] == others[1] and own[1] == others[0] and not second_sides(maze.turned[card][0])
    return maze.turned[card][0] == maze.turned[other][0] and (is_same or is_swapped)


@helper
def without_repeats(dealer: Dealer, maze: Maze, hand: int) -> int:
    """Drop repeated cards as `maze.distinct` does, for cards that were dealt here."""
    for card in members(without_lowest(hand)):
        for earlier in members(hand & ~(-1 << card)):
            hand &= ~(_are_alike(dealer, maze, earlier, card) << card)
    return hand


@inline
def reveal(dealer: Dealer, hidden: Ints, card: int) -> None:
    first, second = dealer.treasures[card][0], dealer.treasures[card][1]
    hidden[first] -= first != NO_TREASURE
    hidden[second] -= second != NO_TREASURE and second != first


@inline
def conceal(dealer: Dealer, hidden: Ints, card: int) -> None:
    """Undo `reveal`."""
    first, second = dealer.treasures[card][0], dealer.treasures[card][1]
    hidden[first] += first != NO_TREASURE
    hidden[second] += second != NO_TREASURE and second != first


@helper
def lay_out(dealer: Dealer, state: State, hidden: Ints) -> None:
    """Put the dealt game at its start."""
    maze = state.maze
    for card in members(maze.cards):
        maze.grid[maze.cell[card]] = EMPTY
    maze.cards, maze.exits[0], maze.exits[1], maze.exits[2], maze.exits[3] = 0, 0, 0, 0, 0
    for name in range(dealer.names):
        hidden[name] = dealer.hidden[name]
    for card in range(dealer.laid):
        lay(maze, card, maze.turned[card][dealer.rotations[card]], dealer.cells[card])
        if has(dealer.unknown, card):
            reveal(dealer, hidden, card)
    state.mover, state.drawn = dealer.mover, 0
    for seat in range(state.players):
        state.hands[seat], state.won[seat] = dealer.hands[seat], dealer.won[seat]


@inline
def count_hand(dealer: Dealer, hidden: Ints, hand: int, change: int) -> None:
    for card in members(hand):
        hidden[dealer.treasures[card][0]] += change
        hidden[dealer.treasures[card][1]] += change
    hidden[NO_TREASURE] = 0
