"""A maze in box characters. Each card has a thin frame, its corridor is heavy, and a second corridor is double."""

from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len, set_cell_size

from waystone.games.labyrinth.cards import Card, Cell
from waystone.games.labyrinth.maze import Maze, frontier
from waystone.games.labyrinth.rules import Move
from waystone.games.labyrinth.words import treasure_name
from waystone.support.messages.words import TERMINAL_WIDTH

NORTH, EAST, SOUTH, WEST = range(4)
HEIGHT = 5
AROUND_A_NAME, NARROWEST, WIDEST = 4, 8, 17  # in a card's width
PLAIN, LAID, WON = "┌┐└┘─│", "######", "xxxxxx"  # the corners and edges of a frame
_JOINTS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"  # by open sides: north 1, east 2, south 4, west 8
Names = Mapping[str, str]  # as they are shown


def _labels(card: Card) -> tuple[str, str]:
    """The labels above and below the middle: a corridor's two treasures, or each corridor's."""
    first, *others = card.corridors
    above, below = (first.treasures, others[0].treasures) if others else (first.treasures[:1], first.treasures[1:])
    return "+".join(map(treasure_name, above)), "+".join(map(treasure_name, below))


def short_names(cards: Iterable[Card], width: int) -> dict[str, str]:
    """Abbreviations for the labels that do not fit. Where two would look alike, each ends in a number."""
    labels, room = sorted({label for card in cards for label in _labels(card)}), width - AROUND_A_NAME
    cut = {label: set_cell_size(label, room).rstrip() for label in labels}
    short = {}
    for label in (label for label in labels if cell_len(label) > room):
        alike = [other for other in labels if cut[other] == cut[label]]
        number = str(alike.index(label) + 1) if len(alike) > 1 else ""
        short[label] = set_cell_size(label, room - len(number)).rstrip() + number
    return short


def card_lines(card: Card, width: int, names: Names, frame: str = PLAIN) -> list[str]:
    def stroke(side: int, closed: str = " ") -> str:
        corridor = card.mouths.get(side)
        return closed if corridor is None else ("┃━" if corridor == card.corridors[0] else "║═")[side % 2]

    first, *others = card.corridors
    joint = _JOINTS[sum(1 << side for side in first.sides)]
    if others and len(first.sides) == len(others[0].sides) == 2:
        joint = "╪" if SOUTH in first.sides else "╲" if EAST in first.sides else "╱"
    room, (*corners, level, upright) = width - AROUND_A_NAME, list(frame)
    above, below = (set_cell_size(names.get(label, label), room) for label in _labels(card))
    return [
        f"{corners[0]}{level}{stroke(NORTH, level)}{level * room}{corners[1]}",
        f"{upright} {stroke(NORTH)}{above}{upright}",
        f"{stroke(WEST, upright)}{stroke(WEST)}{joint}{stroke(EAST) * room}{stroke(EAST, upright)}",
        f"{upright} {stroke(SOUTH)}{below}{upright}",
        f"{corners[2]}{level}{stroke(SOUTH, level)}{level * room}{corners[3]}",
    ]


class MazeText:
    """All cards have one size. A maze that is too wide even for the narrowest is shown in parts."""

    def __init__(self, maze: Maze, hand: Sequence[Card], move: Move | None) -> None:
        self.maze = {**maze, move.cell: move.card} if move else maze
        self.frames = {move.cell: LAID, **dict.fromkeys(move.take, WON)} if move else {}
        self.free = set() if move else set(frontier(maze))
        self.rows, self.columns = (range(min(it), max(it) + 1) for it in zip(*self.maze, *self.free, strict=True))
        self.margin, self.filled = max(len(str(row)) for row in self.rows) + 1, {cell.column for cell in self.maze}
        beside = sum(self._free_width(column) for column in self.columns if column not in self.filled)
        longest = max(cell_len(label) for card in (*self.maze.values(), *hand) for label in _labels(card))
        fitting = (TERMINAL_WIDTH - self.margin - beside) // len(self.filled)
        numbers = max(map(self._free_width, self.columns))
        self.width = max(min(longest + AROUND_A_NAME, fitting, WIDEST), NARROWEST, numbers + 1)
        self.names = short_names([*self.maze.values(), *hand], self.width)

    def _free_width(self, column: int) -> int:
        return max(len(str(column)) + 1, 3)

    def _cell_lines(self, cell: Cell) -> list[str]:
        if card := self.maze.get(cell):
            return card_lines(card, self.width, self.names, self.frames.get(cell, PLAIN))
        dots = (("·" if part == HEIGHT // 2 and cell in self.free else "") for part in range(HEIGHT))
        return [self._in_column(dot, cell.column) for dot in dots]

    def _in_column(self, text: str, column: int) -> str:
        """Place a text in line with a card's joint."""
        return f"  {text}".ljust(self.width) if column in self.filled else f" {text}".ljust(self._free_width(column))

    def _part(self, columns: Sequence[int]) -> list[str]:
        lines = [" " * self.margin + "".join(self._in_column(str(column), column) for column in columns)]
        for row in self.rows:
            for part, cells in enumerate(zip(*(self._cell_lines(Cell(row, it)) for it in columns), strict=True)):
                lines.append(f"{row if part == HEIGHT // 2 else '':>{self.margin - 1}} " + "".join(cells))
        return [line.rstrip() for line in lines if line.strip()]

    def lines(self) -> list[str]:
        parts: list[list[int]] = [[]]
        for column in self.columns:
            if sum(len(self._in_column("", it)) for it in (*parts[-1], column)) > TERMINAL_WIDTH - self.margin:
                parts.append([])
            parts[-1].append(column)
        return [line for part in parts for line in ("", *self._part(part))][1:]

    def hand_lines(self, hand: Sequence[Card]) -> list[str]:
        cards = (card_lines(card, self.width, self.names) for card in hand)
        return ["  " + " ".join(line) for line in zip(*cards, strict=True)]
