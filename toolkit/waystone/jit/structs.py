"""C-like structs that Python and compiled code share.

    class Stack(Struct):
        height: int
        weight: float = 0.5               # a new struct starts with this, and otherwise with zeros
        share: Single                     # a float that is stored in 32 bits, as are the items of Floats
        items: Annotated[Bytes, 64]       # stored in the struct
        links: Annotated[Ints, 64, 2]     # read as links[i][j]
        nodes: Annotated[list[Node], 8]   # structs within the struct
        table: Ints                       # borrowed from a numpy array, which threads may share
        rows: list[Row]                   # likewise, from `Row.array(count)`
        depth: Annotated[int, note]       # anything but a size is a note for Python, kept in `Stack.notes`

Python sees numpy views. Compiled code sees one pointer, reads every number as int64 or float64, and pays for neither
reference counts nor negative indices, as it would with arrays. NUMBA_BOUNDSCHECK=1 checks every index.
"""

import ctypes
import functools
import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self, TypeVar, get_args, get_origin, get_type_hints

import numba
import numpy as np
import numpy.typing as npt
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import (
    NativeValue,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)

Ints = npt.NDArray[np.int64]
Bytes = npt.NDArray[np.int8]
Floats = npt.NDArray[np.float32]
Single = Annotated[float, np.float32]

_ITEMS: dict[Any, Any] = {Ints: np.int64, Bytes: np.int8, Floats: np.float32}
_REALS = {np.float32: ir.FloatType(), np.float64: ir.DoubleType()}
_WORD = ir.IntType(64)
_POINTER = ir.IntType(8).as_pointer()


@dataclass(frozen=True)
class _Field:
    """One member of a struct, and the descriptor through which Python reaches it."""

    name: str
    item: Any  # a numpy scalar type or a Struct class
    shape: tuple[int, ...] = ()
    borrowed: bool = False
    note: Any = None

    def __get__(self, struct: "Struct", owner: type) -> Any:
        if self.borrowed:
            return struct.lenders[self.name]
        if self.name not in struct.views:
            struct.views[self.name] = self._view(struct.record[self.name])
        view = struct.views[self.name]
        return view if self.shape or type(view) is self.item else view.item()

    def _view(self, array: Any) -> Any:
        if not issubclass(self.item, Struct):
            return array
        return [self.item(array[i, ...]) for i in range(len(array))] if self.shape else self.item(array)

    def __set__(self, struct: "Struct", value: Any) -> None:
        if self.borrowed:
            if value.dtype != _dtype(self.item) or not value.flags.c_contiguous:
                raise TypeError(f"{self.name} needs a contiguous array of {self.item.__name__}")
            struct.lenders[self.name] = value
            value = (value.ctypes.data, value.size)
        struct.record[self.name] = value


def _field(name: str, hint: Any) -> _Field:
    if hint == Single:
        return _Field(name, np.float32)
    base, *extras = get_args(hint) if get_origin(hint) is Annotated else [hint]
    shape = tuple(extra for extra in extras if isinstance(extra, int))
    note = next((extra for extra in extras if not isinstance(extra, int)), None)
    if base in _ITEMS or get_origin(base) is list:
        return _Field(name, _ITEMS.get(base) or get_args(base)[0], shape, borrowed=not shape, note=note)
    return _Field(name, {int: np.int64, float: np.float64}.get(base, base), note=note)


def _dtype(item: Any) -> np.dtype[Any]:
    return item.dtype if issubclass(item, Struct) else np.dtype(item)


