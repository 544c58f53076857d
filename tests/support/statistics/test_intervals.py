import numpy as np
import pytest
from scipy import stats

from waystone.support.statistics.intervals import (
    expected_excess,
    interval_of,
    paired_interval,
    paired_p,
    share_interval,
    t_factor,
)


@pytest.mark.parametrize(("chance", "count"), [(0.5, 400), (0.8, 100), (0.03, 1000)])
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


def test_four_wins_of_four_may_be_chance():
    assert paired_p(4, 4) == paired_p(2, 1) == pytest.approx(1 / 8)
    assert paired_interval(4, 4, 4)[0] < 0


@pytest.mark.parametrize("deals", [*range(1, 40), 60, 100])
@pytest.mark.parametrize("decided", [1, 0.2])
def test_equal_players_are_seldom_called_different_however_few_the_deals(deals, decided):
    """Counted exactly, over every number of deals that are won, lost and drawn."""
    results = [(won, lost) for won in range(deals + 1) for lost in range(deals - won + 1)]
    chances = stats.multinomial.pmf(
        [(*it, deals - sum(it)) for it in results], deals, [decided / 2] * 2 + [1 - decided]
    )
    assert chances @ [paired_p(won - lost, won + lost) < 0.05 for won, lost in results] <= 0.05
    intervals = [paired_interval(deals, won - lost, won + lost) for won, lost in results]
    assert chances @ [low <= 0 <= high for low, high in intervals] >= 0.92


@pytest.mark.parametrize("count", [4, 40, 400])
@pytest.mark.parametrize("chance", [0.001, 0.01, 0.02, 0.1])
def test_the_interval_of_a_rare_share_covers(count, chance):
    covers = [low <= chance <= high for low, high in (share_interval(count, total) for total in range(count + 1))]
    assert stats.binom.pmf(range(count + 1), count, chance) @ covers >= 0.94


@pytest.mark.parametrize(("count", "printed"), [(2, 12.706), (4, 3.182), (11, 2.228), (121, 1.980)])
def test_students_t_is_that_of_the_printed_tables(count, printed):
    assert t_factor(count) == pytest.approx(printed, abs=0.0005)
