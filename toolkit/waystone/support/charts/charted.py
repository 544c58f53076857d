"""The base of results that have charts."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from waystone.support.charts.figures import FigureData
from waystone.support.charts.settings import load_matplotlib
from waystone.support.messages.errors import InputError, quoted, suggestion
from waystone.support.messages.words import fold_word
from waystone.support.results import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def figure_of(table: FigureData) -> "Figure":
    load_matplotlib()
    from waystone.support.charts.chart import chart

    return chart(table)


class ResultWithCharts(Result, ABC):
    @abstractmethod
    def exhibits(self) -> list[FigureData]:
        """The tables behind its charts."""

    def exhibit(self, name: str) -> FigureData:
        """The table of that name, or of that title."""
        tables = {fold_word(key): table for table in self.exhibits() for key in (table.title, table.name)}
        if fold_word(str(name)) not in tables:
            names = [table.name for table in self.exhibits()]
            raise InputError(f"there is no table {quoted(name)}. {suggestion(str(name), names)}", field="table")
        return tables[fold_word(name)]

    def figure(self, name: str | None = None) -> "Figure":
        """The chart of that name, as a matplotlib figure. By default it is the first that has something to show."""
        if name is not None:
            return figure_of(self.exhibit(name))
        tables = self.exhibits()
        return figure_of(next(filter(FigureData.needs_a_chart, tables), tables[0]))

    def to_frame(self, table: str | None = None) -> Any:
        """The main table as a pandas DataFrame, or the table of that name under its own column names."""
        return super().to_frame() if table is None else self.exhibit(table).to_frame()
