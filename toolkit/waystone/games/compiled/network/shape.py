"""The sizes of the evaluator's layers. The network, its trainer and its files all follow from `layers`."""

from typing import NamedTuple

PART_INPUTS, WHOLE_INPUTS = 128, 64
WIDTHS = DEFAULT_WIDTH, _, MAX_WIDTH = 64, 128, 192  # units in a hidden layer: whole blocks of lanes
HEADS = "win", "lead"


class LayerSize(NamedTuple):
    inputs: int
    outputs: int


def layers(width: int) -> dict[str, LayerSize]:
    return {
        "first": LayerSize(PART_INPUTS, width),
        "second": LayerSize(width, width),
        "share": LayerSize(width, width),
        "whole": LayerSize(WHOLE_INPUTS, width),
    }


def array_shapes(width: int) -> dict[str, tuple[int, ...]]:
    """The named arrays of weights, in the order in which they lie in memory. A layer has a row for each input."""
    shapes: dict[str, tuple[int, ...]] = {}
    for name, size in layers(width).items():
        shapes |= {name: tuple(size), f"{name}_bias": (size.outputs,)}
    return shapes | dict.fromkeys(HEADS, (width,))


def weight_count(width: int) -> int:
    return sum((size.inputs + 1) * size.outputs for size in layers(width).values()) + len(HEADS) * width


def width_of(weights: bytes) -> int:
    """The width of the network that has these weights, as floats of four bytes."""
    return next(width for width in WIDTHS if 4 * weight_count(width) == len(weights))
