"""Trying a set of edits on a puzzle: by replaying the plans that are known, and only then by a search.

A set is a bit mask over the list of all edits.
"""

import functools
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from waystone.games.base.conditions import Condition, Demands, Limits, score_within
from waystone.games.base.game import game_of
from waystone.games.base.parts import Edit
from waystone.games.base.position import Move, Position, updated
from waystone.games.compiled.compiled_game import compiled
from waystone.jit.bits import numbers_in
from waystone.solving.engines import Engines
from waystone.support.messages.errors import IllegalMove
from waystone.support.messages.language import _

CONDITION = "condition"
FIRST_LISTED, LISTED = 40, 8  # solutions that a search gives: of the puzzle as it is, and after edits
Plan = tuple[Move, ...]
Parts = frozenset[tuple[Hashable, int]]  # by which two plans are the same solution


class OutOfTime(Exception):
    pass


class Stage(NamedTuple):
    """Where the beginning of a plan leads."""

    position: Position
    score: int
    parts: Counter[Hashable]


class Known(NamedTuple):
    """A solution of the puzzle as it was given."""

    plan: Plan
    parts: Parts
    stoppers: int  # the edits that rule this plan out, each by itself


class Verdict(NamedTuple):
    """A set is sound if it has a `solution`. Otherwise a further edit must rule out one of its `rivals`.

    With neither, it is dead: no plan reaches the value, or the author's does not.
    """

    solution: Plan | None = None
    rivals: tuple[Plan, ...] = ()


def _with_condition(text: str, position: Position) -> Position:
    return updated(position, notes=replace(position.notes, where=(*position.notes.where, text)))


