"""The per-game and per-move columns of simulated games, as arrays and as CSV."""

import csv
import math
from collections.abc import Mapping, Sequence
from typing import IO, Any

import numpy as np

from waystone.analysis.chunks import Chunk
from waystone.analysis.columns import SEAT_COLUMNS, game_columns, move_columns, seat_columns
from waystone.contract.compiled.match import GAME_WIDTH, WHOLE_WIN
from waystone.contract.game import Game
from waystone.contract.policies import Column
from waystone.io.output import csv_cell

Table = dict[str, Any]  # a numpy array a column


def _decoded(column: Column, values: Any) -> Any:
    return np.array(column.labels)[values] if column.labels else values


def game_table(game: Game, chunk: Chunk, names: Sequence[str], rotate: bool) -> Table:
    """A row a game. The seats' columns have a second axis."""
    assert chunk.games is not None
    numbers = np.arange(chunk.first, chunk.first + chunk.count)
    seats = np.moveaxis(chunk.games[:, GAME_WIDTH:].reshape(chunk.count, len(names), -1), 2, 0)
    policy = np.array(names)[(np.arange(len(names)) - numbers[:, None] * rotate) % len(names)]
    arrays = [numbers + 1, *chunk.games[:, :GAME_WIDTH].T, policy, seats[0], seats[1] / WHOLE_WIN, *seats[2:]]
    columns = game_columns(game) + seat_columns(game)
    return {column.name: _decoded(column, values) for column, values in zip(columns, arrays, strict=False)}


def move_table(game: Game, chunk: Chunk, games: Table) -> Table:
    assert chunk.moves is not None
    columns = move_columns(game)[: -len(SEAT_COLUMNS) - 1]
    table = {column.name: _decoded(column, values) for column, values in zip(columns, chunk.moves.T, strict=False)}
    mover = table["game"] - 1 - chunk.first, table["seat"] - 1
    table |= {column.name: games[column.name][mover] for column in SEAT_COLUMNS}
    return table | {"forecast": np.array(chunk.forecasts or np.full(len(chunk.moves), np.nan))}


def joined(tables: Sequence[Table]) -> Table:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def by_seat(table: Table) -> Table:
    """A per-game table with a row for each seat of each game."""
    games, seats = table["score"].shape
    columns = {name: values.ravel() if values.ndim == 2 else np.repeat(values, seats) for name, values in table.items()}
    return columns | {"seat": np.tile(np.arange(1, seats + 1), games)}


def _cells(values: Any) -> list[Any]:
    if values.dtype.kind == "U":
        words, index = np.unique(values, return_inverse=True)
        return np.array([csv_cell(str(word)) for word in words], dtype=object)[index].tolist()
    if values.dtype.kind == "f":
        return [None if math.isnan(value) else value for value in values.round(6).tolist()]
    return values.tolist()


def append_csv(file: IO[str], table: Mapping[str, Any], with_header: bool) -> None:
    """The seats' columns become score_1, score_2 and so on."""
    flat: Table = {}
    for name, values in table.items():
        flat |= {name: values} if values.ndim == 1 else {f"{name}_{seat}": own for seat, own in enumerate(values.T, 1)}
    writer = csv.writer(file, lineterminator="\n")
    if with_header:
        writer.writerow(flat)
    writer.writerows(zip(*map(_cells, flat.values()), strict=True))
