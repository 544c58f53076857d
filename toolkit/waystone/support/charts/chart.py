"""An Exhibit as a matplotlib figure. Series differ in marker or hatching as well as in colour."""

import re
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from waystone.support.charts.drawing import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, SKY, VERMILION, literal
from waystone.support.charts.figures import THIN, FigureData, Point, Value
from waystone.support.charts.settings import in_own_style

COLOURS = (BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY, INK)
CARD_COLOURS = {"red": "#D7141A", "yellow": ORANGE, "pink": PURPLE, "green": GREEN, "blue": BLUE}
POLICY_COLOURS = {"random": GREY, "greedy": ORANGE, "heuristic": GREEN, "expert": BLUE, "advisor": PURPLE}
OWN_POLICY_COLOURS = (VERMILION, SKY, INK, "#8C510A", "#5E3C99", "#7F7F00")
POLICY_COLUMNS = ("policy", "policies")
MARKERS, DASHES, HATCHES = "os^Dv<>PX", ("-", "--", "-.", ":"), ("", "//", "..", "xx", "\\\\", "oo")
FAINT = 0.3
LONG_NAMES = 70  # characters in all. Such names are listed downwards, and the figures run across.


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


def _colour(data: FigureData, point: Point, series: int) -> str:
    if data.series_label == "policies":
        return _lineup_colour(point.series, data.series_names())
    for column, part in zip(data.series_label.split(", "), point.series.split(", "), strict=False):
        if column == "policy":
            return policy_colour(part)
    if data.x_label in POLICY_COLUMNS:
        return _lineup_colour(str(point.x), data.places())
    return CARD_COLOURS.get(point.series or str(point.x), COLOURS[series % len(COLOURS)])


def _errors(points: Sequence[Point]) -> Any:
    """How far each interval reaches down and up."""
    ends = [(point.y, point.y) if point.low is None else (point.low, point.high) for point in points]
    return np.abs(np.array(ends, float).T - [point.y for point in points])


def _is_sideways(data: FigureData) -> bool:
    names = [place for place in data.places() if isinstance(place, str)]
    return data.chart == "dots" and sum(len(name) + 2 for name in names) > LONG_NAMES and len(names) <= 64


