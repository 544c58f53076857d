"""Positions with too many moves to look at get true answers. How soon is for analyses/benchmarks/limits.py."""

import functools
import itertools
import math
import signal

import pytest

import waystone
from extremes import extreme_position
from helpers import AWKWARD, CASES, case, cli, searcher_of, small_keltis
from unpruned import keltis_value, labyrinth_value
from waystone.games.base.searching import UNLIMITED_PLIES
from waystone.games.keltis.kernels.search.bounds import MOST_CLIMBS
from waystone.solving import engines
from waystone.solving import root_moves as candidates
from waystone.solving.endgames.mtdf import Minimax
from waystone.support.limits.clock import Clock

BRIEF = waystone.Limit(0.05)


@functools.cache
def awkward(name):
    return waystone.load(next(AWKWARD.glob(f"{name}.*")))


@pytest.mark.parametrize("name", ["ring60", "takes1024", "slow-first-call", "clover45", 0, 1, 2, 3])
def test_every_search_answers_an_extreme_position(name):
    position = extreme_position(name) if isinstance(name, int) else awkward(name)
    solution = waystone.solve(position, turns=8, top=3, limit=BRIEF)
    for plan in solution, *solution.alternatives:
        assert position.play_all(plan.plan, solo=True).scores()[0] == plan.value <= plan.bound <= solution.bound
    result = waystone.endgame(position, top=3, limit=BRIEF)
    assert result.lower <= result.value <= result.upper
    assert (result.alternatives[0].move, result.alternatives[0].lower) == (result.line[0], result.lower)
    for open_cards in [True] if name == "takes1024" else [False, True]:  # no deck fits its hidden cards
        position.play(waystone.advise(position, open=open_cards, limit=BRIEF).moves[0].move)


def test_bonus_chains_are_merged_where_moves_are_ranked_but_not_where_they_are_counted():
    position = awkward("standin-clovers")
    assert waystone.perft(position, 1).nodes > 3_000_000
    advice = waystone.advise(position, samples=2, seed=1)
    assert len(advice.moves) == len({candidate.move.effect for candidate in advice.moves}) == 15_268
    assert not any("too many moves" in note for note in advice.assumed)
    best = [
        position.play(other.move, solo=True).players for other in waystone.solve(position, turns=1, top=9).alternatives
    ]
    assert len(set(best)) == 9


def test_moves_that_were_never_listed_are_owned_up_to(monkeypatch):
    position = case("short/labyrinth-plan2-1")
    true = {other.move.choice: other.value for other in waystone.solve(position, turns=2, top=999).alternatives}
    monkeypatch.setattr(candidates, "MAX_CANDIDATES", 3)
    for other in waystone.solve(position, turns=2, top=999).alternatives:
        assert other.value <= true[other.move.choice] <= other.bound
    advice = waystone.advise(position, samples=2)
    assert len(advice.moves) == 3
    assert "too many moves" in advice.assumed[-1]


def test_a_long_review_says_which_moves_it_did_not_reach():
    record = waystone.load_record(AWKWARD / "long-record.json")
    review = waystone.review(record, limit=waystone.Limit(0))
    assert [move.number for move in review.moves] + list(review.out_of_time) == list(range(1, len(record.moves) + 1))
    assert review.unjudged == review.out_of_time


def test_statistics_of_a_ring_of_sixty_cards():
    assert set(waystone.stats(awkward("ring60-nodeck"))["winning_cards"].values()) == {1}


def test_a_climb_that_is_given_up_still_bounds_the_lead():
    table = awkward("clover45").to_json()
    table["players"][0]["hand"] = ["blue3"]
    table["players"][1]["figures"] = {"red": 6, "yellow": 7, "pink": 7, "green": 7}
    position = waystone.load(table)
    searcher = searcher_of(position, waystone.Limit())
    upper = searcher.bounds(1)[1]
    assert searcher.group.searches[0].bounds.effort >= MOST_CLIMBS
    assert upper >= waystone.endgame(position, plies=1).value > position.lead(0)


def test_threads_take_their_memory_from_the_limit(monkeypatch):
    monkeypatch.setattr("waystone.support.limits.limit.core_count", lambda: 256)
    position, limit = case("deep/labyrinth-endgame6-1"), waystone.Limit(threads=256, memory=64 << 20)
    group = searcher_of(position, limit, 256).group
    assert len(group.searches) > 2
    assert (
        sum(search.record.nbytes for search in group.searches) + group.first.table.entries.nbytes <= limit.memory + 64
    )


def test_cpsat_is_stopped_when_it_outgrows_its_memory(monkeypatch):
    sizes = itertools.count(step=1 << 22)
    monkeypatch.setattr(engines.MemoryWatch, "_resident", lambda _: next(sizes))
    position = case("deep/labyrinth-plan5-1")
    solution = waystone.solve(position, turns=5, engine="cpsat", limit=waystone.Limit(10**6, memory=1 << 20))
    assert solution.status == "feasible"
    assert "memory" in solution.assumed[-1]


def test_ctrl_c_in_a_simulation_reports_the_finished_games(tmp_path):
    def press_ctrl_c(done, _):
        if done:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(waystone.Interrupted) as stop:
        waystone.simulate("keltis", 10**9, seed=1, per_game=tmp_path / "games.csv", progress=press_ctrl_c)
    part = stop.value.result
    assert part.mean_score == waystone.simulate("keltis", part.games, seed=1).mean_score
    assert len((tmp_path / "games.csv").read_text().splitlines()) == 1 + part.games
    assert f"stopped after {part.games:,} of" in part.assumed[-1]


def test_open_advice_a_thousand_cards_behind():
    position = waystone.load(awkward("won1000").to_json() | {"to_move": 2})
    advice = waystone.advise(position, open=True, samples=2)
    for candidate in advice.moves:
        assert candidate.lead == -labyrinth_value(position.play(candidate.move), 3)
    assert advice.moves[-1].lead < -1000


@pytest.mark.parametrize("horizon", [1, 2, 4])
def test_the_recommended_move_keeps_the_proven_lower_limit(horizon):
    """A move that is proven to keep a lead for good has it where the proof ends, and still six moves on."""
    unproven = 0
    for seed in range(40):
        position = small_keltis(seed, 2, 2, 3 + seed % 3)
        search = Minimax(position, UNLIMITED_PLIES, Clock(waystone.Limit(threads=1), math.inf))
        search.run(horizon)
        after = position.play(search.best_line()[0])
        replies = max(search.proof_depth - 1, 5)
        assert (after.lead(0) if after.is_over else -keltis_value(after, replies)) >= search.proven.lower
        unproven += not search.proven.is_closed
    assert unproven > 3


def test_a_forced_win_is_said_and_the_best_move_carries_it():
    position = awkward("endgame-4-cards")
    search = Minimax(position, UNLIMITED_PLIES, Clock(waystone.Limit(threads=1), math.inf))
    search.run(9)
    search.best_line()
    assert search.proven.lower > 0
    words = ["endgame", str(CASES / "deep/labyrinth-endgame4-2.toml")]
    assert "wins by force, by at least 1." in cli(*words).stdout
    assert waystone.endgame(case("deep/labyrinth-endgame6-2")).forced == "win"
    assert waystone.endgame(case("deep/labyrinth-endgame6-2"), plies=2).forced is None