class Struct:
    """Memory that is laid out by the annotations of the subclass."""

    dtype: ClassVar[np.dtype[Any]]
    _members: ClassVar[dict[str, _Field]]
    _defaults: ClassVar[dict[str, Any]]
    _numba_type_: ClassVar[Any]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        cls._members = {name: _field(name, hint) for name, hint in hints.items() if get_origin(hint) is not ClassVar}
        layout = [
            (f.name, np.int64, (2,)) if f.borrowed else (f.name, _dtype(f.item), f.shape) for f in cls._members.values()
        ]
        cls.dtype = np.dtype(layout, align=True)
        cls._defaults = {name: vars(cls)[name] for name in cls._members if name in vars(cls)}
        cls._numba_type_ = _StructType(cls)
        for name, field in cls._members.items():
            setattr(cls, name, field)

    def __init__(self, record: Any = None) -> None:
        self.record = np.zeros((), self.dtype) if record is None else record
        self.lenders: dict[str, Any] = {}  # keeps borrowed arrays alive
        self.views: dict[str, Any] = {}  # of the members, which take longer to make than to use
        for name, value in self._defaults.items() if record is None else ():
            setattr(self, name, value)

    @classmethod
    def array(cls, count: int) -> Any:
        """Zeroed structs in a row, to be borrowed."""
        return np.zeros(count, cls.dtype)

    @classmethod
    def notes(cls) -> dict[tuple[str, ...], Any]:
        """The notes on the members, also of the structs within, each under the names that lead to it."""
        found: dict[tuple[str, ...], Any] = {}
        for name, field in cls._members.items():
            if field.note is not None:
                found[name,] = field.note
            elif issubclass(field.item, Struct):
                found |= {(name, *path): note for path, note in field.item.notes().items()}
        return found

    @functools.cached_property
    def address(self) -> int:
        return self.record.ctypes.data

    def copy_members(self, source: Self, names: Iterable[str]) -> None:
        """As bytes, which is far faster than numpy's copy of one number after another."""
        for name in names:
            kind, offset = self.dtype.fields[name][:2]  # type: ignore[index]
            ctypes.memmove(self.address + offset, source.address + offset, kind.itemsize)

    def clone(self) -> Self:
        """A copy that borrows the same arrays."""
        twin = type(self)(self.record.copy())
        twin.lenders = dict(self.lenders)
        return twin


S = TypeVar("S", bound=Struct)


class _StructType(types.Type):
    def __init__(self, struct: type[Struct]) -> None:
        self.struct = struct
        super().__init__(f"{struct.__module__}.{struct.__name__}")


class _VectorType(types.Type):
    def __init__(self, item: Any, inner: tuple[int, ...]) -> None:
        self.item, self.inner = item, inner
        super().__init__(f"vector({item.__module__}.{item.__name__}, {inner})")


def _value_type(item: Any, shape: tuple[int, ...] = ()) -> Any:
    if shape:
        return _VectorType(item, shape[1:])
    if issubclass(item, Struct):
        return item._numba_type_
    return types.float64 if item in _REALS else types.int64


def numba_type(hint: Any) -> Any:
    """The numba type for an annotation in a kernel's signature."""
    if hint in _ITEMS:
        return _VectorType(_ITEMS[hint], ())
    if get_origin(hint) is tuple:
        return types.Tuple([numba_type(part) for part in get_args(hint)])
    plain = {int: types.int64, bool: types.boolean, float: types.float64, type(None): types.none}
    return plain.get(hint) or hint._numba_type_


@register_model(_StructType)
class _StructModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _POINTER)


@register_model(_VectorType)
class _VectorModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("data", types.voidptr), ("length", types.int64)])


