"""The evaluator's network, which is the same for every game but for its inputs.

    each part's inputs -> first -> second -> share  \\
                                                     + -> hidden -> winning chance, and lead still to be gained
    the inputs about the whole position  ---------  /

The parts, such as the five paths of Keltis, use the same weights. A move changes few of them, so the others' shares
can be kept. Most inputs and units are zero, and cost nothing.
"""

import functools
from typing import Annotated, Any

import numpy as np

from waystone.engine.network.evaluator_files import WEIGHT_COUNT
from waystone.jit.bits import members
from waystone.jit.declaring import helper, inline
from waystone.jit.lanes import LANES, dot, lanes_of, nonzero, onward, plus_row, put, relu
from waystone.jit.structs import Floats, Struct

UNITS = LANES
PART_INPUTS, WHOLE_INPUTS = 2 * LANES, LANES
MAX_PARTS = 5
LEAD_UTILITY = 0.1  # of a win, for a typical swing of the lead: it is learned more exactly, and decides settled games
SUREST_LOGIT = 16.0
CACHE_LINE = 64


class Network(Struct):
    """Each table has a row for each input of its layer."""

    first: Annotated[Floats, PART_INPUTS, UNITS]
    first_bias: Annotated[Floats, UNITS]
    second: Annotated[Floats, UNITS, UNITS]
    second_bias: Annotated[Floats, UNITS]
    share: Annotated[Floats, UNITS, UNITS]
    share_bias: Annotated[Floats, UNITS]
    whole: Annotated[Floats, WHOLE_INPUTS, UNITS]
    whole_bias: Annotated[Floats, UNITS]
    win: Annotated[Floats, UNITS]
    lead: Annotated[Floats, UNITS]


LAYER_ROWS = PART_INPUTS + 1, UNITS + 1, UNITS + 1, WHOLE_INPUTS + 1, 2  # each table with its bias, and the outputs
assert Network.dtype.itemsize == 4 * WEIGHT_COUNT


class Features(Struct):
    """A position after a move, as the network is shown it."""

    parts: Annotated[Floats, MAX_PARTS, PART_INPUTS]
    whole: Annotated[Floats, WHOLE_INPUTS]


class PartUnits(Struct):
    first: Annotated[Floats, UNITS]
    second: Annotated[Floats, UNITS]


class Accumulator(Struct):
    """A part's inputs, and the first layer's sums for them."""

    inputs: Annotated[Floats, PART_INPUTS]
    sums: Annotated[Floats, UNITS]


class Forecast(Struct):
    """For the player who has just moved."""

    win: float
    lead: float


def blank_networks(count: int) -> Any:
    """To be borrowed. They start on a cache line, so that no row's vectors straddle two."""
    size = count * Network.dtype.itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(Network.dtype)


@functools.lru_cache(8)
def networks_of(weights: tuple[bytes, ...]) -> Any:
    """From evaluators' weights. All threads and seats share one copy, which then stays in the processor's cache."""
    networks = blank_networks(len(weights))
    networks.view(np.float32)[:] = np.frombuffer(b"".join(weights), "<f4")
    return networks


@inline
def mark(cases: Floats, case: int, count: int) -> None:
    """Set the input for one of the cases from 1 to `count`, the last of which stands for all above it. 0 sets none."""
    cases[min(max(case, 1), count) - 1] = case > 0


@inline
def _add_inputs(network: Network, inputs: Floats, before: Floats, after: Floats) -> None:
    total = lanes_of(before)
    for start in range(0, PART_INPUTS, LANES):
        for index in members(nonzero(onward(inputs, start))):
            total = plus_row(total, network.first[start + index], inputs[start + index])
    put(after, total)


@helper
def _share_from_sums(network: Network, sums: Floats, units: PartUnits, share: Floats) -> None:
    put(units.first, relu(lanes_of(sums), lanes_of(sums)))
    total = lanes_of(network.second_bias)
    for unit in members(nonzero(units.first)):
        total = plus_row(total, network.second[unit], units.first[unit])
    put(units.second, relu(total, total))
    total = lanes_of(network.share_bias)
    for unit in members(nonzero(units.second)):
        total = plus_row(total, network.share[unit], units.second[unit])
    put(share, total)


@helper
def encode_part(network: Network, inputs: Floats, units: PartUnits, share: Floats) -> None:
    _add_inputs(network, inputs, network.first_bias, units.first)
    _share_from_sums(network, units.first, units, share)


@inline
def encode_first(network: Network, inputs: Floats, accumulator: Accumulator, units: PartUnits, share: Floats) -> None:
    """As `encode_part`, and leaves an accumulator."""
    for start in range(0, PART_INPUTS, LANES):
        put(onward(accumulator.inputs, start), lanes_of(onward(inputs, start)))
    _add_inputs(network, inputs, network.first_bias, accumulator.sums)
    _share_from_sums(network, accumulator.sums, units, share)


@inline
def encode_like(network: Network, inputs: Floats, accumulator: Accumulator, units: PartUnits, share: Floats) -> None:
    """As `encode_part`, but only the inputs that differ from the accumulator's cost time. It overwrites `inputs`."""
    for start in range(0, PART_INPUTS, LANES):
        put(onward(inputs, start), plus_row(lanes_of(onward(inputs, start)), onward(accumulator.inputs, start), -1.0))
    _add_inputs(network, inputs, accumulator.sums, units.first)
    _share_from_sums(network, units.first, units, share)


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
    total = plus_row(lanes_of(hidden), network.whole_bias, 1.0)
    for index in members(nonzero(inputs)):
        total = plus_row(total, network.whole[index], inputs[index])
    total = relu(total, total)
    put(hidden, total)
    return _chance(dot(total, lanes_of(network.win))), dot(total, lanes_of(network.lead))


@inline
def utility_of(forecast: Forecast, swing: float) -> float:
    """What `expert` chooses by. `swing` is the game's typical change of the lead."""
    return forecast.win + LEAD_UTILITY / swing * forecast.lead
