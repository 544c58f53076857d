"""What any game's reasons say of a move that ends it."""

from waystone.game.position import Position


def ending_reasons(before: Position, after: Position) -> list[str]:
    """A sentence if the move from `before` to `after` ends the game, and otherwise none."""
    if not after.is_over:
        return []
    lead = after.lead(before.mover)
    outcome = "wins it" if lead > 0 else "shares the win" if lead == 0 else "loses it"
    return [f"It ends the game and {outcome}, at {' : '.join(map(str, after.scores()))}."]
