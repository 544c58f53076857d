"""What the page needs to know of Keltis."""

from collections.abc import Iterator
from typing import Any, NamedTuple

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
        "example_condition": "use red5; stones >= 2",
        "rows": [{str(colour): row_text(player.rows[colour]) for colour in COLOURS} for player in position.players],
        "stone_table": stone_table(position),
        "goal_count": f"{position.in_goal} of {position.figures_to_end}",
    }


class _Decision(NamedTuple):
    label: str
    spot: str  # what can be tapped for it: a path, a discard pile, the pile, or nothing
    words: str  # for a sentence that tells the move


def _decisions(position: Position, move: Move) -> Iterator[_Decision]:
    """As a person makes them, one after another."""
    colour, card = move.card.colour, f"{move.card.colour} {move.card.value}"
    if not move.played:
        yield _Decision("Discard", f"discards {colour}", f"discard {card}")
    else:
        size = " with the big figure" * move.big
        yield _Decision(f"Play{size}", f"path {colour}", f"play {card}{size}")
    for colour, big in move.bonuses:
        yield _Decision(f"Bonus: {'big ' * big}{colour}", f"path {colour}", f"move {'big ' * big}{colour} by a bonus")
    if left_unused(position, move):
        yield _Decision("No bonus", "", "leave a bonus")
    if isinstance(move.draw, Colour):
        top = Card(move.draw, position.discards[move.draw][-1])
        yield _Decision(f"Pick up {top}", f"discards {move.draw}", f"pick up {top.colour} {top.value}")
    elif move.draw:
        yield _Decision("Draw face down", "pile", "")


def move_facts(position: Position, move: Move) -> dict[str, Any]:
    steps, decisions = position.advance(move)[1] if move.played else [], list(_decisions(position, move))
    return {
        "card": str(move.card),
        "played": move.played,
        "steps": [{"colour": str(step.colour), "step": step.step} for step in steps],
        "draw": None if move.draw is None else str(move.draw),
        "decisions": [decision.label for decision in decisions],
        "spots": [decision.spot for decision in decisions],
        "words": [decision.words for decision in decisions if decision.words],
    }


def palette() -> dict[str, Any]:
    colours = HUES | {f"{name}-tint": tint for name, tint in TINTS.items()}
    board = {"values": VALUES, "steps": END, "goal": GOAL, "step_points": Rules().step_points}
    return board | {"colours": colours, "icons": ICONS}
