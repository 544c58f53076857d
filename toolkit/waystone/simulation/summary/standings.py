"""How the policies or the seats did, and the gaps between them: as figures, as sentences and as tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from waystone.support.messages.layout import range_text, table
from waystone.support.messages.words import listing, sentence
from waystone.support.results import Result
from waystone.support.statistics.intervals import LEVEL, Interval, with_interval


@dataclass(frozen=True)
class Standing(Result):
    """How one policy or one seat did.

    Attributes:
        name: the policy or the seat
        win_rate, win_interval: its share of the wins
        mean_score, score_interval: its mean score
        median, median_interval: its median score
        spread, spread_interval: the standard deviation of its scores
        percentiles, percentiles_interval: under the keys `5`, `10`, `25`, `75`, `90` and `95`: the lowest score that at
            least so many percent of the games do not exceed
        points, points_interval: the parts of that mean, by name
        scores: how many games ended with each score
    """

    name: str
    win_rate: float
    win_interval: Interval
    mean_score: float
    score_interval: Interval
    median: int
    median_interval: Interval
    spread: float
    spread_interval: Interval
    percentiles: dict[str, int]
    percentiles_interval: dict[str, Interval]
    points: dict[str, float]
    points_interval: dict[str, Interval]
    scores: dict[int, int]

    @property
    def middle(self) -> str:
        """The scores of the middle 80% of the games, in words."""
        return f"{self.percentiles['10']} to {self.percentiles['90']}"


@dataclass(frozen=True)
class Difference(Result):
    """The gap between two policies or two seats.

    Attributes:
        a, b: two places in the list of policies, or two seats, from 1
        win, win_interval: the share of wins of `a` less that of `b`
        score, score_interval: the same for the mean score
        p: how often chance alone gives so large a difference in wins between equals
        p_adjusted: the same, allowing for the number of pairs
    """

    a: int
    b: int
    win: float
    win_interval: Interval
    score: float
    score_interval: Interval
    p: float
    p_adjusted: float

    def seen_from(self, number: int) -> "Difference":
        """The same difference, with that one of the two as `a`."""
        if number == self.a:
            return self
        wins, scores = ((-high, -low) for low, high in (self.win_interval, self.score_interval))
        return Difference(self.b, self.a, -self.win, wins, -self.score, scores, self.p, self.p_adjusted)


def who_wins(standings: Sequence[Standing], differences: Sequence[Difference]) -> str:
    """Whether the best is clearly ahead of the next, by a test of their difference."""
    first, *others = sorted(range(1, len(standings) + 1), key=lambda number: -standings[number - 1].win_rate)
    if not others:
        return "There is only one player."
    gap = next(gap for gap in differences if {gap.a, gap.b} == {first, others[0]}).seen_from(first)
    best, second = standings[first - 1].name, standings[others[0] - 1].name
    points = _in_points(gap, ".1f")
    if round(100 * gap.win, 1) == 0 and gap.p_adjusted >= LEVEL:
        return f"No clear winner: {best} and {second} are level, with a difference of {points} percentage points."
    if gap.p_adjusted < LEVEL:
        return f"Most wins go to {best}, which is ahead of {second} by {points} percentage points."
    return f"No clear winner: {best} leads {second} by {points} percentage points, which may be chance."


def _in_points(gap: Difference, style: str) -> str:
    return with_interval(100 * gap.win, (100 * gap.win_interval[0], 100 * gap.win_interval[1]), style)


def wins_in_words(standings: Sequence[Standing]) -> str:
    return sentence(listing(f"{it.name} wins {with_interval(it.win_rate, it.win_interval, '.1%')}" for it in standings))


def scores_in_words(standings: Sequence[Standing]) -> str:
    """Of many, the best and the worst are told."""

    def told(it: Standing) -> str:
        return f"{it.name} has a median score of {it.median}, and a middle 80% from {it.middle}"

    ordered = sorted(standings, key=lambda it: -it.mean_score)
    return " ".join(sentence(told(it)) for it in ordered[:: max(1, len(ordered) - 1)])


def wins_table(standings: Sequence[Standing], deals: int) -> str:
    rows = [
        (
            it.name,
            f"{it.win_rate:.1%}",
            range_text(it.win_interval, ".1%"),
            f"{it.mean_score:.2f}",
            range_text(it.score_interval, ".2f") if deals > 1 else "not known",
        )
        for it in standings
    ]
    return table([("", "wins", "95% interval", "score", "95% interval"), *rows])


def scores_table(standings: Sequence[Standing]) -> str:
    rows = [
        (
            it.name,
            with_interval(it.median, it.median_interval, ".0f"),
            with_interval(it.spread, it.spread_interval, ".1f"),
            it.middle,
            f"{min(it.scores)} to {max(it.scores)}",
        )
        for it in standings
    ]
    return table([("scores", "median", "spread", "middle 80%", "range"), *rows])


def points_table(standings: Sequence[Standing]) -> str:
    rows = [(it.name, *(f"{points:.2f}" for points in it.points.values())) for it in standings]
    return table([("mean points", *(item.replace("_", " ") for item in standings[0].points)), *rows])


def differences_table(standings: Sequence[Standing], differences: Sequence[Difference], deals: int) -> str:
    rows = []
    for gap in differences:
        p = "<0.001" if gap.p_adjusted < 0.001 else f"{gap.p_adjusted:.3f}"
        decimals = 2 if max(map(abs, gap.score_interval)) < 10 else 1  # so that the row fits a terminal
        score = with_interval(gap.score, gap.score_interval, f"+.{decimals}f") if deals > 1 else f"{gap.score:+z.2f}"
        rows.append((f"{standings[gap.a - 1].name} - {standings[gap.b - 1].name}", _in_points(gap, "+.1f"), p, score))
    return table([("difference", "wins, in % points", "p", "score"), *rows])