def _label_places(axes: Axes, places: Sequence[Value]) -> None:
    step = -(-len(places) // 64)
    labels = [literal(place, 24) for place in places][::step]
    crowded = len(labels) * max(map(len, labels), default=0) > 80
    axes.set_xticks(
        range(0, len(places), step),
        labels,
        rotation=(90 if len(labels) > 20 else 35) * crowded,
        ha="right" if crowded and len(labels) <= 20 else "center",
    )


def _draw_marks(axes: Axes, data: FigureData, points: Sequence[Point], x: Any, width: float, series: int) -> Any:
    """Bars or dots, those of one look together. Gives one of them, for the legend."""
    looks = [(THIN in point.note, point.low is None, _colour(data, point, series)) for point in points]
    handles: list[Any] = []
    for is_thin, lacks_interval, colour in sorted(set(looks)):
        chosen = [index for index, look in enumerate(looks) if look == (is_thin, lacks_interval, colour)]
        y, errors = [points[index].y for index in chosen], _errors([points[index] for index in chosen])
        style: dict[str, Any] = {"color": colour, "alpha": FAINT if is_thin else 1}
        if data.chart == "bars":
            style |= {"hatch": HATCHES[series % len(HATCHES)], "edgecolor": "white", "linewidth": 0}
            style |= {"yerr": errors, "error_kw": {"ecolor": INK, "elinewidth": 1}} if data.sampled else {}
            handles.append(axes.bar(x[chosen], y, width, **style))
            continue
        style |= {"fmt": MARKERS[series % len(MARKERS)], "capsize": 0 if lacks_interval else 3, "markersize": 5}
        if _is_sideways(data):
            handles.append(axes.errorbar(y, x[chosen], xerr=errors, **style))
        else:
            handles.append(axes.errorbar(x[chosen], y, errors, **style))
    return handles[0]


def _draw_line(axes: Axes, data: FigureData, points: Sequence[Point], x: Any, series: int) -> Any:
    """Points from few games are not joined up."""
    colour, marker = _colour(data, points[0], series), MARKERS[series % len(MARKERS)]
    y, is_thin = np.array([point.y for point in points]), np.array([THIN in point.note for point in points])
    axes.plot(x[is_thin], y[is_thin], marker, color=colour, markersize=4, alpha=FAINT)
    for number, (at, point) in enumerate((at, point) for at, point in zip(x, points, strict=True) if point.mark):
        axes.plot(at, point.y, "o", markersize=11, markerfacecolor="none", markeredgecolor=VERMILION, markeredgewidth=2)
        shift = (0, -17 - 10 * (number % 2) if point.y > 0.15 else 11)
        label: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "fontsize": 8, "color": INK}
        axes.annotate(literal(f"{point.x}: {point.mark}"), (at, point.y), shift, **label)
    x, y, errors = x[~is_thin], y[~is_thin], _errors(points)[:, ~is_thin]
    style: dict[str, Any] = {"linestyle": DASHES[series % len(DASHES)], "markevery": max(1, len(x) // 16)}
    axes.fill_between(x, y - errors[0], y + errors[1], color=colour, alpha=0.2, linewidth=0)
    return axes.plot(x, y, color=colour, marker=marker, markersize=4, **style)[0]


def _draw_series(axes: Axes, data: FigureData, series: Sequence[str], places: Sequence[Value]) -> list[Any]:
    is_whole = all(isinstance(place, int) for place in places)
    is_scale = not any(isinstance(place, str) for place in places)
    is_scale &= data.chart == "lines" or len(places) > 12 or not is_whole
    spacing = np.diff(np.array(places, float)).min() if is_scale and len(places) > 1 else 1
    width, handles = spacing * (0.8 if data.chart == "bars" else 0.5) / len(series), []
    for index, name in enumerate(series):
        points = [point for point in data.points if point.series == name]
        x = np.array([point.x if is_scale else places.index(point.x) for point in points], float)
        if data.chart == "lines":
            handles.append(_draw_line(axes, data, points, x, index))
        else:
            shift = (index - (len(series) - 1) / 2) * width
            handles.append(_draw_marks(axes, data, points, x + shift, width, index))
    if _is_sideways(data):
        axes.set_yticks(range(len(places)), [literal(str(place)[:120], 40) for place in places])
        axes.set_ylim(len(places) - 0.4, -0.6)
    elif not is_scale:
        _label_places(axes, places)
        axes.set_xlim(-0.6, len(places) - 0.4)
    elif is_whole:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return handles


def _draw_scale(axes: Axes, data: FigureData) -> None:
    """The axis of the figures, with its grid and its reference."""
    is_sideways = _is_sideways(data)
    axis = axes.xaxis if is_sideways else axes.yaxis
    line: dict[str, Any] = {"color": GREY, "linestyle": ":", "zorder": 0}
    if data.reference == "diagonal":
        axes.axline((0, 0), slope=1, **line)
    elif isinstance(data.reference, float):
        (axes.axvline if is_sideways else axes.axhline)(data.reference, **line)
    if data.percent:
        axis.set_major_formatter(PercentFormatter(1))
        if data.reference == "diagonal":
            axes.xaxis.set_major_formatter(PercentFormatter(1))
    elif all(isinstance(point.y, int) for point in data.points):
        axis.set_major_locator(MaxNLocator(integer=True))
    if is_sideways:
        axes.set(xlabel=literal(data.y_label, 60), ylabel="")
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    axis.grid(color="#e4e4e4")


def _draw_grid(axes: Axes, data: FigureData, series: Sequence[str], places: Sequence[Value]) -> None:
    table = np.zeros((len(series), len(places)))
    highest = max(point.y for point in data.points)
    for point in data.points:
        row, column = series.index(point.series), places.index(point.x)
        table[row, column] = point.y
        axes.text(column, row, data.number(point.y), ha="center", va="center", fontsize=8)
    axes.imshow(table, cmap="Blues", vmin=0, vmax=2 * highest or 1, aspect="auto")
    _label_places(axes, places)
    axes.set_yticks(range(len(series)), map(literal, series))
    axes.set_ylabel(literal(data.series_label))


@in_own_style
def chart(data: FigureData) -> Figure:
    """The figure of one of the tables that `exhibits()` gives."""
    series, places = data.series_names(), data.places()
    height = 1.5 + 0.22 * len(series) if data.chart == "grid" and len(series) > 10 else 3.9
    height = 1.5 + len(places) * (0.3 + 0.06 * min(len(series), 8)) if _is_sideways(data) else height
    figure = Figure(figsize=(7.5, height), dpi=96, layout="constrained")
    axes = figure.add_subplot()
    notes = ["Sampled, with 95% intervals." if data.sampled else "Exact."]
    if data.stand_in:
        notes.append("Uses a stand-in deck or board.")
    figure.supxlabel(" ".join(notes), x=0.99, ha="right", fontsize=8, color="#555555")
    figure.suptitle(literal(data.title[:200], 75), x=0.01, ha="left", fontsize=11, fontweight="bold")
    axes.set(xlabel=literal(data.x_label, 80), ylabel=literal(data.y_label, 36))
    if not data.points:
        axes.text(0.5, 0.5, "none", ha="center", color=GREY)
        axes.set(xticks=[], yticks=[])
    elif data.chart == "grid":
        _draw_grid(axes, data, series, places)
    else:
        handles = _draw_series(axes, data, series, places)
        if series != [""]:
            labels = [literal(name, 24) for name in series]
            axes.legend(
                handles,
                labels,
                title=literal(data.series_label, 24),
                loc="upper left",
                bbox_to_anchor=(1, 1),
                frameon=False,
            )
        _draw_scale(axes, data)
    return figure
