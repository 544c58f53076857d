"""What every chart has round its marks: a title, a note on its source, labels and a legend."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from waystone.support.charts.drawing import NotebookFigure, literal
from waystone.support.charts.figures import FigureData, Value

WIDTH, HEIGHT = 7.5, 3.9  # in inches
SOFT, GRID = "#555555", "#e4e4e4"


def framed(data: FigureData, width: float = WIDTH, height: float = HEIGHT) -> Figure:
    """A figure without axes."""
    figure = NotebookFigure(figsize=(width, height), dpi=96, layout="constrained")
    notes = ["Sampled. Intervals are 95%." if data.sampled else "Exact."]
    if data.stand_in:
        notes.append("Uses a stand-in deck or board.")
    figure.supxlabel(" ".join(notes), x=0.01, ha="left", fontsize=8, color=SOFT)
    figure.suptitle(literal(data.title[:200], int(10 * width)), x=0.01, ha="left", fontsize=11, fontweight="bold")
    return figure


def labelled_axes(data: FigureData, height: float = HEIGHT) -> tuple[Figure, Axes]:
    figure = framed(data, height=height)
    axes = figure.add_subplot(xlabel=literal(data.x_label, 80), ylabel=literal(data.y_label, 36))
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    return figure, axes


def add_legend(axes: Axes, handles: Sequence[Any], names: Sequence[str], title: str) -> None:
    labels = [literal(name, 24) for name in names]
    axes.legend(handles, labels, title=literal(title, 24), loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def label_places(axes: Axes, places: Sequence[Value]) -> None:
    step = -(-len(places) // 64)
    labels = [literal(place, 24) for place in places][::step]
    crowded = len(labels) * max(map(len, labels), default=0) > 80
    axes.set_xticks(
        range(0, len(places), step),
        labels,
        rotation=(90 if len(labels) > 20 else 35) if crowded else 0,
        ha="right" if crowded and len(labels) <= 20 else "center",
    )
