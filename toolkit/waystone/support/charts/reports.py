"""The charts and the report of any result that has them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from waystone.support.charts.charted import ResultWithCharts, figure_of
from waystone.support.charts.page import Page, Report, write_page
from waystone.support.declaring.checking import checked
from waystone.support.files.formats.spreadsheets import csv_style_named
from waystone.support.files.reading import FilePath
from waystone.support.messages.language import ENGLISH, language

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@runtime_checkable
class ResultWithReport(Protocol):
    def page(self) -> Page: ...


@checked
def figures(result: ResultWithCharts) -> dict[str, "Figure"]:
    """Draw the charts of a Simulation, Stats, Review, Careers or Report, and give them by name.

    >>> "longest_colour" in waystone.figures(waystone.stats("keltis"))
    True
    """
    return {exhibit.name: figure_of(exhibit) for exhibit in result.exhibits() if exhibit.chart != "none"}


@checked
@language(ENGLISH)
def write_report(
    result: ResultWithReport, output: FilePath, *, formats: Sequence[str] | str = ("png",), csv_style: str = "plain"
) -> Report:
    """Write the report of a Simulation, Stats, Review or Careers: index.html, the figures and their numbers.

    >>> _ = waystone.write_report(waystone.stats("keltis"), "out")
    """
    return write_page(output, result.page(), formats, csv_style_named(csv_style))
