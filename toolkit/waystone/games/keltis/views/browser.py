"""What the page needs to know of Keltis."""

from typing import Any

from waystone.games.keltis.cards import COLOURS, END, GOAL, VALUES, Card, Colour
from waystone.games.keltis.house_rules import Rules
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.views.display import row_text, stone_table
from waystone.games.keltis.views.look import HUES, ICONS, TINTS
from waystone.games.keltis.views.shorthand import left_unused


def facts(position: Position) -> dict[str, Any]:
    return {
        "step_points": position.step_points,
        "goal": GOAL,
        "rows": [{str(colour): row_text(player.rows[colour]) for colour in COLOURS} for player in position.players],
        "stone_table": stone_table(position),
        "goal_count": f"{position.in_goal} of {position.figures_to_end}",
    }


def _decisions(position: Position, move: Move) -> list[str]:
    """As a person makes them, one after another."""
    decisions = ["Discard" if not move.played else "Play with the big figure" if move.big else "Play"]
    decisions += [f"Bonus: {'big ' * big}{colour}" for colour, big in move.bonuses]
    decisions += ["No bonus"] * bool(left_unused(position, move))
    if isinstance(move.draw, Colour):
        return [*decisions, f"Pick up {Card(move.draw, position.discards[move.draw][-1])}"]
    return decisions + ["Draw face down"] * (move.draw is not None)


def move_facts(position: Position, move: Move) -> dict[str, Any]:
    steps = position.advance(move)[1] if move.played else []
    return {
        "card": str(move.card),
        "played": move.played,
        "steps": [{"colour": str(step.colour), "step": step.step} for step in steps],
        "draw": None if move.draw is None else str(move.draw),
        "decisions": _decisions(position, move),
    }


def palette() -> dict[str, Any]:
    colours = HUES | {f"{name}-tint": tint for name, tint in TINTS.items()}
    board = {"values": VALUES, "steps": END, "goal": GOAL, "step_points": Rules().step_points}
    return board | {"colours": colours, "icons": ICONS}
