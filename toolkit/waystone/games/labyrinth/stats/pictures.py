"""The Labyrinth deck, drawn with its statistics."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from waystone.games.labyrinth.cards import Card, Cell
from waystone.games.labyrinth.notation import parse_card
from waystone.games.labyrinth.stats.sampled import shape_name
from waystone.games.labyrinth.views.picture import Canvas
from waystone.support.charts.drawing import BLUE, VERMILION
from waystone.support.charts.figures import FigureData, TwoMeasures
from waystone.support.charts.plots.colours import COLOURS
from waystone.support.charts.plots.frame import GRID, SOFT, add_legend, framed, labelled_axes
from waystone.support.charts.plots.marks import MARKERS

COLUMNS, PITCH = 10, 1.08  # of the cards in a row
WIDTH = 9.5  # inches
VERDICTS = {1: BLUE, 0: SOFT, -1: VERMILION}


def _canvas(table: FigureData, wide: float, high: float, caption: str, inches: float = WIDTH) -> tuple[Figure, Canvas]:
    """It shows so many cards' widths and heights, from the middle of the first."""
    figure, canvas = framed(table, inches, 1.1 + inches * high / wide), Canvas([Cell(0, 0)])
    canvas.inches = inches / wide
    canvas.axes = figure.add_subplot(xlim=(-0.55, wide - 0.55), ylim=(high - 0.55, -0.55), aspect="equal")
    canvas.axes.set_axis_off()
    canvas.axes.set_title(caption, loc="left", fontsize=10, color=SOFT)
    return figure, canvas


def _laid_out(
    table: FigureData, cards: Sequence[Card], row_height: float, caption: str
) -> tuple[Figure, Canvas, list[tuple[float, float]]]:
    figure, canvas = _canvas(table, PITCH * COLUMNS, row_height * math.ceil(len(cards) / COLUMNS) + 0.05, caption)
    places = [(PITCH * (index % COLUMNS), row_height * (index // COLUMNS)) for index in range(len(cards))]
    for place, card in zip(places, cards, strict=True):
        canvas.card(place, card)
    return figure, canvas, places


def deck_figure(table: FigureData) -> Figure:
    cards = [parse_card(str(point.x)).face for point in table.points for _ in range(int(point.y))]
    return _laid_out(table, sorted(cards, key=lambda card: (len(card.mouths), card.shape, card)), PITCH, table.finding)[
        0
    ]


def worth_figure(table: TwoMeasures) -> Figure:
    margin = max(point.margin for point in table.points)
    caption = (
        f"From best to worst: the gain in the final lead, in cards, give or take {margin:.2f}. "
        "Below it, in winning chance.\n"
    )
    if any(point.side_of(0) for point in table.points):
        caption += "Bold and blue: clearly better than average. Bold and red: clearly worse. Grey: not clearly either."
    else:
        caption += "No card's gain in the lead can be told from 0, so this order may be mere chance."
    figure, canvas, places = _laid_out(table, [parse_card(str(it.x)).face for it in table.points], 1.6, caption)
    for (x, y), (lead, win) in zip(places, table.pairs(), strict=True):
        for point, text, below, size in (lead, f"{lead.y:+z.2f}", 0.67, 11), (win, f"{win.y:+z.1%}", 0.9, 8.5):
            side = point.side_of(0)
            canvas.text(
                (x, y + below), text, fontsize=size, color=VERDICTS[side], fontweight="bold" if side else "normal"
            )
    return figure


def pairings_figure(table: FigureData) -> Figure:
    names = table.series_names()
    radius = max(2.5, 0.17 * len(names))
    caption = "A line joins two treasures that are on one card. It is thicker if they share several."
    figure, canvas = _canvas(table, 2 * radius + 3.4, 2 * radius + 2.2, caption, 7.5)
    angles = {name: math.tau * index / len(names) for index, name in enumerate(names)}

    def place(name: str, distance: float = radius) -> tuple[float, float]:
        return radius + 1.15 + distance * math.sin(angles[name]), radius + 0.55 - distance * math.cos(angles[name])

    for point in table.points:
        if str(point.x) < point.series:
            ends = place(str(point.x), radius - 0.42), place(point.series, radius - 0.42)
            canvas.axes.plot(*zip(*ends, strict=True), color=BLUE, alpha=0.55, linewidth=2.2 * point.y - 1)
    for name in names:
        canvas.treasure(name, place(name), 0.72)
        side = math.sin(angles[name])
        alignment = "center" if abs(side) < 0.35 else "left" if side > 0 else "right"
        canvas.text(place(name, radius + 0.6), name[:14], fontsize=8.5, ha=alignment)
    return figure


def taken_figure(table: TwoMeasures) -> Figure:
    """A dot a card."""
    figure, axes = labelled_axes(replace(table, x_label=table.second.y_label), 4.6)
    by_shape, handles = defaultdict(list), []
    for taken, wait in table.pairs():
        by_shape[shape_name(parse_card(str(taken.x)))].append((wait.y, taken.y, wait.margin, taken.margin))
    for index, rows in enumerate(by_shape.values()):
        x, y, x_margin, y_margin = zip(*rows, strict=True)
        marker, colour = MARKERS[index % len(MARKERS)], COLOURS[index % len(COLOURS)]
        axes.errorbar(x, y, y_margin, x_margin, "none", color=colour, alpha=0.3)
        handles += axes.plot(x, y, marker, color=colour)
    add_legend(axes, handles, list(by_shape), "shape")
    axes.set_title("Each mark is one card.", loc="left", fontsize=9, color=SOFT)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(color=GRID)
    return figure
