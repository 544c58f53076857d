import re

import numpy as np
import pytest

import waystone
from helpers import AWKWARD
from studies.answering import answered, question

DEALS = np.repeat(np.arange(200), 2)
LUCK = 10 * np.random.default_rng(1).normal(size=200)[DEALS]
NOISE = np.random.default_rng(2).normal(size=400)
SEATS = np.tile([1, 2], 200)
OPENINGS = {"above": "Yes", "below": "No.", "unclear": "Who knows"}


def finding(columns, **figure):
    return answered(question(**figure), DEALS, **columns).finding.removeprefix("T — ")


def test_the_plain_finding_gives_the_levels_and_tests_their_gap_though_the_intervals_overlap():
    shown = answered(question(group_by="seat"), DEALS, seat=SEATS, score=LUCK + NOISE + 0.5 * SEATS)
    assert shown.points[1].low < shown.points[0].high
    assert re.fullmatch(
        r"T — The mean score is highest for seat 2, at .*, and lowest for seat 1, .* is clear\.", shown.finding
    )
    assert "may be chance" in finding({"seat": SEATS, "score": LUCK + NOISE}, group_by="seat")


@pytest.mark.parametrize(
    ("shift", "opening"), [(1, "Yes: the mean score is 0."), (-1, "No. The mean score is -1."), (0, "Who knows: the")]
)
def test_the_data_choose_among_the_authors_openings(shift, opening):
    assert finding({"score": NOISE + shift}, reference=0, answer=OPENINGS).startswith(opening)


STONES = {"stones": DEALS % 5, "score": NOISE / 4 + DEALS % 5 - 2.5}


def written(text, columns=STONES, **figure):
    return finding(columns, group_by="stones", finding=text, **figure)


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("{{ at(4) }}", r"1\.\d\d \(1\.\d\d to 1\.\d\d\)"),
        ("{{ at(stones=0).short }}", r"-2\.[456]"),
        ("{{ at(1) - at(3) }}; {{ (at(1) - at(3)).size.short }}", r"-[12]\.\d\d \(.*\); (1\.9|2\.[01])"),
        ("{{ at(4)|round(1) }}; {{ at(1)|abs|int }}; {{ crossing(0)|round(1) }}", r"1\.[456]; [12]; 2\.5"),
        ("{{ highest().case }}, {{ lowest().x }}", "4 stones, 0"),
        ("{{ crossing(0) }}", r"2\.5( \(2\.[45] to 2\.[56]\))?"),
        ("{{ above(0) }}; {{ below(at(1)) }}", "4 stones and 3 stones; 0 stones"),
        ("{% if at(2) > 0 %}up{% elif at(2) < 0 %}down{% endif %}", "down"),
        ("{% for it in cases() %}{{ it.x }}{{ '' if loop.last else '-' }}{% endfor %}", "0-1-2-3-4"),
        ("{{ claim(rises(), at(4) > at(3), near(at(2), -0.5, 0.2)) }}\n  So\nit is.", "So it is."),
    ],
)
def test_the_data_fill_a_finding_in(text, pattern):
    assert re.fullmatch(pattern, written(text))


def test_a_share_is_rounded_as_a_percentage():
    assert written("{{ at(0)|round(1) }}", {"stones": DEALS % 2, "win": DEALS % 8 == 0}, measure="win") == "25.0%"


@pytest.mark.parametrize(
    ("claim", "doubt"),
    [
        ("claim(at(3) > at(4))", "It claims that 3 stones is higher than 4 stones, but the difference is -"),
        ("claim(falls())", "It claims that the curve falls from 0 stones to 4 stones"),
        ("claim(near(at(2), 0, 0.2))", "It claims that 2 stones is within 0.2 of 0"),
        ("crossing(9)", "It speaks of where the curve crosses 9, which it never does."),
        ("at(7)", "It speaks of stones = 7"),
    ],
)
def test_a_finding_that_the_data_do_not_bear_out_is_not_shown(claim, doubt):
    told = written("Obviously. {{ " + claim + " }}")
    assert told.startswith("The data no longer bear out the author's finding. " + doubt)
    assert "Obviously" not in told and "The mean score is highest for 4 stones" in told


def test_a_claim_about_the_highest_of_many_equals_seldom_holds():
    rng, text = np.random.default_rng(5), "{{ claim(highest() > lowest()) }}Yes."
    told = [written(text, {"stones": DEALS % 5, "score": rng.normal(size=400)}) for _ in range(100)]
    assert told.count("Yes.") <= 7


def test_a_rise_with_a_clear_dip_is_none():
    assert "no longer" in written("{{ claim(rises()) }}", STONES | {"score": STONES["score"] - 3 * (DEALS % 5 == 3)})


