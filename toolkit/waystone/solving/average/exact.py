"""The root of the expectimax: sharing the first moves out among the threads, and deepening turn by turn."""

import heapq
import itertools
import threading
import time
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from waystone.games.base.position import Move, Position
from waystone.games.compiled.averager import Averager
from waystone.games.compiled.expectimax import NO_FLOOR
from waystone.solving.average.strategy import Reply
from waystone.support.limits.clock import Clock
from waystone.support.messages.errors import IllegalMove

FIRST_TURNS = 3  # fewer are not worth a search of their own, unless no more are wanted
USUAL_REPLIES = 2
HOPELESS = 3  # a search is not begun if it is likely to take so many times as long as it may


@dataclass(frozen=True)
class Worked:
    """A first move, with the exact figures of the best strategy that begins with it."""

    move: Move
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
        self.turns = 0  # of the deepest finished search
        self.best: list[Worked] = []  # its best moves that really differ
        self.seconds: dict[int, float] = {}  # that each took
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

    def _find_values(self, turns: int) -> dict[Move, int] | None:
        """Find the values of the moves that may be among the best. The others only get lower bounds."""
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
                    value = self.averager.value(thread, self.position, move, turns, floor)
                with lock:
                    if move not in done and value > floor:
                        values[move] = value
                        by_choice[move.choice] = max(value, by_choice.get(move.choice, NO_FLOOR))
                    bounds[move] = min(bounds[move], value)
                    done.add(move)

        self.averager.on_all_threads(work, first_wins=self.averager.shares_work)
        return values if len(done) == len(self.moves) else None

    def search(self, turns: int) -> bool:
        """Whether it finished."""
        begun, worked = time.perf_counter(), list[Worked]()
        if not self.find_bounds(turns):
            return False
        if not self.turns:
            self.moves.sort(key=lambda move: -self.bounds[turns][move])
        if (values := self._find_values(turns)) is None:
            return False
        self.moves.sort(key=lambda move: (move not in values, -self.bounds[turns][move]))
        firsts: dict[Hashable, Move] = {}
        for move in filter(values.__contains__, self.moves):
            firsts.setdefault(move.choice, move)
        best = list(firsts.values())[: self.top]
        waiting = iter(best)

        def work(thread: Any) -> None:
            for move in waiting:
                worked.append(
                    Worked(move, values[move], self.averager.distribution(thread, self.position, move, turns))
                )

        self.averager.on_all_threads(work)
        if len(worked) == len(best):
            self.turns, self.best = turns, sorted(worked, key=lambda it: best.index(it.move))
            self.seconds[turns] = time.perf_counter() - begun
        return self.turns == turns

    def deepen(self, turns: int, ceiling: float) -> None:
        """Iterative deepening: each search orders the moves for the next, and is an answer if time runs out."""
        for depth in range(min(turns, FIRST_TURNS), min(turns, self.averager.max_turns) + 1):
            last, before = self.seconds.get(depth - 1, 0), self.seconds.get(depth - 2)
            if before and last * last / before > HOPELESS * self.clock.left:
                return
            if not self.search(depth):
                return
            self.clock.report(depth, round(self.averager.figure(self.best[0].value), 2), ceiling)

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
