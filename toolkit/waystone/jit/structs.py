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
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
import numpy.typing as npt

from waystone.jit.declaring import Instruction

Ints = npt.NDArray[np.int64]
Bytes = npt.NDArray[np.int8]
Floats = npt.NDArray[np.float32]
Single = Annotated[float, np.float32]

ITEMS: dict[Any, Any] = {Ints: np.int64, Bytes: np.int8, Floats: np.float32}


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
            if value.dtype != dtype_of(self.item) or not value.flags.c_contiguous:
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
    if base in ITEMS or get_origin(base) is list:
        return _Field(name, ITEMS.get(base) or get_args(base)[0], shape, borrowed=not shape, note=note)
    return _Field(name, {int: np.int64, float: np.float64}.get(base, base), note=note)


def dtype_of(item: Any) -> np.dtype[Any]:
    return item.dtype if issubclass(item, Struct) else np.dtype(item)


class Struct:
    """Memory that is laid out by the annotations of the subclass."""

    dtype: ClassVar[np.dtype[Any]]
    _members: ClassVar[dict[str, _Field]]
    _defaults: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        cls._members = {name: _field(name, hint) for name, hint in hints.items() if get_origin(hint) is not ClassVar}
        layout = [
            (f.name, np.int64, (2,)) if f.borrowed else (f.name, dtype_of(f.item), f.shape)
            for f in cls._members.values()
        ]
        cls.dtype = np.dtype(layout, align=True)
        cls._defaults = {name: vars(cls)[name] for name in cls._members if name in vars(cls)}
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

    def copy_from(self, source: Self) -> None:
        """Copy it as bytes, which is far faster than numpy's copy of one number after another."""
        ctypes.memmove(self.address, source.address, self.dtype.itemsize)

    def copy_members(self, source: Self, names: Iterable[str]) -> None:
        for name in names:
            kind, offset = self.dtype.fields[name][:2]  # type: ignore[index]
            ctypes.memmove(self.address + offset, source.address + offset, kind.itemsize)

    def clone(self) -> Self:
        """A copy that borrows the same arrays."""
        twin = type(self)(np.empty((), self.dtype))
        twin.copy_from(self)
        twin.lenders = dict(self.lenders)
        return twin


S = TypeVar("S", bound=Struct)


# For compiled code.
assign: Callable[[Any, Any], None] = Instruction("assign")  # assign(target, source): copies a struct over its like
clear: Callable[[Struct], None] = Instruction("clear")  # sets all of it to zero
words_of: Callable[[Struct], tuple[Ints, int]] = Instruction("words_of")  # its whole numbers, and how many they are
peek: Callable[[Ints, int], int] = Instruction("peek")  # reads a word that another thread may write
eight_bytes: Callable[[Bytes], int] = Instruction("eight_bytes")  # the first eight as one word, the first lowest


def blank_over(struct: type[S], floats: int) -> Callable[[Floats], S]:
    """Make a compiled function that zeroes so many Floats, and gives them the names of a struct's members."""
    assert struct.dtype.itemsize <= floats * np.dtype(np.float32).itemsize, f"{struct.__name__} has too many numbers"
    return Instruction("blank_over", struct, floats)
