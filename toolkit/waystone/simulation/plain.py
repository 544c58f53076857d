"""Whole games by the plain rules, for a game that has no kernels. Every seat gets its moves from Python."""

import copy
import itertools
import random
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Self

import numpy as np

from waystone.games.base.position import Move, Position
from waystone.games.compiled.columns import MAX_MOVES, STAGES, WHOLE_WIN, Column
from waystone.games.compiled.match import GameRow, MoveStart, Outcome
from waystone.games.compiled.policies import CompiledPolicy
from waystone.games.compiled.seating import FIXED_SEATS, Seating
from waystone.games.compiled.simulator import ColumnArrays, columns_for, table_of
from waystone.games.compiled.totals import Totals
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
        self.players, self.seed, self.seating, self.index = 0, 0, FIXED_SEATS, 0
        self.moves: list[Move] = []
        self.rounds: list[Position] = []  # the start, and the position after each full round
        self.rows: dict[type[Struct], list[tuple[Any, ...]]] = {}
        self.position: Position
        self.totals: Totals

    def seat(self, lineup: Sequence[CompiledPolicy | None], seed: int, seating: Seating = FIXED_SEATS) -> Self:
        twin = copy.copy(self)
        twin.players, twin.seed, twin.seating = len(lineup), seed, seating
        twin.totals = Totals.empty(COLUMNS, len(lineup), self.scores)
        twin.rows = {GameRow: [], SeatRow: [], MoveStart: []}
        return twin

    def keep_rows(self, games: int, with_moves: bool) -> None:
        """They are always kept: beside plain play they cost nothing."""

    def begin(self, index: int) -> Position:
        self.index, self.moves = index, []
        self.position = self.deal(random.Random(f"{self.seed} {index // self.seating.games_a_deal(self.players)} deal"))
        self.rounds = [self.position]
        return self.position

    def resume(self, move: Move | None = None) -> tuple[Sequence[Move], bool]:
        if move is not None:
            before, self.position = self.position, self.position.play(move)
            self.moves.append(move)
            if len(self.moves) % self.players == 0:
                self.rounds.append(self.position)
            score = before.scores()[before.mover]
            gain = self.position.scores()[before.mover] - score
            self.rows[MoveStart].append(
                (
                    self.index + 1,
                    len(self.moves),
                    before.to_move,
                    len(before.pile),
                    score,
                    gain,
                    before.lead(before.mover),
                )
            )
        over = self.position.is_over or len(self.moves) == MAX_MOVES
        if over:
            self._close()
        return [] if move is None else [move], over

    def _close_course(self) -> tuple[int, ...]:
        """Add the game to the totals as `close_course` does, and give its Story."""
        totals, rounds, seats = self.totals, self.rounds, range(self.players)
        winner = max(seats, key=self.position.lead)
        best, margin = self.position.scores()[winner], self.position.lead(winner) if self.players > 1 else 0
        leaders = [seat for position in rounds[1:] for seat in seats if position.lead(seat) > 0]
        changes = sum(earlier != later for earlier, later in itertools.pairwise(leaders))
        leads = [rounds[(len(rounds) - 1) * stage // STAGES].lead(winner) for stage in range(STAGES) if margin]
        is_comeback, is_tie = margin > 0 and leads[STAGES // 2] < 0, self.players > 1 and not margin
        for stage, lead in enumerate(leads):
            totals.winners_leads[stage, len(self.scores) + lead] += 1
        totals.lead_changes[changes] += 1
        totals.comebacks_and_ties[:] += is_comeback, is_tie
        totals.winning_scores[self.scores.index(best)] += 1
        totals.margins[margin] += 1
        return changes, is_comeback, is_tie, best, margin

    def _close(self) -> None:
        totals, scores = self.totals, self.position.scores()
        ending = ENDINGS.index("over" if self.position.is_over else "stalled")
        totals.endings[ending] += 1
        totals.lengths[len(self.moves)] += 1
        self.rows[GameRow].append((self.index + 1, len(self.moves), ending, self._close_course()))
        order = self.seating.order_of(self.index, self.players)
        wins = [WHOLE_WIN // scores.count(score) if score == max(scores) else 0 for score in scores]
        for one, other in itertools.combinations(range(self.players), 2):
            squares = (wins[one] - wins[other]) ** 2, (scores[one] - scores[other]) ** 2
            totals.gaps[min(order[one], order[other]), max(order[one], order[other])] += squares
            totals.gaps[self.players + one, self.players + other] += squares
        for seat, (score, win) in enumerate(zip(scores, wins, strict=True)):
            cell = order[seat], seat
            totals.wins[cell] += win
            totals.points[cell] += score
            totals.squares[cell] += score * score
            totals.scores[cell][self.scores.index(score)] += 1
            self.rows[SeatRow].append(((score, win, self.position.lead(seat)), (score,)))

    def _array(self, row: type[Struct]) -> Any:
        return np.array(self.rows[row], row.dtype)

    def game_table(self) -> ColumnArrays:
        seats = self._array(SeatRow).reshape(-1, self.players)
        return table_of(self._array(GameRow), COLUMNS.game) | table_of(seats, COLUMNS.seat)

    def move_table(self) -> ColumnArrays:
        return table_of(self._array(MoveStart), COLUMNS.move)
