"""Labyrinth in words and box characters."""

from rich.cells import cell_len, set_cell_size

from waystone.contract.house_rules import rules_notes
from waystone.contract.options import Options
from waystone.contract.position_files import card_texts
from waystone.games.labyrinth.cards import Card, Cell
from waystone.games.labyrinth.maze import frontier, matches
from waystone.games.labyrinth.rules import Move, Position
from waystone.io.text import plural

NORTH, EAST, SOUTH, WEST = range(4)
WALL = "░"
_JOINTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by open sides: north 1, east 2, south 4, west 8


def _labels(card: Card) -> tuple[str, str]:
    """Above and below the middle: a corridor's two treasures, or each corridor's."""
    first, *others = card.corridors
    above, below = (first.treasures, others[0].treasures) if others else (first.treasures[:1], first.treasures[1:])
    return "+".join(above), "+".join(below)


def _card_lines(card: Card, width: int) -> list[str]:
    """Three lines and a wall all round, with a gap at each opening. A second corridor is drawn in double lines."""

    def stroke(side: int, closed: str = " ") -> str:
        corridor = card.mouths.get(side)
        return closed if corridor is None else ("│─" if corridor == card.corridors[0] else "║═")[side % 2]

    first, *others = card.corridors
    joint = _JOINTS[sum(1 << side for side in first.sides)]
    if others and len(first.sides) == len(others[0].sides) == 2:
        joint = "╪" if SOUTH in first.sides else "╲" if EAST in first.sides else "╱"
    above, below = (set_cell_size(label, width - 4) for label in _labels(card))
    return [
        f"{WALL * 2}{stroke(NORTH, WALL)}{WALL * (width - 3)}",
        f"{WALL} {stroke(NORTH)}{above}{WALL}",
        f"{stroke(WEST, WALL)}{stroke(WEST)}{joint}{stroke(EAST) * (width - 4)}{stroke(EAST, WALL)}",
        f"{WALL} {stroke(SOUTH)}{below}{WALL}",
        f"{WALL * 2}{stroke(SOUTH, WALL)}{WALL * (width - 3)}",
    ]


def maze_text(position: Position) -> str:
    maze = position.maze
    free = set(frontier(maze))
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*maze, *free, strict=True))
    margin = max(len(str(row)) for row in rows) + 1
    lines = [[" " * margin], *([f"{row if part == 2 else '':>{margin - 1}} "] for row in rows for part in range(5))]
    for column in columns:
        cards = [maze.get(Cell(row, column)) for row in rows]
        labels = [cell_len(label) + 4 for card in cards if card for label in _labels(card)]
        width = max([*labels, len(str(column)) + 3, 5])
        lines[0].append(f"  {column}".ljust(width))
        for index, (row, card) in enumerate(zip(rows, cards, strict=True)):
            blank = [("  ·" * (part == 2 and Cell(row, column) in free)).ljust(width) for part in range(5)]
            for part, text in enumerate(_card_lines(card, width) if card else blank):
                lines[1 + 5 * index + part].append(text)
    texts = ["".join(line).rstrip() for line in lines]
    return "\n".join(text for text in texts if text)


def position_text(position: Position) -> str:
    state = f"game over: {position.ending}" if position.is_over else f"player {position.to_move} to move"
    lines = [f"Labyrinth, {state}", "", maze_text(position), ""]
    two = any(len(card.corridors) > 1 for card in position.maze.values())
    lines.append(
        "· a free cell" + ("    ═ a card's second corridor, with its treasure below the middle" if two else "")
    )
    for seat, player in enumerate(position.players):
        marker = ">" if seat == position.mover else " "
        lines.append(
            f"{marker} Player {seat + 1}: won {player.won}, holds {'  '.join(card_texts(player.hand)) or 'nothing'}"
        )
    known = card_texts(position.pile[:3]) if any(position.pile[:3]) else []
    lines.append(f"  Pile: {plural(len(position.pile), 'card')}" + (f", on top {'  '.join(known)}" if known else ""))
    lines += [f"  {note}" for note in rules_notes(position.house_rules)]
    return "\n".join(lines)


def explain_move(position: Position, move: Move) -> list[str]:
    found = matches({**position.maze, move.cell: move.card}, move.cell)
    lines = [
        f"wins the {found[cell].treasure} at {cell} by the path {' → '.join(str(at) for at, _ in found[cell].path)}"
        for cell in move.take
    ]
    left = " and ".join(str(cell) for cell in sorted(found) if cell not in move.take)
    if left:
        lines.append(f"leaves the match at {left}")
    if not found:
        lines.append("wins nothing yet")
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
