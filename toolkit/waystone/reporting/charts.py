"""An Exhibit as a matplotlib figure. Series differ in marker or hatching as well as in colour."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from waystone.contract.exhibits import Exhibit, Point, Value
from waystone.io.drawing import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, SKY, VERMILION, literal
from waystone.io.plotting import in_own_style

COLOURS = (BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY, INK)
NAMED = {"red": VERMILION, "yellow": ORANGE, "pink": PURPLE, "green": GREEN, "blue": BLUE}
MARKERS, DASHES, HATCHES = "os^Dv<>PX", ("-", "--", "-.", ":"), ("", "//", "..", "xx", "\\\\", "oo")


def _errors(points: Sequence[Point]) -> Any:
    if any(point.low is None for point in points):
        return None
    return np.abs(np.array([(point.low, point.high) for point in points], float).T - [point.y for point in points])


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


def _draw_series(axes: Axes, exhibit: Exhibit, series: Sequence[str], places: Sequence[Value]) -> list[Any]:
    numeric = not any(isinstance(place, str) for place in places) and (exhibit.chart == "lines" or len(places) > 12)
    width, handles = (0.8 if exhibit.chart == "bars" else 0.5) / len(series), []
    for index, name in enumerate(series):
        points = [point for point in exhibit.points if point.series == name]
        x = np.array([point.x if numeric else places.index(point.x) for point in points], float)
        y, errors, shift = (
            np.array([point.y for point in points]),
            _errors(points),
            (index - (len(series) - 1) / 2) * width,
        )
        colour, marker = NAMED.get(name, COLOURS[index % len(COLOURS)]), MARKERS[index % len(MARKERS)]
        handle: Any
        if exhibit.chart == "bars":
            style = {"color": colour, "hatch": HATCHES[index % len(HATCHES)], "edgecolor": "white", "linewidth": 0}
            handle = axes.bar(x + shift, y, width, yerr=errors, error_kw={"ecolor": INK, "elinewidth": 1}, **style)  # type: ignore[arg-type]
        elif exhibit.chart == "dots":
            handle = axes.errorbar(x + shift, y, errors, fmt=marker, color=colour, capsize=4)
        else:
            dashes, every = DASHES[index % len(DASHES)], max(1, len(x) // 16)
            (handle,) = axes.plot(x, y, color=colour, linestyle=dashes, marker=marker, markersize=4, markevery=every)
            if errors is not None:
                axes.fill_between(x, y - errors[0], y + errors[1], color=colour, alpha=0.2, linewidth=0)
        handles.append(handle)
    if not numeric:
        _label_places(axes, places)
        axes.set_xlim(-0.6, len(places) - 0.4)
    elif all(isinstance(place, int) for place in places):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return handles


def _draw_grid(axes: Axes, exhibit: Exhibit, series: Sequence[str], places: Sequence[Value]) -> None:
    table = np.zeros((len(series), len(places)))
    highest = max(point.y for point in exhibit.points)
    for point in exhibit.points:
        row, column = series.index(point.series), places.index(point.x)
        table[row, column] = point.y
        axes.text(column, row, exhibit.number(point.y), ha="center", va="center", fontsize=8)
    axes.imshow(table, cmap="Blues", vmin=0, vmax=2 * highest or 1, aspect="auto")
    _label_places(axes, places)
    axes.set_yticks(range(len(series)), map(literal, series))
    axes.set_ylabel(literal(exhibit.series_label))


@in_own_style
def chart(exhibit: Exhibit) -> Figure:
    """The figure of one of the tables that `exhibits()` gives."""
    series, places = exhibit.series_names(), exhibit.places()
    tall = exhibit.chart == "grid" and len(series) > 10
    figure = Figure(figsize=(7.5, 1.5 + 0.22 * len(series) if tall else 4.3), dpi=96, layout="constrained")
    axes = figure.add_subplot()
    notes = ["Sampled, with 95% intervals." if exhibit.sampled else "Exact."]
    notes += ["Uses a stand-in deck or board."] * exhibit.stand_in
    figure.supxlabel(" ".join(notes), x=0.99, ha="right", fontsize=8, color="#555555")
    axes.set_title(literal(exhibit.title[:200], 75), loc="left", fontsize=11, fontweight="bold")
    axes.set(xlabel=literal(exhibit.x_label, 80), ylabel=literal(exhibit.y_label, 45))
    if not exhibit.points:
        axes.text(0.5, 0.5, "none", ha="center", color=GREY)
        axes.set(xticks=[], yticks=[])
    elif exhibit.chart == "grid":
        _draw_grid(axes, exhibit, series, places)
    else:
        handles = _draw_series(axes, exhibit, series, places)
        if series != [""]:
            labels = [literal(name, 24) for name in series]
            axes.legend(
                handles,
                labels,
                title=literal(exhibit.series_label, 24),
                loc="upper left",
                bbox_to_anchor=(1, 1),
                frameon=False,
            )
        if exhibit.reference == "diagonal":
            axes.axline((0, 0), slope=1, color=GREY, linestyle=":", zorder=0)
        elif isinstance(exhibit.reference, float):
            axes.axhline(exhibit.reference, color=GREY, linestyle=":", zorder=0)
        if exhibit.percent:
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        elif all(isinstance(point.y, int) for point in exhibit.points):
            axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
        axes.grid(axis="y", color="#e4e4e4")
    return figure