@pytest.mark.parametrize(
    "text",
    [
        "{{ at.__globals__ }}",
        "{{ at(1).statistic }}",
        "{{ at(1)['statistic'] }}",
        "{{ 'x'.ljust(999999999) }}",
        "{{ 'x' * 999999999 }}",
        "{{ 9 ** 9 ** 9 }}",
        "{{ range(10) }}",
        "{{ lipsum() }}",
        "{{ self }}",
        "{{ 'x' | center(999999999) }}",
        "{{ 5 | round(-999999999) }}",
        "{% set a = 'x' %}{% set a = a ~ a %}",
        "{% set a = [1] %}{% set a = [a, a] %}",
        "{% for a in cases() %}{% for b in cases() %}{% endfor %}{% endfor %}",
        "{% for a in '" + "x" * 2000 + "' %}{{ at(1).x }}{% endfor %}",
        "{% for a in '" + "x" * 2000 + "' %}long{{ a }}{% endfor %}",
        "{% set a = at(1) %}{% for b in '" + "x" * 2000 + "' %}{% if a > 0 %}{% endif %}{% endfor %}",
        "{% set a = at(1) %}{% for b in '" + "x" * 2000 + "' %}{% set c = a - a %}{% endfor %}",
        "{% macro f() %}{{ f() }}{% endmacro %}",
        "{% include 'base.html' %}",
        "{{ " + "(" * 1500 + "1" + ")" * 1500 + " }}",
        "{{ at(1) ",
        "{{ hihgest() }}",
        "{{ highest }}",
        "{{ at(stones=1) }}",
        "{{ at(1) > at(2) }}",
        "{{ at(1) * at(2) }}",
        "{{ near(1, 2, 3) }}",
        "{{ 1 / 0 }}",
    ],
    ids=lambda text: text[:40],
)
def test_a_template_can_do_no_harm_and_its_faults_are_placed(text, tmp_path):
    with pytest.raises(waystone.InputError, match=r"the study, figure\[1\]\.finding: "):
        report(text, tmp_path)


def report(text, folder, games=40, **figure):
    study = {"simulate": {"game": "keltis", "games": games}, "figure": {"group_by": "seat", "finding": text, **figure}}
    return waystone.report(study, folder / "report", seed=1, formats=["svg"])


@pytest.mark.parametrize(
    "text", ["{{ at(1)|first }}", "{{ at(1).mean }}", "{{ at(1) + at(2) }}", "{{ at(1, 2, 3, 4, 5, 6) }}"]
)
def test_a_templates_fault_shows_before_any_game(text, tmp_path):
    with pytest.raises(waystone.InputError, match="finding: "):
        report(text, tmp_path, games=10**10)


def test_a_fault_that_only_the_data_show_costs_no_game(tmp_path):
    with pytest.raises(waystone.InputError, match=r"finding: at\(\) fits 2 points") as error:
        report("{{ at() }}", tmp_path)
    assert "The mean score is highest" in error.value.result.findings[0]
    assert "cannot be filled in" in (tmp_path / "report/index.html").read_text()


def test_a_difference_cannot_double_without_end(tmp_path):
    with pytest.raises(waystone.InputError, match="more than 16 terms"):
        waystone.report(AWKWARD / "doubling.toml", tmp_path)


def test_changes_from_a_baseline():
    rows = {"policy": np.tile(["random", "greedy"], 200), "score": LUCK + NOISE + 2 * SEATS}
    shown = answered(question(group_by="policy", baseline={"policy": "Greedy"}), DEALS, **rows)
    assert [(point.x, round(point.y)) for point in shown.points] == [("random", -2)]
    assert "is highest for greedy" in shown.finding and "The largest change from greedy is -" in shown.finding


def test_bins_are_centred_and_calibration_stands_at_the_mean_forecast():
    shown = answered(question(table="moves", group_by="pile", bin={"pile": 4}), DEALS, pile=DEALS % 8, score=NOISE)
    assert [(point.x, point.note) for point in shown.points] == [(1.5, "0 to 3"), (5.5, "4 to 7")]
    figure = {"group_by": "forecast", "bin": {"forecast": 0.5}, "reference": "diagonal", "finding": "{{ error(0.2) }}"}
    asked = question(table="moves", measure="win", **figure)
    shown = answered(asked, DEALS, forecast=np.where(SEATS == 1, 0.1, 1.0), win=(SEATS == 2) | (DEALS % 2 == 0))
    assert [(point.x, point.y) for point in shown.points] == [(0.1, 0.5), (1, 1)]
    assert shown.finding.startswith("+40.0 percentage points")


def test_a_distribution_is_told_by_its_middle_or_its_commonest_value():
    assert finding({"score": np.arange(400) // 4}, show="distribution", bin={"score": 10}) == (
        "At least four times in five, the score lies from 0 to 89."
    )
    endings = {"ending": np.where(DEALS % 4, "pile", "goal")}
    assert finding(endings, show="distribution", measure="ending").startswith(
        "The commonest ending is pile, in 75.0% ("
    )
