"""A table of figures as shaded cells. The series are its rows."""

from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from waystone.support.charts.drawing import GREY, INK, literal
from waystone.support.charts.figures import THIN, FigureData, Point
from waystone.support.charts.plots.frame import SOFT, framed, label_places
from waystone.support.messages.words import capitalised

MOST_WITH_NUMBERS = 26  # columns
Colour = tuple[float, float, float, float]


def ink_on(shade: Colour) -> str:
    return "white" if 0.3 * shade[0] + 0.6 * shade[1] + 0.1 * shade[2] < 0.5 else INK


def _scale(data: FigureData) -> tuple[str, Normalize]:
    """Red and blue on the two sides of a reference, and else one colour. Few games do not stretch it."""
    values = [it.y for it in data.points if THIN not in it.note] or [it.y for it in data.points]
    if isinstance(data.reference, float):
        # Intervals stretch it too, so that mere noise looks pale.
        margins = [it.margin for it in data.points if THIN not in it.note] or [0.0]
        reach = max(*(abs(value - data.reference) for value in values), 2 * float(np.median(margins))) or 1
        return "RdBu", Normalize(data.reference - reach, data.reference + reach)
    low = min(values) if data.sampled else 0
    return "Blues", Normalize(low, max(values) if max(values) > low else low + 1)


def _is_clear(point: Point, data: FigureData) -> bool:
    return isinstance(data.reference, float) and point.side_of(data.reference) != 0


def _cell_text(data: FigureData, value: float, reach: float) -> str:
    scale = 100 if data.percent else 1
    is_whole = all(float(it.y).is_integer() for it in data.points)
    digits = 0 if is_whole or scale * reach >= 20 else 1 if scale * reach >= 1 else 2
    return f"{scale * value:{'+' if data.reference == 0 else ''}z.{digits}f}" + ("%" if data.percent else "")


def draw_heat_map(axes: Axes, data: FigureData) -> None:
    series, places, (colours, scale) = data.series_names(), data.places(), _scale(data)
    table, reach = np.full((len(series), len(places)), np.nan), np.ptp(scale.inverse([0, 1]))
    for point in data.points:
        row, column = series.index(point.series), places.index(point.x)
        style: dict[str, Any] = {"color": GREY, "fontstyle": "italic"}
        if THIN not in point.note:
            table[row, column] = point.y
            style = {"color": ink_on(matplotlib.colormaps[colours](scale(point.y)))}
            style["fontweight"] = "bold" if _is_clear(point, data) else "normal"
        if len(places) <= MOST_WITH_NUMBERS:
            size = 9 if len(places) <= 12 else 6.5
            axes.text(column, row, _cell_text(data, point.y, reach), ha="center", va="center", fontsize=size, **style)
    image = axes.imshow(table, cmap=colours, norm=scale, aspect="auto")
    if len(places) > MOST_WITH_NUMBERS:
        axes.figure.colorbar(image, format=PercentFormatter(1) if data.percent else None)
    label_places(axes, places)
    axes.set_yticks(range(len(series)), map(literal, series))
    axes.set(xlabel=literal(data.x_label, 80), ylabel=literal(data.series_label))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    caption = capitalised(data.y_label) + "."
    if data.sampled and isinstance(data.reference, float):
        caption += f" Bold: clearly above or below {data.number(data.reference).replace('.0%', '%')}."
    axes.set_title(literal(caption, 100), loc="left", fontsize=9, color=SOFT)


def heat_map(data: FigureData) -> Figure:
    rows = len(data.series_names())
    figure = framed(data, height=1.7 + (0.22 if rows > 10 else 0.4) * rows)
    draw_heat_map(figure.add_subplot(), data)
    return figure
