"""A race's figures: each move's chance and lead, their order, and which moves cannot be told from the best."""

from collections.abc import Iterable
from typing import NamedTuple

from waystone.advice.outcomes import LEAD, WIN
from waystone.advice.successive_halving import Race
from waystone.game.position import Move
from waystone.statistics.estimates import Estimate, certain, sum_of

WIN_DIGITS = 3  # finer differences say nothing, and the lead decides
GAP_THAT_MATTERS = 0.01  # in winning chance
SURE_MARGINS = 1.6  # of the 95% margin: a gap that clears them is found again with another seed


class Figures(NamedTuple):
    move: Move
    win: Estimate
    lead: Estimate
    samples: int


def best_first(figures: Figures) -> tuple[float, float]:
    return -figures.win.value, -figures.lead.value


def _figures(race: Race, move: int, win: Estimate, lead: Estimate) -> Figures:
    win = win.within(0, 1)
    return Figures(race.sampler.moves[move], win.moved_to(round(win.value, WIN_DIGITS)), lead, race.tallies[move].count)


def ends_the_game(race: Race, move: int) -> bool:
    """The evaluator is never quite certain, so only a tie needs a replay, which can be slow."""
    win, lead = race.glances[move].tolist()
    return win in (0, 1) or (lead == 0 and race.sampler.position.play(race.sampler.moves[move]).is_over)


def own_figures(race: Race, move: int) -> Figures:
    """From the move's own samples alone. The result of a finished game is no estimate."""
    if ends_the_game(race, move):
        win, lead = map(certain, race.glances[move].tolist())
        return Figures(race.sampler.moves[move], win, lead, race.tallies[move].count)
    return _figures(race, move, *race.tallies[move].estimates())


def _finalist_figures(race: Race, move: int) -> Figures:
    """Its gap to the race's leader counts the evaluator's own forecasts in, which steadies a few samples."""
    own, leader = own_figures(race, move), race.finalists[0]
    if move == leader or ends_the_game(race, move):
        return own
    top = own_figures(race, leader)
    win, lead = ((top.win.value, top.lead.value) - race.shortfall(move, leader)).tolist()
    return _figures(race, move, own.win.moved_to(win), own.lead.moved_to(lead))


def _dropped_figures(race: Race, move: int, best: int, top: Figures) -> Figures:
    """Measured from the best move, on their common samples. That takes the luck of those few samples out."""
    win, lead = (top.win.value, top.lead.value) - race.shortfall(move, best)
    if race.tallies[move].count:
        gaps = race.tallies[move].shortfalls(race.tallies[best])
        opposites = [Estimate(-gap.value, (-gap.interval[1], -gap.interval[0])) for gap in gaps]
        wins, leads = sum_of([top.win, opposites[WIN]]), sum_of([top.lead, opposites[LEAD]])
    else:
        widest = len(race.sampler.scores) - 1
        wins, leads = Estimate(0, (0, 1)), Estimate(0, (-widest, widest))
    return _figures(race, move, wins.moved_to(float(win)), leads.moved_to(float(lead)))


def _no_better_than(figures: Figures, last: Figures) -> Figures:
    if best_first(figures) >= best_first(last):
        return figures
    lead = figures.lead.moved_to(min(figures.lead.value, last.lead.value))
    return figures._replace(win=figures.win.moved_to(last.win.value), lead=lead)


def standings(race: Race, moves: Iterable[int]) -> dict[int, Figures]:
    """Best first. A win on the spot comes before any move that only wins in all samples.

    A move that was dropped early may owe a high figure to luck, so it stays below the finalists.
    """
    final = {move: _finalist_figures(race, move) for move in race.finalists}
    order = sorted(final, key=lambda move: best_first(final[move]))
    best, last = order[0], order[-1]
    for move in (*moves, *race.winners):
        if move not in final and (move in race.named or ends_the_game(race, move)):
            final[move] = own_figures(race, move)
        elif move not in final:
            final[move] = _no_better_than(_dropped_figures(race, move, best, final[best]), final[last])
    return dict(sorted(final.items(), key=lambda item: (item[0] not in race.winners, best_first(item[1]))))


def is_clearly_behind(race: Race, move: int, best: int) -> bool:
    if best in race.winners:
        return move not in race.winners
    if ends_the_game(race, move) and ends_the_game(race, best):
        return bool(race.glances[best, WIN] > race.glances[move, WIN])
    shortfall = race.shortfall(move, best)[WIN]
    if race.tallies[move].count < race.glance_samples < race.tallies[best].count:
        return bool(shortfall > 4 * GAP_THAT_MATTERS)  # the evaluator's word, for want of samples
    if not race.tallies[move].count:
        return False
    gap = race.tallies[move].shortfalls(race.tallies[best])[WIN]
    return gap.value - SURE_MARGINS * gap.margin > GAP_THAT_MATTERS
