"""The network and its gradient, against the same sums in numpy."""

import numpy as np
import pytest

from waystone.engine.network.model import (
    Network,
    PartUnits,
    Precedent,
    Sight,
    blank_networks,
    conclude,
    encode_first,
    encode_like,
    encode_part,
)
from waystone.engine.network.td_learning import School, add_gradient
from waystone.jit.declaring import kernel
from waystone.jit.lanes import lanes_of, plus_row, put
from waystone.jit.machine_code import load
from waystone.jit.structs import clear

PARTS = 3


@kernel
def forward(network: Network, school: School, sight: Sight) -> tuple[float, float]:
    workings = school.workings
    clear(workings)
    for part in range(PARTS):
        encode_part(network, sight.parts[part], workings.parts[part], workings.share)
        put(workings.hidden, plus_row(lanes_of(workings.hidden), workings.share, 1.0))
    return conclude(network, sight.whole, workings.hidden)


@kernel
def backward(network: Network, school: School, sight: Sight, win_error: float, lead_error: float) -> None:
    add_gradient(network, school, sight, PARTS, win_error, lead_error)


@kernel
def encode_three_ways(network: Network, sight: Sight, precedent: Precedent, units: PartUnits, shares: Sight) -> None:
    encode_part(network, sight.parts[1], units, shares.parts[0])
    encode_first(network, sight.parts[1], precedent, units, shares.parts[1])
    encode_first(network, sight.parts[0], precedent, units, shares.parts[2])
    encode_like(network, sight.parts[1], precedent, units, shares.parts[2])


def outputs(weights, sight):
    """The logit and the lead."""
    first = np.maximum(sight.parts[:PARTS] @ weights["first"] + weights["first_bias"], 0)
    second = np.maximum(first @ weights["second"] + weights["second_bias"], 0)
    shares = (second @ weights["share"] + weights["share_bias"]).sum(axis=0)
    hidden = np.maximum(shares + sight.whole @ weights["whole"] + weights["whole_bias"], 0)
    return np.array([hidden @ weights["win"], hidden @ weights["lead"]])


@pytest.fixture
def example():
    load(forward, backward)
    rng, network, sight = np.random.default_rng(1), Network(), Sight()
    weights = {name: rng.normal(0, 0.15, network.record[name].shape) for name in Network.dtype.names}
    for name, values in weights.items():
        network.record[name] = values
    for inputs in sight.parts, sight.whole:
        inputs[...] = rng.normal(size=inputs.shape) * (rng.random(inputs.shape) < 0.3)
    return network, weights, sight


def test_forecasts(example):
    network, weights, sight = example
    logit, lead = outputs(weights, sight)
    assert forward(network, School(), sight) == pytest.approx((1 / (1 + np.exp(-logit)), lead), abs=1e-3)


def test_a_precedent_changes_no_share(example):
    load(encode_three_ways)
    (network, _, sight), shares = example, Sight()
    encode_three_ways(network, sight, Precedent(), PartUnits(), shares)
    assert shares.parts[0].any() and np.allclose(shares.parts[1:3], shares.parts[0], atol=1e-5)


def test_the_gradient_of_every_table_is_the_slope(example):
    network, weights, sight = example
    school, errors, rng = School(), np.array([0.7, -0.4]), np.random.default_rng(2)
    school.gradient = gradient = blank_networks(1)
    backward(network, school, sight, *errors)
    for name, values in weights.items():
        nudge = rng.normal(0, 1e-7, values.shape)
        change = (outputs(weights | {name: values + nudge}, sight) - outputs(weights, sight)) @ errors
        assert (gradient[name][0] * nudge).sum() == pytest.approx(change, rel=1e-2), name


def test_networks_start_on_a_cache_line():
    assert {blank_networks(count).ctypes.data % 64 for count in range(1, 6)} == {0}
