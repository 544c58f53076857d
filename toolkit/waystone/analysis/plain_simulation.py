"""Whole games by the plain rules, for a game that has no kernels. Every seat gets its moves from Python."""

import copy
import random
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Self

import numpy as np

from waystone.contract.columns import MAX_MOVES, WHOLE_WIN, Column
from waystone.contract.compiled.match import GameRow, MoveStart, Outcome
from waystone.contract.compiled.simulator import Table, columns_for, table_of
from waystone.contract.policies import CompiledPolicy
from waystone.contract.position import Move, Position
from waystone.contract.totals import Totals
from waystone.jit.structs import Struct

ENDINGS = ("over", "stalled")


class Points(Struct):
    points: Annotated[int, Column("the whole score")]


class SeatRow(Struct):
    outcome: Outcome
    points: Points


COLUMNS = columns_for(ENDINGS, SeatRow, MoveStart)


class PlainSimulator:
    def __init__(self, deal: Callable[[random.Random], Position]) -> None:
        self.deal, self.scores = deal, deal(random.Random(0)).score_range()
        self.players, self.seed, self.rotate, self.index = 0, 0, False, 0
        self.moves: list[Move] = []
        self.rows: dict[type[Struct], list[tuple[Any, ...]]] = {}
        self.position: Position
        self.totals: Totals

    def seat(self, lineup: Sequence[CompiledPolicy | None], seed: int, rotate: bool = False) -> Self:
        twin = copy.copy(self)
        twin.players, twin.seed, twin.rotate = len(lineup), seed, rotate
        twin.totals = Totals.empty(COLUMNS, len(lineup), self.scores)
        twin.rows = {GameRow: [], SeatRow: [], MoveStart: []}
        return twin

    def keep_rows(self, games: int, with_moves: bool) -> None:
        """They are always kept: beside plain play they cost nothing."""

    def begin(self, index: int) -> Position:
        self.index, self.moves = index, []
        self.position = self.deal(random.Random(f"{self.seed} {index} deal"))
        return self.position

    def resume(self, move: Move | None = None) -> tuple[Sequence[Move], bool]:
        if move is not None:
            before, self.position = self.position, self.position.play(move)
            self.moves.append(move)
            score = before.scores()[before.mover]
            gain = self.position.scores()[before.mover] - score
            self.rows[MoveStart].append(
                (self.index + 1, len(self.moves), before.to_move, len(before.pile), score, gain)
            )
        over = self.position.is_over or len(self.moves) == MAX_MOVES
        if over:
            self._close()
        return self.moves, over

    def _close(self) -> None:
        totals, scores = self.totals, self.position.scores()
        ending = ENDINGS.index("over" if self.position.is_over else "stalled")
        totals.endings[ending] += 1
        totals.lengths[len(self.moves)] += 1
        self.rows[GameRow].append((self.index + 1, len(self.moves), ending))
        for seat, score in enumerate(scores):
            win = WHOLE_WIN // scores.count(score) if score == max(scores) else 0
            cell = (seat - self.index * self.rotate) % self.players, seat
            totals.wins[cell] += win
            totals.points[cell] += score
            totals.squares[cell] += score * score
            totals.scores[cell][self.scores.index(score)] += 1
            self.rows[SeatRow].append(((score, win, self.position.lead(seat)), (score,)))

    def _array(self, row: type[Struct]) -> Any:
        return np.array(self.rows[row], row.dtype)

    def game_table(self) -> Table:
        seats = self._array(SeatRow).reshape(-1, self.players)
        return table_of(self._array(GameRow), COLUMNS.game) | table_of(seats, COLUMNS.seat)

    def move_table(self) -> Table:
        return table_of(self._array(MoveStart), COLUMNS.move)
