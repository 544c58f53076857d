"""The Python handle on a game's compiled play: whole games, games by moves or actions, and playouts of candidates."""

import copy
import functools
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, NamedTuple, Self

import numpy as np
import numpy.typing as npt

from waystone.games.base.position import M, Move, P
from waystone.games.compiled.columns import MAX_MOVES, Column, Columns, columns_of
from waystone.games.compiled.course import Course
from waystone.games.compiled.match import OUTSIDE, GameRow, Match, Samples
from waystone.games.compiled.network.model import Forecast, networks_of
from waystone.games.compiled.policies import CompiledPolicy
from waystone.games.compiled.seating import FIXED_SEATS, Seating
from waystone.games.compiled.totals import Counts, Totals
from waystone.jit.structs import Struct

ColumnArrays = dict[str, Any]  # a numpy array a column
Sampling = Callable[[Any, Samples, int, int], None]  # the advisor's kernel: also takes the first sample and the count
MAX_LOG = 4 * MAX_MOVES + 200
ENDED, STALLED, REFUSED = -1, -2, -3  # what a learner's step gives in place of the seat that acts next


@dataclass(frozen=True)
class GameLoop:
    """A game's kernels, and the structs of its rows."""

    policies: Sequence[str]  # in the order of the numbers that its kernels know them by
    endings: tuple[str, ...]  # likewise
    seat_row: type[Struct]
    move_row: type[Struct]
    fate_row: type[Struct]
    play_games: Callable[[Any, int, int], None]
    begin_game: Callable[[Any, int], None]
    resume_game: Callable[[Any, int], bool]

    @property
    def kernels(self) -> tuple[Callable[..., Any], ...]:
        return self.play_games, self.begin_game, self.resume_game

    @functools.cached_property
    def columns(self) -> Columns:
        return columns_for(self.endings, self.seat_row, self.move_row)


@dataclass(frozen=True)
class Steps:
    """A game's kernels for a learner, to which a move is a few small actions from a fixed list.

    The struct borrows a simulator's as its only `playing`. After `begin` and `step`, its `seen` holds what the acting
    player can see, all in Floats, and its `mask` has a 1 for each legal action. The match's log has the whole moves.
    """

    struct: type[Struct]
    actions: tuple[str, ...]  # their names
    begin: Callable[[Any, int], int]  # takes the game's number
    step: Callable[[Any, int], int]
    observe: Callable[[Any, int], int]  # fills `seen` for any seat

    @property
    def kernels(self) -> tuple[Callable[..., Any], ...]:
        return self.begin, self.step, self.observe


class Events(NamedTuple):
    """Things that happened in some games, each with a number whose mean is wanted. The arrays have an item for each."""

    labels: Sequence[Any]
    game: Counts  # among those games, from 0
    label: Counts  # an index of `labels`
    value: Counts


class Fates(NamedTuple):
    """What became of the cards and pieces in some games."""

    cards: Sequence[str]
    hands: Counts  # the opening hands, by game, seat and slot: an index of `cards`, or -1 for no card
    events: dict[str, Events]  # by the game's own name for their kind


def columns_for(endings: tuple[str, ...], seat_row: type[Struct], move_row: type[Struct]) -> Columns:
    game = tuple(
        replace(column, labels=endings) if column.name == "ending" else column for column in columns_of(GameRow)
    )
    return Columns(game, columns_of(seat_row), columns_of(move_row))


def table_of(rows: Any, columns: Sequence[Column]) -> ColumnArrays:
    """The columns of an array of structs, with words for the numbers that stand for them."""
    table = {}
    for column in columns:
        values = functools.reduce(operator.getitem, column.path, rows)
        if column.labels:
            values = np.array(column.labels)[values]
        table[column.name] = values / column.parts if column.parts > 1 else values.copy()
    return table


@functools.cache
def _orders(seating: Seating, players: int) -> npt.NDArray[np.int64]:
    return np.array(seating.orders(players), np.int64)


def _samples_of(encodings: Sequence[list[int]]) -> Samples:
    given = Samples()
    given.count, given.starts = len(encodings), np.cumsum([0, *map(len, encodings)], dtype=np.int64)
    given.moves = np.array([word for words in encodings for word in words], np.int64)
    return given


