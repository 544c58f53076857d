"""Seat orders, paired deals and differences, with the coverage and the width of a simulation's intervals."""

import math
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import waystone
from helpers import GAMES, cli_json
from waystone.support.statistics.intervals import Z


def test_rotation_goes_through_every_order_and_shares_seats_out_all_along():
    seats = waystone.simulate("keltis", 24, "random,greedy,heuristic,expert", rotate_seats=True).per_game["policy"]
    assert len(set(map(tuple, seats))) == 24
    assert all(len(set(seats[first : first + 4, 0])) == 4 for first in range(0, 24, 4))


def test_identical_players_do_equally_well_beside_a_stronger_one():
    result = waystone.simulate("labyrinth", 12_000, "heuristic,greedy,greedy", rotate_seats=True, seed=1, keep=())
    assert [(gap.a, gap.b, gap.p < 0.01) for gap in result.differences] == [(1, 2, True), (1, 3, True), (2, 3, False)]
    assert abs(result.win_rate[1] - result.win_rate[2]) < 0.02


@pytest.mark.parametrize("game", [*GAMES, "ladder"])
def test_paired_games_replay_each_deal_in_every_order(game, tmp_path):
    options = {"paired": True, "seed": 1, "records": tmp_path}
    result = waystone.simulate(game, 7, "greedy,random,random", threads=2, **options)
    assert (result.games, result.deals, result.per_game["deal"].tolist()) == (12, 2, [1] * 6 + [2] * 6)
    assert sorted(Counter(waystone.load_record(path).start for path in tmp_path.iterdir()).values()) == [6, 6]
    again = waystone.simulate(game, 7, "greedy,random,random", paired=True, seed=1, threads=1, keep=())
    assert again.to_json() | {"seconds": 0} == result.to_json() | {"seconds": 0}


@pytest.mark.parametrize("game", ["keltis", "ladder"])
@pytest.mark.parametrize("paired", [False, True])
def test_differences_are_those_of_the_games(game, paired):
    result = waystone.simulate(game, 400, "greedy,random", rotate_seats=True, paired=paired, seed=2)
    sign = np.where(result.per_game["policy"] == "greedy", 1, -1)
    wins, scores = (
        (sign * result.per_game[name]).sum(1).reshape(result.deals, -1).mean(1) for name in ("win", "score")
    )
    (gap,) = result.differences
    assert (gap.win, gap.score) == pytest.approx((wins.mean(), scores.mean()))
    assert gap.score_interval[1] - gap.score == pytest.approx(Z * scores.std() / math.sqrt(result.deals), rel=0.02)
    assert gap.p == pytest.approx(math.erfc((abs(wins.sum()) - 1) / math.sqrt(2 * (wins**2).sum())), rel=0.02)


def test_a_policy_that_is_paired_with_itself_ties_exactly():
    result = cli_json("simulate", "keltis", "--games", 200, "--policies", "heuristic", "--paired")
    (gap,) = result["differences"]
    assert (result["win_rate"], gap["win"], gap["score"], gap["p"]) == ([0.5, 0.5], 0, 0, 1)
    assert "are level" in waystone.simulate("keltis", 4, paired=True).exhibit("wins-by-policy").finding


def test_one_pair_of_games_tells_no_spread():
    result = waystone.simulate("keltis", 2, "heuristic,greedy", paired=True, seed=1)
    scores = waystone.new("keltis").score_range()
    assert result.mean_score_interval == ((scores[0], scores[-1]),) * 2
    assert str(result).count("not known") == 4


def test_a_match_loads_only_the_light_part_of_scipy():
    match = "print(waystone.simulate('keltis', 100, seed=1))"
    program = f"import sys, waystone; {match}; assert not {{'scipy.stats', 'scipy.optimize'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


def every_kind_of_estimate(result):
    policy, seat, gap, seats = result.by_policy[0], result.by_seat[0], result.differences[0], result.seat_differences[0]
    ending = result.distributions["endings"][0]
    score = next(point for point in result.distributions["scores"] if point.x == 20)
    return {
        "wins": (policy.win_rate, *policy.win_interval),
        "score": (policy.mean_score, *policy.score_interval),
        "item": (policy.points["tile_points"], *policy.points_interval["tile_points"]),
        "seat's wins": (seat.win_rate, *seat.win_interval),
        "seat's score": (seat.mean_score, *seat.score_interval),
        "gap in wins": (gap.win, *gap.win_interval),
        "gap in score": (gap.score, *gap.score_interval),
        "seats' gap in wins": (seats.win, *seats.win_interval),
        "length": (result.mean_length, *result.length_interval),
        "ending": (ending.y, ending.low, ending.high),
        "one score": (score.y, score.low, score.high),
    }


@pytest.mark.parametrize("paired", [False, True])
def test_every_interval_covers_and_is_no_wider_than_it_must_be(paired):
    options = {"rotate_seats": True, "paired": paired, "keep": (), "threads": 1}
    runs = [waystone.simulate("keltis", 400, "greedy,greedy", seed=seed, **options) for seed in range(300)]
    found = list(map(every_kind_of_estimate, runs))
    for kind in found[0]:
        values, lows, highs = np.array([run[kind] for run in found]).T
        assert 0.91 < np.mean((lows <= values.mean()) & (values.mean() <= highs)) < 0.985, kind
        assert 0.87 < np.mean(highs - lows) / (2 * Z * values.std()) < 1.15, kind
    assert 0.02 < np.mean([run.differences[0].p < 0.05 for run in runs]) < 0.08


@pytest.mark.parametrize("game", GAMES)
def test_no_interval_of_a_few_games_leaves_the_possible_range(game):
    scores = waystone.new(game).score_range()
    for seed in range(20):
        result = waystone.simulate(game, 2, "heuristic,random", seed=seed)
        assert all(scores[0] <= low <= high <= scores[-1] for low, high in result.mean_score_interval)
        assert result.length_interval[0] >= 0 and max(map(abs, result.differences[0].win_interval)) <= 1
        low, high = result.by_policy[0].points_interval["stone_points" if game == "keltis" else "won_together"]
        assert (-4 <= low <= high <= 10) if game == "keltis" else low >= 0


def test_the_tiles_that_rows_collect_add_up_to_the_seats():
    result = waystone.simulate("keltis", 200, "heuristic", players=3, seed=1, keep=["games", "moves"])
    moves = result.per_move
    opens = moves["action"] == "open"
    cells = 3 * (moves["game"][opens] - 1) + moves["seat"][opens] - 1
    for column, total in ("path_tile_points", "tile_points"), ("path_stones", "stones"):
        assert np.bincount(cells, moves[column][opens], 600).tolist() == result.per_game[total].ravel().tolist()
    assert 0.5 * moves["bonuses"].sum() < moves["path_clovers"][opens].sum() < 1.1 * moves["bonuses"].sum()


def test_a_large_difference_keeps_to_one_line():
    result = waystone.simulate("keltis", 600, ["heuristic", "greedy", "greedy"], paired=True, seed=1)
    rows = [line for line in str(result).splitlines() if line.startswith("  heuristic - ")]
    assert [row.count(")") for row in rows] == [2, 2]
