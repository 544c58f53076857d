"""The page's JSDoc types, made from the server's in `web/replies.py`."""

import types
import typing
from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args, get_origin

from waystone.web import replies

_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", Any: "any", type(None): "null"}
_OPEN = {replies.Move}  # these have further keys, which are a game's own


def _type_text(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " | ".join(f'"{value}"' for value in parts)
    if origin in (types.UnionType, typing.Union):
        return " | ".join(map(_type_text, parts))
    if origin is Sequence:
        return f"{_type_text(parts[0])}[]"
    if origin in (dict, Mapping):
        return f"Record<string, {_type_text(parts[1])}>"
    return _PLAIN.get(hint) or hint.__name__


def _typedef(reply: Any) -> str:
    fields = [
        f" *   {name}{'?' if name in reply.__optional_keys__ else ''}: {_type_text(hint)},"
        for name, hint in typing.get_type_hints(reply).items()
    ]
    if reply in _OPEN:
        fields.append(" *   [own: string]: any,")
    about = [f" * {reply.__doc__}"] if reply.__doc__ else []
    return "\n".join(["/**", *about, " * @typedef {{", *fields, f" * }}}} {reply.__name__}", " */"])


def page_types() -> str:
    typedefs = [_typedef(it) for it in vars(replies).values() if typing.is_typeddict(it)]
    heading = "// What the server sends. `make generated` writes this file from `web/replies.py`."
    return "\n\n".join([heading, *typedefs, "export {};"]) + "\n"
