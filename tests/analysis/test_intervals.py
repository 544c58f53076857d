import numpy as np
import pytest

from waystone.analysis.intervals import interval_of, share_interval, t_factor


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
