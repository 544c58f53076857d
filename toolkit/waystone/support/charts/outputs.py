"""The pictures and reports that a command writes beside its answer. One that cannot be written does not cost that."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from waystone.support.charts.settings import load_matplotlib
from waystone.support.files.reading import FilePath
from waystone.support.messages.errors import keeping

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def write_picture(result: Any, figure: Callable[[], "Figure"], path: FilePath | None) -> None:
    if path is None:
        return
    load_matplotlib()
    from waystone.support.charts.drawing import save_figure

    with keeping(result):
        save_figure(figure(), path)
    logging.getLogger("waystone").info("Wrote %s", path)


def write_report_of(result: Any, folder: FilePath | None, csv_style: str) -> None:
    if folder is None:
        return
    from waystone.support.charts.reports import write_report

    with keeping(result):
        report = write_report(result, folder, csv_style=csv_style)
    logging.getLogger("waystone").info("Wrote %s", report.files[0])
