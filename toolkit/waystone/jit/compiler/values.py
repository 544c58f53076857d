"""The types of compiled code, and the register of what each `Instruction` compiles to."""

from collections.abc import Callable
from typing import Any, get_args, get_origin

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from waystone.jit.structs import ITEMS, Struct

WORD = ir.IntType(64)
POINTER = ir.IntType(8).as_pointer()
REALS = {np.float32: ir.FloatType(), np.float64: ir.DoubleType()}

Build = Callable[..., Any]  # from the target context, the builder and the arguments' values, to the result's
Definition = Callable[..., tuple[Any, Build]]  # from the settings and then the arguments' types, to a signature too
DEFINITIONS: dict[str, Definition] = {}


def defines(definition: Definition) -> Definition:
    """The instruction of the function's name."""
    DEFINITIONS[definition.__name__] = definition
    return definition


def writes(signature: Any) -> Callable[[Build], Build]:
    """Define an instruction that has one signature, and needs only the builder and the values."""

    def register(write: Build) -> Build:
        DEFINITIONS[write.__name__] = lambda *_: (signature, lambda _, builder, *values: write(builder, *values))
        return write

    return register


class StructType(types.Type):
    def __init__(self, struct: type[Struct]) -> None:
        self.struct = struct
        super().__init__(f"{struct.__module__}.{struct.__name__}")


class VectorType(types.Type):
    def __init__(self, item: Any, inner: tuple[int, ...] = ()) -> None:
        self.item, self.inner = item, inner
        super().__init__(f"vector({item.__module__}.{item.__name__}, {inner})")


@register_model(StructType)
class _StructModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, POINTER)


@register_model(VectorType)
class _VectorModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("data", types.voidptr), ("length", types.int64)])


def numba_type(hint: Any) -> Any:
    """numba's type for an annotation in a declared function's signature."""
    if hint in ITEMS:
        return VectorType(ITEMS[hint])
    if get_origin(hint) is tuple:
        return types.Tuple([numba_type(part) for part in get_args(hint)])
    plain = {int: types.int64, bool: types.boolean, float: types.float64, type(None): types.none}
    return plain.get(hint) or StructType(hint)
