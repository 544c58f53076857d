"""The per-game and per-move columns of simulated games, as arrays and as CSV."""

import math
from collections.abc import Mapping, Sequence
from typing import IO, Any

import numpy as np

from waystone.games.base.game import AnyGame
from waystone.games.compiled.columns import Column, Columns, columns_of
from waystone.games.compiled.compiled_game import CompiledGame
from waystone.games.compiled.match import Outcome
from waystone.games.compiled.seating import Seating
from waystone.games.compiled.simulator import ColumnArrays as ColumnArrays
from waystone.simulation import plain
from waystone.support.files.formats.spreadsheets import CsvStyle, csv_cell

POLICY = Column("the seat's policy", phrase="{}", path=("policy",))
FORECAST = Column("the advisor's estimate of its winning chance; empty for other policies", path=("forecast",))
DEAL = Column("the number of its deal, which paired games share", phrase="deal {}", path=("deal",))
MOVERS_COLUMNS = (POLICY, *columns_of(Outcome))  # a move's row repeats these of its seat's


def columns_of_game(game: AnyGame) -> Columns:
    """The columns that the game's simulator writes, and those that are added here."""
    own = game.simulation().columns() if isinstance(game, CompiledGame) else plain.COLUMNS
    return Columns((*own.game, DEAL), (POLICY, *own.seat), (*own.move, *MOVERS_COLUMNS, FORECAST))


def with_policies(games: ColumnArrays, names: Sequence[str], seating: Seating, columns: Columns) -> ColumnArrays:
    """A row a game. The seats' columns have a second axis."""
    orders, index = np.array(seating.orders(len(names))), games["game"] - 1
    policies, deals = np.array(names)[orders[index % len(orders)]], index // seating.games_a_deal(len(names)) + 1
    games = games | {POLICY.name: policies, DEAL.name: deals}
    return {it.name: games[it.name] for it in (*columns.game, *columns.seat)}


def with_movers(moves: ColumnArrays, games: ColumnArrays, forecasts: Any, columns: Columns) -> ColumnArrays:
    """`forecasts` is empty if every seat was compiled."""
    mover = moves["game"] - games["game"][0], moves["seat"] - 1
    repeated = {column.name: games[column.name][mover] for column in MOVERS_COLUMNS}
    moves = moves | repeated | {FORECAST.name: forecasts if len(forecasts) else np.full(len(moves["game"]), np.nan)}
    return {column.name: moves[column.name] for column in columns.move}


def in_order(table: ColumnArrays, kind: str, columns: Columns) -> ColumnArrays:
    """A table of "games" or "moves" from a checkpoint, whose columns may be stored in any order.

    The columns that its format did not have yet are empty.
    """
    own = (*columns.game, *columns.seat) if kind == "games" else columns.move
    return {column.name: table.get(column.name, np.full(len(table["game"]), np.nan)) for column in own}


def joined(tables: Sequence[ColumnArrays]) -> ColumnArrays:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def by_seat(table: ColumnArrays) -> ColumnArrays:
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


def append_csv(file: IO[str], table: Mapping[str, Any], with_header: bool, style: CsvStyle) -> None:
    """The seats' columns become score_1, score_2 and so on."""
    flat: ColumnArrays = {}
    for name, values in table.items():
        flat |= {name: values} if values.ndim == 1 else {f"{name}_{seat}": own for seat, own in enumerate(values.T, 1)}
    if with_header:
        style.write_rows(file, [flat])
    style.write_rows(file, zip(*map(_cells, flat.values()), strict=True))
