import numpy as np
import pytest

from waystone.analysis.intervals import expected_excess, interval_of, share_interval, t_factor


@pytest.mark.parametrize(("chance", "count"), [(0.5, 400), (0.9, 60), (0.03, 300)])
def test_share_intervals_cover(chance, count):
    intervals = [share_interval(count, wins) for wins in np.random.default_rng(1).binomial(count, chance, 4000)]
    assert 0.93 < np.mean([low <= chance <= high for low, high in intervals]) < 0.975


@pytest.mark.parametrize("count", [2, 5, 200])
def test_mean_intervals_cover(count):
    intervals = [interval_of(row) for row in np.random.default_rng(2).normal(7, 3, (4000, count)).tolist()]
    assert 0.935 < np.mean([low <= 7 <= high for low, high in intervals]) < 0.965


def test_t_factors_match_the_tables():
    assert [t_factor(count) for count in (5, 11, 31)] == pytest.approx([2.776, 2.228, 2.042], abs=0.01)


@pytest.mark.parametrize(("estimate", "error"), [(-1, 1), (0, 2), (0.5, 0.25), (-1, 0), (1, 0)])
def test_the_expected_excess_is_the_mean_of_what_lies_above_zero(estimate, error):
    truths = np.random.default_rng(3).normal(estimate, error, 100_000)
    assert expected_excess(estimate, error) == pytest.approx(np.maximum(truths, 0).mean(), rel=0.03)
