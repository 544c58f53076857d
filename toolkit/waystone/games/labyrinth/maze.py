"""The cards on the table: where one may be laid, where its paths lead, and what may be taken."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from waystone.games.labyrinth.cards import SIDES, Card, Cell, Corridor, opposite

Maze = Mapping[Cell, Card]
Way = tuple[Cell, Corridor]


class Match(NamedTuple):
    """A path from a treasure on the laid card to its twin."""

    treasure: str
    path: tuple[Way, ...]


def frontier(maze: Maze) -> list[Cell]:
    """The empty cells onto which a corridor opens."""
    return sorted({cell.beside(side) for cell, card in maze.items() for side in card.mouths} - maze.keys())


def has_exit(maze: Maze) -> bool:
    return any(cell.beside(side) not in maze for cell, card in maze.items() for side in card.mouths)


def onward(maze: Maze, cell: Cell, corridor: Corridor) -> Iterator[Way]:
    """The neighbours' corridors that this one meets."""
    for side in corridor.sides:
        neighbour = maze.get(cell.beside(side))
        if neighbour and opposite(side) in neighbour.mouths:
            yield cell.beside(side), neighbour.mouths[opposite(side)]


def connects(maze: Maze, card: Card, cell: Cell) -> bool:
    return any(any(onward(maze, cell, corridor)) for corridor in card.corridors)


def matches(maze: Maze, laid: Cell) -> dict[Cell, Match]:
    """The cards that match the one just laid, each with a shortest path from one of its corridors."""
    found: dict[Cell, Match] = {}
    for start in maze[laid].corridors:
        paths: list[tuple[Way, ...]] = [((laid, start),)]
        visited = {(laid, start)}
        for path in paths:
            cell, corridor = path[-1]
            shared = [name for name in start.treasures if name in corridor.treasures]
            if shared and cell != laid:
                found.setdefault(cell, Match(shared[0], path))
            for way in onward(maze, cell, corridor):
                if way not in visited:
                    visited.add(way)
                    paths.append((*path, way))
    return found


def pieces(cells: Collection[Cell]) -> Iterator[list[Cell]]:
    """The groups that the cells form, edge to edge. Corners do not join."""
    unvisited = set(cells)
    while unvisited:
        group = [unvisited.pop()]
        for cell in group:
            for side in SIDES:
                if cell.beside(side) in unvisited:
                    unvisited.remove(cell.beside(side))
                    group.append(cell.beside(side))
        yield group


def is_joined(cells: Collection[Cell]) -> bool:
    return len(next(pieces(cells), ())) == len(cells)
