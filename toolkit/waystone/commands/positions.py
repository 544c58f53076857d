"""Commands that read and change one position."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from waystone.commands.declaring import WHOLE, Parameter, command
from waystone.commands.shared import (
    AtMove,
    Open,
    PositionFile,
    limit_of,
    picture_of,
    read_position,
    read_whole_record,
    warn,
)
from waystone.games.base.position import Position, Record
from waystone.positions import questions as positions
from waystone.positions.hidden import TO_OPEN, is_against_the_engine, visible
from waystone.positions.questions import Check, Moves, Score
from waystone.positions.replay import as_seen_by, replayed, without_got
from waystone.positions.saving import check_reads_back, write_record
from waystone.positions.typed_moves import extend, likely_slips
from waystone.solving import perft as counting
from waystone.solving.perft import Perft
from waystone.support.files.output import check_file
from waystone.support.messages.errors import IllegalMove, InputError, Problem, in_range


@dataclass(frozen=True)
class PositionText:
    """A result that is a position file."""

    record: Record
    with_comments: bool = False
    is_saved: bool = False

    def to_json(self) -> dict[str, Any]:
        return self.record.to_json()


@command(columns=Check)
def check(position: PositionFile, at_move: AtMove = None, open: Open = False) -> Check:
    """Check a position against the rules.

    Example: waystone check game.toml
    """
    return positions.check(read_position(position, at_move, open))


@command(columns=WHOLE)
def show(
    position: PositionFile,
    picture: Annotated[Path | None, picture_of(positions.picture)] = None,
    at_move: AtMove = None,
    open: Open = False,
    seat: Annotated[int | None, Parameter("Show only what that player can see.", "N")] = None,
) -> Position:
    """Draw a position.

    Example: waystone show game.toml --picture game.png
    """
    shown = read_position(position, at_move, open)
    if seat is None:
        return shown
    in_range("seat", seat, 1, len(shown.players))
    record = shown.notes.record
    return as_seen_by(record, seat - 1).at() if record else shown.view_of(seat - 1)


@command(columns=Moves)
def moves(position: PositionFile, at_move: AtMove = None, open: Open = False) -> Moves:
    """List the distinct legal moves.

    Example: waystone moves game.toml
    """
    return positions.moves(read_position(position, at_move, open))


def _warn_of_slips(record: Record, first: int) -> None:
    """In the moves after the first so many."""
    for number, (position, move) in enumerate(replayed(record)[0][first:], first + 1):
        for slip in likely_slips(position, move):
            warn(Problem(position.notes.source, f"move {number}", slip))


def _in_the_whole_deal(whole: Record, seen: Record, kept: int) -> Record:
    """The first so many moves of the whole record, and then the further ones of its user's view."""
    record = Record(whole.start, (*whole.moves[:kept], *map(without_got, seen.moves[kept:])))
    try:
        record.at()
    except IllegalMove as error:  # its own words would name hidden cards
        cause = "this does not fit the cards that the engine holds."
        raise IllegalMove.at(whole.start.notes.source, error.problems[0].place, cause, TO_OPEN) from None
    return record


@command(columns=WHOLE)
def apply(
    position: PositionFile,
    played: Annotated[
        list[str] | None, Parameter("Each in quotes, in full or short.", "MOVE...", positional=True)
    ] = None,
    solo: Annotated[bool, Parameter("Keep the turn, to replay a plan.")] = False,
    record: Annotated[bool, Parameter("Append the moves to `moves` rather than fold them in.")] = False,
    undo: Annotated[bool, Parameter("Take the record's last move back first. It implies --record.")] = False,
    in_place: Annotated[bool, Parameter("Edit the file. A record stays a record.", role="output")] = False,
    at_move: AtMove = None,
    open: Open = False,
) -> PositionText:
    """Play moves and print the position after them.

    Example: waystone apply game.toml "play red5 draw pile got blue2" --record --in-place
    """
    if solo and (record or undo):
        raise InputError(
            "it does not go with `record`, where the players take turns.", field="solo", related=["record"]
        )
    if in_place and position == "-":
        raise InputError("it needs a file, not standard input.", field="in_place")
    whole = read_whole_record(position)
    is_a_game = bool(whole.moves) or is_against_the_engine(whole)
    appends = record or undo or (in_place and is_a_game)
    if solo and appends and len(whole.start.players) > 1:
        cause = f"{whole.start.notes.source} is a record, where the players take turns. Leave out `in_place`."
        raise InputError(cause, field="solo", related=["in_place"])
    if in_place and isinstance(position, str):
        check_file(position, edit=True)
    before = visible(whole, open=open)
    kept = extend(before, [], at_move=at_move)
    if undo and not kept.moves:
        raise InputError(f"{before.start.notes.source} has no move to take back.", field="undo")
    kept = Record(kept.start, kept.moves[: -1 if undo else None])
    if solo and not appends:
        after = Record(positions.apply(kept.at(), played or [], solo=True))
    else:
        after = extend(kept, played or [])
        _warn_of_slips(after, len(kept.moves))
        after = after if appends else Record(replace(after.at(), notes=after.start.notes))
    end = after.at()
    for warning in end.game.warnings_about(end):
        if not any(warning in known for known in before.start.notes.warnings):
            warn(Problem(end.notes.source, "", warning))
    if not (in_place and isinstance(position, str)):
        check_reads_back(after)
        return PositionText(after)
    if before is not whole:
        after = _in_the_whole_deal(whole, after, len(kept.moves))
    write_record(after, position)
    return PositionText(visible(after, open=open), is_saved=True)


@command(columns=Score)
def score(position: PositionFile, at_move: AtMove = None, open: Open = False) -> Score:
    """Score a position as it stands, item by item.

    Example: waystone score game.toml
    """
    return positions.score(read_position(position, at_move, open))


@command(columns=Perft)
def perft(
    position: PositionFile,
    depth: Annotated[int, Parameter("How many moves.")],
    time_limit: Annotated[float | None, Parameter("Give up after this long.", "SECONDS", field="seconds")] = None,
    at_move: AtMove = None,
    open: Open = False,
) -> Perft:
    """Count the sequences of exactly DEPTH distinct moves.

    Example: waystone perft game.toml --depth 2
    """
    return counting.perft(read_position(position, at_move, open), depth, limit=limit_of(time_limit))
