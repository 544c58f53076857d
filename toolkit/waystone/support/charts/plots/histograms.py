"""Distributions, one above the other on the same scale, each with its median and its middle 80%."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from waystone.support.charts.drawing import INK, literal
from waystone.support.charts.figures import FigureData
from waystone.support.charts.plots.colours import colour_of
from waystone.support.charts.plots.frame import GRID, SOFT, framed
from waystone.support.statistics.histograms import percentile

WIDTHS = 1, 2, 5, 10, 20, 50, 100
MOST_BARS = 45
RARE = 0.0005  # the scale leaves out so much of either tail, lest one odd game squeeze all the others
HEADROOM = 1.3  # above the highest bar, for the marks


def _draw_whole_numbers(axes: Axes, shares: dict[int, float], width: int, colour: str) -> None:
    bins = Counter[int]()
    for value, share in shares.items():
        bins[value // width * width] += share  # type: ignore[assignment]
    axes.bar(np.array(list(bins)) + (width - 1) / 2, list(bins.values()), 0.92 * width, color=colour)
    low, median, high = (percentile(shares, share) for share in (0.1, 0.5, 0.9))
    axes.axvspan(low - 0.5, high + 0.5, color=colour, alpha=0.15, linewidth=0, zorder=0)
    axes.axvline(median, color=INK, linewidth=1.6)
    label: dict[str, Any] = {"textcoords": "offset points", "va": "top", "fontsize": 9}
    axes.annotate(f"median {median}", (median, 1), (4, -2), axes.get_xaxis_transform(), fontweight="bold", **label)
    axes.set_title(f"shaded: the middle 80%, from {low} to {high}", loc="right", fontsize=8.5, color=SOFT, pad=3)


def histograms(data: FigureData) -> Figure:
    """Values that are in bins already get no marks, which would be less exact than they look."""
    names, places = data.series_names(), np.array(data.places(), float)
    figure = framed(data, height=1.2 + (2.2 if len(names) == 1 else 1.25) * len(names))
    panels = figure.subplots(len(names), sharex=True, sharey=True, squeeze=False)[:, 0]
    series = [[point for point in data.points if point.series == name] for name in names]
    step = np.diff(places).min() if len(places) > 1 else 1
    is_whole, width = step == 1 and not (places % 1).any(), 1
    if is_whole:
        tables = [{int(point.x): point.y for point in points} for points in series]
        first, last = min(percentile(it, RARE) for it in tables), max(percentile(it, 1 - RARE) for it in tables)
        width = next((width for width in WIDTHS if last - first < MOST_BARS * width), WIDTHS[-1])
        panels[0].set_xlim(first - width - 0.5, last + width + 0.5)
        panels[0].xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    for index, (axes, points) in enumerate(zip(panels, series, strict=True)):
        colour = colour_of(data, points[0], 0)
        if is_whole:
            _draw_whole_numbers(axes, tables[index], width, colour)
        else:
            axes.bar([it.x for it in points], [it.y for it in points], 0.92 * step, color=colour)
        name = literal(names[index][:40])
        if name[:1].isdigit() or name[:1] == "-":
            name = f"{literal(data.series_label)} {name}"
        axes.set_title(name, loc="left", fontsize=10, pad=3)
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
        axes.yaxis.grid(color=GRID)
    panels[0].set_ylim(0, HEADROOM * max(it.dataLim.y1 for it in panels))
    panels[0].yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    panels[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panels[-1].set_xlabel(literal(data.x_label + (f" (in bins of {width})" if width > 1 else ""), 80))
    figure.supylabel(literal(data.y_label, 36), fontsize=10)
    return figure
