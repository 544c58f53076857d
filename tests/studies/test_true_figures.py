"""A figure follows from the data alone, shows what never occurred, and claims no more than it knows."""

import csv
import random

import numpy as np
import pytest

import waystone
from helpers import AWKWARD, GAMES
from studies.answering import answered, question


def change(one, two, folder):
    batches = [{"name": "one", "results": one}, {"name": "two", "results": two}]
    figure = {"measure": "gain", "show": "difference", "group_by": "turns", "chart": "none"}
    return waystone.report({"batch": batches, "figure": figure}, folder).tables[0].points[0]


def rows_of(name):
    with (AWKWARD / "row-order" / name).open() as file:
        return [{key: int(cell) for key, cell in row.items()} for row in csv.DictReader(file)]


def test_rows_are_not_paired_by_their_order(tmp_path):
    as_made, ordered = (waystone.report(AWKWARD / f"row-order/{it}.toml", tmp_path) for it in ("as-made", "sorted"))
    (point,) = as_made.tables[0].points
    assert ordered.tables[0].points == (point,)
    one, two = ([row["gain"] for row in rows_of(name)] for name in ("one.csv", "two.csv"))
    error = np.sqrt((np.var(one, ddof=1) + np.var(two, ddof=1)) / 40)
    assert point.high - point.y == pytest.approx(2.023 * error, rel=0.01)


def test_rows_of_the_same_position_are_paired_in_any_order(tmp_path):
    one, two = ([row | {"position": f"{n}.toml"} for n, row in enumerate(rows_of(it))] for it in ("one.csv", "two.csv"))
    point = change(one, random.Random(1).sample(two, 40), tmp_path)
    assert (round(point.low, 2), round(point.high, 2)) == (0.64, 0.91)


def test_many_sorted_rows_keep_their_true_spread(tmp_path):
    values = np.sort(np.random.default_rng(1).normal(size=(2, 3000)))
    one, two = ([{"turns": turns, "gain": gain} for gain in own.tolist()] for turns, own in enumerate(values))
    point = change(one, two, tmp_path)
    assert point.high - point.y == pytest.approx(1.96 * np.sqrt(2 / 3000), rel=0.15)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("results", ["results.csv", "results.jsonl"])
def test_a_batchs_figures_carry_the_stand_in_mark(game, results, tmp_path):
    waystone.simulate(game, 2, records=tmp_path / "games")
    waystone.batch(tmp_path / "games", tmp_path / results, command="score", workers=1)
    study = {"batch": {"results": tmp_path / results}, "figure": {"measure": "scores_1", "chart": "none"}}
    assert waystone.report(study, tmp_path / "report").tables[0].stand_in


@pytest.mark.parametrize(
    ("figure", "places"),
    [
        ({}, list(range(10))),
        ({"measure": "2 * score"}, list(range(0, 20, 2))),
        ({"bin": {"score": 3}}, [1, 4, 7, 10]),
        ({"measure": "score / 4", "bin": {"measure": 0.5}}, [0.25, 0.75, 1.25, 1.75, 2.25]),
    ],
)
def test_a_distribution_has_the_values_that_never_occurred(figure, places):
    scores = np.resize([0, 1, 2, 9], 100)
    points = answered(question(show="distribution", **figure), np.arange(100), score=scores).points
    assert [point.x for point in points] == places and sum(point.y for point in points) == pytest.approx(1)
    assert (points[-2].y, points[-2].low, round(points[-2].high, 3)) == (0, 0, 0.036)


def test_no_line_joins_values_that_lie_on_no_scale():
    shown = answered(question(show="distribution", measure="10 / score"), np.arange(99), score=np.arange(99) % 9 + 1)
    assert shown.chart == "bars"


def test_a_simulations_distributions_have_no_gaps():
    shown = waystone.simulate("keltis", 20, "greedy,random", seed=1).distributions
    for series in "greedy", "random":
        places = [point.x for point in shown["scores"] if point.series == series]
        assert places == list(range(places[0], places[-1] + 1)) and len(places) > 20


@pytest.mark.parametrize("show", ["mean", "median", "spread"])
def test_a_point_from_one_deal_may_lie_anywhere(show):
    scores, stones = np.arange(41), np.arange(41) == 20
    point = answered(question(group_by="stones", show=show), np.arange(41), score=scores, stones=stones * 1).points[1]
    assert (point.count, point.low, point.high) == (1, 0, 40)


@pytest.mark.parametrize("seating", [{}, {"paired": True}, {"rotate_seats": True}, {"until_clear": True}])
def test_one_game_that_is_repeated_counts_once(seating):
    start = waystone.new("keltis", seed=7)
    result = waystone.simulate("keltis", 200, "expert,heuristic", start=start, seed=1, **seating)
    assert (result.games, result.deals, result.differences[0].p, result.seat_differences[0].p) == (200, 1, 1, 1)
    assert all(high - low > 0.9 for low, high in result.win_rate_interval) and result.verdict in (None, "open")
    assert "count as one deal" in result.assumed[-1] and "stand-in" in result.assumed[0]


def test_games_from_a_known_deal_that_differ_all_count():
    assert waystone.simulate("keltis", 200, "random", start=waystone.new("keltis", seed=7), paired=True).deals == 100


def test_a_study_counts_a_repeated_game_once(tmp_path):
    run = {"from": waystone.new("keltis", seed=7), "games": 200, "policies": ["expert", "random"]}
    figure = {"group_by": "policies", "chart": "none"}
    report = waystone.report({"simulate": run, "figure": figure}, tmp_path)
    assert [point.count for point in report.tables[0].points] == [1, 200]
    assert "count as one deal" in (tmp_path / "index.html").read_text()