def _lend_totals(course: Course, totals: Totals, start: Sequence[int]) -> None:
    course.scores = np.zeros(MAX_MOVES + 2 * len(start), np.int64)
    course.scores[: len(start)] = start
    course.lowest_score, course.score_count = totals.lowest_score, len(totals.margins)
    course.lead_changes, course.comebacks_and_ties = totals.lead_changes, totals.comebacks_and_ties
    course.winning_scores, course.margins = totals.winning_scores, totals.margins
    course.winners_leads = totals.winners_leads


class CompiledSimulator(ABC, Generic[P, M]):
    """Games from one start. The `struct` has a `match`, the words of a `given` move, and the rows of its `loop`."""

    loop: ClassVar[GameLoop]
    in_progress: ClassVar[tuple[str, ...]]  # the members of the struct that change as a game goes on
    ending: ClassVar[type[Struct]]  # of the struct's `endings`
    struct: Any
    start: P
    scores: range  # that a game from this start can end with
    head_start: Sequence[int] = ()
    match: Match
    totals: Totals
    deputies: dict[tuple[CompiledPolicy, int], "CompiledSimulator[P, M]"]  # for `choice_of`, by policy and seat

    @abstractmethod
    def dealt(self) -> P:
        """The game that was just begun, with all its cards known."""

    @abstractmethod
    def encode(self, move: M) -> list[int]:  # type: ignore[misc]
        """A legal move of the game in progress, in the kernels' numbers."""

    @abstractmethod
    def logged_moves(self, log: list[int]) -> list[M]: ...

    @abstractmethod
    def weights_of(self, policy: str, place: int) -> Struct:
        """Where the kernels read that policy's weights, for one place in the line-up."""

    @abstractmethod
    def fates(self) -> Fates:
        """Those of the games that were played since `keep_fates`."""

    def legal_moves(self, position: P) -> Sequence[Move]:
        """The legal moves of the game in progress, which is at this position.

        A game may have a faster way to the same list.
        """
        return position.listed_by_the_rules()

    def encoded_candidates(self) -> tuple[Sequence[M], list[list[int]]]:
        """The start's moves that lead to different positions, and the same in the kernels' numbers."""
        moves: list[Any] = list(self.start.iter_candidates())
        return moves, list(map(self.encode, moves))

    @property
    def size(self) -> int:
        """The bytes that each copy takes."""
        return self.struct.record.nbytes

    def seat(self, lineup: Sequence[CompiledPolicy | None], seed: int, seating: Seating = FIXED_SEATS) -> Self:
        """A copy for one thread, with empty totals. None is a seat that gets its moves from Python."""
        twin = copy.copy(self)
        twin.struct = self.struct.clone()
        return twin.take_seats(lineup, seed, seating).with_totals()

    def take_seats(self, lineup: Sequence[CompiledPolicy | None], seed: int, seating: Seating = FIXED_SEATS) -> Self:
        """Seat the line-up at this very table. That is enough to judge moves, but not to play them."""
        self.struct.seat_rows = self.loop.seat_row.array(len(lineup))
        match = self.match = self.struct.match
        match.players, match.seed, match.games_a_deal = len(lineup), seed, seating.games_a_deal(len(lineup))
        match.orders, match.order_count = _orders(seating, len(lineup)), len(seating.orders(len(lineup)))
        match.passes_hands = seating.passes_hands
        match.head_start[: len(self.head_start)] = self.head_start
        match.watches = None in lineup  # such a seat may ask an expert
        for place, policy in enumerate(lineup):
            match.lineup[place] = self.loop.policies.index(policy.name) if policy else OUTSIDE
            if policy and policy.weights:
                weights = self.weights_of(policy.name, place)
                weights.record[...] = tuple(map(dict(policy.weights).__getitem__, weights.dtype.names or ()))
        learned = [policy and policy.learned_weights() for policy in lineup]
        if distinct := tuple(dict.fromkeys(filter(None, learned))):
            match.watches, match.networks = True, networks_of(distinct)
            match.network_of[: len(lineup)] = [distinct.index(weights) if weights else 0 for weights in learned]
        return self

    def with_totals(self) -> Self:
        match = self.match
        totals = self.totals = Totals.empty(self.loop.columns, match.players, self.scores)
        match.lowest_score, match.score_count = self.scores.start, len(self.scores)
        match.endings, match.lengths, match.wins = totals.endings, totals.lengths, totals.wins
        match.points, match.squares, match.score_counts = totals.points, totals.squares, totals.scores
        match.gaps, self.deputies = totals.gaps, {}
        _lend_totals(match.course, totals, self.start.scores())
        return self

    def keep_rows(self, games: int, with_moves: bool) -> None:
        match = self.match
        match.keeps_games, match.keeps_moves = True, with_moves
        match.game_rows, match.log = GameRow.array(games), np.zeros(MAX_LOG, np.int64)
        self.struct.seat_rows = self.loop.seat_row.array(games * match.players)
        self.struct.move_rows = self.loop.move_row.array(games * MAX_MOVES * with_moves)  # mostly never touched

    def keep_fates(self, games: int) -> None:
        self.match.keeps_fates, self.struct.fate_rows = True, self.loop.fate_row.array(games)

    def game_table(self) -> ColumnArrays:
        columns, seats = self.loop.columns, self.struct.seat_rows.reshape(-1, self.match.players)
        return table_of(self.match.game_rows, columns.game) | table_of(seats, columns.seat)

    def move_table(self) -> ColumnArrays:
        return table_of(self.struct.move_rows[: self.match.moves_kept], self.loop.columns.move)

    def play(self, first: int, count: int) -> None:
        self.loop.play_games(self.struct, first, count)

    def begin(self, index: int) -> P:
        self.loop.begin_game(self.struct, index)
        self.deputies = {}  # they know the cards by their numbers in the last game
        return self.dealt()

    def resume(self, move: M | None = None) -> tuple[Sequence[M], bool]:
        words, first = [] if move is None else self.encode(move), self.match.logged
        self.struct.given[: len(words)] = words
        over = self.loop.resume_game(self.struct, len(words))
        later = self.logged_moves(self.match.log[first + len(words) : self.match.logged].tolist())
        return later if move is None else [move, *later], bool(over)

    def choice_of(self, policy: CompiledPolicy, seat: int, luck: int) -> M:
        """What a policy would do in the game in progress. It makes its move in a copy."""
        if (policy, seat) not in self.deputies:
            players = self.match.players
            twin = self.deputies[policy, seat] = self.seat([policy if n == seat else None for n in range(players)], 0)
            twin.keep_rows(1, with_moves=True)
            twin.match.place[:players] = range(players)
        twin = self.deputies[policy, seat]
        twin.struct.copy_members(self.struct, self.in_progress)
        return twin._next_move(luck)

    def first_choice(self, policy: CompiledPolicy, luck: int) -> M:
        """What a policy would do at the start. That uses this simulator up."""
        self.take_seats([policy if seat == self.start.mover else None for seat in range(len(self.start.players))], 0)
        self.with_totals().keep_rows(1, with_moves=True)
        self.loop.begin_game(self.struct, 0)
        return self._next_move(luck)

    def _next_move(self, luck: int) -> M:
        match = self.match
        match.logged = match.moves = match.moves_kept = match.games_kept = match.course.rounds = 0
        match.rng.state = luck
        self.loop.resume_game(self.struct, 0)
        return self.logged_moves(match.log[: match.logged].tolist())[0]

    def look_ahead(
        self, kernel: Sampling, encodings: Sequence[list[int]], rounds: int, samples: range, redraws: bool = False
    ) -> npt.NDArray[np.float64]:
        """The first mover's chance of winning and lead, by sample and candidate. All share each sample's cards."""
        given, forecasts = _samples_of(encodings), Forecast.array(len(samples) * len(encodings))
        given.rounds, given.forecasts, given.redraws = rounds, forecasts, redraws
        kernel(self.struct, given, samples.start, len(samples))
        return forecasts.view(np.float64).reshape(len(samples), len(encodings), 2)

    def play_out(self, kernel: Sampling, encodings: Sequence[list[int]], rounds: int, samples: range) -> Any:
        """How the game stands after so many rounds, or at its end, by sample and candidate."""
        given, endings = _samples_of(encodings), self.ending.array(len(samples) * len(encodings))
        given.keeps_endings, given.rounds, self.struct.endings = True, rounds, endings
        kernel(self.struct, given, samples.start, len(samples))
        return endings.reshape(len(samples), len(encodings))
