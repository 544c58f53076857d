"""64 floats that compiled code works on at once, in whatever vector registers the processor has.

Sums are never reordered. So all processors that can multiply and add in one step, as x86 since 2013 and all of 64-bit
ARM can, give the very same bits.
"""

from collections.abc import Callable
from typing import Any, NewType

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from waystone.jit.structs import Floats, numba_type

LANES = 64  # as many as a bit set has members
Lanes = NewType("Lanes", object)

_INDEX = ir.IntType(32)
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_VECTOR, None)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_LANES, _FLOATS = _LanesType(), numba_type(Floats)


def _operation(signature: Any, build: Callable[..., Any]) -> Any:
    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        result = build(builder, *args)
        return context.get_dummy_value() if signature.return_type == types.none else result

    by_arity = {  # numba reads the number of arguments from the function
        0: lambda typing_context: (signature, generate),
        1: lambda typing_context, a: (signature, generate),
        2: lambda typing_context, a, b: (signature, generate),
        3: lambda typing_context, a, b, c: (signature, generate),
    }
    return intrinsic(by_arity[len(signature.args)])


def _address(builder: Any, floats: Any) -> Any:
    return builder.bitcast(builder.extract_value(floats, 0), _VECTOR.as_pointer())


def _load(builder: Any, floats: Any) -> Any:
    return builder.load(_address(builder, floats), align=4)


def _store(builder: Any, floats: Any, vector: Any) -> None:
    builder.store(vector, _address(builder, floats), align=4)


def _picked(builder: Any, vector: Any, lanes: range | list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, len(lanes)), list(lanes)))


def _spread(builder: Any, number: Any) -> Any:
    return _picked(
        builder, builder.insert_element(_ZEROS, builder.fptrunc(number, ir.FloatType()), _INDEX(0)), [0] * LANES
    )


def _plus_row(builder: Any, total: Any, floats: Any, factor: Any) -> Any:
    """total + floats * factor"""
    kind = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
    fused = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{LANES}f32")
    return builder.call(fused, [_load(builder, floats), _spread(builder, factor), total])


def _gated(builder: Any, vector: Any, gate: Any) -> Any:
    """The vector, with 0 where the gate is not above 0."""
    return builder.select(builder.fcmp_ordered(">", gate, _ZEROS), vector, _ZEROS)


def _dot(builder: Any, a: Any, b: Any) -> Any:
    total, half = builder.fmul(a, b), LANES // 2
    while half:
        total = builder.fadd(_picked(builder, total, range(half)), _picked(builder, total, range(half, 2 * half)))
        half //= 2
    return builder.fpext(builder.extract_element(total, _INDEX(0)), ir.DoubleType())


def _nonzero(builder: Any, floats: Any) -> Any:
    """A bit set."""
    return builder.bitcast(builder.fcmp_unordered("!=", _load(builder, floats), _ZEROS), ir.IntType(LANES))


def _onward(builder: Any, floats: Any, start: Any) -> Any:
    data, length = builder.extract_value(floats, 0), builder.extract_value(floats, 1)
    later = builder.gep(data, [builder.mul(start, start.type(np.dtype(np.float32).itemsize))], inbounds=True)
    return cgutils.make_anonymous_struct(builder, [later, builder.sub(length, start)])


# Floats stand for their first 64 numbers. `onward` gives the Floats from an index on.
onward: Callable[[Floats, int], Floats] = _operation(_FLOATS(_FLOATS, types.int64), _onward)
lanes_of: Callable[[Floats], Lanes] = _operation(_LANES(_FLOATS), _load)
put: Callable[[Floats, Lanes], None] = _operation(types.none(_FLOATS, _LANES), _store)
zeros: Callable[[], Lanes] = _operation(_LANES(), lambda builder: _ZEROS)
plus_row: Callable[[Lanes, Floats, float], Lanes] = _operation(_LANES(_LANES, _FLOATS, types.float64), _plus_row)
gated: Callable[[Lanes, Lanes], Lanes] = _operation(_LANES(_LANES, _LANES), _gated)
dot: Callable[[Lanes, Lanes], float] = _operation(types.float64(_LANES, _LANES), _dot)
nonzero: Callable[[Floats], int] = _operation(types.int64(_FLOATS), _nonzero)
