"""Reading what the page posts. A route's signature declares its fields, and a command's its own."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from fastapi import Body, Depends

from waystone.commands import command_named
from waystone.games.base.position import Record
from waystone.support.declaring.command import Values
from waystone.support.messages.errors import InputError, suggestion
from waystone.web.replies import Json
from waystone.web.scenes import posted_record
from waystone.web.searches import MOST_SECONDS

T = TypeVar("T")
Sent = Annotated[T, Body(embed=True)]  # a field of the posted object
Seconds = Annotated[float, Body(embed=True, gt=0, le=MOST_SECONDS)]
_KEPT_BY_THE_SERVER = ("engine",)  # CP-SAT cannot be held to a limit on memory


def _record(position: Sent[Json]) -> Record:
    return posted_record(position)


SentRecord = Annotated[Record, Depends(_record)]


def values_for(command: str, body: Mapping[str, Any]) -> Values:
    """Check the options that a request gives a command. It may name no file or program, and set no limit."""
    declared = command_named(command)
    allowed = [
        name
        for name, option in declared.options.items()
        if option.form.role == "value" and not option.part_of and name not in _KEPT_BY_THE_SERVER
    ]
    values = {name: value for name, value in body.items() if value is not None and name not in ("position", "seconds")}
    for name in values:
        if name not in allowed:
            raise InputError(f"the page cannot give this to `{command}`. {suggestion(name, allowed)}", field=name)
    for name in allowed:
        if declared.options[name].is_required and name not in values:
            raise InputError("it is missing.", field=name)
    declared.check(values)
    return values