class Trials:
    """Solutions score at least `aim` within `turns`, and the best scores `value`. `own` is the author's."""

    def __init__(self, start: Position, turns: int, aim: int, value: int, own: Plan | None, engines: Engines) -> None:
        self.start, self.turns, self.aim, self.value, self.own, self.engines = start, turns, aim, value, own, engines
        self.game = compiled(game_of(start), "a puzzle")
        self.given = [self.game.read_condition(text) for text in start.notes.where]
        self.edits = self.game.duals().edits(start)
        self.of_the_board = (1 << len(self.edits)) - 1
        self.conditions: dict[int, Condition] = {}
        for text in self.game.duals().conditions(start, turns):
            self._add_condition(self.game.read_condition(text))
        self.every_edit = (1 << len(self.edits)) - 1
        self.known: list[Known] = []
        self.verdicts: dict[int, Verdict] = {}
        self.searches = 0
        self._found: dict[int, list[Plan]] = defaultdict(list)  # by the edits to the board under which they were
        self.board = functools.cache(self._board)
        self._stage: Callable[..., Stage | None] = functools.cache(self._stage_after)

    def _add_condition(self, condition: Condition) -> None:
        words = _("Add a condition: you must {task}.", task=self.game.puzzling().condition_in_words(condition))
        self.conditions[len(self.edits)] = condition
        self.edits.append(Edit(CONDITION, {CONDITION: condition.text}, words, partial(_with_condition, condition.text)))

    def in_order(self, edits: int) -> tuple[list[Edit], Position] | None:
        """The edits in an order in which each can be made, and the position after them."""
        waiting, made, position = [self.edits[number] for number in numbers_in(edits)], [], self.start
        while waiting:
            steps = ((index, edit.make(position)) for index, edit in enumerate(waiting))
            if not (step := next((step for step in steps if step[1]), None)):
                return None
            made.append(waiting.pop(step[0]))
            position = step[1]
        return made, position

    def _board(self, edits: int) -> Position | None:
        done = self.in_order(edits)
        return done[1] if done and not done[1].is_over else None

    def _stage_after(self, edits: int, plan: Plan) -> Stage | None:
        """`edits` are to the board. None if the plan is not legal there."""
        if not plan:
            board = self.board(edits)
            return Stage(board, board.scores()[board.mover], Counter()) if board else None
        if not (before := self._stage(edits, plan[:-1])):
            return None
        try:
            if before.position.holding(plan[-1].card).players != before.position.players:  # it would be an unknown card
                return None
            after = before.position.play(plan[-1], solo=True)
        except IllegalMove:
            return None
        parts = before.parts + Counter(self.game.duals().parts_of(before.position, plan[-1]))
        return Stage(after, after.scores()[self.start.mover], parts)

    def _conditions_of(self, edits: int) -> list[Condition]:
        return [*self.given, *(self.conditions[number] for number in numbers_in(edits & ~self.of_the_board))]

    def _solution_in(self, edits: int, plan: Plan, demands: Demands) -> tuple[Plan, Stage] | None:
        """The plan's shortest beginning that does the job after these edits."""
        for length in range(1, len(plan) + 1):
            if not (stage := self._stage(edits & self.of_the_board, plan[:length])):
                return None
            if stage.score >= self.aim and demands.after(*plan[:length]).are_met(stage.position):
                return plan[:length], stage
        return None

    def stops(self, edits: int, plan: Plan) -> bool:
        return not self._solution_in(edits, plan, Demands.of(self._conditions_of(edits)))

    def conditions_against(self, edits: int, plan: Plan) -> int:
        """Those that would rule out a plan which is legal after these edits.

        A second `use` of a card asks for both copies. It counts as being against any plan that uses one.
        """
        stage, against = self._stage(edits & self.of_the_board, plan), 0
        assert stage
        seen = Counter(condition[1:] for condition in self.given)
        for number, condition in self.conditions.items():
            count = condition.number_for(plan, stage.position)
            if condition.kind.adds_up:
                count -= seen[condition[1:]]
                seen[condition[1:]] += 1
            against |= (not condition.limits.admit(count)) << number
        return against

    def remember(self, plan: Plan) -> None:
        """Keep a plan, if it solves the puzzle as it was given."""
        demands = Demands.of(self.given)
        solution = self._solution_in(0, plan, demands)
        if not solution or any(known.plan == solution[0] for known in self.known):
            return
        plan, stoppers = solution[0], self.conditions_against(0, solution[0])
        for number in numbers_in(self.of_the_board):
            stoppers |= bool(self.board(1 << number) and not self._solution_in(1 << number, plan, demands)) << number
        self.known.append(Known(plan, frozenset(solution[1].parts.items()), stoppers))
        self.mind_the_time()

    def mind_the_time(self) -> None:
        if self.engines.clock.expired:
            raise OutOfTime

    def _rivals_among(self, edits: int, plans: Iterable[Plan], demands: Demands) -> tuple[Plan, ...]:
        """Proof that the set is unsound: two different solutions, one that is too good, or one beside the author's."""
        own = self.own and self._solution_in(edits, self.own, demands)
        first = own or None
        for plan in plans:
            if found := self._solution_in(edits, plan, demands):
                if self.start.notes.target is None and found[1].score > self.value:
                    return (found[0],)
                if first and first[1].parts != found[1].parts:
                    return (found[0],) if own else (first[0], found[0])
                first = first or found
        return ()

    def _search(self, edits: int, board: Position, demands: Demands) -> Verdict:
        wanted = replace(demands.plus(score_within(Limits(low=self.aim))), any_plan_will_do=True)
        if wanted.are_hopeless:
            return Verdict()
        self.searches += 1
        plans = self.engines.solutions(board, self.turns, wanted, LISTED if edits else FIRST_LISTED).plans
        self.mind_the_time()
        self._found[edits & self.of_the_board] += plans
        if rivals := self._rivals_among(edits, plans, demands):
            return Verdict(rivals=rivals)
        if not plans:
            return Verdict()
        best = self.engines.plan(board, self.turns, demands=demands)
        self.mind_the_time()
        is_too_short = self.start.notes.target is not None and len(plans[0]) < self.turns
        return (
            Verdict(self.own or plans[0])
            if best.value == self.value and not is_too_short
            else Verdict(rivals=(best.moves,))
        )

    def _judge(self, edits: int) -> Verdict:
        board, conditions = self.board(edits & self.of_the_board), self._conditions_of(edits)
        if not board or (self.own and self.stops(edits, self.own)):
            return Verdict()
        question = self.turns, self.engines.options
        if any(it.kind.missing and it.kind.missing(board, it.subject, *question) for it in conditions):
            return Verdict()
        demands, likely = Demands.of(conditions), (known.plan for known in self.known if not known.stoppers & edits)
        if rivals := self._rivals_among(
            edits, itertools.chain(likely, self._found[edits & self.of_the_board]), demands
        ):
            return Verdict(rivals=rivals)
        return self._search(edits, board, demands)

    def verdict(self, edits: int) -> Verdict:
        """Raises OutOfTime."""
        if edits not in self.verdicts:
            self.mind_the_time()
            self.verdicts[edits] = self._judge(edits)
        return self.verdicts[edits]

    def learn_from(self, edits: int) -> None:
        """Remember the solutions that searches have found after these edits to the board."""
        for plan in self._found[edits & self.of_the_board][-FIRST_LISTED:]:
            self.remember(plan)
