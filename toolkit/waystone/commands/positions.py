"""Commands that read and change one position."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from waystone.analysis import positions
from waystone.analysis.positions import Check, Moves, Perft, Score
from waystone.analysis.records import check_reads_back, extend, save
from waystone.commands.declaring import WHOLE, Parameter, command
from waystone.commands.shared import AtMove, PositionFile, limit_of, picture_of, read_position, read_record, warn
from waystone.contract.position import Position, Record
from waystone.errors import InputError


@dataclass(frozen=True)
class PositionText:
    """A result that is a position file."""

    record: Record
    with_comments: bool = False
    is_saved: bool = False

    def to_json(self) -> dict[str, Any]:
        return self.record.to_json()


@command(columns=Check)
def check(position: PositionFile, at_move: AtMove = None) -> Check:
    """Check a position against the rules.

    Example: waystone check game.toml
    """
    return positions.check(read_position(position, at_move))


@command(columns=WHOLE)
def show(
    position: PositionFile,
    picture: Annotated[Path | None, picture_of(positions.picture)] = None,
    at_move: AtMove = None,
) -> Position:
    """Draw a position.

    Example: waystone show game.toml --picture game.png
    """
    return read_position(position, at_move)


@command(columns=Moves)
def moves(position: PositionFile, at_move: AtMove = None) -> Moves:
    """List the distinct legal moves.

    Example: waystone moves game.toml
    """
    return positions.moves(read_position(position, at_move))


@command(columns=WHOLE)
def apply(
    position: PositionFile,
    played: Annotated[list[str] | None, Parameter("Each in quotes.", "MOVE...", positional=True)] = None,
    solo: Annotated[bool, Parameter("Keep the turn, to replay a plan.")] = False,
    record: Annotated[bool, Parameter("Append the moves to `moves` rather than fold them in.")] = False,
    in_place: Annotated[bool, Parameter("Rewrite the file, whole or not at all.", role="output")] = False,
    at_move: AtMove = None,
) -> PositionText:
    """Play moves and print the position after them.

    Example: waystone apply game.toml "play red5 draw pile got blue2" --record --in-place
    """
    if solo and record:
        raise InputError(
            "it does not go with `record`, where the players take turns.", field="solo", related=["record"]
        )
    if in_place and position == "-":
        raise InputError("it needs a file, not standard input.", field="in_place")
    before = read_record(position)
    if record:
        after = extend(before, played or [], at_move=at_move)
    else:
        after = Record(positions.apply(before.at(at_move), played or [], solo=solo))
    end = after.at()
    for doubt in end.game.doubts(end):
        if not any(doubt in warning for warning in before.start.notes.warnings):
            warn(f"{end.notes.source}: {doubt}")
    if in_place and isinstance(position, str):
        save(after, position)
    else:
        check_reads_back(after)
    return PositionText(after, is_saved=in_place)


@command(columns=Score)
def score(position: PositionFile, at_move: AtMove = None) -> Score:
    """Score a position as it stands, item by item.

    Example: waystone score game.toml
    """
    return positions.score(read_position(position, at_move))


@command(columns=Perft)
def perft(
    position: PositionFile,
    depth: Annotated[int, Parameter("How many moves.")],
    time_limit: Annotated[float | None, Parameter("Give up after this long.", "SECONDS", field="seconds")] = None,
    at_move: AtMove = None,
) -> Perft:
    """Count the sequences of exactly DEPTH distinct moves.

    Example: waystone perft game.toml --depth 2
    """
    return positions.perft(read_position(position, at_move), depth, limit=limit_of(time_limit))
