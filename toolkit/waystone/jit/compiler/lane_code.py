"""The instructions of `jit/lanes.py`."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from waystone.jit.compiler.values import VectorType, writes
from waystone.jit.lanes import LANES

INDEX = ir.IntType(32)
VECTOR = ir.VectorType(ir.FloatType(), LANES)
ZEROS = ir.Constant(VECTOR, None)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, VECTOR)


_LANES, _FLOATS = _LanesType(), VectorType(np.float32)


def _address(builder: Any, floats: Any) -> Any:
    return builder.bitcast(builder.extract_value(floats, 0), VECTOR.as_pointer())


def _picked(builder: Any, vector: Any, lanes: range | list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(INDEX, len(lanes)), list(lanes)))


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(ZEROS, builder.fptrunc(number, ir.FloatType()), INDEX(0))
    return _picked(builder, first, [0] * LANES)


@writes(_FLOATS(_FLOATS, types.int64))
def onward(builder: Any, floats: Any, start: Any) -> Any:
    data, length = builder.extract_value(floats, 0), builder.extract_value(floats, 1)
    later = builder.gep(data, [builder.mul(start, start.type(np.dtype(np.float32).itemsize))], inbounds=True)
    return cgutils.make_anonymous_struct(builder, [later, builder.sub(length, start)])


@writes(_LANES(_FLOATS))
def lanes_of(builder: Any, floats: Any) -> Any:
    return builder.load(_address(builder, floats), align=4)


@writes(types.none(_FLOATS, _LANES))
def put(builder: Any, floats: Any, vector: Any) -> None:
    builder.store(vector, _address(builder, floats), align=4)


@writes(_LANES())
def zeros(builder: Any) -> Any:
    return ZEROS


@writes(_LANES(_LANES, _FLOATS, types.float64))
def plus_row(builder: Any, total: Any, floats: Any, factor: Any) -> Any:
    kind = ir.FunctionType(VECTOR, [VECTOR] * 3)
    fused = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{LANES}f32")
    return builder.call(fused, [lanes_of(builder, floats), _spread(builder, factor), total])


@writes(_LANES(_LANES, _LANES))
def relu(builder: Any, vector: Any, gate: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", gate, ZEROS), vector, ZEROS)


@writes(types.float64(_LANES, _LANES))
def dot(builder: Any, a: Any, b: Any) -> Any:
    total, half = builder.fmul(a, b), LANES // 2
    while half:
        total = builder.fadd(_picked(builder, total, range(half)), _picked(builder, total, range(half, 2 * half)))
        half //= 2
    return builder.fpext(builder.extract_element(total, INDEX(0)), ir.DoubleType())


@writes(types.int64(_FLOATS))
def nonzero(builder: Any, floats: Any) -> Any:
    return builder.bitcast(builder.fcmp_unordered("!=", lanes_of(builder, floats), ZEROS), ir.IntType(LANES))
