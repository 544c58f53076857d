"""Labyrinth plans as a CP-SAT model. It states the rules itself and shares no code with the search.

A turn chooses a card, its rotation and a cell. Most maze cards can never be won, so they are first contracted: their
corridors into networks, and the cards themselves into blocks. What is left are two small graphs of those, the cards
that can be won, and the cards that are laid. One has the paths to the twins, and the other holds the maze together.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from waystone.games.base.conditions import NO_DEMANDS, Demands
from waystone.games.base.options import Options
from waystone.games.base.searching import NO_PLAN, Plan
from waystone.games.compiled.models.cpsat import (
    CpModel,
    Expr,
    OutOfTime,
    check_time,
    flag,
    maximise,
    require_within,
    total,
)
from waystone.games.compiled.models.reachability import Paths, all_of, any_of, implying
from waystone.games.labyrinth.cards import SIDES, Card, Cell, Side, opposite
from waystone.games.labyrinth.rules import Move, Position
from waystone.support.limits.clock import Clock

MAX_MODEL_TURNS = 10  # a longer model takes many seconds to build, and proves nothing
CORRIDORS = (0, 1)
Node = TypeVar("Node", bound=Hashable)
Piece = Cell | int  # a card in the maze: one of the start by its cell, or a laid one by its turn
Way = tuple[Piece, int]  # one of its corridors
Edges = dict[tuple[Hashable, Hashable], Expr]


class Coming(NamedTuple):
    card: Card
    first_turn: int


def _coming(position: Position, turns: int) -> list[Coming]:
    """The known cards that can be laid."""
    arrivals = [(card, 0) for card in position.players[position.mover].hand]
    arrivals += [(card, turn) for turn, card in enumerate(position.pile[: turns - 1], 1)]
    return [Coming(card, turn) for card, turn in arrivals if card]


def _winnable(position: Position, coming: list[Coming]) -> list[Cell]:
    return [cell for cell, card in position.laid if any(card.treasures & it.card.treasures for it in coming)]


def _contracted(
    nodes: Iterable[Node], pairs: list[tuple[Node, Node]], stays: Callable[[Node], bool]
) -> tuple[dict[Node, Node], Edges]:
    """Each node's stand-in, which is the same for all that stay and are joined; and the edges between the stand-ins."""
    stand_in = {node: node for node in nodes}
    for a, b in pairs:
        if stays(a) and stays(b):
            old, new = stand_in[a], stand_in[b]
            stand_in = {node: new if own == old else own for node, own in stand_in.items()}
    return stand_in, {(stand_in[a], stand_in[b]): True for a, b in pairs if stand_in[a] != stand_in[b]}


class _Turn:
    """The choices of one turn."""

    def __init__(self, model: CpModel, coming: dict[int, Card], cells: Iterable[Cell]) -> None:
        self.coming = coming
        self.at = {cell: flag(model) for cell in cells}
        self.turned = {
            (n, quarters): flag(model) for n, card in coming.items() for quarters in range(len(card.rotations))
        }
        self.lays = {n: flag(model, [it for (own, _), it in self.turned.items() if own == n]) for n in coming}
        self.is_made = flag(model, list(self.lays.values()))
        model.add_exactly_one(~self.is_made, *self.at.values())
        opening = defaultdict(list)
        for (n, quarters), literal in self.turned.items():
            for index, corridor in enumerate(coming[n].corridors):
                for side in corridor.sides:
                    opening[index, (side + quarters) % 4].append(literal)
        self.opens = {
            (i, side): flag(model, opening[i, side]) if opening[i, side] else False for i in CORRIDORS for side in SIDES
        }
        self.takes: dict[Piece, Expr] = {}

    def holding(self, index: int, treasures: Iterable[str], but: int = -1) -> list[Expr]:
        """The literals for laying a card whose corridor has one of these treasures."""
        own = ((n, card.corridors[index : index + 1]) for n, card in self.coming.items() if n != but)
        return [self.lays[n] for n, ways in own if any(name in way.treasures for way in ways for name in treasures)]


