"""A player over many games: the error rate and its trend, their luck, and what kinds of decision cost them most."""

import math
import os
import re
import statistics
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from waystone.games.base.position import Move, Record
from waystone.positions.replay import without_got
from waystone.reviews.grades import GRADES, Grade, is_error
from waystone.reviews.result import Judgement, Review
from waystone.reviews.retries import retry_of
from waystone.support.messages.language import N_, _, in_digits, ngettext
from waystone.support.messages.layout import table, wrapped
from waystone.support.results import Result
from waystone.support.statistics.clustered import ratio_of
from waystone.support.statistics.estimates import Estimate
from waystone.support.statistics.intervals import Interval, t_factor, with_interval

LEAST_GAMES = 3  # from which a trend can be told, and what a game brings on average
MOST_HABITS = 3
LEAST_STAKE = 0.02
MOST_UNSETTLED = 0.1  # of the moves, for a level to be given: a quick look misses much of a loss
NEAR = 1.15  # a rate within this factor of a policy's is about the same


@dataclass(frozen=True)
class Habit(Result):
    """A kind of decision that costs a player much.

    Attributes:
        kind, moves: a kind of decision, and how many moves of that kind clearly lost something
        loss, loss_interval: the winning chance that they lost in a game. The interval is null with fewer than three
            games.
        record, number, played, best: the worst of them: its file and number, the move, and the better one
        position: the position before it, as a file for `play`
    """

    kind: str
    moves: int
    loss: float
    loss_interval: Interval | None
    record: str
    number: int
    played: Move
    best: Move
    position: Record


@dataclass(frozen=True)
class Career(Result):
    """One player over many games.

    Attributes:
        name, games, moves: a player, their games, and their judged moves
        error_rate, error_rate_interval: the mean winning chance lost in a move
        even_rate, even_rate_interval: what it would be if all games stayed even
        level: the range of built-in policies that its interval covers, in words; empty if the games tell too little
        by_game: the rate in each game
        trend, trend_interval: its change from one game to the next; null with fewer than three games
        luck, luck_interval: the winning chance that their draws brought in a game; null if none is known
        grades: how many moves have each grade
        habits: a `Habit` for each of the three costliest kinds of decision in which they made an error
    """

    name: str
    games: int
    moves: int
    error_rate: float
    error_rate_interval: Interval
    even_rate: float
    even_rate_interval: Interval
    level: str
    by_game: tuple[float, ...]
    trend: float | None
    trend_interval: Interval | None
    luck: float | None
    luck_interval: Interval | None
    grades: Mapping[Grade, int]
    habits: tuple[Habit, ...]

    def shown_name(self) -> str:
        """A player without a name goes by their seat, which has other words in another language."""
        seat = re.fullmatch("player ([1-9])", self.name)
        return _("player {player}", player=seat[1]) if seat else self.name

    def summary(self) -> list[str]:
        rate = in_digits(self.error_rate, ".2%")
        if self.games > 1:
            rate = with_interval(self.error_rate, self.error_rate_interval, ".2%")
        moves, games = (
            ngettext("{n:,} move", "{n:,} moves", self.moves),
            ngettext("{n:,} game", "{n:,} games", self.games),
        )
        lost = N_("{name} lost {rate} of winning chance a move, in {moves} of {games}.")
        lines = [_(lost, name=self.shown_name(), rate=rate, moves=moves, games=games)]
        if self.level:
            even = with_interval(self.even_rate, self.even_rate_interval, ".2%")
            lines.append(_("In an even game that makes {rate}, which is {level}.", rate=even, level=self.level))
        if self.games == 1:
            lines.append(_("One game tells nothing about how much that varies."))
        if self.trend is not None and self.trend_interval:
            change = with_interval(self.trend, self.trend_interval, "+.3%")
            if self.trend_interval[1] < 0:
                lines.append(_("The rate is falling: {change} a game.", change=change))
            elif self.trend_interval[0] > 0:
                lines.append(_("The rate is rising: {change} a game.", change=change))
            else:
                lines.append(_("The rate shows no clear trend."))
        if self.luck is not None:
            luck = with_interval(self.luck, self.luck_interval or (self.luck, self.luck), "+.0%")
            lines.append(_("The draws brought {luck} a game.", luck=luck))
        return lines

    def lines(self) -> list[str]:
        lines = wrapped([" ".join(self.summary())])
        rows = [
            (
                _(habit.kind),
                with_interval(habit.loss, habit.loss_interval or (habit.loss, habit.loss), ".1%"),
                habit.moves,
                _("move {number} of {file}", number=habit.number, file=os.path.basename(habit.record)),
            )
            for habit in self.habits
        ]
        if rows:
            lines.append(table([(_("costliest habits"), _("lost a game"), _("moves"), _("the worst")), *rows]))
        return lines


