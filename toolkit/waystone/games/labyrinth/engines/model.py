"""Labyrinth plans as a CP-SAT model. It states the rules itself and shares no code with the search.

For each turn: which card lies where and how; a flow from each corridor of the laid card to the twins that it
takes; and a flow from the laid card to every card that stays.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from waystone.engine.cpsat import CpModel, Expr, OutOfTime, check_time, flag, maximise, require_reachable, total
from waystone.game.options import Options
from waystone.game.searching import Plan
from waystone.games.labyrinth.cards import SIDES, Card, Cell, Side, opposite
from waystone.games.labyrinth.maze import frontier
from waystone.games.labyrinth.rules import Move, Position
from waystone.runtime.clock import Clock

MAX_MODEL_TURNS = 5  # a longer model would outgrow the memory long before it proved anything
CORRIDORS = (0, 1)


class Lying(NamedTuple):
    """One way in which a numbered card can lie in the maze."""

    number: int
    card: Card
    cell: Cell


def _cards(position: Position, turns: int) -> dict[int, tuple[Card, int]]:
    """The known cards that can be laid, numbered after the maze's, each with its first turn in the hand."""
    arrivals = [(card, 0) for card in position.players[position.mover].hand]
    arrivals += [(card, turn) for turn, card in enumerate(position.pile[: turns - 1], 1)]
    return {number: (card, turn) for number, (card, turn) in enumerate(arrivals, len(position.laid)) if card}


def _with_partner(position: Position, turns: int) -> set[int]:
    """The only cards that can ever be won: those that share a treasure with another that can be laid."""
    coming = {number: card for number, (card, _) in _cards(position, turns).items()}
    cards = dict(enumerate(position.maze.values())) | coming
    return {n for n, card in cards.items() if any(m != n and card.treasures & coming[m].treasures for m in coming)}


