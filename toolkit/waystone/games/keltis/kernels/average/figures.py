"""Where the mover's figures can stand, as a graph that is built as the search goes. An edge is a card and its bonuses.

A lone player uses every tile on the way, so a word of `figures` decides the score. Its `extra` is the colour plus 1
whose arrival has ended the game, or 0.
"""

from typing import Annotated

from waystone.games.compiled.expectimax import Utility, utility_of
from waystone.games.keltis.cards import CLOVER, END, GOAL, PATHS, SMALL_FIGURES, STONE
from waystone.games.keltis.kernels.average.colours import MAX_HORIZON
from waystone.games.keltis.kernels.core.layouts import big_plus_one, extra_of, figures_of, one_step, step_in
from waystone.games.keltis.kernels.core.state import State, stone_points
from waystone.jit.bits import scramble
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints, Struct

EDGES_A_STANDING, SLOTS_A_STANDING = 16, 2


class Standing(Struct):
    figures: int
    key: int
    utility: int
    ceilings_known: int  # up to so many plays. From 1 on, its edges are listed.
    after_one: Annotated[Ints, PATHS]  # the best utility with or without a card of that colour
    edges: Annotated[Ints, PATHS + 1]  # where each colour's begin
    listed_for: int  # the last list of edges that it was put on
    score: int
    ceilings: Annotated[Ints, MAX_HORIZON + 1]  # the best utility after up to so many plays of any cards


class Figures(Struct):
    start: State  # the position that was asked about, with the mover alone
    utility: Utility
    is_full: int  # then no standing can be trusted
    count: int
    edge_count: int
    lists: int
    room: int
    standings: list[Standing]
    edges: Ints
    slots: Ints  # each a standing's number plus 1, or 0


@helper
def _score(start: State, figures: int) -> int:
    seat = start.seats[0]
    points, stones = seat.points, seat.stones
    for colour in range(PATHS):
        there = step_in(figures, colour)
        points += start.step_points[there] * (2 if big_plus_one(figures) == colour + 1 else 1)
        for step in range(seat.steps[colour] + 1, there + (extra_of(figures) != colour + 1)):
            points += max(start.tiles[colour][step], 0)
            stones += start.tiles[colour][step] == STONE
    return points + stone_points(start, stones)


@helper
def standing_of(graph: Figures, figures: int) -> int:
    key, mask = scramble(figures + 1), SLOTS_A_STANDING * graph.room - 1
    slot = key & mask
    while graph.slots[slot]:
        if graph.standings[graph.slots[slot] - 1].figures == figures:
            return graph.slots[slot] - 1
        slot = slot + 1 & mask
    if graph.count == graph.room:
        graph.is_full = 1
        return 0
    standing = graph.standings[graph.count]
    standing.figures, standing.key, standing.score = figures, key, _score(graph.start, figures)
    standing.utility = standing.ceilings[0] = utility_of(graph.utility, standing.score)
    graph.count += 1
    graph.slots[slot] = graph.count
    return graph.count - 1


@inline
def _add_edge(graph: Figures, figures: int) -> bool:
    """Whether it is new to the list in hand."""
    number = standing_of(graph, figures)
    graph.is_full |= graph.edge_count == EDGES_A_STANDING * graph.room
    if graph.is_full or graph.standings[number].listed_for == graph.lists:
        return False
    graph.standings[number].listed_for, graph.edges[graph.edge_count] = graph.lists, number
    graph.edge_count += 1
    return True


@helper
def _add_bonuses(graph: Figures, figures: int) -> None:
    for colour in range(PATHS):
        if step_in(figures, colour) + graph.start.bonus_enters > 0 and step_in(figures, colour) < END:
            _add_steps(graph, figures, colour)


@helper
def _add_steps(graph: Figures, figures: int, colour: int) -> None:
    start, step, in_goal, out = graph.start, step_in(figures, colour) + 1, graph.start.in_goal, 0
    for other in range(PATHS):
        in_goal += start.seats[0].steps[other] < GOAL <= step_in(figures, other)
        out += step_in(figures, other) > 0
    ends = step == GOAL and in_goal + 1 == start.figures_to_end
    may_be_big = step == 1 and not big_plus_one(figures)
    for big in range(may_be_big and out == SMALL_FIGURES, may_be_big + 1):
        after = figures + one_step(colour) + figures_of(ends * (colour + 1), big * (colour + 1), 0)
        if _add_edge(graph, after) and start.tiles[colour][step] == CLOVER and not ends:
            _add_bonuses(graph, after)


@helper
def _list_edges(graph: Figures, standing: Standing) -> None:
    for colour in range(PATHS):
        standing.edges[colour], standing.after_one[colour] = graph.edge_count, standing.utility
        graph.lists += 1
        if not extra_of(standing.figures):
            if step_in(standing.figures, colour) < END:
                _add_steps(graph, standing.figures, colour)
            else:
                _add_edge(graph, standing.figures)
                _add_bonuses(graph, standing.figures)
        for index in range(standing.edges[colour], graph.edge_count):
            standing.after_one[colour] = max(standing.after_one[colour], graph.standings[graph.edges[index]].utility)
    standing.edges[PATHS] = graph.edge_count


@helper
def _find_ceilings(graph: Figures, standing: Standing, plays: int) -> None:
    if not standing.ceilings_known:
        _list_edges(graph, standing)
    for count in range(standing.ceilings_known + 1, plays + 1):
        best = standing.ceilings[count - 1]
        for index in range(standing.edges[0], 0 if graph.is_full else standing.edges[PATHS]):
            best = max(best, ceiling_of(graph, graph.standings[graph.edges[index]], count - 1))
        standing.ceilings[count], standing.ceilings_known = best, max(count, standing.ceilings_known)


@inline
def ceiling_of(graph: Figures, standing: Standing, plays: int) -> int:
    """The best utility that so many cards of any colours reach. With one or more, it also lists the edges."""
    if standing.ceilings_known < plays:
        _find_ceilings(graph, standing, plays)
    return standing.ceilings[plays]
