"""When no proof is in reach: a strategy that searches as far as it can afford, measured on sampled draws.

It chooses each early move by a short search of the ladder's first game (a rolling horizon). Once few enough turns are
left, it takes their exact value in place of playing them out, which removes their luck from the estimate.
"""

import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from waystone.games.base.parts import Averages
from waystone.games.base.position import Move, Position, updated, with_item
from waystone.games.compiled.averager import REAL, Averager
from waystone.games.compiled.expectimax import NO_FLOOR
from waystone.support.limits.clock import Clock

WANTED_SAMPLES = 150


def draws_after(own: Averages[Any], position: Position, move: Move) -> dict[Any, tuple[Position, float]]:
    """For each card that the move may draw: the position then, and the chance of that. None is no card."""
    after = position.play(move, solo=True)
    if len(after.pile) == len(position.pile) or position.pile[0] is not None:
        return {position.pile[0] if len(after.pile) < len(position.pile) else None: (after, 1.0)}
    unseen = own.unseen_cards(position)
    return {card: (_holding(after, card), copies / unseen.total()) for card, copies in sorted(unseen.items())}


def random_draw(own: Averages[Any], position: Position, move: Move, rng: random.Random) -> Position:
    """The position after the move, with a card that it may draw."""
    draws = list(draws_after(own, position, move).values()) or [(position.play(move, solo=True), 1.0)]
    return rng.choices(draws, [chance for _, chance in draws])[0][0]


def _holding(after: Position, card: Any) -> Position:
    """The position, with that card as the one that was just drawn."""
    player = after.players[after.turn]
    return updated(after, players=with_item(after.players, after.turn, updated(player, hand=(*player.hand[:-1], card))))


@dataclass
class RollingStrategy:
    own: Averages[Any]
    exact_turns: int
    horizons: dict[int, int]  # by the moves made: how many turns the search for the next one covers, at most
    moves: dict[Position, Move | None] = field(default_factory=dict)

    def _move_at(
        self, averager: Averager[Any, Any], thread: Any, position: Position, left: int, made: int
    ) -> Move | None:
        if position not in self.moves:
            horizon = min(left, self.horizons[min(made, max(self.horizons))])
            rung = averager.ladder[0] if horizon > self.exact_turns else REAL
            move, value = averager.best_move(thread, position, horizon, rung)
            stops = horizon == left and value <= averager.utility(position.scores()[position.turn])
            self.moves.setdefault(position, None if stops else move)
        return self.moves[position]

    def play(
        self, averager: Averager[Any, Any], thread: Any, position: Position, move: Move, turns: int, rng: random.Random
    ) -> float:
        """One sample of what is maximised."""
        if turns <= self.exact_turns:
            return averager.figure(averager.value(thread, position, move, turns, NO_FLOOR))
        for made in range(1, turns):
            position = random_draw(self.own, position, move, rng)
            value, left = averager.utility(position.scores()[position.turn]), turns - made
            if position.is_over or not position.has_known_card(position.turn):
                break
            if left <= self.exact_turns:
                value = max(value, averager.best_move(thread, position, left)[1])
                break
            if (best := self._move_at(averager, thread, position, left, made)) is None:
                break
            move = best
        return averager.figure(value)


def affordable(
    own: Averages[Any], exact: dict[int, float], rough: dict[int, float], turns: int, clock: Clock
) -> RollingStrategy:
    """The longest searches that leave time for enough samples, by how long they took for the first move."""
    each = clock.left / WANTED_SAMPLES

    def longest(seconds: dict[int, float], allowed: float) -> int:
        return max((depth for depth, taken in seconds.items() if taken <= allowed), default=2)

    exact_turns = min(longest(exact, each), turns - 1)
    share = each / max(1, turns - 1 - exact_turns)
    # Samples often have the same first draw, and then share the search for the second move.
    horizons = {made: max(exact_turns, longest(rough, share * sharing)) for made, sharing in ((1, 6), (2, 1.5))}
    return RollingStrategy(own, exact_turns, horizons)


def take_samples(
    averager: Averager[Any, Any],
    sample: Callable[[Any, random.Random], float],
    seed: int,
    clock: Clock,
    most: int,
) -> list[float]:
    """Take as many samples as there is time for.

    Those after a gap are dropped, since the quick ones may not be typical.
    """
    found, numbers = dict[int, float](), iter(range(most))

    def work(thread: Any) -> None:
        for number in numbers:
            if clock.expired:
                return
            found[number] = sample(thread, random.Random(f"{seed} {number}"))

    averager.on_all_threads(work)
    return [found[number] for number in itertools.takewhile(found.__contains__, itertools.count())]
