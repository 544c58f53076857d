"""How the compiled policies choose. Each gives (place, taken), from the table and the mover's own hand."""

from waystone.games.labyrinth.kernels.dealing import NO_TREASURE, Dealer
from waystone.games.labyrinth.kernels.maze import (
    CELL_MASK,
    EMPTY,
    ROTATION_BITS,
    Maze,
    beside,
    doors,
    exits_of,
    matches_at,
    neighbours,
    open_sides,
    reach,
    sides_at,
    stays_joined,
)
from waystone.games.labyrinth.kernels.places import MAX_PLACES, Places, add_all_places, add_taking_places
from waystone.games.labyrinth.kernels.state import State
from waystone.jit.bits import lowest, members, next_subset, size, without_lowest
from waystone.jit.chance import Dice, any_member, below
from waystone.jit.compiling import helper, inline
from waystone.jit.structs import Ints


@helper
def _random_place(maze: Maze, hand: int, dice: Dice) -> int:
    """Draws an exit and a turned card until they meet. A place counts only through its first door."""
    first, second = lowest(hand), lowest(without_lowest(hand)) & 63
    turns = maze.rotations[first] + (maze.rotations[second] if without_lowest(hand) else 0)
    north = size(maze.exits[0])
    east = north + size(maze.exits[1])
    south = east + size(maze.exits[2])
    while True:
        pick, rotation = below(dice, south + size(maze.exits[3])), below(dice, turns)
        side = (pick >= north) + (pick >= east) + (pick >= south)
        card = first if rotation < maze.rotations[first] else second
        rotation -= 0 if card == first else maze.rotations[first]
        is_open = open_sides(maze.turned[card][rotation])
        if is_open >> (side ^ 2) & 1:
            cell = beside(maze.cell[any_member(dice, maze.exits[side])], side)
            if lowest(doors(maze, cell) & is_open) == side ^ 2:
                return card << 16 | rotation << 14 | cell


@helper
def _random_largest(maze: Maze, places: Places, dice: Dice) -> tuple[int, int]:
    """A uniform choice among the largest takes of the listed places."""
    place, best, ties = places.place[0], 0, 0
    for index in range(places.count):
        taken = matches = places.matches[index]
        while taken:
            if size(taken) >= size(best) and stays_joined(
                maze, neighbours(maze, places.place[index] & CELL_MASK), matches, taken
            ):
                ties = ties + 1 if size(taken) == size(best) else 1
                if ties == 1 or below(dice, ties) == 0:
                    place, best = places.place[index], taken
            taken = next_subset(taken, matches)
    return place, best


@inline
def random_move(state: State, places: Places, dice: Dice) -> tuple[int, int]:
    place = _random_place(state.maze, state.hands[state.mover], dice)
    places.count, places.place[0], places.matches[0] = 1, place, matches_at(state.maze, place)
    return _random_largest(state.maze, places, dice) if places.matches[0] else (place, 0)


@helper
def _list_takes(state: State, places: Places) -> None:
    places.count = 0
    for card in members(state.hands[state.mover]):
        if state.maze.partners[card] & state.maze.cards:
            add_taking_places(state.maze, state.spots, card, 1, MAX_PLACES, places)


@inline
def greedy_move(state: State, places: Places, dice: Dice) -> tuple[int, int]:
    _list_takes(state, places)
    if places.count:
        return _random_largest(state.maze, places, dice)
    return _random_place(state.maze, state.hands[state.mover], dice), 0


@inline
def _exposure(dealer: Dealer, hidden: Ints, cards: int, wanted: int, odds: float) -> float:
    """What it is worth that these cards can be taken: good for those `wanted` by the kept card, else a risk."""
    twins = 0
    for card in members(cards):
        twins += hidden[dealer.treasures[card][0]] + hidden[dealer.treasures[card][1]]
    return 0.6 * size(cards & wanted) - twins * odds


@inline
def _leaves(maze: Maze, among: int, left: int, around: int) -> int:
    """The cards with just one neighbour, which are always free to go, once a card touching `around` is laid."""
    leaves = 0
    for card in members(among):
        leaves |= (size(maze.touch[card] & left) + (around >> card & 1) == 1) << card
    return leaves


@helper
def _weigh_cell(
    maze: Maze, dealer: Dealer, hidden: Ints, place: int, taken: int, wanted: int, odds: float
) -> tuple[float, float, int, int]:
    """A move's worth whatever the rotation; what walling the card in adds; the cell's free sides; its doors."""
    card, cell, left = place >> 16, place & CELL_MASK, maze.cards & ~taken
    around, ways_in, border, free, exits = neighbours(maze, cell), doors(maze, cell), 0, 0, 0
    for gone in members(taken):
        border |= maze.touch[gone]
    firsts, seconds = reach(maze, cell, ways_in)
    for side in range(4):
        other = maze.grid[beside(cell, side)]
        free |= (other == EMPTY or taken >> other & 1 != 0) << side
        exits += size(exits_of(maze, firsts, seconds, side))
    hosts = around & left
    safe = _leaves(maze, taken | (hosts if size(hosts) == 1 else 0), maze.cards, 0)
    own = _exposure(dealer, hidden, 1 << card, wanted, odds)
    worth = size(taken) + own + 0.33 * size(wanted & left) + 0.1 * (size(maze.partners[card] & left) - size(hosts))
    worth += 0.17 * _exposure(dealer, hidden, _leaves(maze, border & left, left, around), wanted, odds)
    worth -= 0.28 * _exposure(dealer, hidden, safe, wanted, odds)
    if exits > size(ways_in) or (firsts | seconds) & taken:  # paths still lead to the card from elsewhere
        return worth, 0.1 * own, free, ways_in
    return worth, -2 * own - 0.15 * _exposure(dealer, hidden, (firsts | seconds) & left, wanted, odds), free, ways_in


@inline
def _count_hand(dealer: Dealer, hidden: Ints, hand: int, change: int) -> None:
    for card in members(hand):
        hidden[dealer.treasures[card][0]] += change
        hidden[dealer.treasures[card][1]] += change
    hidden[NO_TREASURE] = 0


@helper
def heuristic_move(state: State, dealer: Dealer, hidden: Ints, places: Places) -> tuple[int, int]:
    """Take much, keep the more promising card, and cover or wall in what the others are likely to match.

    The weights were fitted by the cross-entropy method, to lead by the most against `greedy`.
    """
    maze, hand = state.maze, state.hands[state.mover]
    _list_takes(state, places)
    if not places.count:
        add_all_places(maze, hand, places)
    _count_hand(dealer, hidden, hand, -1)  # the mover's own cards are no risk
    unseen = 0
    for name in range(dealer.names):
        unseen += hidden[name]
    best, choice, odds = -999.0, 0, 4.8 / max(unseen, 8)
    last_cell, last_taken, base, walled, free, ways_in = -1, 0, 0.0, 0.0, 0, 0
    for index in range(places.count):
        place, taken = places.place[index], places.largest[index]
        if place & ~ROTATION_BITS != last_cell or taken != last_taken:
            last_cell, last_taken, kept = place & ~ROTATION_BITS, taken, hand & ~(1 << (place >> 16))
            wanted = maze.partners[lowest(kept)] if kept else 0
            base, walled, free, ways_in = _weigh_cell(maze, dealer, hidden, place, taken, wanted, odds)
        is_open = open_sides(sides_at(maze, place))
        worth = base + (0.0 if is_open & free else walled) - 0.03 * size(is_open & ways_in)
        if worth > best:
            best, choice = worth, index
    _count_hand(dealer, hidden, hand, 1)
    return places.place[choice], places.largest[choice]
