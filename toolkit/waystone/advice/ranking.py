"""Ranking moves: by successive halving on sampled cards, or by exact search when all cards are known."""

import itertools
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from waystone.advice.move_estimates import (
    SHOWN_SHARE,
    MoveEstimate,
    best_first,
    is_clearly_behind,
    own_estimate,
    ranked_moves,
    with_gap_margin,
)
from waystone.advice.outcomes import WIN
from waystone.advice.sampler import samples_are_searched, win_share
from waystone.advice.situation import Method, Situation
from waystone.advice.successive_halving import FIRST_SAMPLES, SuccessiveHalving, start_halving
from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position
from waystone.games.base.searching import UNLIMITED_PLIES
from waystone.games.compiled.compiled_game import compiled
from waystone.games.compiled.loading import load_explanations, load_sampling
from waystone.solving.endgames.mtdf import Minimax, ValueBounds
from waystone.solving.loading import load_search
from waystone.solving.root_moves import LEAST_SECONDS, Candidates, list_candidates
from waystone.support.limits.clock import Clock, OnCount
from waystone.support.statistics.estimates import Estimate

MAX_RANKED = 20_000  # more could not be summed up in time
SUMMING_SECONDS = 5e-5  # for each move, kept back from the sampling
MOST_SAMPLED, SAMPLES_FOR_ALL = (
    200,
    8,
)  # so many moves off the shortlist get that many samples, for an interval
HALVING_SHARE = 0.8  # of the time
SHOWN_MARGIN = 0.02  # while a shown move's chance is less sure than this, it gets up to the finalists' samples
OPEN_MOVES, OPEN_MOVES_TIMED, OPEN_PILE, OPEN_HORIZON = 8, 10, 3, 8  # the largest open endgames worth a search
EXACT_MOVES = 10  # of a large open endgame with a budget in samples; the other moves get bounds only


class Ranking(NamedTuple):
    figures: list[MoveEstimate]  # best first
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
        load_sampling(game)
        load_explanations(game)
        if samples_are_searched(position) or _is_small_open_endgame(position, timed=True):
            load_search(game, "endgame")


def load_for_whole_games(start: Position) -> None:
    """The same for every view that a player can have in a game from this start."""
    game = compiled(game_of(start), "advice")
    load_sampling(game)
    if len(start.players) == 2 and game.longest_game(start) is not None:
        load_search(game, "endgame")


def _open_endgame(
    position: Position, moves: Sequence[Move], named: Sequence[Move], timed: bool, clock: Clock
) -> list[MoveEstimate] | None:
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
    bounds_by_move = {best: ValueBounds(value, value)}
    others = [move for move in moves if move.effect != best.effect]
    with clock.part(clock.left / 2), clock.overtime(LEAST_SECONDS):
        for move in itertools.takewhile(lambda _: not clock.expired, others):
            bounds_by_move[move] = search.bounds_after(move, search.plies)
            bounds_by_move[move].upper = min(bounds_by_move[move].upper, value)
    searched = len(others) if timed or (left or 0) < OPEN_MOVES - 1 else EXACT_MOVES
    likeliest = sorted(list(bounds_by_move)[1:], key=lambda move: -bounds_by_move[move].lower)[:searched]
    for move in dict.fromkeys([*(move for move in named if move in others), *likeliest]):
        if not clock.expired:
            bounds_by_move[move] = search.after(move, value)
    ranked = [
        MoveEstimate(
            move,
            Estimate(win_share(b.lower), (win_share(b.lower), win_share(b.upper))),
            Estimate(b.lower, (b.lower, b.upper)),
            1,
        )
        for move, b in bounds_by_move.items()
    ]
    return sorted(ranked, key=best_first)


def differing(moves: Iterable[Move], count: int) -> list[Move]:
    """The first so many that really differ."""
    firsts: dict[Hashable, Move] = {}
    for move in moves:
        if len(firsts) == count:
            break
        firsts.setdefault(move.choice, move)
    return list(firsts.values())


