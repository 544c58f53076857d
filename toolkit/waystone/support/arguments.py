"""Checking the arguments of the public functions against their annotations, at the call.

pydantic does this too, but every command imports this module, and pydantic takes a fifth of a second to load.
"""

import functools
import inspect
import numbers
import os
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ParamSpec, TypeVar

from waystone.support.messages.errors import InputError, quoted

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

_KINDS: dict[Any, tuple[Any, str]] = {  # by annotation: what will do, and its name in a message
    int: (numbers.Integral, "a whole number"),
    float: (numbers.Real, "a number"),
    str: (str, "text"),
    type(None): (type(None), "None"),
    os.PathLike: (os.PathLike, "a path"),
    Mapping: (Mapping, "a table"),
    Callable: (Callable, "a function"),
}
_HOW_TO_GET = {"Position": "a Position (from load or new)", "Record": "a Record (from load_record)"}


def _options(hint: Any) -> tuple[Any, ...]:
    return typing.get_args(hint) if typing.get_origin(hint) in (types.UnionType, typing.Union) else (hint,)


def _fits(value: object, hint: Any) -> bool:
    kind = typing.get_origin(hint) or getattr(hint, "__bound__", hint)
    if kind is Any or kind is bool:
        return True
    if kind in (types.UnionType, typing.Union):
        return any(_fits(value, option) for option in _options(hint))
    if kind is typing.Literal:  # the function itself says which words it knows
        return isinstance(value, str)
    if kind is Sequence:
        if isinstance(value, list | tuple):
            return all(_fits(item, typing.get_args(hint)[0]) for item in value)
        return isinstance(value, Iterable) and not isinstance(value, bytes)
    return isinstance(value, _KINDS[kind][0] if kind in _KINDS else kind)


def _described(hint: Any) -> str:
    names = []
    for option in _options(hint):
        kind = typing.get_origin(option) or getattr(option, "__bound__", option)
        if kind is Sequence:
            names.append(f"a list of such: {_described(typing.get_args(option)[0])}")
        elif kind is typing.Literal:
            names += map(repr, typing.get_args(option))
        elif kind is not type(None):
            names.append(_KINDS[kind][1] if kind in _KINDS else _HOW_TO_GET.get(kind.__name__, f"a {kind.__name__}"))
    return " or ".join(names)


def check_argument(name: str, value: object, hint: Any) -> None:
    if not _fits(value, hint):
        shown = quoted(value) if isinstance(value, str | int | float | list | None) else f"a {type(value).__name__}"
        raise InputError(f"{shown} will not do. Give {_described(hint)}.", field=name)


def checked(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Raise InputError for an argument of the wrong kind, before it can fail obscurely further in."""
    parameters = inspect.signature(function).parameters

    @functools.wraps(function)
    def call(*args: Parameters.args, **keywords: Parameters.kwargs) -> Returned:
        for name, value in [*zip(parameters, args, strict=False), *keywords.items()]:
            if name in parameters:
                check_argument(name, value, parameters[name].annotation)
        return function(*args, **keywords)

    return call
