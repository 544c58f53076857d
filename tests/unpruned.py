"""Plain alpha-beta on the kernels' moves, which perft pins to the rules: no bound, table, threat or merged move.

It reaches depths that the plain rules cannot. With one player it finds the best plan.
"""

from waystone.games.keltis.kernels.core.packing import fill_state
from waystone.games.keltis.kernels.core.perft import Counting as KeltisSearch
from waystone.games.keltis.kernels.core.state import CARD_DUE, act, list_actions
from waystone.games.keltis.kernels.core.state import lead_of as keltis_lead
from waystone.games.labyrinth.kernels.core.layouts import cell_of
from waystone.games.labyrinth.kernels.core.maze import matches_at, may_take, neighbours
from waystone.games.labyrinth.kernels.core.packing import KERNELS, Packing
from waystone.games.labyrinth.kernels.core.perft import Counting as LabyrinthSearch
from waystone.games.labyrinth.kernels.core.places import add_all_places
from waystone.games.labyrinth.kernels.core.state import lead_of as labyrinth_lead
from waystone.games.labyrinth.kernels.core.state import make_move, unmake_move
from waystone.jit.bits import members, next_subset
from waystone.jit.declaring import kernel
from waystone.jit.machine_code import load
from waystone.jit.structs import assign

UNREACHED = 1 << 20  # by any lead


@kernel
def _labyrinth(search: LabyrinthSearch, me: int, left: int, low: int, high: int) -> int:
    state, maze, places = search.state, search.state.maze, search.places[search.state.drawn]
    mover = state.mover
    places.count = 0
    for card in members(state.hands[mover] if left else 0):
        add_all_places(maze, 1 << card, places)
    if not places.count:
        return max(low, min(high, labyrinth_lead(state, me)))
    for index in range(places.count):
        place = places.place[index]
        cell = cell_of(place)
        taken = matches = matches_at(maze, place)
        while low < high:
            if not taken or may_take(maze, neighbours(maze, cell), matches, taken):
                make_move(state, place, taken)
                value = _labyrinth(search, me, left - 1, low, high)
                unmake_move(state, place, taken)
                low, high = (value, high) if mover == me else (low, value)
            if not taken:
                break
            taken = next_subset(taken, matches)
    return low if mover == me else high


def labyrinth_value(position, moves, solo=False):
    load(*KERNELS, _labyrinth)
    search = LabyrinthSearch()
    Packing(position).fill(search.state, solo)
    return _labyrinth(search, search.state.mover, moves, -UNREACHED, UNREACHED)


@kernel
def _keltis(search: KeltisSearch, me: int, level: int, left: int, low: int, high: int) -> int:
    frame, child = search.frames[level], search.frames[level + 1].state
    state = frame.state
    count = list_actions(state, frame.actions) if left else 0
    if not count or state.players == 1:  # a plan may stop at any point
        lead = max(low, min(high, keltis_lead(state, me)))
        if not count:
            return lead
        low = lead
    for index in range(count):
        if low < high:
            assign(child, state)
            act(child, search.pile, frame.actions[index])
            value = _keltis(search, me, level + 1, left - (child.phase == CARD_DUE), low, high)
            low, high = (value, high) if state.mover == me else (low, value)
    return low if state.mover == me else high


def keltis_value(position, moves, solo=False):
    load(_keltis)
    search = KeltisSearch()
    state = search.frames[0].state
    fill_state(state, search.pile, position, solo)
    return _keltis(search, state.mover, 0, moves, -UNREACHED, UNREACHED)
