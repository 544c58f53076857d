"""The result of a simulation, worked out from its totals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from waystone.analysis.intervals import Interval, mean_interval, share_interval
from waystone.contract.columns import WHOLE_WIN, Columns
from waystone.contract.exhibits import Exhibit, Point, marked
from waystone.contract.results import Result, unlisted

if TYPE_CHECKING:
    from waystone.contract.totals import Totals

EVERY = slice(None)


@dataclass(frozen=True)
class Standing(Result):
    """How one policy, or one seat, has fared."""

    name: str
    win_rate: float
    win_interval: Interval
    mean_score: float
    score_interval: Interval
    points: dict[str, float]  # where the mean score comes from
    points_interval: dict[str, Interval]
    scores: dict[int, int]  # how many games ended with each


@dataclass(frozen=True)
class Simulation(Result):
    """`mean_score`, `win_rate` and their intervals are in the order of the policies.

    With `keep`, `per_game` and `per_move` map the names of columns to numpy arrays.
    """

    game: str
    games: int
    policies: tuple[str, ...]
    mean_score: tuple[float, ...]
    mean_score_interval: tuple[Interval, ...]
    win_rate: tuple[float, ...]
    win_rate_interval: tuple[Interval, ...]
    by_policy: tuple[Standing, ...]
    by_seat: tuple[Standing, ...]
    mean_length: float
    length_interval: Interval
    lengths: dict[int, int]
    endings: dict[str, int]
    stalled: int
    rotate_seats: bool
    seed: int
    seconds: float
    assumed: tuple[str, ...]
    per_game: dict[str, Any] = unlisted()
    per_move: dict[str, Any] = unlisted()

    def exhibits(self) -> list[Exhibit]:
        def shares(counts: dict[Any, int], series: str = "") -> list[Point]:
            return [
                Point(x, n / self.games, series, *share_interval(self.games, n), self.games) for x, n in counts.items()
            ]

        def wins(name: str, standings: Sequence[Standing]) -> Exhibit:
            top = max(standings, key=lambda standing: standing.win_rate)
            low, high = top.win_interval
            clear = all(low > other.win_interval[1] for other in standings if other is not top)
            finding = f"By {name}, {top.name} wins most: {top.win_rate:.1%} ({low:.1%} to {high:.1%})" + (
                "." if clear else ", which is not clearly more than the next."
            )
            points = tuple(Point(s.name, s.win_rate, "", *s.win_interval, self.games) for s in standings)
            return Exhibit(
                name=f"wins-by-{name}",
                title=f"Wins by {name}",
                finding=finding,
                x_label=name,
                y_label="share of wins",
                points=points,
                chart="dots",
                percent=True,
                sampled=True,
                reference=1 / len(standings),
            )

        means = "; ".join(
            f"{s.name} {s.mean_score:.2f} ± {s.score_interval[1] - s.mean_score:.2f}" for s in self.by_policy
        )
        scores = tuple(point for standing in self.by_policy for point in shares(standing.scores, standing.name))
        length = (
            f"A game lasts {self.mean_length:.1f} ± {self.length_interval[1] - self.mean_length:.2f} moves on average."
        )
        ending = max(self.endings, key=self.endings.__getitem__)
        ends = f"The usual ending is “{ending}”, in {self.endings[ending] / self.games:.1%} of the games."
        items = tuple(
            Point(item.replace("_", " "), mean, s.name, *s.points_interval[item], self.games)
            for s in self.by_policy
            for item, mean in s.points.items()
        )
        most = max(items, key=lambda point: abs(point.y))
        source = f"The largest item of a score is “{most.x}”: {most.y:.1f} on average for {most.series}."
        share: dict[str, Any] = {"percent": True, "sampled": True}
        exhibits = [
            wins("policy", self.by_policy),
            wins("seat", self.by_seat),
            Exhibit(
                "scores",
                "Final scores",
                f"Mean scores: {means}.",
                "score",
                "share of games",
                scores,
                "policy",
                "lines",
                **share,
            ),
            Exhibit(
                "points", "Where the points come from", source, "item", "mean points", items, "policy", sampled=True
            ),
            Exhibit("lengths", "Game length", length, "moves", "share of games", tuple(shares(self.lengths)), **share),
            Exhibit("endings", "How games end", ends, "ending", "share of games", tuple(shares(self.endings)), **share),
        ]
        return marked(exhibits, self.assumed)


def _counted(counts: Any, offset: int = 0) -> tuple[dict[int, int], float, Interval]:
    table = {int(index) + offset: int(counts[index]) for index in counts.nonzero()[0]}
    games, total, squares = (sum(count * value**power for value, count in table.items()) for power in range(3))
    return table, total / games, mean_interval(games, total, squares)


def summarise(totals: "Totals", columns: Columns, names: Sequence[str]) -> dict[str, Any]:
    """Those fields of a Simulation that follow from the totals."""
    games = int(totals.endings.sum())

    def standing(name: str, cells: tuple[int | slice, int | slice]) -> Standing:
        scores, mean, interval = _counted(totals.scores[cells].sum(axis=0), totals.lowest_score)
        sums, squares = (counts[cells].sum(axis=0).tolist() for counts in (totals.points, totals.squares))
        items = list(zip(columns.points, sums, squares, strict=True))
        wins = int(totals.wins[cells].sum()) / WHOLE_WIN
        return Standing(
            name=name,
            win_rate=wins / games,
            win_interval=share_interval(games, wins),
            mean_score=mean,
            score_interval=interval,
            points={item: total / games for item, total, _ in items},
            points_interval={item: mean_interval(games, total, square) for item, total, square in items},
            scores=scores,
        )

    labels = [name if names.count(name) == 1 else f"{name} {place}" for place, name in enumerate(names, 1)]
    by_policy = tuple(standing(label, (place, EVERY)) for place, label in enumerate(labels))
    table, mean_length, length_interval = _counted(totals.lengths)
    ended = dict(zip(columns.endings, totals.endings.tolist(), strict=True))
    return {
        "games": games,
        "policies": tuple(names),
        "mean_score": tuple(standing.mean_score for standing in by_policy),
        "mean_score_interval": tuple(standing.score_interval for standing in by_policy),
        "win_rate": tuple(standing.win_rate for standing in by_policy),
        "win_rate_interval": tuple(standing.win_interval for standing in by_policy),
        "by_policy": by_policy,
        "by_seat": tuple(standing(f"seat {seat + 1}", (EVERY, seat)) for seat in range(len(names))),
        "mean_length": mean_length,
        "length_interval": length_interval,
        "lengths": table,
        "endings": ended,
        "stalled": ended.get("stalled", 0),
    }
