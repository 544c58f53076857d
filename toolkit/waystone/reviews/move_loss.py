"""Measuring what one move cost, and what its draw brought."""

import dataclasses
import math
import random

from waystone.advice.move_estimates import ends_the_game, own_estimate
from waystone.advice.outcomes import WIN, MoveSamples
from waystone.advice.ranking import best_move
from waystone.advice.sampler import Sampler
from waystone.advice.situation import Situation
from waystone.advice.successive_halving import FIRST_SAMPLES, SuccessiveHalving, start_halving
from waystone.errors import InputError
from waystone.game.position import Move, Position
from waystone.records.replay import without_got
from waystone.reviews.grades import CHANCE_GRADES, DECIDED, Grade, grade_for, is_error, worse
from waystone.reviews.result import Judgement
from waystone.runtime.clock import Clock
from waystone.runtime.limit import MAX_SEED
from waystone.search.root_moves import LEAST_SECONDS
from waystone.statistics.estimates import Estimate, certain

CHOOSING_SHARE = 0.55  # of a move's time; the rest measures the loss
LEAST_SAMPLES = 20  # fewer cannot show an error
NOTHING = certain(0.0)
NO_WORSE = -0.0005  # in winning chance: a gap that rounds to nothing


def _measured(
    situation: Situation, moves: list[Move], samples: int | None, seed: int, clock: Clock
) -> SuccessiveHalving:
    halving = start_halving(situation, moves, seed, clock)
    halving.give_first_samples(range(len(moves)), clock)
    with clock.overtime(LEAST_SECONDS):
        halving.sample(range(len(moves)), min(halving.sampler.budget(samples), LEAST_SAMPLES), clock)
    halving.sample(range(len(moves)), halving.sampler.budget(samples), clock)
    return halving


def _losses(halving: SuccessiveHalving) -> tuple[Estimate, Estimate]:
    """In chance and points, of the first move against the second."""
    if ends_the_game(halving, 0) and ends_the_game(halving, 1):
        win, lead = map(certain, (halving.priors[1] - halving.priors[0]).tolist())
        return win, lead
    return halving.sampled[0].shortfalls(halving.sampled[1])


def _is_decided(win: float, loss: float) -> bool:
    return win + loss < DECIDED or win > 1 - DECIDED


def _grade(win: float, loss: Estimate, points: Estimate, point_grades: tuple[float, float, float]) -> Grade:
    by_chance = grade_for(loss.value * (loss.interval[0] > 0), CHANCE_GRADES)
    by_points = grade_for(points.value * (points.interval[0] > 0), point_grades)
    return worse(by_chance, by_points) if _is_decided(win, loss.value) else by_chance


def is_suspect(move: Judgement, point_grades: tuple[float, float, float]) -> bool:
    """Whether a closer look might show an error."""
    may_lose_points = _is_decided(move.win, move.loss) and move.points_loss_interval[1] >= point_grades[0]
    return move.loss_interval[1] >= CHANCE_GRADES[0] or may_lose_points


def luck_of(
    situation: Situation, position: Position, move: Move, samples: int | None, seed: int, clock: Clock
) -> Estimate | None:
    """The chance with the card that came, less the chance with any. `position` is the record's own."""
    seen, after = situation.position, position.play(move)
    if len(after.pile) == len(position.pile) or after.is_over:
        return NOTHING
    if (card := move.got or position.pile[0]) is None:
        return None
    told = dataclasses.replace(situation, position=dataclasses.replace(seen, pile=(card, *seen.pile[1:])))
    try:
        situation.game.sampling_notes(told.position)
    except InputError:  # by the deck that is assumed, that card could not come
        return None
    sampler, any_card, own_card = (
        Sampler(told, [without_got(move)], seed, clock, may_search=False),
        MoveSamples(),
        MoveSamples(),
    )
    sampler.rounds = 1 if situation.rounds else sampler.rounds  # further rounds would only add later cards' luck

    def sample_until(target: int) -> None:
        while own_card.count < target and not (own_card.count and clock.expired):
            first = own_card.count
            count = min(max(sampler.batch_size(2), FIRST_SAMPLES), target - first)
            any_card.add(sampler.looked_ahead([0], first, count, redraws=True)[:, 0])
            own_card.add(sampler.looked_ahead([0], first, count)[:, 0])

    with clock.overtime(LEAST_SECONDS):
        sample_until(min(sampler.budget(samples), LEAST_SAMPLES))
    sample_until(sampler.budget(samples))
    return any_card.shortfalls(own_card)[WIN].within(-1, 1)


def judge(
    number: int, situation: Situation, move: Move, samples: int | None, rng: random.Random, clock: Clock
) -> Judgement:
    """Find the best move as `advise` does, and measure what the played one gives up. Its luck is left open."""
    played, game = without_got(move), situation.game
    with clock.part(CHOOSING_SHARE * clock.left):
        seed = rng.randrange(MAX_SEED)
        best = played if situation.position.is_won_by(played) else best_move(situation, samples, seed, clock).move
    # The best of many noisy estimates is too high, so both moves are measured again on new samples.
    moves = [played] if best.effect == played.effect else [played, best]
    halving = _measured(situation, moves, samples, rng.randrange(MAX_SEED), clock)
    own, (loss, points) = own_estimate(halving, 0), _losses(halving) if len(moves) > 1 else (NOTHING, NOTHING)
    gives_up_points = points.value > 0 and loss.value >= NO_WORSE and _is_decided(own.win.value, loss.value)
    grade: Grade = "best"
    if loss.value > 0 or gives_up_points:
        is_sure = own.samples >= LEAST_SAMPLES or not loss.margin
        grade = _grade(own.win.value, loss, points, game.point_grades) if is_sure else "good"
    else:
        best, points = played, points.moved_to(0.0)
    loss, points = loss.within(0, 1), points.within(0, math.inf)
    explanations, seen = game.explanations(), situation.position
    return Judgement(
        number=number,
        player=seen.to_move,
        move=move,
        best=best,
        loss=loss.value,
        loss_interval=loss.interval,
        points_loss=points.value,
        points_loss_interval=points.interval,
        mistake=grade in ("mistake", "blunder"),
        win=own.win.value,
        win_interval=own.win.interval,
        samples=own.samples,
        position=seen,
        grade=grade,
        reasons=tuple(explanations.reasons(seen, played)) if is_error(grade) else (),
        best_reasons=tuple(explanations.reasons(seen, best)) if is_error(grade) else (),
    )
