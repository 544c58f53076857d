"""Plain alpha-beta on the kernels' moves, which perft pins to the rules: no bound, table, threat or merged move.

It reaches depths that the plain rules cannot. With one player it finds the best plan.
"""

from waystone.games.keltis.kernels import packing as keltis_packing
from waystone.games.keltis.kernels import perft as keltis_perft
from waystone.games.keltis.kernels import state as keltis
from waystone.games.labyrinth.kernels import maze as mazes
from waystone.games.labyrinth.kernels import perft as labyrinth_perft
from waystone.games.labyrinth.kernels import state as labyrinth
from waystone.games.labyrinth.kernels.packing import Packing
from waystone.games.labyrinth.kernels.places import add_all_places
from waystone.jit.bits import members, next_subset, size
from waystone.jit.compiling import kernel
from waystone.jit.structs import assign


@kernel
def _labyrinth(search: labyrinth_perft.Counting, me: int, left: int, low: int, high: int) -> int:
    state, maze, places = search.state, search.state.maze, search.places[search.state.drawn]
    mover, exits = state.mover, (maze.exits[0], maze.exits[1], maze.exits[2], maze.exits[3])
    places.count = 0
    for card in members(state.hands[mover] if left else 0):
        add_all_places(maze, 1 << card, places)
    if not places.count:
        return max(low, min(high, labyrinth.lead_of(state, me)))
    for index in range(places.count):
        place = places.place[index]
        card, cell = place >> 16, place & mazes.CELL_MASK
        taken = matches = mazes.matches_at(maze, place)
        while low < high:
            if not taken or mazes.stays_joined(maze, mazes.neighbours(maze, cell), matches, taken):
                mazes.lay(maze, card, mazes.sides_at(maze, place), cell)
                mazes.remove(maze, taken)
                state.won[mover] += size(taken)
                labyrinth.pass_card(state, card)
                value = _labyrinth(search, me, left - 1, low, high)
                labyrinth.unpass_card(state, card, mover)
                state.won[mover] -= size(taken)
                mazes.take_back(maze, card, taken)
                maze.exits[0], maze.exits[1], maze.exits[2], maze.exits[3] = exits
                low, high = (value, high) if mover == me else (low, value)
            if not taken:
                break
            taken = next_subset(taken, matches)
    return low if mover == me else high


def labyrinth_value(position, moves, solo=False):
    search = labyrinth_perft.Counting()
    Packing(position).fill(search.state, solo)
    return _labyrinth(search, search.state.mover, moves, -999, 999)


@kernel
def _keltis(search: keltis_perft.Counting, me: int, level: int, left: int, low: int, high: int) -> int:
    frame, child = search.frames[level], search.frames[level + 1].state
    state = frame.state
    count = keltis.list_actions(state, frame.actions) if left else 0
    if not count or state.players == 1:  # a plan may stop at any point
        lead = max(low, min(high, keltis.lead_of(state, me)))
        if not count:
            return lead
        low = lead
    for index in range(count):
        if low < high:
            assign(child, state)
            keltis.act(child, search.pile, frame.actions[index])
            value = _keltis(search, me, level + 1, left - (child.phase == keltis.CARD_DUE), low, high)
            low, high = (value, high) if state.mover == me else (low, value)
    return low if state.mover == me else high


def keltis_value(position, moves, solo=False):
    search = keltis_perft.Counting()
    state = search.frames[0].state
    keltis_packing.fill_state(state, search.pile, position, solo)
    return _keltis(search, state.mover, 0, moves, -999, 999)
