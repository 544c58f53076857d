"""The network and its gradient, against the same sums in numpy."""

import numpy as np
import pytest

from waystone.games.compiled.network.layers import add_scaled
from waystone.games.compiled.network.model import (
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
from waystone.games.compiled.network.shape import WIDTHS, array_shapes
from waystone.games.compiled.network.td_learning import Activations, Learner, add_gradient
from waystone.jit.declaring import kernel
from waystone.jit.machine_code import load
from waystone.jit.structs import clear

PARTS = 3


@kernel
def forward(network: Network, learner: Learner, features: Features) -> tuple[float, float]:
    activations = learner.activations
    clear(activations)
    for part in range(PARTS):
        encode_part(network, features.parts[part], activations.parts[part], activations.share)
        add_scaled(activations.hidden, activations.share, 1.0, network.width)
    return value_head(network, features.whole, activations.hidden)


@kernel
def backward(network: Network, learner: Learner, features: Features, win_error: float, lead_error: float) -> None:
    add_gradient(network, learner, features, PARTS, win_error, lead_error)


@kernel
def encode_three_ways(
    network: Network, features: Features, accumulator: Accumulator, units: PartUnits, shares: Activations
) -> None:
    encode_part(network, features.parts[1], units, shares.hidden)
    encode_first(network, features.parts[1], accumulator, units, shares.share)
    encode_first(network, features.parts[0], accumulator, units, shares.hidden_grad)
    encode_like(network, features.parts[1], accumulator, units, shares.hidden_grad)


def outputs(weights, features):
    """The logit and the lead."""
    first = np.maximum(features.parts[:PARTS] @ weights["first"] + weights["first_bias"], 0)
    second = np.maximum(first @ weights["second"] + weights["second_bias"], 0)
    shares = (second @ weights["share"] + weights["share_bias"]).sum(axis=0)
    hidden = np.maximum(shares + features.whole @ weights["whole"] + weights["whole_bias"], 0)
    return np.array([hidden @ weights["win"], hidden @ weights["lead"]])


def named(flat, width):
    shapes = array_shapes(width)
    pieces = np.split(flat, np.cumsum([np.prod(shape) for shape in shapes.values()]))
    return {name: piece.reshape(shape) for (name, shape), piece in zip(shapes.items(), pieces, strict=False)}


@pytest.fixture(params=WIDTHS)
def example(request):
    load(forward, backward)
    rng, network, features = np.random.default_rng(1), Network(blank_networks([request.param])[0, ...]), Features()
    network.weights[:] = rng.normal(0, 1.2 / request.param**0.5, network.weights.shape)
    weights = named(network.weights.astype(float), request.param)
    for inputs in features.parts, features.whole:
        inputs[...] = rng.normal(size=inputs.shape) * (rng.random(inputs.shape) < 0.3)
    return network, weights, features


def test_forecasts(example):
    network, weights, features = example
    logit, lead = outputs(weights, features)
    assert forward(network, Learner(), features) == pytest.approx((1 / (1 + np.exp(-logit)), lead), abs=1e-3)


def test_an_accumulator_changes_no_share(example):
    load(encode_three_ways)
    (network, _, features), shares = example, Activations()
    encode_three_ways(network, features, Accumulator(), PartUnits(), shares)
    assert shares.hidden.any() and np.allclose([shares.share, shares.hidden_grad], shares.hidden, atol=1e-4)


def test_the_gradient_of_every_table_is_the_slope(example):
    network, weights, features = example
    learner, errors, rng = Learner(), np.array([0.7, -0.4]), np.random.default_rng(2)
    learner.gradient = gradient = blank_networks([network.width])
    backward(network, learner, features, *errors)
    found = named(gradient["weights"][0], network.width)
    for name, values in weights.items():
        nudge = rng.normal(0, 1e-7, values.shape)
        change = (outputs(weights | {name: values + nudge}, features) - outputs(weights, features)) @ errors
        assert (found[name] * nudge).sum() == pytest.approx(change, rel=1e-2), name


def test_networks_start_on_a_cache_line():
    assert {blank_networks([64] * count).ctypes.data % 64 for count in range(1, 6)} == {0}
