"""Measuring what one move cost, and what its draw brought.

The played move and its likeliest rivals race on common samples (Maron and Moore, 1994). Each lap doubles the samples,
and the race ends once more of them could not change the grade.
"""

import dataclasses
import math
from collections.abc import Sequence

from waystone.advice.move_estimates import ends_the_game, own_estimate
from waystone.advice.outcomes import WIN, MoveSamples
from waystone.advice.ranking import candidates_of
from waystone.advice.sampler import Sampler
from waystone.advice.situation import Situation
from waystone.advice.successive_halving import FIRST_SAMPLES, SuccessiveHalving, start_halving
from waystone.games.base.position import Move
from waystone.positions.replay import without_got
from waystone.reviews.grades import CHANCE_GRADES, DECIDED, GRADES, Grade, grade_for, is_error, worse
from waystone.reviews.judging.measurement import MOST_SAMPLES, Decision, Measurement, rounded
from waystone.support.limits.clock import Clock
from waystone.support.messages.errors import InputError
from waystone.support.statistics.estimates import Estimate, certain

PLAYED = 0  # its place among the moves
FIRST_LAP, LEAST_TO_SETTLE = 16, 64
MOST_WHOLE_GAMES = 512  # in place of MOST_SAMPLES, where each sample is played to the end
MOST_FOR_A_GRADE = 1024  # for a sure error at the edge of two grades
SURE_MARGINS = 1.25  # of the 95% margin, as the race looks at its figures after every lap
LEAST_SAMPLES = 20  # fewer cannot show an error
LUCK_SAMPLES = 256
NOTHING = certain(0.0)
NO_WORSE = -0.0005  # in winning chance: a gap that rounds to nothing


def _is_decided(win: float, loss: float) -> bool:
    return win + loss < DECIDED or win > 1 - DECIDED


def _ends(estimate: Estimate) -> tuple[float, float]:
    return estimate.value - SURE_MARGINS * estimate.margin, estimate.value + SURE_MARGINS * estimate.margin


class Race:
    def __init__(self, situation: Situation, halving: SuccessiveHalving, named: int) -> None:
        self.halving, self.point_grades = halving, situation.game.point_grades
        winners = sorted(halving.winners, key=lambda move: -halving.priors[move, 1])
        rivals = winners[:1] or [*range(min(named, halving.size)), *halving.shortlist()]
        self.rivals = [] if PLAYED in winners else [move for move in dict.fromkeys(rivals) if move != PLAYED]

    def gaps(self, move: int, better: int) -> tuple[Estimate, Estimate]:
        """How far the move is behind, in chance and in points."""
        halving = self.halving
        if ends_the_game(halving, move) and ends_the_game(halving, better):
            win, lead = map(certain, (halving.priors[better] - halving.priors[move]).tolist())
            return win, lead
        return halving.sampled[move].shortfalls(halving.sampled[better])

    def grade(self, win: float, loss: float, points: float) -> Grade:
        by_chance = grade_for(loss, CHANCE_GRADES)
        return worse(by_chance, grade_for(points, self.point_grades)) if _is_decided(win, loss) else by_chance

    def _grades_against(self, rival: int) -> set[Grade]:
        """The grades that the played move may yet get."""
        wins = own_estimate(self.halving, PLAYED).win.interval
        losses, points = map(_ends, self.gaps(PLAYED, rival))
        return {self.grade(win, loss, lost) for win in wins for loss, lost in zip(losses, points, strict=True)}

    def _may_matter(self, rival: int) -> bool:
        """Whether it could both overtake the leading rival and show an error."""
        loss, points = self.gaps(rival, self.rivals[0])
        is_decided = _is_decided(own_estimate(self.halving, PLAYED).win.value, 0)
        may_overtake = _ends(loss)[0] < 0 and not (is_decided and _ends(points)[0] > 0)
        return may_overtake and any(map(is_error, self._grades_against(rival)))

    def _samples_wanted(self) -> float:
        by_rival = [self._grades_against(rival) for rival in self.rivals]
        if not any(is_error(grade) for grades in by_rival for grade in grades):
            return LEAST_TO_SETTLE
        if not any(all(map(is_error, grades)) for grades in by_rival):
            return math.inf
        mildest, worst = (max(pick(map(GRADES.index, grades)) for grades in by_rival) for pick in (min, max))
        return 2 * LEAST_TO_SETTLE if mildest == worst else MOST_FOR_A_GRADE if worst - mildest == 1 else math.inf

    def run(self, most: int, clock: Clock) -> bool:
        """Whether it came to its end in time."""
        halving, target = self.halving, FIRST_LAP
        halving.give_first_samples([PLAYED, *self.rivals[:1]], clock)
        while True:
            target = min(target, most)
            halving.sample([PLAYED, *self.rivals], target, clock)
            done = halving.sampled[PLAYED].count
            running = [move for move in self.rivals if halving.sampled[move].count == done] or self.rivals[:1]
            self.rivals = halving.in_order(running) if running else []
            if done < target:
                return False
            if done >= min(most, self._samples_wanted()):
                return True
            self.rivals[1:] = filter(self._may_matter, self.rivals[1:])
            target *= 2