def _ratio(totals: Sequence[float], counts: Sequence[float]) -> Estimate:
    """The ratio of their sums, where each game is a cluster."""
    ratio = ratio_of(np.array(totals, float), np.array(counts, float), len(totals))
    return Estimate(ratio.value, (ratio.value - ratio.margin(), ratio.value + ratio.margin()))


def _a_game(totals: Sequence[float], least: float = -math.inf) -> tuple[float, Interval | None]:
    mean = _ratio(totals, [1] * len(totals)).within(least, math.inf)
    return mean.value, mean.interval if len(totals) >= LEAST_GAMES else None


def _at_stake(move: Judgement) -> float:
    """How much a move could lose, where an even game is 1.

    A slip costs less, the more lopsided a game is, which would flatter a weak player.
    """
    chance = min(move.win + move.loss, 1)
    return max(4 * chance * (1 - chance), LEAST_STAKE)


def _error_rate(games: Sequence[Sequence[Judgement]], weight: Callable[[Judgement], float]) -> Estimate:
    """Its interval counts games, for a game's moves are not independent: a close one has more to lose."""
    losses = [sum(move.loss for move in moves) for moves in games]
    weights = [sum(map(weight, moves)) for moves in games]
    return _ratio(losses, weights).within(0, 1)


def _trend(rates: Sequence[float]) -> tuple[float | None, Interval | None]:
    """The slope of the least-squares line."""
    if len(rates) < LEAST_GAMES:
        return None, None
    order = range(len(rates))
    slope, start = statistics.linear_regression(order, rates)
    scatter = sum((rate - start - slope * game) ** 2 for game, rate in enumerate(rates)) / (len(rates) - 2)
    margin = t_factor(len(rates) - 1) * math.sqrt(scatter / (statistics.pvariance(order) * len(rates)))
    return slope, (slope - margin, slope + margin)


def level_of(rates: Interval, scale: Mapping[str, float]) -> str:
    """The range of policies that an interval covers. The `scale` has their own rates, the worst first."""
    if not scale:
        return ""
    low, high = rates
    weaker = [policy for policy, rate in scale.items() if rate * NEAR >= high]  # the player is no worse than these
    stronger = [policy for policy, rate in scale.items() if rate <= low * NEAR]
    if weaker and stronger and weaker[-1] == stronger[0]:
        return _("about the level of {policy}", policy=stronger[0])
    if weaker and stronger:
        return _("between {weaker} and {stronger}", weaker=weaker[-1], stronger=stronger[0])
    if weaker:
        return _("at least as good as {policy}", policy=weaker[-1])
    return _("no better than {policy}", policy=stronger[0]) if stronger else ""


def _habits(games: Sequence[tuple[Review, Sequence[Judgement]]]) -> tuple[Habit, ...]:
    """Small losses count too if they are more than noise, for a habit may cost a little at every move."""
    by_kind = defaultdict[str, list[tuple[int, Judgement]]](list)
    for game, (_review, moves) in enumerate(games):
        for move in moves:
            if move.kind and move.loss_interval[0] > 0:
                by_kind[move.kind].append((game, move))
    habits: list[Habit] = []
    for kind in sorted(by_kind, key=lambda kind: -sum(move.loss for _game, move in by_kind[kind])):
        totals = [0.0] * len(games)
        for game, move in by_kind[kind]:
            totals[game] += move.loss
        game, worst = max(by_kind[kind], key=lambda pair: pair[1].loss)
        if is_error(worst.grade) and len(habits) < MOST_HABITS:
            retry, source = retry_of(games[game][0], worst), worst.position.notes.source
            example = source, worst.number, without_got(worst.move), worst.best, retry
            loss, interval = _a_game(totals, least=0)
            habits.append(Habit(kind, len(by_kind[kind]), loss, interval, *example))
    return tuple(habits)


def career_of(name: str, games: Sequence[tuple[Review, Sequence[Judgement]]], scale: Mapping[str, float]) -> Career:
    """`games` are in the order of play, each with this player's moves."""
    by_game = [moves for _review, moves in games]
    rate, even_rate = _error_rate(by_game, lambda _move: 1), _error_rate(by_game, _at_stake)
    rates = [statistics.fmean(move.loss for move in moves) for moves in by_game]
    lucks = [sum(known) for moves in by_game if (known := [move.luck for move in moves if move.luck is not None])]
    luck, luck_interval = _a_game(lucks) if lucks else (None, None)
    grades = {grade: sum(move.grade == grade for moves in by_game for move in moves) for grade in GRADES}
    unsettled = sum(len(review.out_of_time) + sum(move.provisional for move in moves) for review, moves in games)
    is_settled = unsettled <= MOST_UNSETTLED * sum(map(len, by_game))
    return Career(
        name,
        len(games),
        sum(map(len, by_game)),
        *rate,
        *even_rate,
        level_of(even_rate.interval, scale) if len(games) > 1 and is_settled else "",
        tuple(rates),
        *_trend(rates),
        luck,
        luck_interval,
        grades,
        _habits(games),
    )