class _Plan:
    def __init__(self, position: Position, turns: int, clock: Clock) -> None:
        self.model, self.clock, self.position, self.maze = CpModel(), clock, position, dict(position.laid)
        self.coming = _coming(position, turns)
        winnable = _winnable(position, self.coming)
        self.present: dict[Piece, Expr] = dict.fromkeys(winnable, True)  # the others always are
        self.mouths = {
            (cell, side): (cell, i)
            for cell, card in position.laid
            for i, way in enumerate(card.corridors)
            for side in way.sides
        }
        facing = ((way, (cell.beside(side), opposite(side))) for (cell, side), way in self.mouths.items())
        meeting = [(way, self.mouths[mouth]) for way, mouth in facing if mouth in self.mouths]
        self.network, self.corridor_edges = _contracted(
            self.mouths.values(), meeting, lambda way: way[0] not in winnable
        )
        touching = [(cell, cell.beside(side)) for cell in self.maze for side in SIDES if cell.beside(side) in self.maze]
        self.block, self.card_edges = _contracted(self.maze, touching, lambda cell: cell not in winnable)
        self.turns: list[_Turn] = []
        doors = {cell.beside(side) for cell, side in self.mouths}
        cells = doors - self.maze.keys()
        for number in range(turns):
            self._lay(number, sorted(cells))
            self._take(number)
            cells |= (doors | {cell.beside(side) for cell in cells for side in SIDES}) - (
                self.maze.keys() - set(winnable)
            )
        for n in range(len(self.coming)):
            self.model.add_at_most_one(turn.lays[n] for turn in self.turns if n in turn.lays)

    def _link_to_maze(self, number: int) -> list[Expr]:
        """Adds the laid card's edges to the cards of the start. Gives the literals for meeting a corridor there."""
        model, turn, meetings = self.model, self.turns[number], []
        beside: dict[Cell, set[Cell]] = defaultdict(set)
        doors: dict[Way, dict[Cell, list[Side]]] = defaultdict(lambda: defaultdict(list))
        for cell, side in ((cell, side) for cell in turn.at for side in SIDES if cell.beside(side) in self.maze):
            beside[self.block[cell.beside(side)]].add(cell)
            if way := self.mouths.get((cell.beside(side), opposite(side))):
                doors[self.network[way]][cell].append(side)
        for block, cells in beside.items():
            self.card_edges[number, block] = any_of(model, [turn.at[cell] for cell in sorted(cells)])
        for network, sides_at in doors.items():
            for i in CORRIDORS:
                if any(turn.opens[i, side] is not False for side in SIDES):
                    facing = [
                        [~turn.at[cell], *(turn.opens[i, side] for side in sides)] for cell, sides in sides_at.items()
                    ]
                    edge = implying(model, [[turn.at[cell] for cell in sides_at], *facing])
                    self.corridor_edges[(number, i), network] = edge
                    meetings.append(all_of(model, edge, self.present.get(network[0], True)))
        return meetings

    def _link_to_laid(self, number: int, earlier: int) -> list[Expr]:
        """The same for the card of an earlier turn."""
        model, turn, other = self.model, self.turns[number], self.turns[earlier]
        lies = []  # by side: whether the earlier card lies there
        for side in SIDES:
            onward = [[~at, other.at.get(cell.beside(side), False)] for cell, at in turn.at.items()]
            back = [[~at, turn.at.get(cell.beside(opposite(side)), False)] for cell, at in other.at.items()]
            lies.append(implying(model, [[turn.is_made], *onward, *back]))
        self.card_edges[number, earlier] = any_of(model, lies)
        edges = []
        for i, j in ((i, j) for i in CORRIDORS for j in CORRIDORS):
            ways = [all_of(model, lies[side], turn.opens[i, side], other.opens[j, opposite(side)]) for side in SIDES]
            edges.append(any_of(model, ways))
            self.corridor_edges[(number, i), (earlier, j)] = edges[-1]
        for cell in turn.at.keys() & other.at.keys():
            model.add_bool_or(~turn.at[cell], ~other.at[cell], ~self.present[earlier])
        return [implying(model, [edges, [self.present[earlier]]])]

    def _lay(self, number: int, cells: list[Cell]) -> None:
        """A turn lays at most one card, on an empty cell, with an open side that meets a neighbour's.

        No turn is skipped.
        """
        check_time(self.clock)
        model = self.model
        turn = _Turn(model, {n: card for n, (card, first) in enumerate(self.coming) if first <= number}, cells)
        self.turns.append(turn)
        meetings = self._link_to_maze(number)
        for earlier in range(number):
            meetings += self._link_to_laid(number, earlier)
            model.add_implication(turn.is_made, self.turns[earlier].is_made)
        model.add_implication(turn.is_made, any_of(model, meetings))
        for cell in turn.at.keys() & self.maze.keys():
            model.add_implication(turn.at[cell], ~self.present[cell])

    def _shares_a_treasure(self, turn: _Turn, index: int, way: Way) -> Expr:
        piece, own = way
        if isinstance(piece, Cell):
            ways = self.maze[piece].corridors[own : own + 1]
            return any_of(self.model, turn.holding(index, [name for way in ways for name in way.treasures]))
        other = self.turns[piece]
        twins = {
            n: turn.holding(index, [name for way in card.corridors[own : own + 1] for name in way.treasures], but=n)
            for n, card in other.coming.items()
        }
        has_twin = [other.lays[n] for n in twins if twins[n]]
        return implying(self.model, [has_twin, *([~other.lays[n], *twins[n]] for n in twins if twins[n])])

    def _take(self, number: int) -> None:
        """A card is taken only if a path runs to it from its twin on the laid card, and the maze holds without it."""
        model, turn, before = self.model, self.turns[number], self.present
        ways = {(piece, i): is_there for piece, is_there in before.items() for i in CORRIDORS}
        paths = Paths(model, self.corridor_edges, ways, [(number, i) for i in CORRIDORS], self.clock)
        self.present = {number: turn.is_made}
        for piece, is_there in before.items():
            shared = {(i, j): self._shares_a_treasure(turn, i, (piece, j)) for i in CORRIDORS for j in CORRIDORS}
            matches = [
                all_of(model, it, paths.reach((number, i), (piece, j)))
                for (i, j), it in shared.items()
                if it is not False
            ]
            taken, stays = turn.takes[piece], self.present[piece] = flag(model), flag(model)
            model.add_bool_or([~taken, *matches])
            model.add(taken + stays == is_there)
        if self.position.max_take and turn.takes:
            model.add(total(list(turn.takes.values())) <= self.position.max_take)

        joined = Paths(model, self.card_edges, self.present, [number], self.clock)
        takes_any = flag(model)
        for taken in turn.takes.values():
            model.add_implication(taken, takes_any)
        for piece in dict.fromkeys([*self.block.values(), *range(number)]):
            is_gone = [~self.present[piece]] if piece in self.present else []
            model.add_bool_or([~takes_any, *is_gone, joined.reach(number, piece)])

    def cards_won(self) -> Expr:
        won = [~stays for piece, stays in self.present.items() if isinstance(piece, Cell)]
        for number in range(len(self.turns) - 1):
            won.append(flag(self.model, [turn.takes[number] for turn in self.turns[number + 1 :]]))
        return total(won)

    def require(self, demands: Demands) -> None:
        model = self.model
        model.add(self.turns[0].is_made >= int(demands.need_a_move))
        for face, limits in (*demands.about("use").items(), *demands.about("keep").items()):
            lays = [it for turn in self.turns for n, it in turn.lays.items() if self.coming[n].card.face == face]
            require_within(model, total(lays), limits)
        for cell, limits in (*demands.about("win").items(), *demands.about("leave").items()):
            require_within(model, 1 - self.present.get(cell, 1), limits)
        for cell, limits in demands.about("avoid").items():
            require_within(model, total([turn.at[cell] for turn in self.turns if cell in turn.at]), limits)

    def moves(self, value: Callable[[Expr], int]) -> list[Move]:
        moves: list[Move] = []
        for turn in filter(lambda turn: value(turn.is_made), self.turns):
            n, quarters = next(choice for choice, literal in turn.turned.items() if value(literal))
            pieces = (piece for piece, taken in turn.takes.items() if value(taken))
            take = sorted(piece if isinstance(piece, Cell) else moves[piece].cell for piece in pieces)
            cell = next(cell for cell, literal in turn.at.items() if value(literal))
            moves.append(Move(turn.coming[n].turned(quarters), cell, tuple(take)))
        return moves


def plan(
    position: Position,
    turns: int,
    options: Options,
    clock: Clock,
    start: Plan[Move] | None = None,
    demands: Demands = NO_DEMANDS,
) -> Plan[Move]:
    won = position.scores()[position.mover]
    turns = min(turns, len(coming := _coming(position, turns)))
    ceiling = won + len(_winnable(position, coming)) + turns - 1
    start = start or Plan((), won if demands.are_met(position) else NO_PLAN, ceiling)
    try:
        built = _Plan(position, min(turns, MAX_MODEL_TURNS), clock)
    except OutOfTime:
        return start
    score = won + built.cards_won()
    if demands:
        built.require(demands)
        require_within(built.model, score, demands.on("score"))
    best = maximise(built.model, len(built.turns), score, start, built.moves, clock, is_boolean=True)
    return best if turns <= MAX_MODEL_TURNS else Plan(best.moves, best.value, start.bound)
