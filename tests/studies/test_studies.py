"""What studies can ask: of real games, of users' policies, and of batch results."""

import json
from dataclasses import replace

import pandas as pd
import pytest
from matplotlib.colors import to_hex

import waystone
from helpers import AWKWARD, CASES
from studies.answering import answered, question
from waystone.support.charts.chart import chart
from waystone.support.charts.plots.colours import policy_colour


@pytest.fixture
def tables(tmp_path):
    def run(figures, policies=None, **parts):
        figures = [{"chart": "none"} | figure for figure in (figures if isinstance(figures, list) else [figures])]
        return waystone.report({"seed": 1, "figure": figures, **parts}, tmp_path / "report", policies=policies).tables

    return run


def test_a_gap_between_seats_is_told_as_its_lead_is_and_printed_once(tmp_path):
    by_seat, lead = waystone.report(AWKWARD / "overlap.toml", tmp_path).tables
    assert "highest for seat 1" in by_seat.finding and "clearly above 0" in lead.finding
    assert (tmp_path / "index.html").read_text().count("clearly above 0") == 1


def test_a_distribution_of_moves_has_narrow_intervals(tmp_path):
    idle = waystone.report(AWKWARD / "wide-intervals.toml", tmp_path).tables[0].points[0]
    assert idle.y == pytest.approx(0.318, abs=0.008) and (idle.high - idle.low) / 2 == pytest.approx(0.004, abs=0.0007)


def test_two_games_and_two_counts_of_players_are_not_pooled(tmp_path, tables):
    keltis, labyrinth = waystone.report(AWKWARD / "pools-two-games.toml", tmp_path).tables
    assert (keltis.title, labyrinth.title) == ("Keltis: Mean score", "Labyrinth: Mean score")
    assert keltis.points[0].y > 40 and labyrinth.points[0].y < 20
    run = {"game": "keltis", "games": 40, "players": [2, 4], "policies": ["greedy", "random"]}
    apart, pooled = tables([{"measure": "win"}, {"measure": "win", "pool": "players"}], simulate=run)
    assert [(point.x, point.y) for point in apart.points] == [(2, 0.5), (4, 0.25)]
    assert (
        "shown apart" in apart.note
        and "averages over cases that differ in number of players and line-up" in pooled.note
    )


def test_cases_share_their_deals(tables):
    rules = [{"name": "printed"}, {"name": "the same", "hand_size": 8}, {"stone_points": [-3, -2, 3, 4, 7, 11]}]
    run = {"game": "keltis", "games": 60, "policies": "greedy", "rules": rules}
    (changes,) = tables({"show": "difference", "group_by": "rules"}, simulate=run)
    found = [(point.x, round(point.y, 9), round(point.high - point.low, 9)) for point in changes.points]
    assert found[0][:2] == ("the same", 0) and found[0][2] > 0  # a rule may matter in deals that did not come
    assert found[1] == ("stone_points=-3,-2,3,4,7,11", 1, 0)


def test_a_study_varies_where_games_start(tables):
    files = [str(CASES / f"short/keltis-draws4-{number}.toml") for number in (1, 2)]
    run = {"from": files, "games": 30, "fresh_tiles": [False, True]}
    (shown,) = tables({"group_by": ["from", "fresh_tiles"], "where": "from != 'keltis-draws4-2'"}, simulate=run)
    assert [(point.x, point.series) for point in shown.points] == [
        ("keltis-draws4-1", fresh) for fresh in ("false", "true")
    ]
    assert shown.points[0].y != shown.points[1].y


def test_users_policies_go_by_their_given_names(tables):
    own = {"My Copy": lambda position, rng: waystone.choose(position, "heuristic")}
    run = {"game": "keltis", "games": 60, "policies": "my copy, heuristic", "paired": True}
    wins, both = tables([{"measure": "win", "group_by": "policy"}, {"measure": "deal_win == 1"}], own, simulate=run)
    assert [(point.x, point.y, point.count) for point in wins.points] == [("My Copy", 0.5, 30), ("heuristic", 0.5, 30)]
    assert both.points[0].y == 0
    with pytest.raises(waystone.InputError, match="may not be a built-in one"):
        tables({}, {"expert": len}, simulate=run)