def candidates_of(position: Position, named: Sequence[Move], clock: Clock) -> Candidates:
    """The named moves come first, in their own spelling."""
    listed, complete = list_candidates(position.iter_candidates(), clock)
    effects = {move.effect for move in named}
    moves = [*named, *(move for move in listed if move.effect not in effects)]
    return Candidates(moves[:MAX_RANKED], complete and len(moves) <= MAX_RANKED)


def best_move(situation: Situation, samples: int | None, seed: int, clock: Clock) -> MoveEstimate:
    """Choose a move for a player who needs no figures for the other moves.

    Each sample expects somebody to end the game soon, so waiting always looks safe. After rounds of it, the player
    draws face down, unless that is sure to lose.
    """
    moves = candidates_of(situation.position, (), clock).moves
    if exact := _open_endgame(situation.position, moves, (), samples is None, clock):
        return exact[0]
    pressing_on = [move for move in moves if move.draws_face_down] if situation.is_stalling else []
    for choices in filter(None, (pressing_on, moves)):
        halving = start_halving(situation, choices, seed, clock)
        if halving.winners:
            return min((own_estimate(halving, move) for move in sorted(halving.winners)), key=best_first)
        halving.run(samples, clock, None, hurry=True)
        best = next(iter(ranked_moves(halving, ()).values()))
        if best.win.value > 0:
            break
    return best


def _is_vague(halving: SuccessiveHalving, move: int, best: int) -> bool:
    own = halving.sampled[move]
    return (
        0 < own.count < halving.sampled[best].count and own.shortfalls(halving.sampled[best])[WIN].margin > SHOWN_MARGIN
    )


def _sample_the_rest(halving: SuccessiveHalving, top: int, clock: Clock) -> None:
    """A few samples for every likely move, and more for those that will be shown."""
    best = halving.finalists[0]
    likeliest = np.argsort(-halving.priors[:, WIN], kind="stable")[:MOST_SAMPLED].tolist()
    most, moves = halving.sampled[best].count, halving.sampler.moves
    with clock.part(clock.left / 3):
        for target in FIRST_SAMPLES, SAMPLES_FOR_ALL:
            halving.sample(likeliest, min(target, most), clock)
    # In small steps, since these samples may send a move down, and bring another up.
    while not clock.expired:
        order = {moves[move]: move for move in ranked_moves(halving, likeliest)}
        counts = {order[move]: halving.sampled[order[move]].count for move in differing(order, top)}
        wanting = [move for move in counts if counts[move] < most // SHOWN_SHARE or _is_vague(halving, move, best)]
        if not wanting:
            return
        least = min(counts[move] for move in wanting)
        limit = most // SHOWN_SHARE if least < most // SHOWN_SHARE else most
        halving.sample(wanting, min(max(SHOWN_SHARE * least, SAMPLES_FOR_ALL), limit), clock)


def rank_moves(
    situation: Situation,
    named: Sequence[Move],
    top: int,
    samples: int | None,
    seed: int,
    clock: Clock,
    progress: OnCount,
) -> Ranking:
    moves, complete = candidates_of(situation.position, named, clock)
    if exact := _open_endgame(situation.position, moves, named, samples is None, clock):
        too_close = sum(figures.lead.value == exact[0].lead.value for figures in exact)
        return Ranking(exact, too_close, "endgame", complete and len(exact) >= len(moves))
    halving = start_halving(situation, moves, seed, clock)
    with clock.part(clock.left - SUMMING_SECONDS * halving.size):
        with clock.part(HALVING_SHARE * clock.left):
            halving.run(samples, clock, progress, named=range(min(len(named), halving.size)))
        _sample_the_rest(halving, top, clock)
    ranked = ranked_moves(halving, range(halving.size))
    best = next(iter(ranked))
    behind = (rank for rank, move in enumerate(ranked) if rank and is_clearly_behind(halving, move, best))
    method: Method = "sampled endgames" if halving.sampler.exact else "playouts"
    figures = [with_gap_margin(halving, estimate, move, best) for move, estimate in ranked.items()]
    return Ranking(figures, next(behind, halving.size), method, complete and halving.size == len(moves))
