"""How compiled code reaches the members of a `Struct`, and the instructions of `jit/structs.py`."""

import math
import operator
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import lower_builtin, lower_getattr_generic, lower_setattr_generic

from waystone.jit.compiler.values import POINTER, REALS, WORD, Build, StructType, VectorType, defines, writes
from waystone.jit.declaring import CHECKED
from waystone.jit.structs import Struct, dtype_of


def _value_type(item: Any, shape: tuple[int, ...] = ()) -> Any:
    if shape:
        return VectorType(item, shape[1:])
    if issubclass(item, Struct):
        return StructType(item)
    return types.float64 if item in REALS else types.int64


def _typed(builder: Any, pointer: Any, item: Any) -> Any:
    kind = REALS.get(item) or ir.IntType(8 * np.dtype(item).itemsize)
    return builder.bitcast(pointer, kind.as_pointer())


def _load(builder: Any, pointer: Any, item: Any, shape: tuple[int, ...]) -> Any:
    if shape:
        return cgutils.make_anonymous_struct(builder, [pointer, WORD(shape[0])])
    if issubclass(item, Struct):
        return pointer
    value = builder.load(_typed(builder, pointer, item))
    if item is np.float32:
        return builder.fpext(value, ir.DoubleType())
    return builder.sext(value, WORD) if item is np.int8 else value


def _store(context: Any, builder: Any, pointer: Any, item: Any, value: Any, kind: Any) -> None:
    builder.store(context.cast(builder, value, kind, numba.from_dtype(np.dtype(item))), _typed(builder, pointer, item))


def _member(builder: Any, kind: Any, struct: Any, name: str) -> Any:
    return builder.gep(struct, [WORD(kind.struct.dtype.fields[name][1])], inbounds=True)


@templates.infer_getattr
class _Members(templates.AttributeTemplate):
    key = StructType

    def generic_resolve(self, kind: Any, name: str) -> Any:
        field = kind.struct._members.get(name)
        return field and (VectorType(field.item) if field.borrowed else _value_type(field.item, field.shape))


@lower_getattr_generic(StructType)
def _get_member(context: Any, builder: Any, kind: Any, struct: Any, name: str) -> Any:
    field, pointer = kind.struct._members[name], _member(builder, kind, struct, name)
    if field.borrowed:
        return builder.load(builder.bitcast(pointer, ir.LiteralStructType([POINTER, WORD]).as_pointer()))
    return _load(builder, pointer, field.item, field.shape)


@lower_setattr_generic(StructType)
def _set_member(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    kind, value_kind = signature.args
    pointer = _member(builder, kind, args[0], name)
    _store(context, builder, pointer, kind.struct._members[name].item, args[1], value_kind)


@templates.infer_global(operator.getitem)
class _GetItem(templates.AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        if isinstance(args[0], VectorType) and isinstance(args[1], types.Integer):
            return _value_type(args[0].item, args[0].inner)(args[0], types.int64)
        return None


@templates.infer_global(operator.setitem)
class _SetItem(templates.AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        if isinstance(args[0], VectorType) and isinstance(args[1], types.Integer):
            return types.none(args[0], types.int64, _value_type(args[0].item))
        return None


def _element(context: Any, builder: Any, kind: Any, vector: Any, index: Any) -> Any:
    if CHECKED:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, builder.extract_value(vector, 1))):
            message = f"index out of bounds in {context.fndesc.modname}.{context.fndesc.qualname}"
            context.call_conv.return_user_exc(builder, IndexError, (message,))
    stride = dtype_of(kind.item).itemsize * math.prod(kind.inner)
    return builder.gep(builder.extract_value(vector, 0), [builder.mul(index, WORD(stride))], inbounds=True)


@lower_builtin(operator.getitem, VectorType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    return _load(builder, _element(context, builder, kind, *args), kind.item, kind.inner)


@lower_builtin(operator.setitem, VectorType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    _store(context, builder, _element(context, builder, kind, *args[:2]), kind.item, args[2], signature.args[2])
    return context.get_dummy_value()


@defines
def assign(kind: Any, _: Any) -> tuple[Any, Build]:
    def build(context: Any, builder: Any, target: Any, source: Any) -> None:
        cgutils.raw_memcpy(builder, target, source, WORD(kind.struct.dtype.itemsize), 1)

    return types.none(kind, kind), build


@defines
def clear(kind: Any) -> tuple[Any, Build]:
    size = WORD(kind.struct.dtype.itemsize)
    return types.none(kind), lambda _, builder, struct: cgutils.memset(builder, struct, size, 0)


@defines
def words_of(kind: Any) -> tuple[Any, Build]:
    count, result = kind.struct.dtype.itemsize // 8, types.Tuple([VectorType(np.int64), types.int64])

    def build(context: Any, builder: Any, struct: Any) -> Any:
        return context.make_tuple(builder, result, [_load(builder, struct, np.int64, (count,)), WORD(count)])

    return result(kind), build


@defines
def peek(*_: Any) -> tuple[Any, Build]:
    """An atomic load, which the compiler may not keep in a register."""
    kind = VectorType(np.int64)

    def build(context: Any, builder: Any, vector: Any, index: Any) -> Any:
        pointer = _typed(builder, _element(context, builder, kind, vector, index), np.int64)
        return builder.load_atomic(pointer, "monotonic", 8)

    return types.int64(kind, types.int64), build


@writes(types.int64(VectorType(np.int8)))
def eight_bytes(builder: Any, vector: Any) -> Any:
    return builder.load(_typed(builder, builder.extract_value(vector, 0), np.int64), align=1)


@defines
def blank_over(struct: type[Struct], floats: int, _: Any) -> tuple[Any, Build]:
    kind = VectorType(np.float32)

    def build(context: Any, builder: Any, vector: Any) -> Any:
        _element(context, builder, kind, vector, WORD(floats - 1))  # for its check of the length
        start = builder.extract_value(vector, 0)
        cgutils.memset(builder, start, WORD(floats * np.dtype(np.float32).itemsize), 0)
        return start

    return StructType(struct)(kind), build
