"""The root of the expectimax: sharing the first moves out among the threads, deepening, and climbing the ladder."""

import heapq
import itertools
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from waystone.games.base.position import Move, Position
from waystone.games.compiled.averager import REAL, Averager, Rung
from waystone.games.compiled.expectimax import LOWER, NO_FLOOR, UPPER
from waystone.solving.average.strategy import Reply
from waystone.support.limits.clock import Clock
from waystone.support.messages.errors import IllegalMove

FIRST_TURNS = 3  # fewer are not worth a search of their own, unless no more are wanted
USUAL_REPLIES = 2
CHEAP = 0.03  # of the time that is left: a search that takes no more is made without a second thought
CLOSE = 0.9  # points. While the limits are further apart, the ladder is of more use than a try at a proof.
LEAST_PROOF = 2  # a proof takes at least so many times as long as the ladder has
HOPELESS = 3  # a search is not begun if it is likely to take so many times as long as it may


@dataclass(frozen=True)
class Worked:
    """A first move, with the exact figures of a strategy that begins with it."""

    move: Move
    turns: int
    value: int
    distribution: dict[int, float]


def _holds(position: Position, move: Move) -> bool:
    try:
        return position.holding(move.card).players == position.players
    except IllegalMove:
        return False


class Root:
    """The searches of one position. `moves` are kept in the order of the last finished one, best first."""

    def __init__(
        self, averager: Averager[Any, Any], position: Position, moves: list[Move], top: int, clock: Clock
    ) -> None:
        self.averager, self.position, self.moves, self.top, self.clock = averager, position, moves, top, clock
        self.turns = 0  # of the deepest finished search of the real game
        self.best: list[Worked] = []  # the best moves that really differ, of the search with the best strategy
        self.seconds: dict[Rung, dict[int, float]] = defaultdict(dict)  # that each search took, by its turns
        self.bounds: dict[int, dict[Move, int]] = {}  # by turns: all that is proven of the moves so far

    def find_bounds(self, turns: int) -> bool:
        """Whether every move has one."""
        bounds = self.bounds.setdefault(turns, {})
        waiting = iter([move for move in self.moves if move not in bounds])

        def work(thread: Any) -> None:
            for move in waiting:
                bounds[move] = self.averager.bound(thread, self.position, move, turns)
                if self.clock.expired:
                    return

        self.averager.on_all_threads(work)
        return len(bounds) == len(self.moves)

    def _find_values(self, turns: int, rung: Rung) -> dict[Move, int] | None:
        """Find the values of the moves that may be among the best. The others only get tighter bounds."""
        bounds, values, lock = self.bounds[turns], dict[Move, int](), threading.Lock()
        by_choice, done = dict[Hashable, int](), set[Move]()
        shared = iter(self.moves)

        def work(thread: Any) -> None:
            for move in self.moves if self.averager.shares_work else shared:
                with lock:
                    bar = heapq.nlargest(self.top, [NO_FLOOR] * self.top + [*by_choice.values()])[-1]
                    floor = max(bar, by_choice.get(move.choice, NO_FLOOR))
                if self.clock.expired:
                    return
                value = bounds[move]
                if move not in done and value > floor:
                    value = self.averager.value(thread, self.position, move, turns, floor, rung)
                with lock:
                    if move not in done and value > floor:
                        values[move] = value
                        by_choice[move.choice] = max(value, by_choice.get(move.choice, NO_FLOOR))
                    if rung.side != LOWER:
                        bounds[move] = min(bounds[move], value)
                    done.add(move)

        self.averager.on_all_threads(work, first_wins=self.averager.shares_work)
        return values if len(done) == len(self.moves) else None

    def _work_out(self, values: dict[Move, int], turns: int, rung: Rung) -> list[Worked] | None:
        """The best of the moves that have values, with their distributions."""
        firsts: dict[Hashable, Move] = {}
        for move in filter(values.__contains__, self.moves):
            firsts.setdefault(move.choice, move)
        best, found = list(firsts.values())[: self.top], dict[Move, Worked]()
        waiting = iter(best)

        def work(thread: Any) -> None:
            for move in waiting:
                distribution = self.averager.distribution(thread, self.position, move, turns, rung)
                found[move] = Worked(move, turns, values[move], distribution)

        self.averager.on_all_threads(work)
        return [found[move] for move in best] if len(found) == len(best) else None

    def search(self, turns: int, rung: Rung = REAL) -> bool:
        """Whether it finished."""
        begun = time.perf_counter()
        if not self.find_bounds(turns):
            return False
        if not self.best:
            self.moves.sort(key=lambda move: -self.bounds[turns][move])
        if (values := self._find_values(turns, rung)) is None:
            return False
        if rung.side != UPPER:
            self.moves.sort(key=lambda move: (move not in values, -values.get(move, self.bounds[turns][move])))
            if (worked := self._work_out(values, turns, rung)) is None:
                return False
            if not self.best or worked[0].value >= self.best[0].value:
                self.best = worked
        if rung == REAL:
            self.turns = turns
        self.seconds[rung][turns] = time.perf_counter() - begun
        return True

    def deepen(self, turns: int, ceiling: float, rung: Rung = REAL, share: float = HOPELESS) -> None:
        """Iterative deepening: each search orders the moves for the next, and is an answer if time runs out.

        It stops before a search that is likely to take more than that share of the time that is left.
        """
        first = max(self.seconds[rung], default=min(turns, FIRST_TURNS) - 1) + 1
        for depth in range(first, min(turns, self.averager.max_turns) + 1):
            likely = self.seconds[rung].get(depth - 1, 0) * self.averager.growth
            if likely > share * self.clock.left or not self.search(depth, rung):
                return
            self._report(ceiling)

    def _report(self, ceiling: float) -> None:
        self.clock.report(self.best[0].turns, round(self.averager.figure(self.best[0].value), 2), round(ceiling, 2))

    def climb(self, turns: int, ceiling: float) -> None:
        """Close in on the value from both sides, until a proof seems to be in reach. Then try that."""
        clock, begun = self.clock, self.clock.elapsed
        for rung in self.averager.ladder:
            if not self.search(turns, rung):
                return
            bound, taken = max(self.bounds[turns].values()), clock.elapsed - begun
            self._report(min(ceiling, self.averager.figure_at_most(bound)))
            is_close = bound - self.best[0].value < CLOSE * self.averager.point
            if is_close and CHEAP * clock.left < taken < clock.left / LEAST_PROOF:
                break
        self.search(turns)

    def replies(self, draws: dict[Any, tuple[Position, float]]) -> list[Reply]:
        """The best second move for each card, given the position with that card and its chance. None, or all."""
        found, waiting, averager = dict[Any, Reply](), iter(draws.items()), self.averager
        values: dict[Any, int] = {}

        def work(thread: Any) -> None:
            for card, (after, chance) in waiting:
                move, value = None, averager.utility(after.scores()[after.turn])
                if not after.is_over and after.has_known_card(after.turn):
                    best = averager.best_move(thread, after, self.turns - 1)
                    move, value = best if best[1] > value else (None, value)
                found[card] = Reply(card and str(card), chance, move, averager.figure(value), card)
                values[card] = value

        averager.on_all_threads(work)
        if len(found) < len(draws):
            return []
        self._prefer_usual_moves(found, values, draws)
        return [found[card] for card in draws]

    def _prefer_usual_moves(
        self, replies: dict[Any, Reply], values: dict[Any, int], draws: dict[Any, tuple[Position, float]]
    ) -> None:
        """Of equally good replies, those that serve for many draws make the strategy easier to say."""
        counts = Counter(reply.move for reply in replies.values() if reply.move)
        usual = [move for move, count in counts.most_common(USUAL_REPLIES) if count > 1]
        waiting = iter([(card, reply) for card, reply in replies.items() if reply.move])

        def work(thread: Any) -> None:
            for card, reply in waiting:
                after, value = draws[card][0], values[card]
                for move in itertools.takewhile(reply.move.__ne__, usual):
                    if (
                        _holds(after, move)
                        and self.averager.value(thread, after, move, self.turns - 1, value - 1) >= value
                    ):
                        replies[card] = replace(reply, move=move)
                        break

        self.averager.on_all_threads(work)
