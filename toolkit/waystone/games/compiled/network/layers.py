"""An affine layer and ReLU, forward and backward, in blocks of 64 lanes.

Most inputs are zero, so only the rows of the others are read, as in the sparse first layer of NNUE.
"""

from waystone.jit.bits import members
from waystone.jit.declaring import helper, inline
from waystone.jit.lanes import LANES, dot, lanes_of, nonzero, onward, plus_row, put, relu
from waystone.jit.structs import Floats, Struct


class Affine(Struct):
    """Where a layer lies among a network's weights: a row for each input, and then the bias. Sizes are whole blocks."""

    start: int
    inputs: int
    outputs: int


@inline
def row(weights: Floats, layer: Affine, index: int) -> Floats:
    return onward(weights, layer.start + index * layer.outputs)


@inline
def bias(weights: Floats, layer: Affine) -> Floats:
    return row(weights, layer, layer.inputs)


@inline
def add_scaled(target: Floats, source: Floats, factor: float, length: int) -> None:
    for block in range(0, length, LANES):
        put(onward(target, block), plus_row(lanes_of(onward(target, block)), onward(source, block), factor))


@inline
def copy_floats(target: Floats, source: Floats, length: int) -> None:
    for block in range(0, length, LANES):
        put(onward(target, block), lanes_of(onward(source, block)))


@inline
def dot_product(one: Floats, other: Floats, length: int) -> float:
    total = 0.0
    for block in range(0, length, LANES):
        total += dot(lanes_of(onward(one, block)), lanes_of(onward(other, block)))
    return total


@inline
def apply_relu(units: Floats, gates: Floats, length: int) -> None:
    """Set the units to zero where the gates are not above zero. The forward pass gates them by themselves."""
    for block in range(0, length, LANES):
        put(onward(units, block), relu(lanes_of(onward(units, block)), lanes_of(onward(gates, block))))


@inline
def accumulate(weights: Floats, layer: Affine, inputs: Floats, before: Floats, after: Floats, with_relu: bool) -> None:
    """after = before + inputs @ rows. With the bias for `before`, this is the forward pass."""
    outputs = layer.outputs
    for block in range(0, outputs, LANES):
        total = lanes_of(onward(before, block))
        for start in range(0, layer.inputs, LANES):
            rows, factors = onward(row(weights, layer, start), block), onward(inputs, start)
            for index in members(nonzero(factors)):
                total = plus_row(total, onward(rows, index * outputs), factors[index])
        put(onward(after, block), relu(total, total) if with_relu else total)


@helper
def add_layer_gradient(gradient: Floats, layer: Affine, inputs: Floats, output_grad: Floats) -> None:
    """The backward pass for the layer's own weights."""
    add_scaled(bias(gradient, layer), output_grad, 1.0, layer.outputs)
    for start in range(0, layer.inputs, LANES):
        for index in members(nonzero(onward(inputs, start))):
            add_scaled(row(gradient, layer, start + index), output_grad, inputs[start + index], layer.outputs)


@helper
def backward(weights: Floats, gradient: Floats, layer: Affine, units: Floats, output_grad: Floats) -> None:
    """The backward pass through the layer and the ReLU before it. Each of its input `units` becomes its own grad."""
    add_layer_gradient(gradient, layer, units, output_grad)
    for start in range(0, layer.inputs, LANES):
        for index in members(nonzero(onward(units, start))):
            units[start + index] = dot_product(row(weights, layer, start + index), output_grad, layer.outputs)
