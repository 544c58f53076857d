"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import waystone
from waystone.cli import console
from waystone.games.registry import GAMES
from waystone.io.output import check_file, check_folder, picture_format
from waystone.runtime.limit import parse_memory

PositionFile = Annotated[str, Argument(metavar="POSITION", help="A TOML or JSON file, or - for standard input.")]
GameName = Annotated[str, Argument(metavar="GAME", help=" or ".join(GAMES), autocompletion=lambda: list(GAMES))]
Json = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]
AtMove = Annotated[int | None, Option(metavar="K", help="Of a record: the position after its first K moves.")]
Seed = Annotated[int | None, Option(help="Makes every random choice repeatable.")]
Players = Annotated[int, Option(help="How many players.")]
TimeLimit = Annotated[float | None, Option(metavar="SECONDS", help="When to give the best answer so far. Default: 30.")]
Threads = Annotated[int | None, Option(help="Default: all cores.")]
Memory = Annotated[str, Option(metavar="SIZE", help="For the search's tables, as in 512MB.")]
Top = Annotated[int, Option(metavar="K", help="Also give the K best first moves that really differ.")]
Opponents = Annotated[str, Option(metavar="POLICY", help="How the others play: random, greedy or heuristic.")]
Samples = Annotated[int | None, Option(help="Samples for the best moves, in place of a time limit. Repeatable.")]
Deck = Annotated[Path | None, Option(metavar="FILE", help="Labyrinth: your own deck.")]
Board = Annotated[Path | None, Option(metavar="FILE", help="Keltis: your own dark fields and tiles.")]
BonusEnters = Annotated[bool, Option("--bonus-enters", help="Keltis: a bonus may bring a new figure in.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]


def _check_picture(path: Path | None) -> Path | None:
    if path:
        picture_format(path)
        check_folder(path.parent)
        check_file(path)
    return path


def _check_report(path: Path | None) -> Path | None:
    if path:
        check_folder(path)
        check_file(path / "index.html")
    return path


Picture = Annotated[Path | None, Option(metavar="FILE", help="Draw it as PNG, SVG or PDF.", callback=_check_picture)]
ReportFolder = Annotated[Path | None, Option(metavar="DIR", help="Write a report there.", callback=_check_report)]


def read_record(path: str) -> waystone.Record:
    record = waystone.load_record(path)
    for warning in record.start.notes.warnings:
        console.warn(f"warning: {warning}")
    return record


def read_position(path: str, at_move: int | None) -> waystone.Position:
    return read_record(path).at(at_move)


def limit_of(seconds: float | None, threads: int | None, memory: str = "1GB") -> waystone.Limit:
    return waystone.Limit(seconds, threads, parse_memory(memory))
