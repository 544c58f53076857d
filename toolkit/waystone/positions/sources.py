"""How a command gets its position: from Python's own object, from a file, or from the table that a file holds."""

import logging
from collections.abc import Mapping
from typing import Annotated, Any

from waystone.games.base.position import M, Position, Record
from waystone.positions.hidden import visible
from waystone.positions.loading import Source, load_record
from waystone.support.declaring.command import Flag
from waystone.support.declaring.shared import about
from waystone.support.files.reading import FilePath

POSITION_WORD = (
    about("A TOML or JSON file, or - for standard input."),
    Flag("POSITION", positional=True, role="position"),
)
PositionSource = Position[M] | Record | FilePath | Mapping[str, Any]
APosition = Annotated[PositionSource[M], *POSITION_WORD]
AtMove = Annotated[int | None, about("Of a record: the position after its first K moves."), Flag("K")]
Open = Annotated[bool, about("Of an unfinished game against the engine: use its hidden cards too.")]


def warn(text: str) -> None:
    logging.getLogger("waystone").warning("warning: %s", text)


def whole_record(source: Source) -> Record:
    """All that a file holds, with its warnings logged."""
    record = load_record(source)
    for warning in record.start.notes.warnings:
        warn(warning)
    return record


def record_from(source: Position | Record | Source, open: bool) -> Record:
    """Python's own object is taken as it is. A file is read as its user may see it, unless `open`."""
    if isinstance(source, Position):
        return Record(source)
    return source if isinstance(source, Record) else visible(whole_record(source), open=open)


def position_from(source: PositionSource[M], at_move: int | None, open: bool) -> Position[M]:
    if isinstance(source, Position) and at_move is None:
        return source
    return record_from(source, open).at(at_move)  # type: ignore[return-value]
