"""The network and its gradient, against the same sums in numpy."""

import numpy as np
import pytest

from waystone.engine.network.model import (
    Accumulator,
    Features,
    Network,
    PartUnits,
    blank_networks,
    encode_first,
    encode_like,
    encode_part,
    value_head,
)
from waystone.engine.network.td_learning import Learner, add_gradient
from waystone.jit.declaring import kernel
from waystone.jit.lanes import lanes_of, plus_row, put
from waystone.jit.machine_code import load
from waystone.jit.structs import clear

PARTS = 3


@kernel
def forward(network: Network, learner: Learner, features: Features) -> tuple[float, float]:
    activations = learner.activations
    clear(activations)
    for part in range(PARTS):
        encode_part(network, features.parts[part], activations.parts[part], activations.share)
        put(activations.hidden, plus_row(lanes_of(activations.hidden), activations.share, 1.0))
    return value_head(network, features.whole, activations.hidden)


@kernel
def backward(network: Network, learner: Learner, features: Features, win_error: float, lead_error: float) -> None:
    add_gradient(network, learner, features, PARTS, win_error, lead_error)


@kernel
def encode_three_ways(
    network: Network, features: Features, accumulator: Accumulator, units: PartUnits, shares: Features
) -> None:
    encode_part(network, features.parts[1], units, shares.parts[0])
    encode_first(network, features.parts[1], accumulator, units, shares.parts[1])
    encode_first(network, features.parts[0], accumulator, units, shares.parts[2])
    encode_like(network, features.parts[1], accumulator, units, shares.parts[2])


def outputs(weights, features):
    """The logit and the lead."""
    first = np.maximum(features.parts[:PARTS] @ weights["first"] + weights["first_bias"], 0)
    second = np.maximum(first @ weights["second"] + weights["second_bias"], 0)
    shares = (second @ weights["share"] + weights["share_bias"]).sum(axis=0)
    hidden = np.maximum(shares + features.whole @ weights["whole"] + weights["whole_bias"], 0)
    return np.array([hidden @ weights["win"], hidden @ weights["lead"]])


@pytest.fixture
def example():
    load(forward, backward)
    rng, network, features = np.random.default_rng(1), Network(), Features()
    weights = {name: rng.normal(0, 0.15, network.record[name].shape) for name in Network.dtype.names}
    for name, values in weights.items():
        network.record[name] = values
    for inputs in features.parts, features.whole:
        inputs[...] = rng.normal(size=inputs.shape) * (rng.random(inputs.shape) < 0.3)
    return network, weights, features


def test_forecasts(example):
    network, weights, features = example
    logit, lead = outputs(weights, features)
    assert forward(network, Learner(), features) == pytest.approx((1 / (1 + np.exp(-logit)), lead), abs=1e-3)


def test_an_accumulator_changes_no_share(example):
    load(encode_three_ways)
    (network, _, features), shares = example, Features()
    encode_three_ways(network, features, Accumulator(), PartUnits(), shares)
    assert shares.parts[0].any() and np.allclose(shares.parts[1:3], shares.parts[0], atol=1e-5)


def test_the_gradient_of_every_table_is_the_slope(example):
    network, weights, features = example
    learner, errors, rng = Learner(), np.array([0.7, -0.4]), np.random.default_rng(2)
    learner.gradient = gradient = blank_networks(1)
    backward(network, learner, features, *errors)
    for name, values in weights.items():
        nudge = rng.normal(0, 1e-7, values.shape)
        change = (outputs(weights | {name: values + nudge}, features) - outputs(weights, features)) @ errors
        assert (gradient[name][0] * nudge).sum() == pytest.approx(change, rel=1e-2), name


def test_networks_start_on_a_cache_line():
    assert {blank_networks(count).ctypes.data % 64 for count in range(1, 6)} == {0}