@unbox(_StructType)
def _unbox(kind: Any, struct: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(struct, "address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(pointer)


def _typed(builder: Any, pointer: Any, item: Any) -> Any:
    kind = _REALS.get(item) or ir.IntType(8 * np.dtype(item).itemsize)
    return builder.bitcast(pointer, kind.as_pointer())


def _load(builder: Any, pointer: Any, item: Any, shape: tuple[int, ...]) -> Any:
    if shape:
        return cgutils.make_anonymous_struct(builder, [pointer, _WORD(shape[0])])
    if issubclass(item, Struct):
        return pointer
    value = builder.load(_typed(builder, pointer, item))
    if item is np.float32:
        return builder.fpext(value, ir.DoubleType())
    return builder.sext(value, _WORD) if item is np.int8 else value


def _store(context: Any, builder: Any, pointer: Any, item: Any, value: Any, kind: Any) -> None:
    builder.store(context.cast(builder, value, kind, numba.from_dtype(np.dtype(item))), _typed(builder, pointer, item))


def _member(builder: Any, kind: Any, struct: Any, name: str) -> Any:
    return builder.gep(struct, [_WORD(kind.struct.dtype.fields[name][1])], inbounds=True)


@templates.infer_getattr
class _Members(templates.AttributeTemplate):
    key = _StructType

    def generic_resolve(self, kind: Any, name: str) -> Any:
        field = kind.struct._members.get(name)
        return field and (_VectorType(field.item, ()) if field.borrowed else _value_type(field.item, field.shape))


@lower_getattr_generic(_StructType)
def _get_member(context: Any, builder: Any, kind: Any, struct: Any, name: str) -> Any:
    field, pointer = kind.struct._members[name], _member(builder, kind, struct, name)
    if field.borrowed:
        return builder.load(builder.bitcast(pointer, ir.LiteralStructType([_POINTER, _WORD]).as_pointer()))
    return _load(builder, pointer, field.item, field.shape)


@lower_setattr_generic(_StructType)
def _set_member(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    kind, value_kind = signature.args
    _store(
        context, builder, _member(builder, kind, args[0], name), kind.struct._members[name].item, args[1], value_kind
    )


@templates.infer_global(operator.getitem)
class _GetItem(templates.AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        if isinstance(args[0], _VectorType) and isinstance(args[1], types.Integer):
            return _value_type(args[0].item, args[0].inner)(args[0], types.int64)
        return None


@templates.infer_global(operator.setitem)
class _SetItem(templates.AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        if isinstance(args[0], _VectorType) and isinstance(args[1], types.Integer):
            return types.none(args[0], types.int64, _value_type(args[0].item))
        return None


def _element(context: Any, builder: Any, kind: Any, vector: Any, index: Any) -> Any:
    if numba.config.BOUNDSCHECK:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, builder.extract_value(vector, 1))):
            context.call_conv.return_user_exc(builder, IndexError, (f"index out of bounds in {builder.function.name}",))
    stride = _dtype(kind.item).itemsize * math.prod(kind.inner)
    return builder.gep(builder.extract_value(vector, 0), [builder.mul(index, _WORD(stride))], inbounds=True)


@lower_builtin(operator.getitem, _VectorType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    return _load(builder, _element(context, builder, kind, *args), kind.item, kind.inner)


@lower_builtin(operator.setitem, _VectorType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    _store(context, builder, _element(context, builder, kind, *args[:2]), kind.item, args[2], signature.args[2])
    return context.get_dummy_value()


@intrinsic
def assign(typing_context: Any, target: Any, source: Any) -> Any:
    """Copy one struct over another of its kind."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.raw_memcpy(builder, args[0], args[1], _WORD(target.struct.dtype.itemsize), 1)
        return context.get_dummy_value()

    return types.none(target, target), generate


@intrinsic
def words_of(typing_context: Any, struct: Any) -> Any:
    """A struct of whole numbers as Ints, and how many they are: for code that treats all members alike."""
    count, result = struct.struct.dtype.itemsize // 8, types.Tuple([_VectorType(np.int64, ()), types.int64])

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.make_tuple(builder, result, [_load(builder, args[0], np.int64, (count,)), _WORD(count)])

    return result(struct), generate


@intrinsic
def clear(typing_context: Any, struct: Any) -> Any:
    """Set all of a struct to zero."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.memset(builder, args[0], _WORD(struct.struct.dtype.itemsize), 0)
        return context.get_dummy_value()

    return types.none(struct), generate


@intrinsic
def peek(typing_context: Any, vector: Any, index: Any) -> Any:
    """Read a word that another thread may write: the compiler may not keep it in a register."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(_typed(builder, _element(context, builder, vector, *args), np.int64), "monotonic", 8)

    return types.int64(vector, types.int64), generate


@intrinsic
def eight_bytes(typing_context: Any, vector: Any) -> Any:
    """The first eight items of a vector of Bytes as one word, the first lowest."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_typed(builder, builder.extract_value(args[0], 0), np.int64), align=1)

    return types.int64(vector), generate


def blank_over(struct: type[S], floats: int) -> Callable[[Floats], S]:
    """For compiled code: a function that zeroes so many Floats, and gives them the names of a struct's members."""
    size = floats * np.dtype(np.float32).itemsize
    assert struct.dtype.itemsize <= size, f"{struct.__name__} has more than {floats} numbers"

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _element(context, builder, signature.args[0], args[0], _WORD(floats - 1))  # for its check of the length
        start = builder.extract_value(args[0], 0)
        cgutils.memset(builder, start, _WORD(size), 0)
        return start

    def define(typing_context: Any, vector: Any) -> Any:
        return struct._numba_type_(numba_type(Floats)), generate

    return intrinsic(define)
