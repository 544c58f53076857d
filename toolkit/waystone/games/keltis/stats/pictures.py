"""The Keltis deck and board, drawn with their statistics."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from waystone.games.keltis.cards import COLOURS, END, GOAL, PATHS, VALUES, Card
from waystone.games.keltis.notation import parse_card, parse_colour
from waystone.games.keltis.views.look import HUES, ICONS
from waystone.games.keltis.views.picture import draw_card
from waystone.support.charts.figures import FigureData, Point, TwoMeasures
from waystone.support.charts.icons import draw_icon
from waystone.support.charts.plots.frame import SOFT, framed
from waystone.support.charts.plots.heat_map import draw_heat_map, ink_on


def deck_figure(table: FigureData) -> Figure:
    figure = framed(table, height=4.1)
    axes = figure.add_subplot(xlim=(-0.5, VALUES - 0.5), ylim=(1.1 * PATHS - 0.5, -0.6), aspect="equal")
    axes.set_axis_off()
    axes.set_title(table.finding, loc="left", fontsize=9, color=SOFT)
    for point in table.points:
        card = Card(parse_colour(point.series), int(point.x))
        draw_card(axes, card.value, 1.1 * card.colour, card)
    return figure


def worth_figure(table: TwoMeasures) -> Figure:
    figure = framed(table, height=6.2)
    for axes, measure in zip(figure.subplots(2), (table, table.second), strict=True):
        by_card = sorted(((parse_card(str(it.x)), it) for it in measure.points), key=lambda pair: pair[0])
        points = tuple(replace(it, x=card.value, series=str(card.colour)) for card, it in by_card)
        draw_heat_map(axes, replace(measure, points=points, x_label="value", series_label=""))
    return figure


def board_figure(table: FigureData, stones: Sequence[Point], points_by_step: Sequence[int]) -> Figure:
    figure = framed(table, 8, 5.2)
    axes = figure.add_subplot(xlim=(-0.3, END + 0.5), ylim=(PATHS - 0.45, -1.1), aspect="equal")
    axes.set_axis_off()
    caption = "Shaded: how often a player's figure gets so far. By a stone: how often one that lies there is won."
    axes.set_title(caption, loc="left", fontsize=9, color=SOFT)
    centred: dict[str, Any] = {"ha": "center", "va": "center"}
    for step in range(1, END + 1):
        words = f"{'goal' if step >= GOAL else 'step'} {step}\n{points_by_step[step]:+}"
        axes.text(step, -0.8, words, fontsize=8.5, color=SOFT, **centred)
    for colour in COLOURS:
        axes.text(0.42, colour, str(colour), ha="right", va="center", color=HUES[str(colour)], fontweight="bold")
    won = {(point.series, point.x): point.y for point in stones}
    for point in table.points:
        x, y, shade = int(point.x), parse_colour(point.series), matplotlib.colormaps["Greens"](0.85 * point.y)
        axes.add_patch(FancyBboxPatch((x - 0.4, y - 0.4), 0.8, 0.8, "round,pad=0.06", fc=shade, ec="#cccccc"))
        axes.text(x, y - 0.14, f"{point.y:.0%}", fontsize=11, fontweight="bold", color=ink_on(shade), **centred)
        if (share := won.get((point.series, point.x))) is not None:
            draw_icon(axes, ICONS["stone"], x - 0.25, y + 0.24, 0.26)
            axes.text(x + 0.14, y + 0.25, f"{share:.0%}", fontsize=8.5, color=ink_on(shade), **centred)
    return figure
