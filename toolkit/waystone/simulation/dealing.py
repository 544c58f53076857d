"""Dealing positions, fresh or from the middle of a game."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Unpack

from waystone.games.base.position import Notes, Position
from waystone.games.compiled.columns import MAX_MOVES
from waystone.games.compiled.policies import Policy
from waystone.games.options import SetupOptions, taking
from waystone.games.players.policies import policy_name, read_policy
from waystone.games.registry import game_named
from waystone.simulation.setup import Setup, prepare
from waystone.support.arguments import checked
from waystone.support.limits.limit import MAX_SEED, seed_or_fresh
from waystone.support.messages.errors import InputError, in_range

MAX_COUNT = 10_000_000
MAX_MISSES = 200  # games in a row that are over too soon


def _fresh(setup: Setup) -> Iterator[Position]:
    rng, seed = random.Random(setup.seed), setup.seed
    while True:
        position = setup.game.deal(setup.equipment, len(setup.policies), random.Random(seed))
        yield replace(position, notes=Notes(info={"seed": seed} | setup.stand_in_info()))
        seed = rng.randrange(MAX_SEED)


def _after_moves(setup: Setup, moves: int) -> Iterator[Position]:
    from waystone.simulation.chunks import records_of

    misses = 0
    for number, record in enumerate(records_of(setup), 1):
        misses = misses + 1 if len(record.moves) <= moves else 0
        if misses > MAX_MISSES:
            raise InputError(f"games are over within {moves} moves. Use fewer.", field="after_moves")
        if not misses:
            info = {"seed": setup.seed, "game": number, "policy": policy_name(setup.policies[0]), "after_moves": moves}
            yield replace(record.at(moves), notes=Notes(info=info | setup.stand_in_info()))


@taking("setup_options")
@checked
def deal(
    game: str,
    count: int,
    *,
    after_moves: int = 0,
    policy: Policy = "greedy",
    players: int = 2,
    seed: int | None = None,
    **options: Unpack[SetupOptions],
) -> Iterator[Position]:
    """Positions after `policy` has made `after_moves` moves in all. Games that are over by then are passed over.

    >>> len(list(waystone.deal("labyrinth", 5, after_moves=10, seed=1)))
    5
    """
    rules = game_named(game)
    in_range("count", count, 1, MAX_COUNT)
    in_range("after_moves", after_moves, 0, MAX_MOVES - 1)
    in_range("players", players, 2, rules.max_players)
    setup = prepare(rules, [read_policy(rules, policy, "policy")] * players, options, seed_or_fresh(seed))
    return itertools.islice(_after_moves(setup, after_moves) if after_moves else _fresh(setup), count)


@taking("setup_options")
@checked
def new(game: str, players: int = 2, *, seed: int | None = None, **options: Unpack[SetupOptions]) -> Position:
    """Deal a game with all cards known. The seed and any stand-in are noted in `position.notes.info`.

    >>> len(waystone.new("labyrinth", 3, seed=1).players)
    3
    """
    return next(deal(game, 1, players=players, seed=seed, **options))
