"""The search engine for Labyrinth: drives the kernels."""

from collections.abc import Sequence

import numpy as np

from waystone.games.base.conditions import Demands
from waystone.games.base.options import Options
from waystone.games.base.parts import Task
from waystone.games.base.searching import NullWindow, Plan, Solutions
from waystone.games.compiled.threaded_search import KernelSearcher, SearchThreads
from waystone.games.labyrinth.cards import MAX_CARDS
from waystone.games.labyrinth.engines import planning
from waystone.games.labyrinth.kernels.core import packing
from waystone.games.labyrinth.kernels.core.packing import Packing, play_move
from waystone.games.labyrinth.kernels.core.perft import Counting, count_lines
from waystone.games.labyrinth.kernels.search.alpha_beta import most_cards, null_window_search
from waystone.games.labyrinth.kernels.search.node import SearchThread
from waystone.games.labyrinth.kernels.search.planning import find_plan
from waystone.games.labyrinth.rules import Move, Position
from waystone.jit import machine_code
from waystone.support.limits.clock import Clock

STEP_NODES = 20_000  # a first try at one more card, before other ways to a good plan get their turn


def load(task: Task) -> None:
    own = count_lines if task == "count" else find_plan if task == "conditions" else null_window_search
    machine_code.load(*packing.KERNELS, own)


class LabyrinthSearcher(KernelSearcher[Move]):
    def __init__(self, position: Position, clock: Clock, threads: int, solo: bool = False) -> None:
        self.packing, thread = Packing(position), SearchThread()
        state = thread.state
        self.packing.fill(state, solo)
        thread.bounds.me = state.mover
        in_pile = state.maze.partners[len(self.packing.cards) - len(position.pile) : len(self.packing.cards)]
        thread.bounds.wanted[: len(in_pile)] = np.bitwise_or.accumulate(in_pile[::-1])[::-1]
        self.start = state.clone()
        super().__init__(thread, null_window_search, clock, threads)

    def go_to(self, moves: Sequence[Move]) -> None:
        first = self.group.searches[0].state
        first.copy_from(self.start)
        for move in moves:
            play_move(first, *self.packing.pack_move(first, move))
        for search in self.group.searches[1:]:
            search.state.copy_from(first)

    def bounds(self, plies: int) -> tuple[int, int]:
        thread = self.group.searches[0]
        me, won, plies = thread.bounds.me, thread.state.won.tolist(), min(plies, MAX_CARDS)
        others = [seat for seat in range(thread.state.players) if seat != me]
        lower = won[me] - max((won[seat] + most_cards(thread, seat, plies) for seat in others), default=0)
        return lower, won[me] + most_cards(thread, me, plies) - max((won[seat] for seat in others), default=0)

    def winning_moves(self, search: SearchThread) -> list[Move]:
        line = search.record["pickers"][: search.line_length]
        packed = zip(line["place"].tolist(), line["taken"].tolist(), strict=True)
        return self.packing.unpack_moves(list(packed), search.state.maze.cell.tolist())


def searcher(position: Position, clock: Clock, threads: int) -> LabyrinthSearcher:
    return LabyrinthSearcher(position, clock, threads)


def _gain(moves: Sequence[Move]) -> int:
    return sum(len(move.take) for move in moves)


def _improve(
    solver: LabyrinthSearcher, won: int, turns: int, best: list[Move], least: int, budget: int | None
) -> tuple[list[Move], int]:
    """Ask for one card more than `best` wins, and than `least`, until that fails. Gives the plan and a bound."""
    bound = solver.bounds(turns)[1] - won
    while (wanted := max(_gain(best), least) + 1) <= bound:
        holds, line = solver.test(NullWindow(won + wanted, turns), budget)
        if holds is None:
            break
        if holds:
            best = line
        else:
            bound = wanted - 1
    return best, bound


def _rolling_plan(solver: LabyrinthSearcher, position: Position, turns: int, window: int) -> list[Move]:
    """A long plan from short ones: look `window` turns ahead, keep the first move, and look again."""
    moves: list[Move] = []
    ahead: list[Move] = []
    won = position.scores()[position.mover]
    while len(moves) < turns and not solver.group.clock.expired:
        solver.go_to(moves)
        reach = min(window, turns - len(moves))
        ahead, _ = _improve(solver, won + _gain(moves), reach, ahead[1:], 0, STEP_NODES << window)
        ahead = ahead or solver.test(NullWindow(won + _gain(moves), 1))[1]
        if not ahead:
            break
        moves.append(ahead[0])
    solver.go_to([])
    return moves


def plan(position: Position, turns: int, options: Options, clock: Clock, floor: int | None = None) -> Plan[Move]:
    turns = min(turns, len(position.players[position.mover].hand) + len(position.pile))
    threads = clock.threads if turns > 1 else 1  # one turn takes less time than copying the struct
    solver, won = LabyrinthSearcher(position, clock, threads, solo=True), position.scores()[position.mover]
    least = 0 if floor is None else floor - won
    best, bound = _improve(solver, won, turns, [], least, STEP_NODES)
    for window in range(2, turns - 2):
        if max(_gain(best), least) >= bound or clock.expired:
            break
        clock.report(window, won + _gain(best), won + bound)
        best = max(best, _rolling_plan(solver, position, turns, window), key=_gain)
    # One card more than the best plan is the only target that must be refuted, but it is the hardest. If time
    # may run out first, the easier targets at the top are worth a little of it: they lower the bound.
    share = 0.8
    while max(_gain(best), least) < bound and not clock.expired:
        clock.report(turns, won + _gain(best), won + bound)
        wanted = max(_gain(best), least) + 1 if share < 1 else bound
        with clock.part(clock.left * share):
            holds, line = solver.test(NullWindow(won + wanted, turns))
        if holds is None:
            share = 1
        elif holds:
            best = line
        else:
            bound = wanted - 1
    return Plan(tuple(best), won + _gain(best), won + bound)


def plan_within(
    position: Position, turns: int, options: Options, demands: Demands, clock: Clock, floor: int | None = None
) -> Plan[Move]:
    return planning.plan(position, turns, demands, clock, floor)


def solutions(
    position: Position, turns: int, options: Options, demands: Demands, clock: Clock, listed: int
) -> Solutions[Move]:
    return planning.solutions(position, turns, demands, clock, listed)


def perft(position: Position, depth: int, clock: Clock) -> int | None:
    counting = Counting()
    Packing(position).fill(counting.state)
    return SearchThreads(counting, clock, 1).alone(lambda counting: count_lines(counting, depth))
