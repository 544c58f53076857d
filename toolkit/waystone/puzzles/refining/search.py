"""The search for the fewest edits that make a puzzle sound.

Each rival solution survives all but a few edits. So likely sets are those that hit every rival known so far, and a
set that fails supplies new rivals (implicit hitting sets). An edit can also make a new solution, which that overlooks.
So the proof that fewer edits will not do tries every smaller set, mostly by replaying two known plans.
"""

import functools
import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from waystone.jit.bits import numbers_in
from waystone.puzzles.refining.trials import Known, OutOfTime, Trials, Verdict

MOST_FOR_A_PREFERENCE = 2  # edits: among larger sets, only the likely ones are searched for one without a condition


class Ways(NamedTuple):
    sets: list[int]  # of edits that make the puzzle sound, the best first
    are_fewest: bool  # whether all sets that are smaller than the first, or else all that were allowed, are ruled out


def _hitting_sets(trials: Trials, target: Known, usable: int, chosen: int, left: int) -> Iterator[int]:
    """Sets of `left` more edits that spare the target, and stop every other solution that is known by then."""
    rivals = [
        known.stoppers & usable for known in trials.known if known.parts != target.parts and not known.stoppers & chosen
    ]
    if not left and not rivals:
        yield chosen
    if not left or not rivals:
        return
    choices = functools.reduce(operator.and_, rivals) if left == 1 else min(rivals, key=int.bit_count)
    for number in numbers_in(choices):
        usable &= ~(1 << number)
        yield from _hitting_sets(trials, target, usable, chosen | 1 << number, left - 1)


def likely_sets(trials: Trials, size: int, allowed: int) -> Iterator[int]:
    for target in trials.known[:1] if trials.own else trials.known:  # the list grows meanwhile
        for edits in _hitting_sets(trials, target, allowed & ~target.stoppers, 0, size):
            yield edits
            trials.learn_from(edits)
        trials.mind_the_time()


def _with_conditions(trials: Trials, edits: int, left: int) -> Iterator[int]:
    """A condition only ever rules plans out. So one of those that are added must be against a rival."""
    if not left:
        yield edits
        return
    against = 0
    for plan in trials.verdict(edits).rivals:
        against |= trials.conditions_against(edits, plan)
    for number in numbers_in(against & ~edits):
        if trials.verdicts.get(edits & trials.of_the_board | 1 << number) != Verdict():
            yield from _with_conditions(trials, edits | 1 << number, left - 1)


def _is_beyond_help(trials: Trials, numbers: Sequence[int], edits: int) -> bool:
    """Whether the set is dead without one of its edits that cannot help."""
    smaller = (edits ^ 1 << number for number in numbers if not trials.edits[number].may_help)
    return any(trials.board(own) and trials.verdicts.get(own) == Verdict() for own in smaller)


def all_sets(trials: Trials, size: int, most_conditions: int) -> Iterator[int]:
    """All that can be sound if no smaller set is. Those with fewer conditions come first."""
    for conditions in range(most_conditions + 1):
        for numbers in itertools.combinations(numbers_in(trials.of_the_board), size - conditions):
            edits = sum(1 << number for number in numbers)
            if not _is_beyond_help(trials, numbers, edits):
                yield from _with_conditions(trials, edits, conditions)


class _Search:
    def __init__(self, trials: Trials) -> None:
        self.trials, self.sound = trials, list[int]()
        self.ruled_out = 0  # sets of up to this size

    def rank(self, edits: int) -> tuple[int, int]:
        return edits.bit_count(), (edits & ~self.trials.of_the_board).bit_count()

    def look_through(self, sets: Iterable[int], enough: int) -> None:
        """Stop once so many ways are known in all. A set that holds another way is none."""
        for edits in sets if len(self.sound) < enough else ():
            if not any(edits & way == way for way in self.sound) and self.trials.verdict(edits).solution:
                self.sound = sorted([*self.sound, edits], key=self.rank)
                if len(self.sound) >= enough:
                    return

    def look_at_likely_sets(self, most: int, enough: int) -> None:
        for size, allowed in itertools.product(range(1, most + 1), (self.trials.of_the_board, self.trials.every_edit)):
            self.look_through(likely_sets(self.trials, size, allowed), enough)

    def prove(self, most: int) -> None:
        """Try all sets that would be better than the best way so far."""
        for size in range(1, most + 1):
            best_size, conditions = self.rank(self.sound[0]) if self.sound else (most + 1, 0)
            if size < best_size:
                self.look_through(all_sets(self.trials, size, size), len(self.sound) + 1)
            elif conditions and size <= MOST_FOR_A_PREFERENCE:
                self.look_through(all_sets(self.trials, size, 0), len(self.sound) + 1)
            if self.sound and self.sound[0].bit_count() <= size:
                return
            self.ruled_out = size


def fewest_edits(trials: Trials, most: int, wanted: int) -> Ways:
    """Up to `wanted` ways of up to `most` edits, as far as the time allows."""
    search, clock = _Search(trials), trials.engines.clock
    with suppress(OutOfTime), clock.part(clock.left * 0.6):
        if trials.own:
            trials.remember(trials.own)
        trials.verdict(0)
        trials.learn_from(0)
        search.look_at_likely_sets(most, 1)
    with suppress(OutOfTime):
        search.prove(most)
        search.look_at_likely_sets(most, wanted)
    size = search.sound[0].bit_count() if search.sound else most + 1
    return Ways(search.sound[:wanted], search.ruled_out >= size - 1)
