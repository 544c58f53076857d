import itertools
from collections import Counter

import pytest

import waystone
from helpers import case
from waystone.games.keltis.stats.exact import close_runs, colour_splits, hypergeometric

HANDS = list(
    itertools.combinations([(colour, value) for colour in range(2) for value in range(5) for _ in range(2)], 5)
)


def shares(values):
    counts = Counter(values)
    return pytest.approx({value: count / counts.total() for value, count in counts.items()})


def longest_close_run(hand):
    runs = [1]
    for (colour, value), (next_colour, next_value) in itertools.pairwise(hand):
        runs.append(runs[-1] + 1 if colour == next_colour and next_value - value <= 2 else 1)
    return max(runs)


def test_against_enumeration_of_a_small_deck():
    assert colour_splits(2, 10, 5) == shares(
        tuple(sorted(Counter(c for c, _ in hand).values(), reverse=True)) for hand in HANDS
    )
    assert close_runs(2, 5, 5) == shares(map(longest_close_run, HANDS))
    assert dict(enumerate(hypergeometric(20, 10, 5))) == shares(sum(colour for colour, _ in hand) for hand in HANDS)


def test_the_deck():
    stats = waystone.stats("keltis")
    assert list(stats["longest_colour"]) == list("2345678")
    assert stats["longest_colour"]["8"] == pytest.approx(5 * 319_770 / 409_705_619_895)
    assert sum(stats["longest_colour"].values()) == pytest.approx(1)
    assert stats["copies_in_play"]["0"] == pytest.approx(30 * 29 / (110 * 109))


def test_a_position():
    stats = waystone.stats(case("rules/keltis-last-card"), draws=3)
    assert stats["fitting_cards"]["red"] == 18 - 1 - 3
    assert stats["at_least"]["red"] == {"1": pytest.approx(14 / 104)}
