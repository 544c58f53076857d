"""The two passes of a review: a first look at every move, and the rest of the time on the suspect ones."""

import math
import random
from dataclasses import dataclass, field, replace

from waystone.advice.situation import Situation
from waystone.engine.compiled_game import compiled
from waystone.engine.policies import CompiledPolicy
from waystone.game.game import game_of
from waystone.records.replay import Past, in_public
from waystone.reviews.move_loss import is_suspect, judge, luck_of
from waystone.reviews.result import Judgement
from waystone.runtime.clock import Clock, OnCount
from waystone.runtime.limit import MAX_SEED

FIRST_PASS_SHARE, LUCK_SHARE = 0.55, 0.25  # of the time; and of a move's time in the first pass
FIRST_PASS_SAMPLES = 2  # one in so many
LAST_START = 0.3  # seconds after the limit at which a move is still given its least samples


@dataclass
class Reviewer:
    past: Past  # the whole game
    own: CompiledPolicy
    opponents: CompiledPolicy
    samples: int | None
    rng: random.Random
    clock: Clock
    progress: OnCount
    judged: dict[int, Judgement] = field(default_factory=dict)  # by move number
    counted: int = -1  # the last number that `progress` was given

    def _situation(self, number: int) -> Situation:
        seen = self.past[number - 1][0].view().with_mover_on_turn()
        return Situation(seen, in_public(self.past[: number - 1]), self.own, self.opponents)

    def _first_look(self, number: int) -> None:
        (position, move), situation, clock = self.past[number - 1], self._situation(number), self.clock
        samples = self.samples and max(1, self.samples // FIRST_PASS_SAMPLES)
        with clock.part(LUCK_SHARE * clock.left):
            luck = luck_of(situation, position, move, samples, self.rng.randrange(MAX_SEED), clock)
        judgement = judge(number, situation, move, samples, self.rng, clock)
        self.judged[number] = replace(judgement, luck=luck.value, luck_interval=luck.interval) if luck else judgement

    def _closer_look(self, number: int) -> None:
        first = self.judged[number]
        second = judge(number, self._situation(number), first.move, self.samples, self.rng, self.clock)
        if second.samples > first.samples:  # which it has not, if the time ran out
            self.judged[number] = replace(second, luck=first.luck, luck_interval=first.luck_interval)

    def _count(self, done: float, total: int) -> None:
        while self.progress and self.counted < int(done):
            self.counted += 1
            self.progress(self.counted, total)

    def run(self, numbers: list[int]) -> None:
        clock, total, start = self.clock, len(numbers), self.clock.left
        self._count(0, total)
        for done, number in enumerate(numbers):
            if clock.interrupted or (done and clock.overdue >= LAST_START):
                return
            spare = clock.left - (1 - FIRST_PASS_SHARE) * start if start < math.inf else start
            with clock.part(max(spare, 0) / (total - done)):
                self._first_look(number)
            self._count(FIRST_PASS_SHARE * (done + 1), total)
        point_grades = compiled(game_of(self.past[0][0]), "a review").point_grades
        suspects = [move for move in self.judged.values() if is_suspect(move, point_grades)]
        for done, move in enumerate(sorted(suspects, key=lambda move: -move.loss)):
            if clock.expired:
                break
            with clock.part(clock.left / (len(suspects) - done)):
                self._closer_look(move.number)
            self._count(total * (FIRST_PASS_SHARE + (1 - FIRST_PASS_SHARE) * (done + 1) / len(suspects)), total)
        self._count(total, total)
