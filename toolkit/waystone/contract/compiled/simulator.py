"""The Python handle on a game's compiled play: whole games, games move by move, and playouts of candidates."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from waystone.contract.compiled.match import GAME_WIDTH, MOVE_WIDTH, SEAT_WIDTH, Match, Samples
from waystone.contract.policies import MAX_MOVES
from waystone.contract.position import Position
from waystone.jit.structs import Ints

MAX_LOG = 4 * MAX_MOVES + 200


class Games(ABC):
    """Games from one start. `kernels` is a module with play_games, begin_game, resume_game and play_out."""

    kernels: Any
    struct: Any  # has a `match`
    match: Match

    @abstractmethod
    def dealt(self) -> Position:
        """The game that was just begun, with all its cards known."""

    @abstractmethod
    def spell(self, move: Any) -> list[int]:
        """A legal move of the game in progress, in the kernels' numbers."""

    @abstractmethod
    def logged_moves(self, log: list[int]) -> list[Any]: ...

    def seat(self, lineup: Sequence[int], seed: int, rotate: bool = False) -> Self:
        """A copy for one thread, with fresh totals."""
        twin = copy.copy(self)
        twin.struct = self.struct.clone()
        match = twin.match = twin.struct.match
        match.players, match.seed, match.rotate, match.lineup[: len(lineup)] = len(lineup), seed, rotate, lineup
        return twin

    def keep_rows(self, games: int, with_moves: bool) -> None:
        match = self.match
        match.keeps_games, match.keeps_moves = True, with_moves
        match.game_rows = np.zeros(games * (GAME_WIDTH + match.players * SEAT_WIDTH), np.int64)
        match.move_rows = np.zeros(games * MAX_MOVES * MOVE_WIDTH * with_moves, np.int64)  # mostly never touched
        match.log = np.zeros(MAX_LOG, np.int64)

    def play(self, first: int, count: int) -> None:
        self.kernels.play_games(self.struct, first, count)

    def begin(self, index: int) -> Position:
        self.kernels.begin_game(self.struct, index)
        return self.dealt()

    def resume(self, move: Any = None) -> tuple[list[Any], bool]:
        """Make an outside seat's move, and play on until another is due. Gives all moves so far, and if it is over."""
        words = [] if move is None else self.spell(move)
        self.struct.given[: len(words)] = words
        over = self.kernels.resume_game(self.struct, len(words))
        return self.logged_moves(self.match.log[: self.match.logged].tolist()), bool(over)

    def play_out(self, spellings: Sequence[list[int]], first: int, count: int) -> Ints:
        """By sample and candidate: the first mover's sixtieths of a win, and lead. All share each sample's cards."""
        samples = Samples()
        samples.count = len(spellings)
        samples.starts = np.cumsum([0, *map(len, spellings)], dtype=np.int64)
        samples.moves = np.array([word for words in spellings for word in words], np.int64)
        samples.outcomes = np.zeros(2 * count * len(spellings), np.int64)
        self.kernels.play_out(self.struct, samples, first, count)
        return samples.outcomes.reshape(count, len(spellings), 2)
