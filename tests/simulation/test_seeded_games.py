"""The reference policies are fixed, so a seed gives the games that it gave in the first release."""

import json

import pytest

import waystone
from helpers import FIXTURES, GAMES, digest

THEN = json.loads((FIXTURES / "seeded-games.json").read_text())


def any_move(position, rng):
    return rng.choice(position.legal_moves())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("moves", [0, 11])
def test_a_seed_gives_the_same_deals(game, moves):
    dealt = waystone.deal(game, 5, after_moves=moves, players=3, seed=4)
    assert [digest(" ".join(map(str, at.legal_moves()))) for at in dealt] == THEN[f"{game} after {moves} moves"]


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_gives_the_same_games(game):
    result = waystone.simulate(game, 3, [any_move, "greedy", "heuristic"], seed=5, keep=["games", "moves"])
    for kind, table in ("per_game", result.per_game), ("per_move", result.per_move):
        then = THEN[f"{game} {kind}"]
        assert {name: digest(str(table[name].tolist())) for name in then} == then