class _Turns:
    def __init__(self, position: Position, turns: int, clock: Clock) -> None:
        self.model, self.clock, self.max_take = CpModel(), clock, position.max_take
        self.cards, self.winnable = _cards(position, turns), _with_partner(position, turns)
        self.always = self.model.new_constant(1)
        self.present = {Lying(number, card, cell): self.always for number, (cell, card) in enumerate(position.laid)}
        self.lays: list[dict[Lying, Expr]] = []
        self.takes: list[dict[Lying, Expr]] = []
        cells = set(frontier(position.maze))
        fixed = {lying.cell for lying in self.present if lying.number not in self.winnable}
        for turn in range(turns):
            self._lay(turn, sorted(cells))
            self._take()
            cells = ({cell.beside(side) for cell in {*cells, *position.maze} for side in SIDES} | cells) - fixed
        for number in self.cards:
            self.model.add_at_most_one(laid for lays in self.lays for at, laid in lays.items() if at.number == number)

    def _occupied(self) -> dict[Cell, Expr]:
        tenants = defaultdict(list)
        for lying, there in self.present.items():
            tenants[lying.cell].append(there)
        return {cell: flag(self.model, there) for cell, there in tenants.items()}

    def _mouths(self) -> dict[tuple[Cell, int, Side], Expr]:
        """Whether a cell's first or second corridor opens on a side."""
        ways = defaultdict(list)
        for lying, there in self.present.items():
            for index, corridor in enumerate(lying.card.corridors):
                for side in corridor.sides:
                    ways[lying.cell, index, side].append(there)
        return {mouth: flag(self.model, there) for mouth, there in ways.items()}

    def _lay(self, turn: int, cells: list[Cell]) -> None:
        """At most one card, on an empty cell, with an open side that meets a neighbour's. No turn is skipped."""
        model, occupied, mouths = self.model, self._occupied(), self._mouths()
        lays: dict[Lying, Expr] = {}
        for cell in cells:
            check_time(self.clock)
            for number, (face, arrival) in self.cards.items():
                for card in face.rotations if arrival <= turn else ():
                    facing = ((cell.beside(side), i, opposite(side)) for side in card.mouths for i in CORRIDORS)
                    doors = [mouths[mouth] for mouth in facing if mouth in mouths]
                    if doors:
                        laid = lays[Lying(number, card, cell)] = flag(model)
                        model.add_bool_or(doors).only_enforce_if(laid)
                        if cell in occupied:
                            model.add_implication(laid, ~occupied[cell])
        self.active = flag(model, list(lays.values()))
        if self.lays:
            model.add(self.active <= total(list(self.lays[-1].values())))
        self.lays.append(lays)
        self.earlier = dict(self.present)
        for lying, laid in lays.items():
            self.present[lying] = flag(model, [laid, self.present[lying]]) if lying in self.present else laid

    def _paths(self, takes: dict[Lying, Expr]) -> None:
        """A card is taken only if a path runs from a treasure on the laid card to the corridor of its twin."""
        model, reasons = self.model, defaultdict(list)
        links: list[tuple[Hashable, Hashable, list[Expr]]] = [
            ((cell, index), frozenset((cell, cell.beside(side))), [is_open])
            for (cell, index, side), is_open in self._mouths().items()
        ]
        for start in CORRIDORS:
            check_time(self.clock)
            sources, targets, holding = defaultdict(list), defaultdict(list), defaultdict(list)
            for lying, laid in self.lays[-1].items():
                for corridor in lying.card.corridors[start : start + 1]:
                    sources[lying.cell, start].append(laid)
                    for name in corridor.treasures:
                        holding[name, lying.number].append(laid)
            holds = {key: flag(model, list(dict.fromkeys(laid))) for key, laid in holding.items()}
            for lying, taken in takes.items():
                for index, corridor in enumerate(lying.card.corridors):
                    twins = [
                        held for (name, n), held in holds.items() if name in corridor.treasures and n != lying.number
                    ]
                    if twins:
                        matched = flag(model)
                        model.add_bool_or(twins).only_enforce_if(matched)
                        model.add_implication(matched, taken)
                        targets[lying.cell, index].append(matched)
                        reasons[lying].append(matched)
            if targets:
                starts, ends = (
                    {node: flag(model, flags) for node, flags in side.items()} for side in (sources, targets)
                )
                require_reachable(model, links, starts, ends, 2 * len(self.winnable))
        for lying, taken in takes.items():
            model.add_bool_or(reasons[lying]).only_enforce_if(taken)

    def _take(self) -> None:
        model = self.model
        takes = {lying: flag(model) for lying in self.earlier if lying.number in self.winnable}
        self._paths(takes)
        if self.max_take and takes:
            model.add(total(list(takes.values())) <= self.max_take)
        for lying, taken in takes.items():
            model.add_implication(taken, self.earlier[lying])
            stays = flag(model)
            model.add(stays == self.present[lying] - taken)
            self.present[lying] = stays
        self.takes.append(takes)

        check_time(self.clock)
        occupied, laid_at = self._occupied(), defaultdict(list)
        for lying, laid in self.lays[-1].items():
            laid_at[lying.cell].append(laid)
        pairs = ((cell, cell.beside(side)) for cell in occupied for side in (1, 2))
        links = [(a, b, [occupied[a], occupied[b]]) for a, b in pairs if b in occupied]
        # Once the plan has stopped nothing changes, so any cell may be the source.
        sources = {cell: total(laid_at[cell]) + 1 - self.active for cell in occupied}
        require_reachable(model, links, sources, occupied, len({lying.number for lying in self.present}))

    def moves(self, value: Callable[[Expr], int]) -> list[Move]:
        return [
            Move(lying.card, lying.cell, tuple(sorted(gone.cell for gone, taken in takes.items() if value(taken))))
            for lays, takes in zip(self.lays, self.takes, strict=True)
            for lying, laid in lays.items()
            if value(laid)
        ]


def plan(position: Position, turns: int, options: Options, clock: Clock, start: Plan[Move] | None = None) -> Plan[Move]:
    won = position.scores()[position.mover]
    turns = min(turns, len(_cards(position, turns)))
    start = start or Plan((), won, won + len(_with_partner(position, turns)))
    try:
        built = _Turns(position, min(turns, MAX_MODEL_TURNS), clock)
    except OutOfTime:
        return start
    takes = [(lying.number, taken) for takes in built.takes for lying, taken in takes.items()]
    cards_won = [flag(built.model, [taken for n, taken in takes if n == number]) for number in sorted(built.winnable)]
    best = maximise(built.model, len(built.lays), won + total(cards_won), start, built.moves, clock)
    return best if turns <= MAX_MODEL_TURNS else Plan(best.moves, best.value, start.bound)
