"""What a question needs of its position, and the errors if that is lacking."""

from waystone.games.base.position import Position
from waystone.positions.hidden import WITHHELD
from waystone.support.messages.errors import InputError
from waystone.support.messages.language import _


def require_known_card(position: Position) -> None:
    if not position.is_over and not position.has_known_card(position.mover):
        raise InputError.at(
            position.notes.source,
            f"players[{position.to_move}].hand",
            _("the player to move has no known card."),
            "List that hand, or set to_move to another player." if position.notes.seen_by is None else WITHHELD,
            "unknown hand",
            player=position.to_move,
        )


def require_opponent(position: Position, command: str) -> None:
    if len(position.players) < 2:
        raise InputError.at(
            position.notes.source,
            "players",
            _("{command} needs two or more players.", command=command),
            "For one player, use `solve`.",
            "no opponent",
        )
