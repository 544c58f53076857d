"""What simulated games of Keltis tell about the cards and the board."""

import functools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from waystone.games.base.parts import Catalogue
from waystone.games.keltis.board import Board
from waystone.games.keltis.cards import DECK, END, GOAL
from waystone.games.keltis.notation import parse_card
from waystone.games.keltis.rules import Position
from waystone.support.charts.figures import FigureData, Point, TwoMeasures, Value, drawn_by

UNITS = "points"
PICTURES = "waystone.games.keltis.stats.pictures"


def catalogue(equipment: Board | None, layout: Position) -> Catalogue:
    return Catalogue(Counter(map(str, DECK)), str)


def traits(card: str) -> dict[str, tuple[Value, ...]]:
    colour, value = parse_card(card)
    return {"value": (value,), "colour": (str(colour),)}


def cards_played(moves: Mapping[str, Any]) -> Any:
    return np.strings.add(moves["colour"], moves["value"].astype(str))


def with_picture(worth: TwoMeasures) -> TwoMeasures:
    return replace(worth, draw=drawn_by(PICTURES, "worth_figure"))


def event_range(kind: str, layout: Position) -> tuple[int, int]:
    return 0, 1


def _by_field(means: Mapping[Any, Point]) -> tuple[Point, ...]:
    return tuple(replace(point, x=step, series=str(colour)) for (colour, step), point in means.items() if step)


def _extremes(points: Sequence[Point]) -> tuple[Point, Point]:
    return min(points, key=lambda point: point.y), max(points, key=lambda point: point.y)


def of_events(means: Mapping[str, Mapping[Any, Point]], layout: Position) -> list[FigureData]:
    reached, stones = _by_field(means["reached"]), _by_field(means.get("stone", {}))
    on_the_board = functools.partial(
        FigureData, x_label="step", series_label="path", chart="grid", percent=True, sampled=True
    )

    def share_at(step: int) -> str:
        low, high = (f"{point.y:.0%}" for point in _extremes([point for point in reached if point.x == step]))
        return low if low == high else f"{low} to {high}"

    finding = (
        f"Depending on the path, a player enters it in {share_at(1)} of the games, reaches its goal area in "
        f"{share_at(GOAL)}, and its end in {share_at(END)}."
    )
    board = on_the_board(
        "fields_reached",
        "How far the figures get",
        finding,
        y_label="share of the players who reach the field",
        points=reached,
        draw=drawn_by(PICTURES, "board_figure", stones=stones, points_by_step=layout.points_by_step),
    )
    if not stones:
        return [board]
    least, most = (
        f"in {point.estimate('.1%')} of the games on {point.series} {point.x}" for point in _extremes(stones)
    )
    finding = f"A wishing stone is won {most}, and {least}."
    label = "share of the stones on the field that are won"
    return [
        board,
        on_the_board("stones_won", "Wishing stones won", finding, y_label=label, points=stones, in_words=True),
    ]
