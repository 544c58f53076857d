"""The coverage and the width of each kind of interval in a study, where the rows of a deal depend on each other."""

import numpy as np
import pytest

import waystone
from helpers import AWKWARD
from studies.answering import answered, question
from waystone.support.charts.figures import THIN
from waystone.support.statistics.intervals import Z

DEALS, RUNS = 150, 250


def made_up(rng):
    """Deals of 2 to 12 rows. Each has its own luck, which two policies share, and the second is better by 1."""
    deals = np.repeat(np.arange(DEALS), 2 * rng.integers(1, 7, DEALS))
    is_second = np.arange(len(deals)) % 2
    score = 3 * rng.normal(size=DEALS)[deals] + 2 * rng.normal(size=len(deals)) + is_second
    return {
        "deals": deals,
        "score": score,
        "lead": score.round().astype(int),
        "policy": np.where(is_second, "greedy", "random"),
    }


@pytest.mark.parametrize(
    ("figure", "at", "truth"),
    [
        ({"where": "policy == random"}, "all", 0),
        ({"measure": "score > 0", "where": "policy == random"}, "all", 0.5),
        ({"measure": "score > 5.93", "where": "policy == random"}, "all", 0.05),
        ({"show": "difference", "group_by": "policy"}, "greedy", 1),
        ({"show": "spread", "where": "policy == random"}, "all", 13**0.5),
        ({"show": "median", "where": "policy == greedy"}, "all", 1),
        ({"quantile": 0.9, "where": "policy == random"}, "all", 1.2816 * 13**0.5),
        ({"show": "distribution", "measure": "lead", "where": "policy == random"}, 0, 0.1103),
    ],
)
@pytest.mark.slow
def test_it_covers_and_is_no_wider_than_it_must_be(figure, at, truth):
    asked, rng, found = question(**figure), np.random.default_rng(1), []
    for _ in range(RUNS):
        point = next(point for point in answered(asked, **made_up(rng)).points if point.x == at)
        found.append((point.y, point.low, point.high))
    values, lows, highs = np.array(found).T
    assert 0.9 < np.mean((lows <= truth) & (truth <= highs)) < 0.99
    assert 0.85 < np.mean(highs - lows) / (2 * Z * values.std()) < 1.18


def test_many_equal_groups_are_seldom_called_different():
    asked, rng, deals = question(group_by="stones"), np.random.default_rng(2), np.arange(800)
    findings = [answered(asked, deals, stones=deals % 8, score=rng.normal(size=800)).finding for _ in range(200)]
    assert 190 <= sum("may be chance" in finding for finding in findings) < 200


def test_a_few_games_are_marked_and_stay_in_range():
    rows = {"stones": [0] * 60 + [1, 1, 2], "score": [0, 1] * 30 + [0, 9, 4]}
    shown = answered(question(group_by="stones"), np.arange(63), **rows)
    assert [(point.note, point.low, point.high) for point in shown.points[1:]] == [(THIN, 0, 9), (THIN, 0, 9)]
    assert "2 points from fewer than 30 deals" in shown.note and "for 0 stones" in shown.finding
    (wins,) = answered(question(measure="win"), np.arange(3), win=[1.0] * 3).points
    assert wins.low < 0.5 and wins.high == 1


def test_no_case_in_forty_games_is_not_clearly_below_one_percent(tmp_path):
    rare, by_seat = waystone.report(AWKWARD / "rare-share.toml", tmp_path).findings
    assert "cannot be told from 1%" in rare and "came out the same" in by_seat


@pytest.mark.parametrize("measure", ["score > 0", "100 * (score > 0)"])
@pytest.mark.parametrize(("chance", "sizes"), [(0.02, (5000, 40)), (0.02, (40, 40)), (0.1, (300, 30)), (0.5, (30, 30))])
def test_two_equal_shares_are_seldom_called_different(measure, chance, sizes):
    asked, rng = question(measure=measure, group_by="seat"), np.random.default_rng(3)
    rows = {"deals": np.arange(sum(sizes)), "seat": np.repeat([1, 2], sizes)}
    told = [answered(asked, **rows, score=(rng.random(sum(sizes)) < chance).astype(int)).finding for _ in range(200)]
    assert sum("gap is clear" in finding for finding in told) <= 14


@pytest.mark.parametrize(("measure", "reference"), [("score > 0", 0.01), ("100 * (score > 0)", 1)])
def test_a_rare_share_is_seldom_told_from_its_true_value(measure, reference):
    asked, rng = question(measure=measure, reference=reference), np.random.default_rng(4)
    told = [answered(asked, np.arange(40), score=(rng.random(40) < 0.01).astype(int)).finding for _ in range(200)]
    assert sum("is clearly" in finding for finding in told) <= 10


def test_rare_shares_that_do_differ_are_told_apart():
    score = np.concatenate([np.arange(5000) % 50 == 0, np.arange(40) < 8]).astype(int)
    shown = answered(
        question(measure="score > 0", group_by="seat"), range(5040), seat=[1] * 5000 + [2] * 40, score=score
    )
    assert "highest for seat 2" in shown.finding and "gap is clear" in shown.finding
