"""The takes of every placement on one maze, found quickly by working out its paths and cuts only once.

`maze.matches` and `maze.is_joined` state the rule and judge each move. Here a set of cards is an integer with a bit
for each, and a *network* is a group of corridors that paths join.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from waystone.games.labyrinth.cards import SIDES, Card, Cell, Corridor
from waystone.games.labyrinth.maze import Maze, Way, frontier, onward

Take = tuple[Cell, ...]


class TakeFinder:
    def __init__(self, maze: Maze, take_limit: int) -> None:
        self.maze, self.frontier, self.take_limit = maze, frontier(maze), take_limit
        self._bit = {cell: 1 << index for index, cell in enumerate(sorted(maze))}
        self._touching = {bit: self._around(cell) for cell, bit in self._bit.items()}
        self._network: dict[Way, int] = {}
        self._holders: dict[tuple[int, str], set[Cell]] = defaultdict(set)  # by network and treasure
        self._pieces: dict[int, list[int]] = {}
        for cell, card in maze.items():
            for corridor in card.corridors:
                if (cell, corridor) not in self._network:
                    self._add_network((cell, corridor), len(self._network))

    def _around(self, cell: Cell) -> int:
        return sum(self._bit.get(cell.beside(side), 0) for side in SIDES)

    def _add_network(self, start: Way, number: int) -> None:
        ways, self._network[start] = [start], number
        for cell, corridor in ways:
            for name in corridor.treasures:
                self._holders[number, name].add(cell)
            for way in onward(self.maze, cell, corridor):
                if way not in self._network:
                    self._network[way] = number
                    ways.append(way)

    def _pieces_without(self, taken: int) -> list[int]:
        """The groups that the maze falls into."""
        if taken not in self._pieces:
            rest, pieces = (1 << len(self._bit)) - 1 - taken, []
            while rest:
                piece = unvisited = rest & -rest
                while unvisited:
                    card = unvisited & -unvisited
                    unvisited ^= card | self._touching[card] & rest & ~piece
                    piece |= self._touching[card] & rest
                pieces.append(piece)
                rest -= piece
            self._pieces[taken] = pieces
        return self._pieces[taken]

    def _pieces_left_by(self, take: Take) -> list[int]:
        return self._pieces_without(sum(map(self._bit.__getitem__, take)))

    def placements(self, face: Card) -> Iterator[tuple[Card, Cell, Take]]:
        """Each legal way to lay a card, with the cells that it matches there."""
        for cell in self.frontier:
            for card in face.rotations:
                networks = [{self._network[way] for way in onward(self.maze, cell, own)} for own in card.corridors]
                if networks[0] & networks[-1]:  # two corridors that meet outside the card share their paths
                    networks = [networks[0] | networks[-1]] * len(networks)
                if any(networks):
                    twins = (
                        self._holders.get((network, name), ())
                        for corridor, reached in zip(card.corridors, networks, strict=True)
                        for network in reached
                        for name in corridor.treasures
                    )
                    yield card, cell, tuple(sorted({twin for cells in twins for twin in cells}))

    def takes(self, cell: Cell, matching: Take, *, largest_first: bool = False) -> Iterator[Take]:
        """The legal takes for a card laid on `cell`: those after which it touches every piece that is left."""
        around, sizes = self._around(cell) if matching else 0, range(min(len(matching), self.take_limit) + 1)
        for size in reversed(sizes) if largest_first else sizes:
            for take in combinations(matching, size):
                if not take or all(map(around.__and__, self._pieces_left_by(take))):
                    yield take

    def exposed(self) -> dict[str, set[Cell]]:
        """The cards that a card could take singly, by the treasure that it would need.

        Any card can be turned to face an exit.
        """
        found: dict[str, set[Cell]] = defaultdict(set)
        hidden = dict(self._bit)  # the cards that are not yet known to be exposed on all their corridors
        for cell in self.frontier:
            around = self._around(cell)
            reached = {self._network[way] for way in onward(self.maze, cell, Corridor(tuple(SIDES)))}
            for holder, bit in list(hidden.items()):
                ways = [way for way in self.maze[holder].corridors if self._network[holder, way] in reached]
                if ways and all(piece & around for piece in self._pieces_without(bit)):
                    for name in (name for way in ways for name in way.treasures):
                        found[name].add(holder)
                    if len(ways) == len(self.maze[holder].corridors):
                        del hidden[holder]
        return dict(sorted(found.items()))

    def can_take(self, face: Card) -> bool:
        return any(any(self.takes(cell, matching)) for _, cell, matching in self.placements(face))

    def most_taken(self, face: Card) -> int:
        # Many places match the same cards, so each take is tried once for all of them.
        places: dict[Take, set[int]] = defaultdict(set)  # by the cards matched: the neighbours of each place
        for _, cell, matching in self.placements(face):
            places[matching].add(self._around(cell))
        most = 0
        for matching, neighbours in places.items():
            for size in range(min(len(matching), self.take_limit), most, -1):
                if any(self._is_legal_somewhere(take, neighbours) for take in combinations(matching, size)):
                    most = size
                    break
        return most

    def _is_legal_somewhere(self, take: Take, neighbours: set[int]) -> bool:
        """Whether a card touches every piece that the take leaves, given its neighbours in each of some places."""
        for piece in self._pieces_left_by(take):
            neighbours = {around for around in neighbours if around & piece}
        return bool(neighbours)
