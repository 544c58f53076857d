"""Searches called from several threads, and cancelled from another."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import waystone
from helpers import GAMES, case, random_game, wait_for

YEARS = 10**7
SEARCHES = {
    "solve": lambda position, **more: waystone.solve(position, turns=40, **more),
    "cpsat": lambda position, **more: waystone.solve(position, turns=4, engine="cpsat", **more),
    "endgame": waystone.endgame,
    "advise": waystone.advise,
    "review": lambda position, **more: waystone.review(random_game("labyrinth", 1), **more),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_is_cancelled_from_another_thread_and_gives_its_best_answer(name):
    position = next(waystone.deal("labyrinth", 1, after_moves=4, policy="random", seed=1))
    limit, steps = waystone.Limit(YEARS), []
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(SEARCHES[name], position, limit=limit, progress=lambda *step: steps.append(step))
        try:
            wait_for(lambda: steps or running.done())
            assert not running.done()
        finally:
            limit.cancel()
        answer = running.result(timeout=300).to_json()
    assert answer.get("status", "feasible") == "feasible"
    assert answer.get("plan") or answer.get("line") or answer["moves"]


def test_a_limit_can_still_be_copied_pickled_and_compared():
    limit = waystone.Limit(5, 1)
    assert pickle.loads(pickle.dumps(limit)) == copy.deepcopy(limit) == waystone.Limit(5, 1)
    assert hash(limit) == hash(waystone.Limit(5, 1))


def test_concurrent_callers_get_their_own_answers_while_one_is_cancelled():
    def answers(game):
        position = case(f"deep/{game}-" + {"labyrinth": "endgame6-1", "keltis": "horizon4-1"}[game])
        return (
            waystone.solve(position, turns=3).value,
            waystone.endgame(position, plies=4).value,
            waystone.advise(position, samples=16, seed=1).moves,
            waystone.simulate(game, 200, seed=1).mean_score,
        )

    alone, limit = list(map(answers, GAMES)), waystone.Limit(YEARS)
    with ThreadPoolExecutor(7) as pool:
        endless = pool.submit(waystone.endgame, waystone.new("keltis", seed=1), limit=limit)
        together = [pool.submit(answers, game) for game in GAMES * 3]
        limit.cancel()
        assert [future.result() for future in together] == alone * 3
        assert endless.result().status == "feasible"


def test_advice_and_reviews_report_their_progress():
    record = random_game("keltis", 1)
    for call in (
        lambda **more: waystone.advise(record.start, **more),
        lambda **more: waystone.review(waystone.Record(record.start, record.moves[:3]), **more),
    ):
        steps = []
        call(samples=8, progress=lambda done, total, steps=steps: steps.append((done, total)))
        assert len(steps) > 2
        assert steps == [(done, len(steps) - 1) for done in range(len(steps))]
