"""Dealing many positions, fresh or from the middle of a game."""

import functools
import itertools
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from waystone.analysis.positions import new
from waystone.analysis.simulate import prepare, read_policies
from waystone.arguments import checked
from waystone.contract.game import Variant
from waystone.contract.policies import MAX_MOVES, Policy, policy_name
from waystone.contract.position import Notes, Position
from waystone.errors import InputError, in_range
from waystone.runtime.limit import MAX_SEED, seed_or_fresh

if TYPE_CHECKING:
    from waystone.analysis.chunks import Setup

MAX_COUNT = 10_000_000
MAX_MISSES = 200  # games in a row that are over too soon


def _after_moves(setup: "Setup", moves: int, notes: list[str]) -> Iterator[Position]:
    from waystone.analysis.chunks import play_chunk

    setup, misses = replace(setup, keeps_records=True), 0
    for index in itertools.count():
        (record,) = play_chunk(setup, range(index, index + 1)).records
        misses = misses + 1 if len(record.moves) <= moves else 0
        if misses > MAX_MISSES:
            raise InputError(f"--after-moves: games are over within {moves} moves. Use fewer.")
        if not misses:
            info = {
                "seed": setup.seed,
                "game": index + 1,
                "policy": policy_name(setup.policies[0]),
                "after_moves": moves,
            }
            yield replace(record.at(moves), notes=Notes(info=info | ({"stand_in": " ".join(notes)} if notes else {})))


@checked
def deal(
    game: str,
    count: int,
    *,
    after_moves: int = 0,
    policy: Policy = "greedy",
    players: int = 2,
    seed: int | None = None,
    deck: Any = None,
    board: Any = None,
    bonus_enters: bool = False,
) -> Iterator[Position]:
    """Positions after `policy` has made `after_moves` moves in all. Games that are over by then are passed over."""
    in_range("--count", count, 1, MAX_COUNT)
    in_range("--after-moves", after_moves, 0, MAX_MOVES - 1)
    seed, seats = seed_or_fresh(seed), read_policies([policy], players)
    fresh = functools.partial(new, game, players, deck=deck, board=board, bonus_enters=bonus_enters)
    first = fresh(seed=seed)  # refuses bad arguments now, not when the first position is asked for
    if after_moves:
        setup, notes = prepare(game, seats, Variant(deck, board, bonus_enters), None, False, seed)
        return itertools.islice(_after_moves(setup, after_moves, notes), count)
    rng = random.Random(seed)
    return itertools.chain([first], (fresh(seed=rng.randrange(MAX_SEED)) for _ in range(count - 1)))
