"""The heuristic policy. It reads the table and the mover's own hand only."""

from waystone.games.labyrinth.kernels.core.dealing import Dealer, count_hand
from waystone.games.labyrinth.kernels.core.layouts import ROTATION_BITS, beside, card_of, cell_of, open_sides
from waystone.games.labyrinth.kernels.core.maze import EMPTY, Maze, doors, exits_of, neighbours, reach, sides_at
from waystone.games.labyrinth.kernels.core.places import Places, add_all_places
from waystone.games.labyrinth.kernels.core.state import State, list_hand_takes
from waystone.jit.bits import has, members, size
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints, Struct


class Weights(Struct):
    """What the heuristic gives for each thing, in cards won. The numbers are in heuristic.toml."""

    risk: float  # spread over the unseen treasures: that the others hold a twin
    wanted_exposed: float  # a card that can be taken, and that the kept card matches
    wanted_left: float  # such a card that stays in the maze at all
    partner_left: float  # a partner of the laid card that stays, less a neighbour
    new_leaf: float  # of the exposure of a card that the take leaves with one neighbour
    covered_leaf: float  # of that of such a card that is taken, or gets a second neighbour
    walled_card: float  # of the laid card's own, if no path leads to it any more
    walled_path: float  # of that of the cards that are shut in with it
    walled_but_reached: float  # of the laid card's own, if it has no exit but paths still lead to it
    door: float  # against each opening that it uses up


@inline
def _exposure(weights: Weights, dealer: Dealer, hidden: Ints, cards: int, wanted: int, odds: float) -> float:
    """What it is worth that these cards can be taken: good for those `wanted` by the kept card, else a risk."""
    twins = 0
    for card in members(cards):
        twins += hidden[dealer.treasures[card][0]] + hidden[dealer.treasures[card][1]]
    return weights.wanted_exposed * size(cards & wanted) - twins * odds


@inline
def _leaves(maze: Maze, among: int, left: int, around: int) -> int:
    """The cards with just one neighbour, which are always free to go, once a card touching `around` is laid."""
    leaves = 0
    for card in members(among):
        leaves |= (size(maze.touch[card] & left) + (has(around, card)) == 1) << card
    return leaves


@helper
def _weigh_cell(
    weights: Weights, maze: Maze, dealer: Dealer, hidden: Ints, place: int, taken: int, wanted: int, odds: float
) -> tuple[float, float, int, int]:
    """A move's worth whatever the rotation; what walling the card in adds; the cell's free sides; its doors."""
    card, cell, left = card_of(place), cell_of(place), maze.cards & ~taken
    around, ways_in, border, free, exits = neighbours(maze, cell), doors(maze, cell), 0, 0, 0
    for gone in members(taken):
        border |= maze.touch[gone]
    firsts, seconds = reach(maze, cell, ways_in)
    for side in range(4):
        other = maze.grid[beside(cell, side)]
        free |= (other == EMPTY or has(taken, other) != 0) << side
        exits += size(exits_of(maze, firsts, seconds, side))
    hosts = around & left
    safe = _leaves(maze, taken | (hosts if size(hosts) == 1 else 0), maze.cards, 0)
    own = _exposure(weights, dealer, hidden, 1 << card, wanted, odds)
    worth = (
        size(taken)
        + own
        + weights.wanted_left * size(wanted & left)
        + weights.partner_left * (size(maze.partners[card] & left) - size(hosts))
    )
    worth += weights.new_leaf * _exposure(
        weights, dealer, hidden, _leaves(maze, border & left, left, around), wanted, odds
    )
    worth -= weights.covered_leaf * _exposure(weights, dealer, hidden, safe, wanted, odds)
    if exits > size(ways_in) or (firsts | seconds) & taken:  # paths still lead to the card from elsewhere
        return worth, weights.walled_but_reached * own, free, ways_in
    return (
        worth,
        -weights.walled_card * own
        - weights.walled_path * _exposure(weights, dealer, hidden, (firsts | seconds) & left, wanted, odds),
        free,
        ways_in,
    )


@helper
def heuristic_move(weights: Weights, state: State, dealer: Dealer, hidden: Ints, places: Places) -> tuple[int, int]:
    """Take much, keep the more promising card, and cover or wall in what the others are likely to match."""
    maze, hand = state.maze, state.hands[state.mover]
    list_hand_takes(state, hand, places)
    if not places.count:
        add_all_places(maze, hand, places)
    count_hand(dealer, hidden, hand, -1)  # the mover's own cards are no risk
    unseen = 0
    for name in range(dealer.names):
        unseen += hidden[name]
    best, choice, odds = -999.0, 0, weights.risk / max(unseen, 8)
    last_cell, last_taken, base, walled, free, ways_in = -1, 0, 0.0, 0.0, 0, 0
    for index in range(places.count):
        place, taken = places.place[index], places.largest[index]
        if place & ~ROTATION_BITS != last_cell or taken != last_taken:
            last_cell, last_taken, kept = place & ~ROTATION_BITS, taken, hand & ~(1 << card_of(place))
            wanted = 0
            for other in members(kept):
                wanted |= maze.partners[other]
            base, walled, free, ways_in = _weigh_cell(weights, maze, dealer, hidden, place, taken, wanted, odds)
        is_open = open_sides(sides_at(maze, place))
        worth = base + (0.0 if is_open & free else walled) - weights.door * size(is_open & ways_in)
        if worth > best:
            best, choice = worth, index
    count_hand(dealer, hidden, hand, 1)
    return places.place[choice], places.largest[choice]
