"""The search engine for Keltis: drives the kernels."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from waystone.games.base.conditions import NO_DEMANDS, Demands
from waystone.games.base.options import Options
from waystone.games.base.parts import Task
from waystone.games.base.searching import NO_PLAN, Plan, Solutions
from waystone.games.compiled.threaded_search import NO_BUDGET, KernelSearcher, SearchThreads
from waystone.games.compiled.transposition import OPEN
from waystone.games.keltis.cards import COLOURS, COPIES
from waystone.games.keltis.engines.goals import Words, list_goals
from waystone.games.keltis.kernels.core.frames import Frame
from waystone.games.keltis.kernels.core.layouts import UNKNOWN, card_set
from waystone.games.keltis.kernels.core.packing import fill_state, pack_move, unpack_moves
from waystone.games.keltis.kernels.core.perft import Counting, count_lines
from waystone.games.keltis.kernels.core.state import OVER, State
from waystone.games.keltis.kernels.search.alpha_beta import SearchThread, make_action, null_window_search, score_bounds
from waystone.games.keltis.kernels.search.planning import Planning, most_plays, try_goals
from waystone.games.keltis.options import is_pile_only
from waystone.games.keltis.rules import Move, Position
from waystone.jit import machine_code
from waystone.support.limits.clock import Clock

FIRST_GOAL_NODES = 400
KERNELS: dict[Task, Sequence[Callable[..., Any]]] = {
    "plan": (most_plays, try_goals),
    "conditions": (most_plays, try_goals),
    "endgame": (null_window_search, make_action, score_bounds),
    "count": (count_lines,),
}


def load(task: Task) -> None:
    machine_code.load(*KERNELS[task])


def _state(search: Any, level: int = 0) -> State:
    return Frame(search.record["frames"][level, ...]).state


def _line(search: Any) -> list[Move]:
    """The moves in a search's frames. One that stops short of its draw gets the face-down card."""
    moves = unpack_moves(search.record["frames"]["action"][: search.line_length].tolist())
    if moves[-1].draw is None and _state(search, search.line_length).phase != OVER:
        moves[-1] = replace(moves[-1], draw="pile")
    return moves


class KeltisSearcher(KernelSearcher[Move]):
    def __init__(self, position: Position, clock: Clock, threads: int) -> None:
        first = SearchThread()
        fill_state(_state(first), first.pile, position)
        first.me, first.active = position.mover, sum(bool(player.hand) for player in position.players)
        self.start = _state(first).record.copy()
        super().__init__(first, null_window_search, clock, threads)

    def go_to(self, moves: Sequence[Move]) -> None:
        for search in self.group.searches:
            _state(search).record[...] = self.start
            for move in moves:
                for action in pack_move(move):
                    make_action(search, action)

    def bounds(self, plies: int) -> tuple[int, int]:
        thread = self.group.searches[0]
        ranges = [score_bounds(thread, seat, plies) for seat in range(_state(thread).players)]
        least, most = ranges.pop(thread.me)
        return least - max(high for _, high in ranges), most - max(low for low, _ in ranges)

    def winning_moves(self, search: Any) -> list[Move]:
        return _line(search)


def searcher(position: Position, clock: Clock, threads: int) -> KeltisSearcher:
    return KeltisSearcher(position, clock, threads)


def _planning(position: Position, turns: int, pile_only: bool, demands: Demands) -> Planning:
    planning = Planning()
    state, terms = _state(planning), planning.terms
    fill_state(state, planning.pile, position, solo=True)
    planning.turns, planning.supply.pile_only = min(turns, len(position.pile)) if pile_only else turns, pile_only
    if demands:
        terms.apply, terms.discard_limits[:] = 1, demands.on("discards")
        terms.step_limits = np.array([demands.on(str(colour)) for colour in COLOURS])
        terms.stone_limits[:], terms.score_limits[:] = demands.on("stones"), demands.on("score")
        for card, limits in demands.about("use").items():
            terms.wanted[card.colour] |= card_set({card.value: min(limits.low, COPIES)})
        for cards in state.seats[0].hand, state.discards, planning.pile:
            cards[np.isin(cards, [card.number for card in demands.about("keep")])] = UNKNOWN
    return planning


