from waystone.reporting.findings import Estimate, about_means, about_spread
from waystone.reporting.study_files import read_study


def question(**figure):
    study = {"simulate": {"game": "keltis", "policies": ["random", "greedy"]}, "figure": figure}
    return read_study(study).questions[0]


def test_few_groups_are_listed_and_an_overlap_is_owned_up_to():
    estimates = {("random",): Estimate(1.5, 0, 3, 50), ("greedy",): Estimate(4, 2.5, 5.5, 50)}
    assert about_means(question(group_by="policy"), estimates) == (
        "the mean score is 1.50 (0 to 3) for random and 4 (2.50 to 5.50) for greedy. "
        "The intervals overlap, so this may be chance."
    )


def test_many_groups_give_their_reliable_extremes_and_where_they_clear_the_reference():
    estimates = {(4 * n,): Estimate(n - 3, n - 4, n - 2, 50) for n in range(8)} | {(32,): Estimate(99, 90, 108, 2)}
    assert about_means(question(table="moves", group_by="pile", bin={"pile": 4}, reference=0), estimates) == (
        "the mean score runs from -3 (-4 to -2) for a pile of 0 to 3 up to 4 (3 to 5) for a pile of 28 to 31. "
        "It is clearly above 0 from a pile of 20 up."
    )


def test_a_spread_is_told_by_its_middle_or_its_commonest_word():
    scores = question(show="distribution", bin={"score": 10})
    assert about_spread(scores, {(-10,): 9, (0,): 40, (10,): 41, (20,): 10}).endswith("the score lies from 0 to 19.")
    endings = question(show="distribution", measure="ending", group_by="players")
    rows = {(2, "pile"): 3, (2, "goal"): 1, (4, "goal"): 5}
    assert about_spread(endings, rows) == (
        "the commonest ending is pile (75.0%) for 2 players and goal (100.0%) for 4 players."
    )
