"""Ranking moves: by a race on sampled cards, or by exact search when all cards are known."""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from waystone.analysis.candidates import LEAST_SECONDS, list_candidates
from waystone.analysis.capabilities import load_search, load_simulation
from waystone.analysis.minimax import Bracket, Minimax
from waystone.analysis.policies import Method
from waystone.analysis.race import Figures, best_first, run_race, start_race
from waystone.analysis.sampling import samples_are_searched, win_share
from waystone.contract.claims import UNLIMITED_PLIES
from waystone.contract.game import compiled, game_of
from waystone.contract.position import Move, Position
from waystone.runtime.clock import Clock, OnCount

MAX_RANKED = 20_000  # more could not be summed up in time
SUMMING_SECONDS = 2e-5  # for each move, kept back from the race
OPEN_MOVES, OPEN_MOVES_TIMED, OPEN_PILE, OPEN_HORIZON = 8, 10, 3, 8  # the largest open endgames worth a search
EXACT_MOVES = 10  # of a large open endgame with a budget in samples; the other moves get bounds only


class Ranking(NamedTuple):
    figures: list[Figures]  # best first
    too_close: int  # how many of them cannot be told apart
    method: Method
    complete: bool  # whether no move was left out


def _is_small_open_endgame(position: Position, timed: bool) -> bool:
    left = game_of(position).longest_game(position)
    small = len(position.pile) <= OPEN_PILE if left is None else left <= (OPEN_MOVES_TIMED if timed else OPEN_MOVES)
    return len(position.players) == 2 and position.is_open and small


def load_for_ranking(positions: Iterable[Position]) -> None:
    """The kernels that `rank_moves` will need for these positions."""
    for position in positions:
        game = compiled(game_of(position), "advice")
        load_simulation(game)
        if samples_are_searched(position) or _is_small_open_endgame(position, timed=True):
            load_search(game, "prove")


def load_for_whole_games(start: Position) -> None:
    """The same for every view that a player can have in a game from this start."""
    game = compiled(game_of(start), "advice")
    load_simulation(game)
    if len(start.players) == 2 and game.longest_game(start) is not None:
        load_search(game, "prove")


def _open_endgame(position: Position, moves: Sequence[Move], timed: bool, clock: Clock) -> list[Figures] | None:
    """Proven values, as far as the budget goes, and proven bounds as the other moves' intervals."""
    if not _is_small_open_endgame(position, timed):
        return None
    left = game_of(position).longest_game(position)
    search = Minimax(position, left or UNLIMITED_PLIES, clock, alone=not timed)  # threads would vary the best move
    with clock.part(0.8 * clock.left):
        search.run(OPEN_HORIZON)
    with clock.overtime(0.4):
        line = search.best_line() if search.proven.is_closed else []
    if not search.proven.is_closed:
        return None
    best, value = line[0], search.value
    brackets = {best: Bracket(value, value)}
    others = [move for move in moves if move.effect != best.effect]
    with clock.part(clock.left / 2), clock.overtime(LEAST_SECONDS):
        for move in itertools.takewhile(lambda _: not clock.expired, others):
            brackets[move] = search.bounds_after(move, search.plies)
            brackets[move].upper = min(brackets[move].upper, value)
    searched = len(others) if timed or (left or 0) < OPEN_MOVES - 1 else EXACT_MOVES
    for move in sorted(list(brackets)[1:], key=lambda move: -brackets[move].lower)[:searched]:
        if not clock.expired:
            brackets[move] = search.after(move, value)
    ranked = [
        Figures(move, win_share(b.lower), (win_share(b.lower), win_share(b.upper)), b.lower, (b.lower, b.upper), 1)
        for move, b in brackets.items()
    ]
    return sorted(ranked, key=best_first)


def rank_moves(
    position: Position, opponents: str, samples: int | None, seed: int, clock: Clock, progress: OnCount = None
) -> Ranking:
    listed, complete = list_candidates(position.iter_candidates(), clock)
    game = compiled(game_of(position), "advice")
    moves = sorted(listed, key=lambda move: -game.promise(move))[:MAX_RANKED]
    complete &= len(moves) == len(listed)
    exact = _open_endgame(position, moves, samples is None, clock)
    if exact:
        too_close = sum(figures.lead == exact[0].lead for figures in exact)
        return Ranking(exact, too_close, "endgame", complete and len(exact) >= len(moves))
    race = start_race(position, moves, opponents, seed, clock)
    method: Method = "sampled endgames" if race.sampler.exact else "playouts"
    with clock.part(clock.left - SUMMING_SECONDS * race.size):
        figures, too_close = run_race(race, samples, clock, progress)
    return Ranking(figures, too_close, method, complete and race.size == len(moves))
