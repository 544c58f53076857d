"""How a plan's solutions differ."""

from collections import Counter
from collections.abc import Hashable, Sequence

from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position
from waystone.support.messages.language import _

MOST_COMPARED = 300  # solutions


def parts_of(position: Position, plan: Sequence[Move]) -> Counter[Hashable]:
    """The same for two plans that count as one solution."""
    duals, parts = game_of(position).duals(), Counter[Hashable]()
    for move in plan:
        parts.update(duals.parts_of(position, move) if duals else [move.choice])
        position = position.play(move, solo=True)
    return parts


def differences(position: Position, plans: Sequence[Sequence[Move]], are_all: bool) -> tuple[str, ...]:
    if len(plans) < 2 or not (duals := game_of(position).duals()):
        return ()
    sentences = duals.differences(position, [parts_of(position, plan) for plan in plans])
    return (*([] if are_all else [_("Only the first {count} solutions are compared.", count=len(plans))]), *sentences)
