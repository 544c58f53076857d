"""How the reference policies, `random` and `greedy`, choose. Each gives (place, taken)."""

from waystone.games.compiled.random_numbers import Rng, any_member, random_below
from waystone.games.labyrinth.cards import MAX_HAND
from waystone.games.labyrinth.kernels.core.layouts import beside, cell_of, open_sides, opposite, place_of
from waystone.games.labyrinth.kernels.core.maze import Maze, doors, matches_at, may_take, neighbours
from waystone.games.labyrinth.kernels.core.places import Places
from waystone.games.labyrinth.kernels.core.state import State, list_hand_takes
from waystone.jit.bits import has, lowest, members, next_subset, size
from waystone.jit.declaring import helper, inline


@helper
def _random_place(maze: Maze, hand: int, rng: Rng) -> int:
    """Draws an exit and a turned card until they meet. A place counts only through its first door."""
    turns = 0
    for card in members(hand):
        turns += maze.rotations[card]
    north = size(maze.exits[0])
    east = north + size(maze.exits[1])
    south = east + size(maze.exits[2])
    while True:
        pick, rotation = random_below(rng, south + size(maze.exits[3])), random_below(rng, turns)
        side = (pick >= north) + (pick >= east) + (pick >= south)
        rest = hand
        for _ in range(MAX_HAND - 1):
            is_later = rotation >= maze.rotations[lowest(rest)]
            rotation, rest = rotation - is_later * maze.rotations[lowest(rest)], rest & rest - is_later
        card = lowest(rest)
        is_open = open_sides(maze.turned[card][rotation])
        if has(is_open, opposite(side)):
            cell = beside(maze.cell[any_member(rng, maze.exits[side])], side)
            if lowest(doors(maze, cell) & is_open) == opposite(side):
                return place_of(card, rotation, cell)


@helper
def _random_largest(maze: Maze, places: Places, rng: Rng) -> tuple[int, int]:
    """A uniform choice among the largest takes of the listed places."""
    place, best, ties = places.place[0], 0, 0
    for index in range(places.count):
        taken = matches = places.matches[index]
        while taken:
            if size(taken) >= size(best) and may_take(
                maze, neighbours(maze, cell_of(places.place[index])), matches, taken
            ):
                ties = ties + 1 if size(taken) == size(best) else 1
                if ties == 1 or random_below(rng, ties) == 0:
                    place, best = places.place[index], taken
            taken = next_subset(taken, matches)
    return place, best


@inline
def random_move(state: State, hand: int, places: Places, rng: Rng) -> tuple[int, int]:
    place = _random_place(state.maze, hand, rng)
    places.count, places.place[0], places.matches[0] = 1, place, matches_at(state.maze, place)
    return _random_largest(state.maze, places, rng) if places.matches[0] else (place, 0)


@inline
def greedy_move(state: State, hand: int, places: Places, rng: Rng) -> tuple[int, int]:
    list_hand_takes(state, hand, places)
    if places.count:
        return _random_largest(state.maze, places, rng)
    return _random_place(state.maze, hand, rng), 0
