"""How a player did in a game against the best plan for the very cards that they drew."""

from dataclasses import replace
from typing import Any

from waystone.games.base.game import game_of
from waystone.games.base.position import Record
from waystone.games.options import settled
from waystone.solving.engines import Engines, load_engine
from waystone.support.limits.clock import Clock
from waystone.support.limits.limit import Limit
from waystone.support.limits.threads import stop_if_given_up

SECONDS = 20  # for one plan; almost all take under a tenth of a second


def hindsight(record: Record, seat: int, most_turns: int) -> tuple[int, int, int, int]:
    """The seat's score after its first turns, the best plan's for as many, a proven bound on that, and the turns.

    The plan draws the seat's own cards in the same order, face down, and nobody else moves.
    """
    stop_if_given_up()
    position, turns, score = record.start, 0, record.start.scores()[seat]
    drawn: list[Any] = []
    for move in record.moves:
        before, position = position, position.play(move)
        if before.mover == seat and turns < most_turns:
            hand = position.players[seat].hand
            turns, score = turns + 1, position.scores()[seat]
            drawn += hand[-1:] if len(hand) == len(before.players[seat].hand) else ()
    if not turns:
        return score, score, score, 0
    alone = replace(record.start, turn=seat, pile=(*drawn[: turns - 1], None))
    game = game_of(alone)
    load_engine(game, "search")
    options = settled(game, "plan_options", game.hindsight_options or {})
    best = Engines("search", options, Clock(Limit(threads=1, memory=1 << 26), SECONDS)).plan(alone, turns)
    return score, best.value, best.bound, turns
