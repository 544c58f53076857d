"""The evaluator's network, which is the same for every game but for its inputs.

    each part's inputs -> first -> second -> share  \\
                                                     + -> hidden -> winning chance, and lead still to be gained
    the inputs about the whole position  ---------  /

The parts, such as the five paths of Keltis, use the same weights. A move changes few of them, so the others' shares
can be kept. Most inputs and units are zero, and cost nothing.
"""

import functools
from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from waystone.games.compiled.network.layers import (
    Affine,
    accumulate,
    add_scaled,
    apply_relu,
    bias,
    copy_floats,
    dot_product,
    row,
)
from waystone.games.compiled.network.shape import MAX_WIDTH, PART_INPUTS, WHOLE_INPUTS, layers, weight_count, width_of
from waystone.jit.declaring import helper, inline
from waystone.jit.lanes import nonzero, onward
from waystone.jit.structs import Floats, Ints, Struct

MAX_PARTS = 5
LEAD_UTILITY = 0.1  # of a win, for a typical swing of the lead: it is learned more exactly, and decides settled games
SUREST_LOGIT = 16.0
CACHE_LINE = 64


class Network(Struct):
    """The weights lie as `shape.array_shapes` lists them. A narrow network leaves the rest of the room untouched."""

    weights: Annotated[Floats, weight_count(MAX_WIDTH)]
    first: Affine
    second: Affine
    share: Affine
    whole: Affine
    width: int
    heads: int  # where the row for the winning chance starts. The one for the lead follows it.
    padding: Annotated[Ints, 2]


assert Network.dtype.itemsize % CACHE_LINE == 0


class Features(Struct):
    """A position after a move, as the network is shown it."""

    parts: Annotated[Floats, MAX_PARTS, PART_INPUTS]
    whole: Annotated[Floats, WHOLE_INPUTS]


class PartUnits(Struct):
    first: Annotated[Floats, MAX_WIDTH]
    second: Annotated[Floats, MAX_WIDTH]


class Accumulator(Struct):
    """A part's inputs, and the first layer's sums for them."""

    inputs: Annotated[Floats, PART_INPUTS]
    sums: Annotated[Floats, MAX_WIDTH]


class Forecast(Struct):
    """What the network expects for the player who has just moved."""

    win: float
    lead: float


def blank_networks(widths: Sequence[int]) -> Any:
    """Networks with zero weights, to be borrowed. They start on a cache line, so that no vector straddles two."""
    size = len(widths) * Network.dtype.itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    offset = -memory.ctypes.data % CACHE_LINE
    networks = memory[offset : offset + size].view(Network.dtype)
    for network, width in zip(networks, widths, strict=True):
        start = 0
        for name, (inputs, outputs) in layers(width).items():
            network[name] = start, inputs, outputs
            start += (inputs + 1) * outputs
        network["width"], network["heads"] = width, start
    return networks


@functools.lru_cache(8)
def networks_of(weights: tuple[bytes, ...]) -> Any:
    """Build the networks from evaluators' weights.

    All threads and seats share one copy, which then stays in the processor's cache.
    """
    networks = blank_networks(list(map(width_of, weights)))
    for room, own in zip(networks["weights"], weights, strict=True):
        room[: len(own) // 4] = np.frombuffer(own, "<f4")
    return networks


@inline
def mark(cases: Floats, case: int, count: int) -> None:
    """Set the input for one of the cases from 1 to `count`, the last of which stands for all above it. 0 sets none."""
    cases[min(max(case, 1), count) - 1] = case > 0


@inline
def uses_input(network: Network, index: int) -> bool:
    """Whether a part of the network gives that input any weight.

    An input that is newer than the evaluator has no weights.
    """
    return nonzero(row(network.weights, network.first, index)) != 0


@helper
def _share_from_first(network: Network, units: PartUnits, share: Floats) -> None:
    weights = network.weights
    accumulate(weights, network.second, units.first, bias(weights, network.second), units.second, True)
    accumulate(weights, network.share, units.second, bias(weights, network.share), share, False)


@helper
def encode_part(network: Network, inputs: Floats, units: PartUnits, share: Floats) -> None:
    """The forward pass for one part, as far as its share of the hidden layer."""
    accumulate(network.weights, network.first, inputs, bias(network.weights, network.first), units.first, True)
    _share_from_first(network, units, share)


@inline
def encode_first(network: Network, inputs: Floats, accumulator: Accumulator, units: PartUnits, share: Floats) -> None:
    """Like `encode_part`. It also fills the accumulator, for `encode_like`."""
    copy_floats(accumulator.inputs, inputs, PART_INPUTS)
    accumulate(network.weights, network.first, inputs, bias(network.weights, network.first), accumulator.sums, False)
    copy_floats(units.first, accumulator.sums, network.width)
    apply_relu(units.first, units.first, network.width)
    _share_from_first(network, units, share)


@inline
def encode_like(network: Network, inputs: Floats, accumulator: Accumulator, units: PartUnits, share: Floats) -> None:
    """NNUE's incremental update: only inputs that differ from the accumulator's cost time. It overwrites `inputs`."""
    add_scaled(inputs, accumulator.inputs, -1.0, PART_INPUTS)
    accumulate(network.weights, network.first, inputs, accumulator.sums, units.first, True)
    _share_from_first(network, units, share)


@inline
def _chance(logit: float) -> float:
    """The logistic curve, without the system's `exp`, whose last digit differs between machines."""
    small = -min(max(logit, -SUREST_LOGIT), SUREST_LOGIT) / 64
    odds_against = 1 + small * (1 + small / 2)
    for _ in range(6):
        odds_against *= odds_against
    return 1 / (1 + odds_against)


@helper
def value_head(network: Network, inputs: Floats, hidden: Floats) -> tuple[float, float]:
    """The winning chance, and the lead to come in typical swings. `hidden` comes with the sum of the parts' shares."""
    weights, width = network.weights, network.width
    add_scaled(hidden, bias(weights, network.whole), 1.0, width)
    accumulate(weights, network.whole, inputs, hidden, hidden, True)
    logit = dot_product(hidden, onward(weights, network.heads), width)
    return _chance(logit), dot_product(hidden, onward(weights, network.heads + width), width)


@inline
def utility_of(forecast: Forecast, swing: float) -> float:
    """What `expert` chooses by. `swing` is the game's typical change of the lead."""
    return forecast.win + LEAD_UTILITY / swing * forecast.lead
