"""Search by the plain rules, for a game that has no kernels. It prunes only what alpha-beta does."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress

from waystone.games.base.conditions import NO_DEMANDS, Demands
from waystone.games.base.options import Options
from waystone.games.base.parts import Task
from waystone.games.base.position import Move, Position
from waystone.games.base.searching import NO_PLAN, NullWindow, Plan, Solutions
from waystone.solving.root_moves import allowed_moves
from waystone.support.limits.clock import Clock

BYTES_A_POSITION = 2000  # a guess, to keep what is remembered within the memory limit
MAX_DEPTH = 200  # Python's stack allows no more


class _Stopped(Exception):
    """Time or nodes have run out."""


def load(task: Task) -> None:
    pass


def perft(position: Position, depth: int, clock: Clock) -> int | None:
    def count(at: Position, left: int) -> int:
        if clock.expired:
            raise _Stopped
        if left == 0 or at.is_over:
            return int(left == 0)
        return sum(count(at.play(move), left - 1) for move in at.iter_moves())

    try:
        return count(position, depth)
    except _Stopped:
        return None


def _lines(
    position: Position, turns: int, options: Options, demands: Demands, clock: Clock, is_counting: bool
) -> Iterator[tuple[tuple[Move, ...], int]]:
    """The plans that meet the demands, with their scores, depth first. Raises _Stopped.

    A position is looked at again only if it is reached with more turns left, or with other things left to do.
    """
    me, most_left = position.mover, dict[Hashable, int]()

    def visit(at: Position, line: tuple[Move, ...], due: Demands) -> Iterator[tuple[tuple[Move, ...], int]]:
        if is_met := due.are_met(at):
            yield line, at.scores()[me]
        left, key = turns - len(line), (at, *due.limits.items(), is_counting and _choices(line))
        if left <= most_left.get(key, 0) or at.is_over or at.mover != me or (is_met and is_counting):
            return
        if len(most_left) * BYTES_A_POSITION < clock.memory:
            most_left[key] = left
        for move in allowed_moves(at, options):
            if clock.expired:
                raise _Stopped
            yield from visit(at.play(move, solo=True), (*line, move), due.after(move))

    return visit(position, (), demands)


def _choices(line: Sequence[Move]) -> Hashable:
    return frozenset(Counter(move.choice for move in line).items())


def plan_within(
    position: Position, turns: int, options: Options, demands: Demands, clock: Clock, floor: int | None = None
) -> Plan:
    best: Plan = Plan((), NO_PLAN, position.score_range()[-1])
    try:
        for line, score in _lines(position, turns, options, demands, clock, False):
            best = Plan(line, score, best.bound) if score > best.value else best
    except _Stopped:
        return best
    return Plan(best.moves, best.value, best.value)


def plan(position: Position, turns: int, options: Options, clock: Clock, floor: int | None = None) -> Plan:
    return plan_within(position, turns, options, NO_DEMANDS, clock)


def solutions(
    position: Position, turns: int, options: Options, demands: Demands, clock: Clock, listed: int
) -> Solutions:
    """Two plans are the same if they make the same choices, in any order."""
    found, is_complete = dict[Hashable, tuple[Move, ...]](), False
    with suppress(_Stopped):
        for line, _ in _lines(position, turns, options, demands, clock, True):
            found.setdefault(_choices(line), line)
        is_complete = True
    return Solutions(len(found), tuple(found.values())[:listed], is_complete)


class PlainSearcher:
    def __init__(self, position: Position, clock: Clock) -> None:
        self.start = self.root = position
        self.clock, self.nodes, self.last_node = clock, 0, math.inf
        self.known: dict[tuple[Position, NullWindow], bool] = {}

    def go_to(self, moves: Sequence[Move]) -> None:
        self.root = self.start.play_all(moves)

    def bounds(self, plies: int) -> tuple[int, int]:
        scores = self.root.score_range()
        return scores[0] - scores[-1], scores[-1] - scores[0]

    def _decide(self, position: Position, window: NullWindow, level: int) -> tuple[bool, Move | None]:
        """The answer here, and the move by which the mover gets their way, if they do."""
        self.nodes += 1
        if self.nodes > self.last_node or self.clock.expired or level > MAX_DEPTH:
            raise _Stopped
        if position.is_over or window.plies == 0:
            return position.lead(self.start.mover) >= window.lead, None
        if window.depth == 0:
            return window.hopeful, None
        wanted = position.mover == self.start.mover
        rest = NullWindow(
            window.lead, window.plies - 1, None if window.depth is None else window.depth - 1, window.hopeful
        )
        for move in position.iter_candidates():
            question = position.play(move), rest
            holds = self.known.get(question)
            if holds is None:
                holds = self._decide(*question, level + 1)[0]
                if len(self.known) * BYTES_A_POSITION < self.clock.memory:
                    self.known[question] = holds
            if holds == wanted:
                return wanted, move
        return not wanted, None

    def test(self, window: NullWindow, budget: int | None = None) -> tuple[bool | None, list[Move]]:
        self.last_node = math.inf if budget is None else self.nodes + budget
        try:
            holds, move = self._decide(self.root, window, 0)
        except _Stopped:
            return None, []
        return holds, [] if move is None else [move]


def searcher(position: Position, clock: Clock, threads: int) -> PlainSearcher:
    return PlainSearcher(position, clock)
