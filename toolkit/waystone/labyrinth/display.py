"""Labyrinth in words and box characters."""

from rich.cells import cell_len, set_cell_size

from waystone.core.position_files import card_texts
from waystone.core.text import plural
from waystone.labyrinth.cards import Card, Cell
from waystone.labyrinth.maze import frontier, matches
from waystone.labyrinth.rules import Move, Position

NORTH, EAST, SOUTH, WEST = range(4)
_JOINTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by open sides: north 1, east 2, south 4, west 8



def _labels(card: Card) -> list[str]:
    return [name for corridor in card.corridors for name in corridor.treasures]


def _card_lines(card: Card, half: int) -> list[str]:
    """Three lines. A second corridor is drawn in double lines, and its treasures stand below the middle."""

    def stroke(side: int, single: str, double: str) -> str:
        corridor = card.mouths.get(side)
        return " " if corridor is None else single if corridor == card.corridors[0] else double

    first, *others = card.corridors
    west, east = stroke(WEST, "─", "═") * (half - 1), stroke(EAST, "─", "═") * (half - 1)
    middle = [stroke(WEST, "─", "═"), _JOINTS[sum(1 << side for side in first.sides)], stroke(EAST, "─", "═")]
    if others and first.sides == (NORTH, SOUTH) and len(others[0].sides) == 2:
        middle[1] = "╪"
    elif others and len(first.sides) == len(others[0].sides) == 2:  # two corners
        middle[1] = "╲" if EAST in first.sides else "╱"
    above, below = (first.treasures, others[0].treasures) if others else (first.treasures[:1], first.treasures[1:])
    north, south = stroke(NORTH, "│", "║"), stroke(SOUTH, "│", "║")

    def row(line: str, names: tuple[str, ...]) -> str:
        left, right = ("", "", *names)[-2:]
        return " " * (half - cell_len(left)) + left + line + set_cell_size(right, half)

    return [row(north, above), west + "".join(middle) + east, row(south, below)]


def maze_text(position: Position) -> str:
    maze = position.maze
    free = set(frontier(maze))
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*maze, *free, strict=True))
    margin = max(len(str(row)) for row in rows) + 1
    lines = [[" " * margin], *([f"{row if part == 1 else '':>{margin - 1}} "] for row in rows for part in range(3))]
    for column in columns:
        cards = {row: maze.get(Cell(row, column)) for row in rows}
        names = [cell_len(name) for card in cards.values() if card for name in _labels(card)]
        half = max([*names, len(str(column)) // 2, 3 if any(cards.values()) else 1])
        width = 2 * half + 1
        lines[0].append(f"{column:^{width}}")
        for index, (row, card) in enumerate(cards.items()):
            blank = [" " * width, f"{'·' if Cell(row, column) in free else '':^{width}}", " " * width]
            for part, text in enumerate(_card_lines(card, half) if card else blank):
                lines[1 + 3 * index + part].append(text)
    texts = ["".join(line).rstrip() for line in lines]
    return "\n".join(text for text in texts if text)


def position_text(position: Position) -> str:
    state = f"game over: {position.ending}" if position.is_over else f"player {position.to_move} to move"
    lines = [f"Labyrinth, {state}", "", maze_text(position), ""]
    two = any(len(card.corridors) > 1 for card in position.maze.values())
    lines.append("· a free cell" + ("    ═ a card's second corridor, with its treasure below the middle" if two else ""))
    for seat, player in enumerate(position.players):
        marker = ">" if seat == position.mover else " "
        lines.append(f"{marker} Player {seat + 1}: won {player.won}, holds {'  '.join(card_texts(player.hand)) or 'nothing'}")
    known = card_texts(position.pile[:3]) if any(position.pile[:3]) else []
    lines.append(f"  Pile: {plural(len(position.pile), 'card')}" + (f", on top {'  '.join(known)}" if known else ""))
    return "\n".join(lines)


def move_story(position: Position, move: Move) -> list[str]:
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


def plan_assumptions(position: Position, turns: int, pile_only: bool) -> list[str]:
    notes = ["The other players pass between these turns."] if turns > 1 and len(position.players) > 1 else []
    if None in (*position.players[position.mover].hand, *position.pile[: turns - 1]):
        notes.append("Cards whose faces the position does not name are never laid.")
    return notes
