"""The charts below explained moves: each one's final score, and where it loses to the first."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from waystone.support.charts.drawing import BLUE, GREEN, INK, ORANGE, PURPLE
from waystone.support.charts.settings import in_own_style
from waystone.support.messages.language import _

Parts = Mapping[str, tuple[float, tuple[float, float]]]  # by source: the first move's gain, and its interval
LOOKS = (BLUE, "-", ""), (ORANGE, "--", "//"), (GREEN, "-.", ".."), (PURPLE, ":", "xx")
CHART_INCHES, LEAST_WIDTH, MOST_BINS = 3.2, 9, 16


def _draw_scores(axes: Axes, distributions: Sequence[Mapping[int, float]], playouts: int) -> None:
    low, high = min(map(min, distributions)), max(map(max, distributions))
    width = -(-(high - low + 1) // MOST_BINS)
    edges = np.arange(low, high + width + 1, width) - 0.5
    for number, (scores, (colour, dashes, _hatch)) in enumerate(zip(distributions, LOOKS, strict=False), 1):
        chances = np.histogram(list(scores), edges, weights=list(scores.values()))[0]
        axes.plot(
            edges[1:] - width / 2, chances, dashes, marker=".", color=colour, label=_("move {number}", number=number)
        )
    axes.set_title(_("Your final score, in {playouts:,} playouts", playouts=playouts), loc="left", fontweight="bold")
    label = _("final score, in bins of {width}", width=width) if width > 1 else _("final score")
    axes.set(xlabel=label, ylabel=_("chance"), ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(frameon=False)


def _draw_parts(axes: Axes, by_move: Sequence[Parts]) -> None:
    sources = [source for source in by_move[0] if any(parts[source][0] for parts in by_move)] or list(by_move[0])
    width = 0.8 / len(by_move)
    for number, (parts, (colour, _dashes, hatch)) in enumerate(zip(by_move, LOOKS[1:], strict=False)):
        x = np.arange(len(sources)) - 0.4 + width * (number + 0.5)
        gains, margins = zip(*((-parts[it][0], parts[it][1][1] - parts[it][0]) for it in sources), strict=True)
        label = _("move {number}", number=number + 2)
        axes.bar(x, gains, width, yerr=margins, color=colour, hatch=hatch, ec="white", label=label)
    axes.axhline(0, color=INK, linewidth=0.8)
    axes.set_xticks(range(len(sources)), sources)
    axes.set_title(_("The final lead against move 1, by source"), loc="left", fontweight="bold")
    axes.set_ylabel(_("gain, with 95% intervals"))
    axes.legend(frameon=False)


@in_own_style
def add_charts(figure: Figure, scores: Sequence[Mapping[int, float]], parts: Sequence[Parts], playouts: int) -> Figure:
    """Add the charts below the figure's panels."""
    panels, (width, height) = figure.axes, figure.get_size_inches()
    figure.set_size_inches(max(width, LEAST_WIDTH), height + CHART_INCHES)
    rows = figure.add_gridspec(2, 1, height_ratios=[height, CHART_INCHES])
    cells = rows[0].subgridspec(*panels[0].get_subplotspec().get_geometry()[:2])  # type: ignore[union-attr]
    for number, panel in enumerate(panels):
        panel.set_subplotspec(cells[number])
    below = rows[1].subgridspec(1, 1 + (len(parts) > 1))
    charts = [figure.add_subplot(below[column]) for column in range(below.ncols)]
    _draw_scores(charts[0], scores, playouts)
    for chart in charts[1:]:
        _draw_parts(chart, parts[1:])
    for chart in charts:
        chart.spines[["top", "right"]].set_visible(False)
    return figure
