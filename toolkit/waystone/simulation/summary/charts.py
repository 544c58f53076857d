"""The charts of a simulation."""

from collections.abc import Sequence
from functools import partial

from waystone.simulation.summary.standings import Standing, scores_in_words, wins_in_words
from waystone.support.charts.figures import MOST_IN_WORDS, FigureData, Point
from waystone.support.messages.words import listing

Points = tuple[Point, ...]
_shares = partial(FigureData, y_label="share of games", chart="histograms", percent=True, sampled=True)


def scores(points: Points, standings: Sequence[Standing], side: str) -> FigureData:
    return _shares("scores", "Final scores", scores_in_words(standings), "score", points=points, series_label=side)


def _winning_scores(points: Points, finding: str) -> FigureData:
    return _shares("winning-scores", "The winning score", finding, "score", points=points)


def _margins(points: Points, finding: str) -> FigureData:
    return _shares("margins", "The margin of the win", finding, "the best score less the next best", points=points)


def _winners_leads(points: Points, finding: str) -> FigureData:
    return FigureData(
        name="lead",
        title="The winner's lead as the game goes on",
        finding=finding,
        x_label="percent of the game played",
        y_label="lead over the best opponent",
        points=points,
        series_label="percentile",
        chart="band",
        sampled=True,
        reference=0.0,
        note="Games that end in a tie are left out.",
    )


COURSE = {"winning_scores": _winning_scores, "margins": _margins, "winners_leads": _winners_leads}


def wins(side: str, standings: Sequence[Standing], verdict: str, games: int) -> FigureData:
    in_words = len(standings) <= MOST_IN_WORDS
    return FigureData(
        name=f"wins-by-{side}",
        title=f"Wins by {side}",
        finding=f"{wins_in_words(standings)} {verdict}" if in_words else verdict,
        x_label=side,
        y_label="share of wins",
        points=tuple(Point(it.name, it.win_rate, "", *it.win_interval, games) for it in standings),
        chart="dots",
        percent=True,
        sampled=True,
        reference=1 / len(standings),
        in_words=in_words,
    )


def points(standings: Sequence[Standing], side: str, games: int) -> FigureData:
    """An item that is 0 for everybody is left out."""
    scoring = [item for item in standings[0].points if any(it.points[item] for it in standings)]
    items = tuple(
        Point(item.replace("_", " "), it.points[item], it.name, *it.points_interval[item], games)
        for it in standings
        for item in scoring or it.points
    )
    most = max(items, key=lambda point: abs(point.y))
    return FigureData(
        name="points",
        title="Where the points come from",
        finding=f"The largest item of a score is “{most.x}”: {most.estimate('.1f')} on average for {most.series}.",
        x_label="item",
        y_label="mean points",
        points=items,
        series_label=side,
        sampled=True,
    )


def lengths(points: Points, finding: str) -> FigureData:
    in_words = sum(point.y > 0.01 for point in points) == 1
    return _shares("lengths", "Game length", finding, "moves", points=points, in_words=in_words)


def endings(points: Points) -> FigureData:
    told = listing(f"“{it.x}” in {it.estimate('.1%')}" for it in sorted(points, key=lambda it: -it.y) if it.y)
    finding, in_words = f"The ending is {told} of the games.", len(points) <= MOST_IN_WORDS
    return _shares("endings", "How games end", finding, "ending", points=points, chart="bars", in_words=in_words)
