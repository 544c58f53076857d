"""The generators that spread a sample's throws evenly."""

import numpy as np
import pytest

from waystone.games.compiled.random_numbers import (
    STRATIFIED_STEPS,
    Rng,
    StratifiedRng,
    reseed,
    start_sample,
    stratified_below,
)
from waystone.jit.declaring import kernel
from waystone.jit.machine_code import load
from waystone.jit.structs import Ints, Struct

FACES, THROWS = 6, len(STRATIFIED_STEPS) + 2


class Cup(Struct):
    stratified: StratifiedRng
    rng: Rng
    thrown: Ints


@kernel
def throw(cup: Cup, seed: int, samples: int) -> None:
    for sample in range(samples):
        start_sample(cup.stratified, seed, sample)
        reseed(cup.rng, seed, sample, 0)
        for number in range(THROWS):
            cup.thrown[sample * THROWS + number] = stratified_below(cup.stratified, cup.rng, FACES)


def throws(seed, samples):
    load(throw)
    cup, thrown = Cup(), np.zeros(samples * THROWS, np.int64)
    cup.thrown = thrown
    throw(cup, seed, samples)
    return thrown.reshape(samples, THROWS)


def test_one_sample_is_fair_over_the_seeds():
    firsts = np.array([throws(seed, 1)[0] for seed in range(3000)])
    for column in firsts.T:
        assert np.bincount(column) / len(column) == pytest.approx([1 / FACES] * FACES, abs=0.03)


def test_the_first_throws_are_far_more_even_than_the_plain_ones_after_them():
    errors = np.std([throws(seed, 100).mean(axis=0) for seed in range(200)], axis=0)
    assert errors[: len(STRATIFIED_STEPS)].max() < errors[len(STRATIFIED_STEPS) :].min() / 2


def test_on_one_seed_the_throws_do_not_hang_together():
    correlations = np.corrcoef(throws(1, 20_000).T) - np.eye(THROWS)
    assert np.abs(correlations).max() < 0.04
