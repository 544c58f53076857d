"""A position as text and as a picture."""

from typing import TYPE_CHECKING, Annotated

from waystone.games.base.game import game_of
from waystone.games.base.position import M, Move, Position
from waystone.positions.replay import as_seen_by, record_of
from waystone.positions.sources import APosition, AtMove, Open, position_from
from waystone.support.charts.outputs import write_picture
from waystone.support.declaring.checking import checked
from waystone.support.declaring.command import Values, command
from waystone.support.declaring.shared import PictureFile, about
from waystone.support.messages.errors import in_range
from waystone.support.messages.language import _, unfilled
from waystone.support.messages.layout import joined, with_assumptions, wrapped

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def board_text(position: Position, move: Move | None = None, seat: int | None = None) -> str:
    """The position, with that move marked and that seat's hand drawn as cards."""
    display = game_of(position).display()
    return display.position_text(position, move, seat) if display else str(position)


def with_last_move(position: Position) -> str:
    lines = [board_text(position)]
    if record := record_of(position):
        number, move = len(record.moves), record.moves[-1]
        player = record.at(number - 1).to_move
        lines += wrapped(
            [_("Last: move {number}, by player {player}: {move}", number=number, player=player, move=move)], "  "
        )
    return joined(lines)


def _shown(position: Position, values: Values) -> str:
    title = [unfilled(str(position.notes.info["title"]))] if "title" in position.notes.info else []
    return with_assumptions([*title, with_last_move(position)], position.notes.assumed)


@checked
def picture(position: Position) -> "Figure":
    """Draw the position as a matplotlib figure.

    >>> waystone.picture(waystone.new("keltis", seed=7)).savefig("board.png")
    """
    return position.figure()


@command(example="waystone show game.toml --picture game.png", in_jobs=[], prints=_shown)
def show(
    position: APosition[M],
    *,
    picture: PictureFile = None,
    seat: Annotated[int | None, about("Show only what that player can see.")] = None,
    at_move: AtMove = None,
    open: Open = False,
) -> Position[M]:
    """Give the position as commands read it, which prints as its board.

    >>> waystone.show(waystone.new("keltis", seed=7), seat=2).players[0].hand[0] is None
    True
    """
    shown = position_from(position, at_move, open)
    if seat is not None:
        in_range("seat", seat, 1, len(shown.players))
        record = shown.notes.record
        shown = as_seen_by(record, seat - 1).at() if record else shown.view_of(seat - 1)  # type: ignore[assignment]
    write_picture(shown, shown.figure, picture)
    return shown