def judge(
    situation: Situation, move: Move, samples: int | None, seed: int, clock: Clock, rivals: Sequence[Move] = ()
) -> Measurement:
    """The `rivals` race even if the evaluator thinks little of them."""
    played = without_got(move)
    named = [played, *(rival for rival in rivals if rival.effect != played.effect)]
    moves = candidates_of(situation.position, named, clock).moves
    if situation.is_stalling:  # waiting always looks safe, as `best_move` explains
        moves[len(named) :] = (other for other in moves[len(named) :] if other.draws_face_down)
    halving = start_halving(situation, moves, seed, clock)
    race = Race(situation, halving, len(named))
    most = halving.sampler.budget(samples or (MOST_SAMPLES if situation.rounds else MOST_WHOLE_GAMES))
    is_finished = race.run(most, clock)
    own = own_estimate(halving, PLAYED)
    loss, points = map(rounded, race.gaps(PLAYED, race.rivals[0]) if race.rivals else (NOTHING, NOTHING))
    gives_up_points = points.value > 0 and loss.value >= NO_WORSE and _is_decided(own.win.value, loss.value)
    grade: Grade = "best"
    if loss.value > 0 or gives_up_points:
        best, is_sure = moves[race.rivals[0]], own.samples >= LEAST_SAMPLES or not loss.margin
        proven = (gap.value if is_sure and gap.interval[0] > 0 else 0.0 for gap in (loss, points))
        grade = race.grade(own.win.value, *proven)
    else:
        best, points = played, points.moved_to(0.0)
    figures = rounded(own.win), loss.within(0, 1), points.within(0, math.inf)
    return Measurement(best, grade, *figures, own.samples, provisional=not is_finished)


def luck_of(situation: Situation, decision: Decision, samples: int | None, seed: int, clock: Clock) -> Estimate | None:
    """The chance with the card that came, less the chance with any."""
    seen, move = situation.position, without_got(decision.move)
    after = seen.play(move)
    if len(after.pile) == len(seen.pile) or after.is_over:
        return NOTHING
    if decision.drawn is None:
        return None
    told = dataclasses.replace(situation, position=dataclasses.replace(seen, pile=(decision.drawn, *seen.pile[1:])))
    try:
        situation.game.sampling_notes(told.position)
    except InputError:  # by the deck that is assumed, that card could not come
        return None
    sampler, any_card, own_card = Sampler(told, [move], seed, clock, may_search=False), MoveSamples(), MoveSamples()
    sampler.rounds = 1 if situation.rounds else sampler.rounds  # further rounds would only add later cards' luck
    target = min(sampler.budget(samples), LUCK_SAMPLES)
    while own_card.count < target and not (own_card.count and clock.expired):
        first = own_card.count
        count = min(max(sampler.batch_size(2), FIRST_SAMPLES), target - first)
        any_card.add(sampler.looked_ahead([0], first, count, redraws=True)[:, 0])
        own_card.add(sampler.looked_ahead([0], first, count)[:, 0])
    return rounded(any_card.shortfalls(own_card)[WIN].within(-1, 1))
