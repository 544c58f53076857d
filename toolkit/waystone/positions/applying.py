"""Playing moves on a position, or adding them to a record."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, Concatenate, ParamSpec, Protocol, overload

from waystone.games.base.position import OneOrMoreMoves, P, Position, Record
from waystone.positions.hidden import TO_OPEN, is_against_the_engine, visible
from waystone.positions.loading import Source
from waystone.positions.replay import record_of, replayed, without_got
from waystone.positions.saving import check_reads_back, write_record
from waystone.positions.showing import with_last_move
from waystone.positions.sources import APosition, AtMove, Open, record_from, warn, whole_record
from waystone.positions.typed_moves import extend, likely_slips, moves_meant
from waystone.support.declaring.command import Flag, Values, command
from waystone.support.declaring.shared import about
from waystone.support.files.output import check_file
from waystone.support.messages.errors import IllegalMove, InputError, Problem
from waystone.support.messages.layout import FileText

Rest = ParamSpec("Rest")


class _Apply(Protocol[Rest]):
    """For type checkers: a position gives a position of its own game, and a record or a file may give a record."""

    @overload
    def __call__(self, position: P, *args: Rest.args, **kwargs: Rest.kwargs) -> P: ...
    @overload
    def __call__(self, position: Record | Source, *args: Rest.args, **kwargs: Rest.kwargs) -> Position | Record: ...


def _typed(function: Callable[Concatenate[Any, Rest], Any]) -> _Apply[Rest]:
    return function  # type: ignore[return-value]


def _warn_of_slips(before: Record, after: Record, kept: int) -> None:
    """Log what looks mistyped in the moves after the first so many, and in the position that they lead to."""
    past, end = replayed(after)
    for number, (position, move) in enumerate(past[kept:], kept + 1):
        for slip in likely_slips(position, move):
            warn(Problem(position.notes.source, f"move {number}", slip))
    for warning in end.game.warnings_about(end):
        if Problem(end.notes.source, "", warning) not in before.start.notes.warnings:
            warn(Problem(end.notes.source, "", warning))


def _in_the_whole_deal(whole: Record, seen: Record, kept: int) -> Record:
    """The first so many moves of the whole record, and then the further ones of its user's view."""
    record = Record(whole.start, (*whole.moves[:kept], *map(without_got, seen.moves[kept:])))
    try:
        record.at()
    except IllegalMove as error:  # its own words would name hidden cards
        cause = "this does not fit the cards that the engine holds."
        raise IllegalMove.at(whole.start.notes.source, error.problems[0].place, cause, TO_OPEN) from None
    return record


def _played(position: Position, moves: OneOrMoreMoves, solo: bool) -> Position:
    earlier = record_of(position)
    first = len(earlier.moves) + 1 if earlier else 1
    return position.play_all(moves_meant(position, moves, solo=solo, first=first), solo=solo)


def _printed(result: Position | Record, values: Values) -> str:
    if values.get("in_place"):
        return with_last_move(result.at() if isinstance(result, Record) else result)
    return FileText(result.to_toml())


@_typed
@command(
    example='waystone apply game.toml "play red5 draw pile got blue2" --record --in-place', in_jobs=[], prints=_printed
)
def apply(
    position: APosition,
    moves: Annotated[OneOrMoreMoves, about("Each in full or short."), Flag("MOVE...", positional=True)] = (),
    *,
    solo: Annotated[bool, about("Keep the turn, to replay a plan.")] = False,
    record: Annotated[bool, about("Append the moves to `moves` rather than fold them in.")] = False,
    undo: Annotated[bool, about("Take the record's last move back first. The result is a record.")] = False,
    in_place: Annotated[bool, about("Edit the file. A record stays a record."), Flag(role="output")] = False,
    at_move: AtMove = None,
    open: Open = False,
) -> Position | Record:
    """Play moves, and give the position after them, or else the record with them appended.

    >>> position = waystone.new("keltis", seed=7)
    >>> waystone.apply(position, position.legal_moves()[0]).to_move
    2
    """
    if solo and (record or undo):
        cause = "it does not go with `record`, where the players take turns."
        raise InputError(cause, field="solo", related=["record"])
    if isinstance(position, Position) and not (record or undo or in_place) and at_move is None:
        return _played(position, moves, solo)
    path = position if in_place and isinstance(position, str | os.PathLike) and position != "-" else None
    if in_place and path is None:
        raise InputError("it needs a file, not standard input.", field="in_place")
    if path is None:
        whole = before = record_from(position, open)
    else:
        before = visible(whole := whole_record(path), open=open)
        check_file(path, edit=True)
    appends = record or undo or (in_place and (bool(whole.moves) or is_against_the_engine(whole)))
    if solo and appends and len(whole.start.players) > 1:
        cause = f"{whole.start.notes.source} is a record, where the players take turns. Leave out `in_place`."
        raise InputError(cause, field="solo", related=["in_place"])
    kept = extend(before, [], at_move=at_move)
    if undo and not kept.moves:
        raise InputError(f"{before.start.notes.source} has no move to take back.", field="undo")
    kept = Record(kept.start, kept.moves[: -1 if undo else None])
    if solo and not appends:
        after = Record(_played(kept.at(), moves, solo=True))
        _warn_of_slips(before, after, 0)
    else:
        after = extend(kept, moves)
        _warn_of_slips(before, after, len(kept.moves))
        after = after if appends else Record(replace(after.at(), notes=after.start.notes))
    if path is None:
        check_reads_back(after)
    else:
        after = after if before is whole else _in_the_whole_deal(whole, after, len(kept.moves))
        write_record(after, path)
        after = visible(after, open=open)
    return after if appends else after.start
