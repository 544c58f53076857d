"""Bars, dots and lines. Series differ in marker or hatching as well as in colour."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from waystone.support.charts.drawing import BLUE, GREY, INK, VERMILION, literal
from waystone.support.charts.figures import THIN, FigureData, Point, Value
from waystone.support.charts.plots.colours import colour_of
from waystone.support.charts.plots.frame import GRID, HEIGHT, SOFT, add_legend, label_places, labelled_axes

MARKERS, DASHES, HATCHES = "os^Dv<>PX", ("-", "--", "-.", ":"), ("", "//", "..", "xx", "\\\\", "oo")
FAINT = 0.3
LARGEST_DOT = 400  # its area, in square points
LONG_NAMES = 70  # characters in all. Such names are listed downwards, and the figures run across.


def _errors(points: Sequence[Point]) -> Any:
    """How far each interval reaches down and up."""
    ends = [(point.y, point.y) if point.low is None else (point.low, point.high) for point in points]
    return np.abs(np.array(ends, float).T - [point.y for point in points])


def _is_sideways(data: FigureData) -> bool:
    names = [place for place in data.places() if isinstance(place, str)]
    return data.chart == "dots" and sum(len(name) + 2 for name in names) > LONG_NAMES and len(names) <= 64


def _draw_marks(axes: Axes, data: FigureData, points: Sequence[Point], x: Any, width: float, series: int) -> Any:
    """Bars or dots, those of one look together. Gives one of them, for the legend."""
    looks = [(THIN in point.note, point.low is None, colour_of(data, point, series)) for point in points]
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
    colour, marker = colour_of(data, points[0], series), MARKERS[series % len(MARKERS)]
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
        label_places(axes, places)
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
        axes.axline((data.points[0].y,) * 2, slope=1, **line)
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
    axis.grid(color=GRID)


def marks_chart(data: FigureData) -> Figure:
    series, places = data.series_names(), data.places()
    row_height = (0.3 if len(places) <= 12 else 0.14) + 0.06 * min(len(series), 8)
    figure, axes = labelled_axes(data, 1.5 + len(places) * row_height if _is_sideways(data) else HEIGHT)
    handles = _draw_series(axes, data, series, places)
    if series != [""]:
        add_legend(axes, handles, series, data.series_label)
    _draw_scale(axes, data)
    return figure


def band_chart(data: FigureData) -> Figure:
    """Three series: the lower edge of the middle 80%, the median, and the upper edge."""
    figure, axes = labelled_axes(data)
    low, median, high = ([it.y for it in data.points if it.series == name] for name in data.series_names())
    band = axes.fill_between(data.places(), low, high, color=BLUE, alpha=0.2, linewidth=0)
    (line,) = axes.plot(data.places(), median, color=BLUE, marker="o", markersize=4)
    axes.legend(
        [line, band],
        ["median", "middle 80% of the games"],
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=2,
        frameon=False,
    )
    axes.margins(x=0.01)
    _draw_scale(axes, data)
    return figure


def scatter_chart(data: FigureData) -> Figure:
    """Equal points are one dot, with an area for each."""
    figure, axes = labelled_axes(data, 4.6)
    counts, handles = Counter((it.series, it.x, it.y) for it in data.points), []
    area = min(30, LARGEST_DOT / max(counts.values()))
    for index, name in enumerate(data.series_names()):
        x, y, count = np.array([(x, y, count) for (own, x, y), count in counts.items() if own == name]).T
        style: dict[str, Any] = {
            "color": colour_of(data, Point(0, 0, name), index),
            "marker": MARKERS[index % len(MARKERS)],
        }
        axes.scatter(x, y, np.maximum(count * area, 3), alpha=0.6, linewidth=0, **style)
        handles += axes.plot([], [], linestyle="", **style)
    if data.series_names() != [""]:
        add_legend(axes, handles, data.series_names(), data.series_label)
    if max(counts.values()) > 1:
        axes.set_title("A larger dot stands for more cases.", loc="right", fontsize=8, color=SOFT)
    if all(isinstance(place, int) for place in data.places()):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    _draw_scale(axes, data)
    return figure
