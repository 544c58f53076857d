"""A module's kernels, which are compiled into one object file, and how Python calls them."""

import ctypes
import pickle
from collections.abc import Callable
from typing import Any, cast, get_args, get_type_hints

import llvmlite.binding as llvm

from waystone.jit.cache import version_of
from waystone.jit.declaring import Declared, declared_in
from waystone.jit.processor import target_machine

_C_TYPES: dict[Any, Any] = {int: ctypes.c_int64, bool: ctypes.c_bool, float: ctypes.c_double}
_NONE_RETURNED = -2  # numba's status for a function without a result; 0 is that of any other success


class _Raised(ctypes.Structure):
    """The start of numba's record of an exception."""

    _fields_ = (("pickled", ctypes.c_void_p), ("length", ctypes.c_int32))


def _raise(record: int) -> None:
    raised = _Raised.from_address(record)
    kind, arguments, _ = pickle.loads(ctypes.string_at(raised.pickled, raised.length))
    raise kind(*arguments or ())


def _caller(kernel: Declared, address: int) -> Callable[..., Any]:
    """numba's functions take places for the result and for an exception first, and return a status."""
    hints = get_type_hints(kernel.function)
    returned = hints.pop("return")
    parts = get_args(returned)
    result_type: Any = _C_TYPES.get(returned, ctypes.c_void_p)
    if parts:
        fields = [(str(place), _C_TYPES[part]) for place, part in enumerate(parts)]
        result_type = type("Result", (ctypes.Structure,), {"_fields_": fields})
    c_types = (_C_TYPES.get(hint, ctypes.c_void_p) for hint in hints.values())
    function = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, *c_types)(address)
    structs = [(place, hint) for place, hint in enumerate(hints.values()) if hint not in _C_TYPES]

    def call(*arguments: Any) -> Any:
        values, result, exception = list(arguments), result_type(), ctypes.c_void_p()
        for place, struct in structs:
            if type(values[place]) is not struct:
                raise TypeError(f"{kernel.symbol} needs a {struct.__name__}")
            values[place] = values[place].address
        if function(ctypes.byref(result), ctypes.byref(exception), *values) not in (0, _NONE_RETURNED):
            _raise(exception.value or 0)
        if parts:
            return tuple(getattr(result, name) for name, _ in fields)
        return result.value if returned in _C_TYPES else None

    return call


def bound(kernel: Callable[[Any, int], int], struct: Any) -> Callable[[int], int]:
    """A loaded kernel with its struct filled in, for a tight loop of short calls. It keeps the GIL."""
    function = ctypes.PYFUNCTYPE(ctypes.c_int32)(cast(Declared, kernel).address)
    function.argtypes = None  # type: ignore[assignment]  # they are ready made, and converting takes half the time
    argument, result, exception = ctypes.c_int64(), ctypes.c_int64(), ctypes.c_void_p()
    arguments = ctypes.byref(result), ctypes.byref(exception), ctypes.c_void_p(struct.address), argument

    def call(number: int, _keeps_alive: Any = struct) -> int:
        argument.value = number
        if function(*arguments):
            _raise(exception.value or 0)
        return result.value

    return call


class Unit:
    def __init__(self, names: dict[str, Any]) -> None:
        """`names` are the module's globals."""
        self.kernels = [declared for declared in declared_in(names) if declared.is_kernel]
        self.file_name = f"{names['__name__']}.object.{version_of(names['__file__'])}"

    def load(self, code: bytes) -> None:
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        for kernel in self.kernels:
            kernel.address = engine.get_function_address(kernel.symbol)
            kernel.loaded = _caller(kernel, kernel.address)
        engine.detach()  # never freed, since a thread may still run the code when Python ends
