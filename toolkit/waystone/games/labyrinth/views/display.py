"""Labyrinth in words and box characters."""

from waystone.games.base.house_rules import rules_notes
from waystone.games.base.options import Options
from waystone.games.base.position_files import card_texts, hand_texts
from waystone.games.labyrinth.maze import matches
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.views.facts import matches_left
from waystone.games.labyrinth.views.maze_text import MazeText
from waystone.support.messages.words import packed, plural


def _legend(maze: MazeText, move: Move | None) -> list[str]:
    keys = ["# laid", *["x won"] * bool(move.take)] if move else ["· a free cell"]
    if any(len(card.corridors) > 1 for card in maze.maze.values()):
        keys.append("═ a second corridor, with its treasure below the middle")
    return packed(keys, gap="    ") + packed([f"{short} = {name}" for name, short in maze.names.items()], gap=", ")


def position_text(position: Position, move: Move | None = None, seat: int | None = None) -> str:
    state = f"game over: {position.ending}" if position.is_over else f"player {position.to_move} to move"
    seat = position.shown_seat() if seat is None else seat
    hand = list(filter(None, position.players[seat].hand))
    maze = MazeText(position.maze, hand, move)
    lines = [f"Labyrinth, {state}", "", *maze.lines(), "", *_legend(maze, move)]
    for number, player in enumerate(position.players):
        opening = f"{'>' if number == position.mover else ' '} Player {number + 1}: won {player.won}, holds "
        lines += packed(hand_texts(player.hand) or ["nothing"], opening, "  ")
        lines += maze.hand_lines(hand) if number == seat else []
    known = card_texts(position.pile[:3]) if any(position.pile[:3]) else []
    lines += packed(known, f"  Pile: {plural(len(position.pile), 'card')}" + ", on top " * bool(known), "  ")
    return "\n".join(lines + [f"  {note}" for note in rules_notes(position.house_rules)])


def rules_reminder(position: Position) -> list[str]:
    limit = f" You may take at most {position.max_take} in a turn." * bool(position.max_take)
    return [
        "Lay a hand card on a free cell, turned as you like, so that one of its openings meets a neighbour's.",
        "You may take each card to which a path leads from a treasure on the laid card to the same treasure, as long "
        f"as the cards that are left stay joined edge to edge. The laid card stays.{limit}",
        "Then draw the next card. Each card taken counts 1.",
    ]


def rules_for_sheet(position: Position) -> list[str]:
    return [
        *rules_reminder(position),
        "A path follows the light corridors, past any other treasure. The two corridors of one card do not meet. "
        "You need not take all that you could. Dotted squares are the free cells that a corridor opens onto.",
        "A cell is its row and then its column. In a solution, “NE:bat+key at 2,3 take 4,1” means: lay the card with "
        "the bat and the key on 2,3, open to the north and the east, and take the card on 4,1. North is up. The laid "
        "card has a solid frame, and a taken one a dashed frame.",
    ]


def explain_move(position: Position, move: Move) -> list[str]:
    found = matches({**position.maze, move.cell: move.card}, move.cell)
    lines = [
        f"takes the {found[cell].treasure} at {cell} by the path {' → '.join(str(at) for at, _ in found[cell].path)}"
        for cell in move.take
    ]
    lines += [fact.clause for fact in matches_left(position, move)]
    if not found:
        lines.append("takes nothing yet")
    if position.pile and position.pile[0]:
        lines.append(f"draws {position.pile[0]}")
    return lines


def hidden_facts(position: Position, turns: int) -> list[str]:
    return [f"The draws, in order: {', '.join(card_texts(position.pile[: turns - 1]))}."] if turns > 4 else []


def plan_assumptions(position: Position, turns: int, options: Options) -> list[str]:
    notes = ["The other players pass between these turns."] if turns > 1 and len(position.players) > 1 else []
    if None in (*position.players[position.mover].hand, *position.pile[: turns - 1]):
        notes.append("Cards whose faces the position does not name are never laid.")
    return notes
