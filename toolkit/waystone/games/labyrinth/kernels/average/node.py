"""What one thread of the expectimax works with, and the value of the last draw."""

from typing import Annotated

from waystone.games.compiled.expectimax import Utility, utility_of
from waystone.games.compiled.transposition import TranspositionTable, must_stop_after
from waystone.games.labyrinth.cards import MAX_CARDS
from waystone.games.labyrinth.kernels.core.places import add_taking_places
from waystone.games.labyrinth.kernels.core.state import State
from waystone.games.labyrinth.kernels.eval.exposure import Exposure, find_exposure, find_holding_cards
from waystone.games.labyrinth.kernels.search.move_picker import HISTORY_SLOTS, Picker
from waystone.jit.bits import members, size
from waystone.jit.declaring import CHECKED, helper, inline
from waystone.jit.structs import Ints, Struct

MAX_HORIZON = 6  # turns


class Prunings(Struct):
    """Counted only in the tests."""

    relaxation: int
    star1: int
    not_exposed: int
    last_draw: int


class Averaging(Struct):
    unseen: int
    is_stopped: int
    width: int  # a lower game tries only so many moves on a turn; 0 is all
    salt: int  # tells this position's entries in the table from those of another, whose cards have other numbers
    is_unknown: Annotated[Ints, MAX_HORIZON]  # by moves made: whether the draw is of an unseen card
    utility: Utility
    table: TranspositionTable
    pruned: Prunings
    state: State
    exposure: Exposure  # with a corridor's partner cards in place of its treasures
    ceilings: Annotated[Ints, MAX_HORIZON + 1, MAX_CARDS]  # by turns left: each draw's
    history: Annotated[Ints, HISTORY_SLOTS]
    pickers: Annotated[list[Picker], MAX_HORIZON + 1]  # by turns left; 0 is scratch space


@inline
def count_node(search: Averaging) -> bool:
    """Whether the search may go on. If not, values mean nothing, and none is stored."""
    effort, search.state.maze.effort = search.state.maze.effort, 0
    search.table.nodes += 1
    search.is_stopped |= must_stop_after(search.table, effort)
    return not search.is_stopped


@inline
def worth(search: Averaging, more: int) -> int:
    """The utility of winning so many more cards."""
    return utility_of(search.utility, search.state.won[0] + more)


@inline
def is_chance(search: Averaging) -> bool:
    """Whether the last move's draw is yet to be made, from the unseen cards."""
    return search.is_unknown[search.state.drawn - 1] != 0


@helper
def most_taken(search: Averaging, card: int, least: int) -> int:
    """The most that this card takes on the maze as it is, or `least` if that is more. It needs the exposure.

    A take that leaves the maze joined always has a card that could be taken alone. So a card with no exposed partner
    takes nothing, and only one with several partners in reach needs a look at its own places.
    """
    maze, exposure, places = search.state.maze, search.exposure, search.pickers[0].places
    if not exposure.once >> card & 1:
        search.pruned.not_exposed += CHECKED * (maze.partners[card] & maze.cards != 0)
        return least
    most = max(least, 1)
    while size(maze.partners[card] & exposure.reached) > most:
        places.count = 0
        add_taking_places(maze, search.state.spots, card, most + 1, 1, places)
        if not places.count:
            break
        most = size(places.largest[0])
    return most


@helper
def held_take(search: Averaging) -> int:
    """The most that a card of the hand takes. One flood of the maze also answers for all the unseen cards."""
    find_holding_cards(search.exposure, search.state.maze)
    find_exposure(search.exposure, search.state.maze)
    most = 0
    for card in members(search.state.hands[0]):
        most = most_taken(search, card, most)
    return most


@helper
def last_draw(search: Averaging, alpha: int) -> int:
    """The value before the last draw: the best held card, or what a drawn one adds to that."""
    held = held_take(search)
    if not is_chance(search):
        return worth(search, held)
    partners, reached, pool = search.state.maze.partners, search.exposure.reached, size(search.unseen)
    total, several = pool * worth(search, held), 0
    for card in members(search.unseen & search.exposure.once):
        most = size(partners[card] & reached)
        total += worth(search, max(most, held)) - worth(search, held)
        several |= (most > max(held, 1)) << card
    for card in members(several):
        if total < (alpha + 1) * pool:  # even if all the rest took every partner in reach
            search.pruned.last_draw += CHECKED
            break
        total -= worth(search, size(partners[card] & reached)) - worth(search, most_taken(search, card, held))
    return total // pool
