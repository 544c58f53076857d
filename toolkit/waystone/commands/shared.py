"""Parameters that several commands have, and what turns their values into the library's."""

import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

from waystone.commands.declaring import Parameter
from waystone.games.base.position import Position, Record
from waystone.games.registry import GAMES
from waystone.positions.hidden import visible
from waystone.positions.loading import load_record
from waystone.support.charts.page import check_report_folder
from waystone.support.charts.reports import write_report
from waystone.support.charts.settings import load_matplotlib
from waystone.support.files.output import check_file, picture_format
from waystone.support.files.spreadsheets import CSV_STYLES, csv_style_named
from waystone.support.limits.limit import Limit, parse_memory
from waystone.support.messages.words import listing

PositionSource = str | Record  # a path, - for standard input, or what a front end has already read


def _check_picture(path: Path) -> None:
    picture_format(path)
    check_file(path)


def picture_of(figure: Callable[[Any], Any]) -> Parameter:
    def write(result: Any, path: Path, values: Mapping[str, Any]) -> Path:
        load_matplotlib()
        from waystone.support.charts.drawing import save_figure

        save_figure(figure(result), path)
        return path

    return Parameter("Draw it as PNG, SVG or PDF.", "FILE", role="output", check=_check_picture, write=write)


def _write_report(result: Any, folder: Path, values: Mapping[str, Any]) -> str:
    return write_report(result, folder, csv_style=values["csv_style"]).files[0]


PositionFile = Annotated[
    PositionSource,
    Parameter("A TOML or JSON file, or - for standard input.", "POSITION", positional=True, role="position"),
]
GameName = Annotated[str, Parameter(" or ".join(GAMES), "GAME", positional=True)]
AtMove = Annotated[int | None, Parameter("Of a record: the position after its first K moves.", "K")]
Open = Annotated[bool, Parameter("Of an unfinished game against the engine: use its hidden cards too.")]
Seed = Annotated[int | None, Parameter("Makes every random choice repeatable.")]
Players = Annotated[int, Parameter("How many players.")]
TimeLimit = Annotated[
    float | None, Parameter("When to give the best answer so far. Default: 30.", "SECONDS", field="seconds")
]
Threads = Annotated[int | None, Parameter("Default: all cores.")]
Memory = Annotated[str, Parameter("For the search's tables, as in 512MB.", "SIZE", check=parse_memory)]
Scheduler = Annotated[str | None, Parameter("Run on this Dask cluster.", "ADDRESS", role="output")]
AllowCode = Annotated[bool, Parameter("Start the py: and run: policies that the file names. Only if you trust it.")]
CsvStyleName = Annotated[
    str,
    Parameter(
        f"Of CSV files: {listing(CSV_STYLES, 'or')}. The last two have semicolons.", "STYLE", check=csv_style_named
    ),
]
ReportFolder = Annotated[
    Path | None,
    Parameter("Write a report there.", "DIR", role="output", check=check_report_folder, write=_write_report),
]


def warn(text: str) -> None:
    logging.getLogger("waystone").warning("warning: %s", text)


def read_whole_record(source: PositionSource) -> Record:
    if isinstance(source, Record):
        return source
    record = load_record(source)
    for warning in record.start.notes.warnings:
        warn(warning)
    return record


def read_record(source: PositionSource, open: bool) -> Record:
    return visible(read_whole_record(source), open=open)


def read_position(source: PositionSource, at_move: int | None, open: bool) -> Position:
    return read_record(source, open).at(at_move)


def limit_of(seconds: float | None, threads: int | None = None, memory: str = "1GB") -> Limit:
    return Limit(seconds, threads, parse_memory(memory))
