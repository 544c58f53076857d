"""Refuting all rotations of a move at once, by laying its card *wild*.

To its own side, a wild card is open all round, with every treasure in reach. To the other side it is a blank wall: no
path enters it, and no card is laid at it. However the real card is turned, its side then has no move that the wild card
denies it, and the other side has every move that the wild card leaves it. Whether a take leaves the maze joined does
not depend on corridors at all. So if the side that lays the wild card loses, it loses with every rotation.

If it does not lose, nothing is shown, and the rotations are searched one by one. That is why the other side need not
try all its moves while a wild card lies in the maze. One side's further cards are then wild too, and so each of its
turns has less than half the moves.
"""

from waystone.games.labyrinth.kernels.core.layouts import card_of, cell_of, open_sides
from waystone.games.labyrinth.kernels.core.maze import Maze, cards_with_exits, doors
from waystone.jit.declaring import inline
from waystone.jit.structs import Struct


class Wild(Struct):
    cards: int  # in the maze
    is_mine: int  # whether they belong to the player whose lead is asked about, or to the opponents


@inline
def show_maze(maze: Maze, wild: Wild, to_me: bool) -> None:
    """Set the wild card as that side may use it."""
    maze.hidden = wild.cards if to_me != wild.is_mine else 0


@inline
def may_be_closed(maze: Maze, wild: Wild) -> bool:
    """Whether some rotations of the wild cards may leave no exit, and so end the game."""
    return cards_with_exits(maze) & ~wild.cards == 0


@inline
def has_other_rotations(maze: Maze, place: int) -> bool:
    """Whether the card fits that cell in more than one way."""
    card, ways_in, fitting = card_of(place), doors(maze, cell_of(place)), 0
    for rotation in range(maze.rotations[card]):
        fitting += open_sides(maze.turned[card][rotation]) & ways_in != 0
    return fitting > 1
