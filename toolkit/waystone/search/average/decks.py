"""Plans on average when the deck itself is not known: an estimate over decks that fit the position."""

import random
from collections import defaultdict
from statistics import fmean
from typing import Any

from waystone.engine.expectimax import NO_FLOOR
from waystone.game.parts import Averages
from waystone.game.position import Move, Position
from waystone.runtime.clock import Clock
from waystone.search.average.sampling import affordable, rough_first_move, take_samples
from waystone.search.root_moves import list_candidates

VOTING_DECKS, MOST_DECKS = 24, 400
CHOOSING_SHARE = 0.4  # of the time


def estimate_over_decks(
    own: Averages[Any], position: Position, turns: int, target: int | None, top: int, seed: int, clock: Clock
) -> tuple[dict[Move, float], list[float]]:
    """The first moves with their rough figures, best first; and samples of the best one's figure on fresh decks.

    The first move is the same for all decks. The later ones know the deck, which flatters the estimate a little.
    """
    rng = random.Random(seed)
    decks = [own.with_random_deck(position, rng) for _ in range(VOTING_DECKS)]
    averager, figures = own.averager(decks[0], target, clock), defaultdict(list)
    with clock.part(CHOOSING_SHARE * clock.left):
        each = clock.left / VOTING_DECKS
        with clock.part(4 * each), clock.overtime(0.1):
            first, seconds = rough_first_move(averager, decks[0], range(1, min(turns, averager.max_turns) + 1), clock)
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
    strategy = affordable(own, seconds, seconds, turns + 1, clock)

    def sample(thread: Any, rng: random.Random) -> float:
        return strategy.play(averager, thread, own.with_random_deck(position, rng), best, turns, rng)

    samples = take_samples(averager, sample, seed, clock, MOST_DECKS)
    return ranked or {best: fmean(samples or [0])}, samples
