"""Plans on average when the deck itself is not known: an estimate over decks that fit the position."""

import random
import time
from collections import defaultdict
from statistics import fmean
from typing import Any

from waystone.games.base.parts import Averages
from waystone.games.base.position import Move, Position
from waystone.games.compiled.averager import Averager
from waystone.games.compiled.expectimax import NO_FLOOR
from waystone.solving.average.exact import FIRST_TURNS, HOPELESS
from waystone.solving.average.sampling import affordable, random_draw, take_samples
from waystone.solving.root_moves import list_candidates
from waystone.support.limits.clock import Clock

VOTING_DECKS, MOST_DECKS = 24, 400
CHOOSING_SHARE = 0.4  # of the time


def _played_blind(
    own: Averages[Any],
    averager: Averager[Any, Any],
    thread: Any,
    position: Position,
    move: Move,
    turns: int,
    horizon: int,
    rng: random.Random,
) -> float:
    """One sample of what is maximised. Each move is chosen on a guess at the deck, and the cards come from another.

    The last move needs no guess, since nothing is drawn for it. So the last two turns count at their exact value.
    """
    dealt = own.with_random_deck(position, rng)
    for left in range(turns - 1, 1, -1):
        dealt = random_draw(own, dealt, move, rng)
        if dealt.is_over or not dealt.has_known_card(dealt.turn):
            return averager.figure(averager.utility(dealt.scores()[dealt.turn]))
        move = averager.best_move(thread, own.with_random_deck(dealt, rng), min(left, horizon))[0]
    return averager.figure(averager.value(thread, dealt, move, min(turns, 2), NO_FLOOR))


def _timed_first_move(
    averager: Averager[Any, Any], position: Position, turns: int, clock: Clock
) -> tuple[Move | None, dict[int, float]]:
    """Choose a move by the longest horizon that there is time for, and say how long each took."""
    moves, seconds = list[Move](), dict[int, float]()
    for horizon in range(1, min(turns, averager.max_turns) + 1):
        if horizon > FIRST_TURNS and seconds[horizon - 1] * averager.growth > HOPELESS * clock.left:
            break

        begun = time.perf_counter()

        def work(thread: Any, horizon: int = horizon, begun: float = begun) -> None:
            moves.append(averager.best_move(thread, position, horizon)[0])
            seconds[horizon] = time.perf_counter() - begun

        averager.on_all_threads(work, first_wins=True)
        if horizon not in seconds:
            break
    return moves[-1] if moves else None, seconds


def estimate_over_decks(
    own: Averages[Any], position: Position, turns: int, target: int | None, top: int, seed: int, clock: Clock
) -> tuple[dict[Move, float], list[float]]:
    """The first moves with their rough figures, best first; and samples of the best one's figure on fresh decks.

    No move of that strategy knows the deck from which its cards are drawn.
    """
    rng = random.Random(seed)
    decks = [own.with_random_deck(position, rng) for _ in range(VOTING_DECKS)]
    averager, figures = own.averager(decks[0], target, clock), defaultdict(list)
    with clock.part(CHOOSING_SHARE * clock.left):
        each = clock.left / VOTING_DECKS
        with clock.part(4 * each), clock.overtime(0.1):
            first, seconds = _timed_first_move(averager, decks[0], turns, clock)
        horizon = max((depth for depth, taken in seconds.items() if taken <= each), default=1)
        moves, voting = dict.fromkeys([first] if first else []), iter(decks)

        def vote(thread: Any) -> None:
            for with_deck in voting:
                moves[averager.best_move(thread, with_deck, horizon)[0]] = None

        with clock.part(clock.left / 2):
            averager.on_all_threads(vote)
        if top:
            moves |= dict.fromkeys(list_candidates(position.iter_candidates(), clock).moves[: 4 * top])
        judging = iter(decks)

        def judge(thread: Any) -> None:
            for with_deck in judging:
                values = [averager.value(thread, with_deck, move, horizon, NO_FLOOR) for move in moves]
                for move, value in zip(moves, values, strict=True):
                    figures[move].append(averager.figure(value))

        averager.on_all_threads(judge)
    ranked = dict(sorted(((move, fmean(own)) for move, own in figures.items()), key=lambda item: -item[1]))
    if (best := next(iter(ranked), first)) is None:
        return {}, []
    ahead = min(affordable(own, seconds, seconds, turns + 1, clock).horizons.values())

    def sample(thread: Any, rng: random.Random) -> float:
        return _played_blind(own, averager, thread, position, best, turns, ahead, rng)

    samples = take_samples(averager, sample, seed, clock, MOST_DECKS)
    return ranked or {best: fmean(samples or [0])}, samples
