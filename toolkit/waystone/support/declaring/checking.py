"""Checking a call's arguments against the function's annotations. pydantic checks, and this words its refusals."""

import dataclasses
import functools
import inspect
import operator
import os
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from waystone.support.messages.errors import InputError, one_of, quoted, suggestion

F = TypeVar("F", bound=Callable[..., Any])
_WORDS: dict[Any, str] = {
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    str: "text",
    os.PathLike: "a path",
    Mapping: "a table",
    Callable: "a function",
}
_HOW_TO_GET = {"Position": "a Position (from load or new)", "Record": "a Record (from load_record)"}
_HOW_TO_GET["ResultWithReport"] = "a Simulation, Stats, Review or Careers"
_HOW_TO_GET["ResultWithCharts"] = "a Simulation, Stats, Review, Careers or Report"


def split(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    """An annotation's type, and what `Annotated` says of it."""
    return (get_args(hint)[0], get_args(hint)[1:]) if get_origin(hint) is Annotated else (hint, ())


def members(hint: Any) -> tuple[Any, ...]:
    """The types that an annotation allows, but for None."""
    kind = split(hint)[0]
    options = get_args(kind) if get_origin(kind) in (types.UnionType, typing.Union) else (kind,)
    return tuple(option for option in options if option is not type(None))


def words_of(hint: Any) -> tuple[str, ...]:
    """The words that an annotation allows, if it is a choice of words."""
    return tuple(word for option in members(hint) if get_origin(option) is Literal for word in get_args(option))


def range_of(hint: Any) -> tuple[Any, Any] | None:
    """The least and the most that `Field(ge=..., le=...)` allows."""
    limits = [limit for note in split(hint)[1] for limit in getattr(note, "metadata", ())]
    found = [getattr(limit, end) for end in ("ge", "le") for limit in limits if hasattr(limit, end)]
    return (found[0], found[1]) if found else None


def _class_of(option: Any) -> Any:
    return get_origin(option) or getattr(option, "__bound__", option)


def in_words(hint: Any) -> str:
    """What an annotation allows, as in "a whole number or text"."""
    names = []
    for option in members(hint):
        kind = _class_of(option)
        if kind is Sequence:
            names.append(f"a list of such: {in_words(get_args(option)[0])}")
        elif kind is Literal:
            names += map(repr, get_args(option))
        else:
            names.append(_WORDS.get(kind) or _HOW_TO_GET.get(kind.__name__, f"a {kind.__name__}"))
    return " or ".join(dict.fromkeys(names))


def _shallow(hint: Any) -> Any:
    """The same annotation, but that positions, results and paths are only recognised, and not taken apart."""
    from pydantic import GetPydanticSchema
    from pydantic_core.core_schema import is_instance_schema

    kind = _class_of(hint)
    if kind is Annotated:
        return Annotated[_shallow(get_args(hint)[0]), *get_args(hint)[1:]]
    if kind in (types.UnionType, typing.Union):
        return functools.reduce(operator.or_, map(_shallow, get_args(hint)))
    if kind is Sequence:
        return Sequence[_shallow(get_args(hint)[0])]  # type: ignore[misc]
    if kind in (os.PathLike, Mapping) or dataclasses.is_dataclass(kind):
        return Annotated[object, GetPydanticSchema(lambda *_: is_instance_schema(kind))]  # InstanceOf would look inside
    return hint


class Check:
    """The check of one argument. Its validator is built when a value is first given, which keeps the start short."""

    def __init__(self, name: str, hint: Any) -> None:
        self.name, self.hint = name, hint
        self.words, self.takes_a_list = words_of(hint), Sequence in map(_class_of, members(hint))
        self.is_a_switch = members(hint) == (bool,)

    @functools.cached_property
    def _validate(self) -> Callable[[Any], Any]:
        from pydantic import ConfigDict, TypeAdapter

        config = ConfigDict(strict=True, arbitrary_types_allowed=True)
        return TypeAdapter(_shallow(self.hint), config=config).validator.validate_python

    def _plain(self, value: Any) -> Any:
        """numpy's numbers, generators, and words in any letter case will do."""
        if isinstance(value, str):
            return one_of(self.name, value, self.words) if self.words else value
        if getattr(value, "ndim", None) == 0:
            return value.item()
        if self.takes_a_list and isinstance(value, Iterable) and not isinstance(value, Sequence | Mapping):
            return list(value)
        return bool(value) if self.is_a_switch and isinstance(value, int) else value

    def __call__(self, value: Any) -> Any:
        """The value as the function gets it. Raises InputError."""
        value = self._plain(value)
        try:
            return self._validate(value)
        except ValueError as refusal:
            raise self._reworded(value, refusal.errors()[0]) from None  # type: ignore[attr-defined]

    def _reworded(self, value: Any, refusal: Mapping[str, Any]) -> Exception:
        if isinstance(own := refusal.get("ctx", {}).get("error"), InputError):
            return own
        if refusal["type"] in ("greater_than_equal", "less_than_equal") and (ends := range_of(self.hint)):
            return InputError(f"{quoted(value)} is out of range. Use {ends[0]:,} to {ends[1]:,}.", field=self.name)
        shown = quoted(value) if isinstance(value, str | int | float | list | None) else f"a {type(value).__name__}"
        return InputError(f"{shown} will not do. Give {in_words(self.hint)}.", field=self.name)


def checked(function: F, options: Sequence[inspect.Parameter] = ()) -> F:
    """Raise InputError for a bad argument, before any work. `options` are what the function's **options may be."""
    signature = inspect.signature(function)
    fixed = [it for it in signature.parameters.values() if it.kind is not it.VAR_KEYWORD]
    checks = {it.name: Check(it.name, it.annotation) for it in (*fixed, *options)}
    in_order = list(checks.values())

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        for name, value in keywords.items():
            if name in checks:
                keywords[name] = checks[name](value)
            elif options or len(fixed) == len(signature.parameters):  # else the function hands it on
                raise InputError(f"{function.__name__} has no such option. {suggestion(name, checks)}", field=name)
        given = [check(value) for check, value in zip(in_order, arguments, strict=False)]
        return function(*given, *arguments[len(given) :], **keywords)

    call.__signature__ = signature.replace(parameters=[*fixed, *options])  # type: ignore[attr-defined]
    return call  # type: ignore[return-value]


def checked_with(options: Sequence[inspect.Parameter]) -> Callable[[F], F]:
    return lambda function: checked(function, options)
