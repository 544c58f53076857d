import numpy as np
import pytest

from studies.answering import answered, question

DEALS = np.repeat(np.arange(200), 2)
LUCK = 10 * np.random.default_rng(1).normal(size=200)[DEALS]
NOISE = np.random.default_rng(2).normal(size=400)
SEATS = np.tile([1, 2], 200)
OPENINGS = {"above": "Yes", "below": "No.", "unclear": "Who knows"}


def finding(columns, **figure):
    return answered(question(**figure), DEALS, **columns).finding.removeprefix("T — ")


def test_a_difference_is_tested_though_the_intervals_overlap():
    shown = answered(question(group_by="seat"), DEALS, seat=SEATS, score=LUCK + NOISE + 0.5 * SEATS)
    assert shown.points[1].low < shown.points[0].high
    assert shown.finding.startswith("T — The mean score is clearly higher for seat 2 than for seat 1, by 0.")
    assert shown.finding.count("(") == 1
    assert "does not differ clearly" in finding({"seat": SEATS, "score": LUCK + NOISE}, group_by="seat")


@pytest.mark.parametrize(
    ("shift", "opening"), [(1, "Yes: the mean score is 0."), (-1, "No. The mean score is -1."), (0, "Who knows: the")]
)
def test_the_data_choose_among_the_authors_openings(shift, opening):
    assert finding({"score": NOISE + shift}, reference=0, answer=OPENINGS).startswith(opening)


def test_only_groups_of_one_series_are_compared():
    policy = np.repeat(["random", "greedy"], 200)
    score = NOISE + np.where(policy == "greedy", 50 - 2 * SEATS, SEATS)
    told = finding({"seat": SEATS, "policy": policy, "score": score}, group_by=["seat", "policy"])
    assert told.startswith("For random, the mean score is clearly higher for seat 2 than for seat 1, by ")
    assert told.endswith("For greedy it is the other way round.")


def test_a_trend_is_told_only_if_nothing_goes_against_it():
    stones = DEALS % 5
    told = finding({"stones": stones, "score": NOISE + stones - 2}, group_by="stones", reference=0)
    assert told.startswith("The mean score rises with the stones: for 4 stones it is ")
    assert told.endswith("It is clearly above 0 from 3 stones up.")
    hill = finding({"stones": stones, "score": NOISE + stones - 3 * (stones == 4)}, group_by="stones")
    assert hill.startswith("The mean score is highest for 3 stones, and ")


def test_changes_from_a_baseline():
    rows = {"policy": np.tile(["random", "greedy"], 200), "score": LUCK + NOISE + 2 * SEATS}
    shown = answered(question(group_by="policy", baseline={"policy": "Greedy"}), DEALS, **rows)
    assert [(point.x, round(point.y)) for point in shown.points] == [("random", -2)]
    assert shown.finding.startswith("T — Next to greedy, the mean score is clearly lower for random. The change is -")


def test_bins_are_centred_and_calibration_stands_at_the_mean_forecast():
    shown = answered(question(table="moves", group_by="pile", bin={"pile": 4}), DEALS, pile=DEALS % 8, score=NOISE)
    assert [(point.x, point.note) for point in shown.points] == [(1.5, "0 to 3"), (5.5, "4 to 7")]
    asked = question(table="moves", measure="win", group_by="forecast", bin={"forecast": 0.5}, reference="diagonal")
    shown = answered(asked, DEALS, forecast=np.where(SEATS == 1, 0.1, 1.0), win=(SEATS == 2) | (DEALS % 2 == 0))
    assert [(point.x, point.y) for point in shown.points] == [(0.1, 0.5), (1, 1)]
    assert "clearly above it for a forecast near 25.0%. The widest gap is +40.0 percentage points" in shown.finding


def test_a_distribution_is_told_by_its_middle_or_its_commonest_value():
    assert finding({"score": np.arange(400) // 4}, show="distribution", bin={"score": 10}) == (
        "At least four times in five, the score lies from 0 to 89."
    )
    endings = {"ending": np.where(DEALS % 4, "pile", "goal")}
    assert finding(endings, show="distribution", measure="ending").startswith(
        "The commonest ending is pile, in 75.0% ("
    )
