"""The colours of series. A policy or a path has the same in every chart."""

import re
import zlib
from collections.abc import Sequence

from waystone.support.charts.drawing import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, SKY, VERMILION
from waystone.support.charts.figures import FigureData, Point, Value

COLOURS = (BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY, INK)
CARD_COLOURS = {"red": "#D7141A", "yellow": ORANGE, "pink": PURPLE, "green": GREEN, "blue": BLUE}
POLICY_COLOURS = {"random": GREY, "greedy": ORANGE, "heuristic": GREEN, "expert": BLUE, "advisor": PURPLE}
OWN_POLICY_COLOURS = (VERMILION, SKY, INK, "#8C510A", "#5E3C99", "#7F7F00")
POLICY_COLUMNS = ("policy", "policies")


def policy_colour(name: str) -> str:
    """The same in every chart. A second seat of one policy is called `greedy 2`."""
    name = re.sub(r" \d$", "", name)
    lot = zlib.crc32(name.encode(errors="replace"))
    return POLICY_COLOURS.get(name, OWN_POLICY_COLOURS[lot % len(OWN_POLICY_COLOURS)])


def _lineup_colour(lineup: str, lineups: Sequence[Value]) -> str:
    """The colour of the first policy which not all of the line-ups have."""
    names = lineup.split(", ")
    own = (name for name in names if not all(name in str(other).split(", ") for other in lineups))
    return policy_colour(next(own, names[0]))


def colour_of(data: FigureData, point: Point, series: int) -> str:
    if data.series_label == "policies":
        return _lineup_colour(point.series, data.series_names())
    for column, part in zip(data.series_label.split(", "), point.series.split(", "), strict=False):
        if column == "policy":
            return policy_colour(part)
    if data.x_label in POLICY_COLUMNS:
        return _lineup_colour(str(point.x), data.places())
    return CARD_COLOURS.get(point.series or str(point.x), COLOURS[series % len(COLOURS)])
