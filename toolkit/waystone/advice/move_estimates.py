"""From samples to figures: each move's chance and lead, their order, and which moves cannot be told from the best."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from waystone.advice.outcomes import LEAD, WIN
from waystone.advice.sampler import Outcomes
from waystone.advice.successive_halving import TELLING_SAMPLES, SuccessiveHalving
from waystone.games.base.position import Move
from waystone.support.statistics.estimates import Estimate, certain, sum_of

WIN_DIGITS = 3  # finer differences say nothing, and the lead decides
GAP_THAT_MATTERS = 0.01  # in winning chance
SHOWN_SHARE = 4  # a move that is shown gets at least one in so many of the finalists' samples
SURE_MARGINS = 1.6  # of the 95% margin: a gap that clears them is found again with another seed


class MoveEstimate(NamedTuple):
    move: Move
    win: Estimate
    lead: Estimate
    samples: int
    gap_margin: float = 0.0  # of its gap in lead to the best move, on their common samples


def best_first(estimate: MoveEstimate) -> tuple[float, float]:
    return -estimate.win.value, -estimate.lead.value


def _estimate(halving: SuccessiveHalving, move: int, win: Estimate, lead: Estimate) -> MoveEstimate:
    win = win.within(0, 1)
    return MoveEstimate(
        halving.sampler.moves[move], win.moved_to(round(win.value, WIN_DIGITS)), lead, halving.sampled[move].count
    )


def ends_the_game(halving: SuccessiveHalving, move: int) -> bool:
    """The evaluator is never quite certain, so only a tie needs a replay, which can be slow."""
    win, lead = halving.priors[move].tolist()
    return win in (0, 1) or (lead == 0 and halving.sampler.position.play(halving.sampler.moves[move]).is_over)


def own_estimate(halving: SuccessiveHalving, move: int) -> MoveEstimate:
    """The estimate from the move's own samples alone. The result of a finished game is no estimate."""
    if ends_the_game(halving, move):
        win, lead = map(certain, halving.priors[move].tolist())
        return MoveEstimate(halving.sampler.moves[move], win, lead, halving.sampled[move].count)
    return _estimate(halving, move, *halving.sampled[move].estimates())


def _shortfall(halving: SuccessiveHalving, move: int, leader: int) -> Outcomes:
    """The evaluator's own forecasts steady a few samples. But they do not count once the samples refute them."""
    guess = halving.shortfall(move, leader)
    if halving.sampled[move].count < TELLING_SAMPLES:
        return guess
    gaps, priors = (
        halving.sampled[move].shortfalls(halving.sampled[leader]),
        halving.priors[leader] - halving.priors[move],
    )
    low, high = gaps[WIN].interval
    return guess if low <= priors[WIN] <= high else np.array([gap.value for gap in gaps])


def _finalist_estimate(halving: SuccessiveHalving, move: int) -> MoveEstimate:
    own, leader = own_estimate(halving, move), halving.finalists[0]
    if move == leader or ends_the_game(halving, move):
        return own
    top = own_estimate(halving, leader)
    win, lead = ((top.win.value, top.lead.value) - _shortfall(halving, move, leader)).tolist()
    return _estimate(halving, move, own.win.moved_to(win), own.lead.moved_to(lead))


def _dropped_estimate(halving: SuccessiveHalving, move: int, best: int, top: MoveEstimate) -> MoveEstimate:
    """Measured from the best move, on their common samples. That takes the luck of those few samples out."""
    win, lead = (top.win.value, top.lead.value) - _shortfall(halving, move, best)
    if halving.sampled[move].count:
        gaps = halving.sampled[move].shortfalls(halving.sampled[best])
        opposites = [Estimate(-gap.value, (-gap.interval[1], -gap.interval[0])) for gap in gaps]
        wins, leads = sum_of([top.win, opposites[WIN]]), sum_of([top.lead, opposites[LEAD]])
    else:
        widest = len(halving.sampler.scores) - 1
        wins, leads = Estimate(0, (0, 1)), Estimate(0, (-widest, widest))
    return _estimate(halving, move, wins.moved_to(float(win)), leads.moved_to(float(lead)))


def _no_better_than(estimate: MoveEstimate, last: MoveEstimate) -> MoveEstimate:
    if best_first(estimate) >= best_first(last):
        return estimate
    lead = estimate.lead.moved_to(min(estimate.lead.value, last.lead.value))
    return estimate._replace(win=estimate.win.moved_to(last.win.value), lead=lead)


def ranked_moves(halving: SuccessiveHalving, moves: Iterable[int]) -> dict[int, MoveEstimate]:
    """Best first. A win on the spot comes before any move that only wins in all samples.

    A move that was dropped early may owe a high figure to luck, so it stays below the finalists. Once it has had the
    samples of a move that is shown, it stays only below the best, unless it is clearly better.
    """
    final = {move: _finalist_estimate(halving, move) for move in halving.finalists}
    order = sorted(final, key=lambda move: best_first(final[move]))
    best, last = order[0], order[-1]
    for move in (*moves, *halving.winners):
        if move not in final and (move in halving.named or ends_the_game(halving, move)):
            final[move] = own_estimate(halving, move)
        elif move not in final:
            final[move] = _dropped_estimate(halving, move, best, final[best])
            if final[move].samples < max(final[best].samples // SHOWN_SHARE, TELLING_SAMPLES):
                final[move] = _no_better_than(final[move], final[last])
            elif halving.sampled[move].shortfalls(halving.sampled[best])[WIN].interval[1] >= 0:
                final[move] = _no_better_than(final[move], final[best])
    return dict(sorted(final.items(), key=lambda item: (item[0] not in halving.winners, best_first(item[1]))))


def with_gap_margin(halving: SuccessiveHalving, estimate: MoveEstimate, move: int, best: int) -> MoveEstimate:
    if move == best or not halving.sampled[move].count or not halving.sampled[best].count:
        return estimate._replace(gap_margin=0.0 if move == best else estimate.lead.margin)
    return estimate._replace(gap_margin=halving.sampled[move].shortfalls(halving.sampled[best])[LEAD].margin)


def is_clearly_behind(halving: SuccessiveHalving, move: int, best: int) -> bool:
    if best in halving.winners:
        return move not in halving.winners
    if ends_the_game(halving, move) and ends_the_game(halving, best):
        return bool(halving.priors[best, WIN] > halving.priors[move, WIN])
    shortfall = halving.shortfall(move, best)[WIN]
    if halving.sampled[move].count < halving.prior_samples < halving.sampled[best].count:
        return bool(shortfall > 4 * GAP_THAT_MATTERS)  # the evaluator's word, for want of samples
    if not halving.sampled[move].count:
        return False
    gap = halving.sampled[move].shortfalls(halving.sampled[best])[WIN]
    return gap.value - SURE_MARGINS * gap.margin > GAP_THAT_MATTERS