def _plan(
    position: Position,
    turns: int,
    pile_only: bool,
    demands: Demands,
    clock: Clock,
    best: Plan[Move],
    floor: int,
    listed: dict[int, tuple[Words, Words]],
) -> Plan[Move]:
    """Try all goals with a small budget each, then those still open and better than the best with more.

    `listed` keeps the goals for the next call, by the most plays.
    """
    planning = _planning(position, turns, pile_only, demands)
    if (plays := most_plays(planning)) not in listed:
        listed[plays] = list_goals(position, plays, max(best.value, floor), demands)
    goals, scores = listed[plays]
    verdicts, cursor = np.full(len(goals), OPEN, np.int64), np.zeros(2, np.int64)
    planning.goals, planning.verdicts, planning.cursor = goals, verdicts, cursor
    group = SearchThreads(planning, clock, clock.threads)
    attempt = 0
    while True:
        still_open = np.flatnonzero((verdicts == OPEN) & (scores > best.value))
        best = Plan(best.moves, best.value, int(scores[still_open[0]]) if len(still_open) else max(best.value, floor))
        if not len(still_open) or clock.expired or (best.moves and demands.any_plan_will_do):
            return best
        if best.value != NO_PLAN:
            clock.report(turns, best.value, best.bound)
        cursor[:] = still_open[0], still_open[-1] + 1
        searches = group.searches if attempt else [planning]
        for search in searches:
            search.goal_nodes = FIRST_GOAL_NODES << 2 * max(attempt - 1, 0)
        found = group.run(try_goals, NO_BUDGET, first_wins=False) if attempt else [group.quickly(try_goals)]
        for search, reached in zip(searches, found, strict=True):
            if reached >= 0 and scores[reached] > best.value:
                best = Plan(tuple(_line(search)), int(scores[reached]), best.bound)
        attempt += 1


def plan_within(
    position: Position, turns: int, options: Options, demands: Demands, clock: Clock, floor: int | None = None
) -> Plan[Move]:
    score, pile_only = (
        position.scores()[position.mover] if demands.are_met(position) else NO_PLAN,
        is_pile_only(options),
    )
    best: Plan[Move] = Plan((), score, score)
    floor, listed = score if floor is None else floor, dict[int, tuple[Words, Words]]()
    if any(limits.low > COPIES for limits in demands.about("use").values()):
        return best
    if not pile_only and turns > 1:  # face-down draws alone are solved much faster, and set the mark to beat
        with clock.part(clock.left / 2), clock.quiet():
            best = _plan(position, turns, True, demands, clock, best, floor, listed)
    return _plan(position, turns, pile_only, demands, clock, best, floor, listed)


def plan(position: Position, turns: int, options: Options, clock: Clock, floor: int | None = None) -> Plan[Move]:
    return plan_within(position, turns, options, NO_DEMANDS, clock, floor)


def solutions(
    position: Position, turns: int, options: Options, demands: Demands, clock: Clock, listed: int
) -> Solutions[Move]:
    planning, found, plans = (
        _planning(position, turns, is_pile_only(options), demands),
        set[int](),
        list[tuple[Move, ...]](),
    )
    goals, _ = list_goals(position, most_plays(planning), NO_PLAN, demands, every=True)
    verdicts, cursor = np.full(len(goals), OPEN, np.int64), np.array([0, len(goals)])
    planning.goals, planning.verdicts, planning.cursor = goals, verdicts, cursor
    planning.terms.is_counting, planning.goal_nodes = 1, NO_BUDGET
    most = listed if demands.any_plan_will_do else Solutions.most_kept(clock.memory)

    def count(planning: Planning) -> int:
        while (index := try_goals(planning)) >= 0 and len(found) < most:
            if len(plans) < listed and planning.solution not in found:
                plans.append(tuple(_line(planning)))
            found.add(planning.solution)
            cursor[:] = index, len(goals)
        return 0

    SearchThreads(planning, clock, 1).run(count, NO_BUDGET, first_wins=False)
    return Solutions(len(found), tuple(plans), OPEN not in verdicts)


def perft(position: Position, depth: int, clock: Clock) -> int | None:
    counting = Counting()
    fill_state(_state(counting), counting.pile, position)
    return SearchThreads(counting, clock, 1).alone(lambda counting: count_lines(counting, 0, depth))
