"""A FigureData as a matplotlib figure."""

from matplotlib.figure import Figure

from waystone.support.charts.drawing import GREY
from waystone.support.charts.figures import FigureData
from waystone.support.charts.plots.frame import labelled_axes
from waystone.support.charts.plots.heat_map import heat_map
from waystone.support.charts.plots.histograms import histograms
from waystone.support.charts.plots.marks import band_chart, marks_chart, scatter_chart
from waystone.support.charts.settings import in_own_style

KINDS = {"grid": heat_map, "histograms": histograms, "band": band_chart, "scatter": scatter_chart}


@in_own_style
def chart(data: FigureData) -> Figure:
    """The figure of one of the tables that `exhibits()` gives."""
    if not data.points:
        figure, axes = labelled_axes(data)
        axes.text(0.5, 0.5, "none", ha="center", color=GREY)
        axes.set(xticks=[], yticks=[])
        return figure
    return (data.draw or KINDS.get(data.chart, marks_chart))(data)
