"""The ladder's games enclose the real value, and an unfinished answer keeps its lower limit."""

import math
import random
from dataclasses import replace

import pytest

import waystone
from helpers import case
from waystone.games.base.game import game_of
from waystone.games.compiled.averager import REAL
from waystone.games.compiled.expectimax import LOWER, NO_FLOOR
from waystone.solving.average.exact import Root
from waystone.solving.average.planning import best_strategy
from waystone.support.limits.clock import Clock


def fresh(game, seed):
    """A position from a game, with its turns and target. Many Keltis ones get a small hand or a house rule."""
    rng = random.Random(seed)
    rules = rng.choice([{}, {}, {"rows": "rising"}, {"bonus_enters": True}]) if game == "keltis" else {}
    dealt = next(waystone.deal(game, 1, after_moves=rng.randrange(34), policy="heuristic", seed=seed, rules=rules))
    position = game_of(dealt).averages().with_known_deck(dealt.view().with_mover_on_turn())[0]
    turns = rng.choice([4, 5, 5]) if game == "keltis" else 3
    if game == "keltis":
        players, pile = list(position.players), list(position.pile)
        hand = players[position.turn].hand[: rng.choice([1, 2, 2, 3, 3, 4, 8, 8])]
        players[position.turn] = replace(players[position.turn], hand=hand, seen=())
        if seed % 5 == 0:
            named = rng.randrange(turns - 1)
            pile[named] = dealt.pile[named]
        position = replace(position, players=tuple(players), pile=tuple(pile))
    return position, turns, position.scores()[position.turn] + rng.randrange(1, 9) if seed % 4 == 0 else None


def check_rungs(game, seed):
    """Gives how many rungs differ from the real game."""
    position, turns, target = fresh(game, seed)
    own = game_of(position).averages()
    own.load()
    averager = own.averager(position, target, Clock(waystone.Limit(threads=1, memory=1 << 26), math.inf))
    thread = averager.group.searches[0]
    thread.table.budget = 1 << 60
    found = {rung: averager.best_move(thread, position, turns, rung) for rung in averager.ladder}
    real = averager.best_move(thread, position, turns)[1]
    for rung, (move, value) in found.items():
        if rung.side != LOWER:
            assert value >= real, (seed, rung)
            continue
        kept = averager.value(thread, position, move, turns, NO_FLOOR)
        chances = averager.distribution(thread, position, move, turns, rung)
        followed = sum(averager.utility(score) * chance for score, chance in chances.items())
        assert value <= kept <= real and followed <= kept + averager.point / 1e6, (seed, rung)
        assert sum(chances.values()) == pytest.approx(1)
    return sum(value != real for _, value in found.values())


def test_the_keltis_rungs_enclose_the_real_value(prunings):
    assert sum(check_rungs("keltis", seed) for seed in range(25)) > 25
    assert prunings()["colours.bucket"]


def test_the_labyrinth_rungs_lie_below_it():
    assert sum(check_rungs("labyrinth", seed) for seed in range(4)) > 1


@pytest.mark.exhaustive
@pytest.mark.parametrize(("game", "count"), [("keltis", 2000), ("labyrinth", 200)])
def test_the_rungs_in_thousands_of_positions(game, count):
    assert sum(check_rungs(game, seed) for seed in range(1000, 1000 + count)) > count / 4


@pytest.fixture
def without_proof(monkeypatch):
    search = Root.search

    def short(root, turns, rung=REAL):
        return (turns < 4 or rung in root.averager.ladder[:4]) and search(root, turns, rung)

    monkeypatch.setattr(Root, "search", short)
    return monkeypatch


@pytest.mark.parametrize(("target", "top"), [(None, 0), (None, 3), (2, 0)])
def test_an_unfinished_answer_says_how_far_from_the_best_it_can_be(without_proof, target, top):
    position, limit = case("average/keltis-2-1"), waystone.Limit(600)
    result = waystone.solve(position, turns=6, average=True, target=target, top=top, limit=limit)
    assert (result.status, result.exact_turns, result.samples, len(result.alternatives)) == ("feasible", 6, 0, top)
    assert result.lower == (result.chance if target else result.expected) == result.estimate
    assert "not proven, but at most" in result.headline and "no strategy beats" in str(result)

    without_proof.undo()
    kept = best_strategy(position, 6, target, 0, 0, limit, None, first=result.move)
    best = waystone.solve(position, turns=6, average=True, target=target, limit=limit)
    assert result.lower <= kept.lower <= best.lower == best.bound <= result.bound < result.lower + 1