@pytest.mark.parametrize(("name", "style"), [("out.jsonl", "plain"), ("out.csv", "plain"), ("out.csv", "excel-de")])
def test_a_study_reads_batch_results(name, style, tmp_path, tables):
    positions = [
        next(waystone.deal(game, 1, after_moves=moves, seed=1)) for game in ("keltis", "labyrinth") for moves in (0, 9)
    ]
    jobs = [{"position": position.to_json(), "command": "solve --turns 1"} for position in positions]
    done = waystone.batch([*jobs, {"command": "score"}], tmp_path / name, workers=1, csv_style=style)
    figures = [{"measure": "value - position_score - gain"}, {"measure": "seconds < 99", "group_by": "position_pile"}]
    gain, _, keltis, labyrinth = tables(figures, batch={"results": str(tmp_path / name)})
    assert (gain.points[0].y, gain.points[0].count) == (0, 2)
    assert [(point.x, point.y) for point in keltis.points + labyrinth.points] == [(55, 1), (64, 1), (33, 1), (42, 1)]
    assert "1 failed job left out" in (tmp_path / "report" / "index.html").read_text()
    assert done.to_frame()["position_players"].tolist()[:4] == [2] * 4


def test_a_study_reads_a_data_frame_and_refuses_a_torn_file(tables, tmp_path):
    rows = pd.DataFrame({"deal": [1, 1, 2, 2], "Gain Made": [1, 2, 3, None]})
    (point,) = tables({"measure": "gain_made", "show": "median"}, batch={"results": rows})[0].points
    assert (point.y, point.count) == (2, 2)
    (tmp_path / "torn.jsonl").write_text(json.dumps({"job": 1}) + '\n{"job')
    with pytest.raises(waystone.InputError, match=r"batch\[1\]: .*torn.jsonl, line 2: this is no result"):
        tables({}, batch={"results": str(tmp_path / "torn.jsonl")})


def test_a_policy_keeps_its_colour():
    wins, scores = map(
        waystone.simulate("keltis", 40, "random,heuristic", seed=1).exhibit, ("wins-by-policy", "scores")
    )
    for exhibit in wins, scores, replace(scores, points=scores.points[::-1]):
        panels = chart(exhibit).axes
        colours = {to_hex(line.get_color()) for axes in panels for line in axes.lines}
        colours |= {to_hex(bar.get_facecolor()) for axes in panels for bar in axes.patches}
        assert {to_hex(policy_colour(name)) for name in ("random", "heuristic")} <= colours
        assert to_hex(policy_colour("greedy")) not in colours


def test_rows_that_divide_by_zero_are_counted_in_the_finding(tmp_path):
    ratio, no_stones, guarded = waystone.report(AWKWARD / "ratio.toml", tmp_path).tables
    assert f"leaves out {round(800 * no_stones.points[0].y)} of 800 rows, which divide by zero" in ratio.finding
    assert ratio.points == guarded.points and "zero" not in guarded.finding


@pytest.mark.parametrize(
    ("figure", "value", "left_out"),
    [
        ({"measure": "score / stones > 3"}, 0.5, 2),
        ({"measure": "score % stones"}, 0.5, 2),
        ({"where": "score / stones > 3"}, 9, 2),
        ({"where": "not score / stones > 3"}, 2, 2),
        ({"where": "stones == 0 or score / stones > 3"}, 5, 0),
        ({"measure": "score – stones", "where": "stones ≥ 1 and score ≠ 2 and policy = “random”"}, 7, 0),
        ({"measure": "2 × score ÷ −4", "where": "stones ≤ 0"}, -1.5, 0),
        ({"measure": "*".join(["score"] * 25), "where": "stones == 2"}, 9.0**25, 0),
    ],
)
def test_arithmetic_means_what_it_says(figure, value, left_out):
    shown = answered(question(**figure), range(4), score=[0, 6, 2, 9], stones=[0, 0, 1, 2], policy="random")
    assert shown.points[0].y == pytest.approx(value)
    assert (f"leaves out {left_out} of" in shown.finding) == bool(left_out)


def test_too_large_a_product_and_too_deep_an_expression_are_refused(tmp_path):
    with pytest.raises(waystone.InputError, match="figure 'T': its arithmetic gives a number above"):
        answered(question(measure="*".join(["score"] * 60)), range(2), score=[1, 50])
    with pytest.raises(waystone.InputError, match=r"figure\[1\].where: it is nested more than 120 deep"):
        waystone.report(AWKWARD / "deep-expression.toml", tmp_path)
    assert answered(question(measure="-" * 118 + "score"), range(2), score=[1, 3]).points[0].y == 2
