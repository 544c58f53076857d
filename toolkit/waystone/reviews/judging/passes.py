"""Judging a game's moves side by side on threads. Under a time limit, a rough pass over all of them comes first."""

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from waystone.advice.ranking import load_for_ranking
from waystone.advice.situation import Situation
from waystone.games.compiled.policies import CompiledPolicy
from waystone.reviews.judging.measurement import Decision, Measurement, seed_for
from waystone.reviews.judging.move_loss import judge, luck_of
from waystone.support.limits.clock import Clock, OnCount
from waystone.support.limits.limit import Limit
from waystone.support.limits.threads import on_threads

ROUGH_SAMPLES, ROUGH_SHARE = 32, 0.6  # a move, and of the time at most
LAST_START = 0.3  # seconds after the limit at which a move is still given its first samples
Measured = dict[int, Measurement]  # by the move's number


@dataclass(frozen=True)
class Reviewer:
    """It holds all that it needs by value, so that it can travel to a cluster."""

    own: CompiledPolicy
    opponents: CompiledPolicy
    samples: int | None
    seed: int

    def measure(self, decision: Decision, clock: Clock) -> Measurement:
        situation = Situation(decision.position, decision.past, self.own, self.opponents)
        seed = seed_for(situation, self.seed)
        luck = luck_of(situation, decision, self.samples, seed, clock)
        found = replace(judge(situation, decision.move, self.samples, seed, clock), luck=luck)
        return replace(found, provisional=found.provisional or clock.expired, most_samples=self.samples)

    def run(self, decisions: Sequence[Decision], measured: Measured, limit: Limit, progress: OnCount = None) -> Clock:
        """Put each finding into `measured` as soon as it is made. Those that are there stay until better ones are."""
        load_for_ranking(decision.position for decision in decisions)
        clock, finished, lock = Clock(limit, math.inf), 0, threading.Lock()
        rough = replace(self, samples=min(self.samples or ROUGH_SAMPLES, ROUGH_SAMPLES))
        unseen = [it for it in decisions if it.number not in measured and limit.seconds is not None]
        seconds_each = ROUGH_SHARE * clock.left * clock.threads / max(len(unseen), clock.threads)

        def glance(decision: Decision, own: Clock) -> None:
            if not (clock.interrupted or (measured and clock.overdue >= LAST_START)):
                with own.part(seconds_each):
                    measured[decision.number] = replace(rough.measure(decision, own), provisional=True)

        def settle(decision: Decision, own: Clock) -> None:
            nonlocal finished
            if clock.expired:
                return
            found, before = self.measure(decision, own), measured.get(decision.number)
            if not found.provisional or (before and found.samples > before.samples):
                measured[decision.number] = found
            with lock:
                finished += 1
                if progress:
                    progress(finished, len(decisions))

        def suspicion(decision: Decision) -> float:
            return measured[decision.number].loss.interval[1] if decision.number in measured else 0.0

        with clock.catching_ctrl_c():
            if progress:
                progress(0, len(decisions))
            _side_by_side(glance, unseen, clock)
            _side_by_side(settle, sorted(decisions, key=suspicion, reverse=True), clock)
        return clock


def _side_by_side(work: Callable[[Decision, Clock], None], decisions: Sequence[Decision], clock: Clock) -> None:
    """Moves differ so much in their cost that each thread takes the next as soon as it is free."""
    waiting = iter(decisions)

    def take_turns(_: int) -> None:
        for decision in waiting:
            work(decision, clock.alone(max(clock.memory // clock.threads, 1 << 10)))

    list(on_threads(clock.threads)(take_turns, range(clock.threads)))
