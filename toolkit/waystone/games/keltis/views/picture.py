"""Keltis drawn with matplotlib. A field's centre is at (step, colour), and colours run downwards."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Rectangle

from waystone.game.searching import Plan
from waystone.games.keltis.cards import CLOVER, COLOURS, END, GOAL, STONE, Card, Colour, tile_name
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.views.display import row_text, stone_table
from waystone.plotting.drawing import BLUE, GREEN, INK, literal, panels
from waystone.plotting.settings import in_own_style
from waystone.words import plural

PAINT = ("#D7141A", "#E0B800", "#F07CC0", GREEN, BLUE)
SOFT = "#666666"
INCHES_A_FIELD = 0.46
LEFT, TOP, BELOW_THE_BOARD = -1.3, -1.4, 4.7
COLUMN_WIDTH, LETTERS_A_LINE = 2.3, 15  # of the rows and discards beside the board
LINE, STRIP = 0.42, 1.15  # the heights of a line of text and of a hand
SMALL_RADIUS, BIG_RADIUS = 0.17, 0.28


def _text(axes: Axes, x: float, y: float, text: object, **style: Any) -> None:
    axes.text(x, y, str(text), **{"ha": "center", "va": "center", "fontsize": 7.5, "color": INK, **style})


def _extent(position: Position, hands: int) -> tuple[float, float]:
    """The right and the lower edge."""
    players = len(position.players)
    return END + 0.8 + COLUMN_WIDTH * (players + 1), BELOW_THE_BOARD + LINE * (players + 2) + STRIP * hands


def _inches(position: Position, hands: int) -> tuple[float, float]:
    right, bottom = _extent(position, hands)
    return INCHES_A_FIELD * (right - LEFT), INCHES_A_FIELD * (bottom - TOP) + 0.55


def _discs(position: Position, colour: int, step: int) -> dict[int, float]:
    """Where each seat's figure on a field is drawn. The mover's comes last, so its arrow crosses no other."""
    seats = sorted(range(len(position.players)), key=lambda seat: seat == position.mover)
    here = [seat for seat in seats if position.players[seat].figures[colour] == step > 0]
    return {seat: step + (index - (len(here) - 1) / 2) * min(0.42, 0.9 / len(here)) for index, seat in enumerate(here)}


def _draw_field(axes: Axes, position: Position, colour: int, step: int) -> None:
    tile, paint = position.tiles[colour][step], PAINT[colour]
    style: dict[str, Any] = {"facecolor": to_rgba(paint, 0.5 if tile else 0.25), "edgecolor": paint, "linewidth": 1.3}
    axes.add_patch(FancyBboxPatch((step - 0.37, colour - 0.37), 0.74, 0.74, "round,pad=0.07", **style))
    if tile:
        _text(axes, step, colour - 0.25, {STONE: "◆", CLOVER: "♣"}.get(tile, tile_name(tile)), fontsize=8.5)
    for seat, x in _discs(position, colour, step).items():
        is_own, radius = seat == position.mover, BIG_RADIUS if position.players[seat].big == colour else SMALL_RADIUS
        axes.add_patch(
            Circle((x, colour + 0.16), radius, facecolor=INK if is_own else "white", edgecolor=INK, zorder=3)
        )
        _text(axes, x, colour + 0.18, seat + 1, color="white" if is_own else INK, fontsize=7, zorder=4)


def _draw_columns(axes: Axes, position: Position) -> None:
    """Each player's rows, and the discard piles, in line with their paths."""
    columns = [
        (f"player {seat}'s\nrows", [row_text(row) for row in player.rows])
        for seat, player in enumerate(position.players, 1)
    ]
    columns.append(("discards,\ntop last", [" ".join(map(str, pile)) for pile in position.discards]))
    for number, (heading, texts) in enumerate(columns):
        x = END + 0.8 + COLUMN_WIDTH * number
        axes.plot([x - 0.12] * 2, [-1.25, 4.45], color="#cccccc", linewidth=0.7)
        _text(axes, x, -0.92, heading, ha="left", color=SOFT)
        for colour, text in enumerate(texts):
            weight = "bold" if number == position.mover else "normal"
            _text(axes, x, colour, literal(text, LETTERS_A_LINE), ha="left", fontweight=weight, linespacing=1)


def _draw_board(axes: Axes, position: Position, caption: str, hands: int) -> None:
    right, bottom = _extent(position, hands)
    axes.set(xlim=(LEFT, right), ylim=(bottom, TOP), aspect="equal")
    axes.set_title(literal(caption, 90), fontsize=10)
    axes.add_patch(Rectangle((GOAL - 0.5, -1.35), END - GOAL + 1, 5.87, facecolor="#ececec"))
    _text(axes, -0.5, -0.92, "step\npoints", color=SOFT)
    for step in range(1, END + 1):
        _text(axes, step, -0.92, f"{step}\n{position.points_by_step[step]:+}", color=SOFT)
    for colour in COLOURS:
        _text(axes, -0.5, colour, colour, fontsize=9)
        for step in range(1, END + 1):
            _draw_field(axes, position, colour, step)
    _draw_columns(axes, position)
    _text(
        axes, LEFT + 0.2, bottom - 1.4 * LINE, "A large disc is a big figure. ♣ clover. ◆ stone.", ha="left", color=SOFT
    )
    _text(axes, LEFT + 0.2, bottom - 0.5 * LINE, f"Stones score {stone_table(position)}.", ha="left", color=SOFT)


def _draw_hand(axes: Axes, y: float, cards: Sequence[Card], chosen: Card | None) -> None:
    for x, card in enumerate(sorted(cards), 1):
        is_chosen, paint = card == chosen, PAINT[card.colour]
        edge: dict[str, Any] = {"edgecolor": INK if is_chosen else paint, "linewidth": 2.6 if is_chosen else 1.3}
        axes.add_patch(Rectangle((x - 0.44, y - 0.48), 0.88, 0.96, facecolor=to_rgba(paint, 0.4), **edge))
        _text(axes, x, y, f"{card.colour}\n{card.value}", fontsize=7)
        chosen = None if is_chosen else chosen


def _draw_players(axes: Axes, position: Position, with_hands: Sequence[int], chosen: Card | None = None) -> None:
    """Unknown cards are only counted."""
    y = BELOW_THE_BOARD + LINE / 2
    for seat, player in enumerate(position.players):
        stones = f"{plural(player.stones, 'stone')} ({position.points_for_stones(player.stones):+})"
        unknown = f", {plural(player.hand.count(None), 'unknown card')}" * (None in player.hand)
        line = f"Player {seat + 1}: score {position.scores()[seat]}, with {stones} and {player.points} from tiles"
        _text(axes, LEFT + 0.2, y, line + unknown, ha="left", fontsize=8)
        if seat in with_hands:
            _draw_hand(axes, y + (LINE + STRIP) / 2, list(filter(None, player.hand)), chosen)
        y += LINE + STRIP * (seat in with_hands)


def _draw_move(axes: Axes, position: Position, move: Move) -> None:
    after, steps = position.advance(move) if move.played else (position, [])
    for colour, step, _ in steps:
        is_big = after.players[position.mover].big == colour
        arrow = {"arrowstyle": "-|>", "color": INK, "linewidth": 3.2 if is_big else 1.6, "shrinkA": 2, "shrinkB": 0}
        start = _discs(position, colour, step - 1).get(position.mover, step - 1 + 0.1 * (step == 1))
        end = min([step + 0.2, *_discs(position, colour, step).values()]) - 0.2  # short of figures that are there
        axes.annotate("", (end, colour + 0.16), (start, colour + 0.16), arrowprops=arrow, zorder=2.5)
        if step == 1 or is_big:
            box = {"boxstyle": "round,pad=0.1", "facecolor": "white", "linewidth": 0}
            _text(
                axes,
                step - 0.55,
                colour - 0.17,
                "big" if is_big else "small",
                bbox=box,
                fontweight="bold",
                fontsize=6.5,
            )


@in_own_style
def position_figure(position: Position) -> Figure:
    with_hands = list(filter(position.has_known_card, range(len(position.players))))
    figure, (axes,) = panels(1, *_inches(position, len(with_hands)))
    state = f"game over: {position.ending}" if position.is_over else f"player {position.to_move} to move"
    _draw_board(axes, position, f"Keltis, {state}, {len(position.pile)} in the pile", len(with_hands))
    _draw_players(axes, position, with_hands)
    return figure


def _draw_outlook(axes: Axes, position: Position, board: Mapping[str, Any]) -> None:
    """Below each path, a bar as thick as the chance that the mover's figure gets so far. On each stone, its chance."""
    me = position.mover
    for colour in COLOURS:
        chances = board["steps"][me][str(colour)]
        for step in range(position.players[me].figures[colour] + 1, END + 1):
            height = 0.3 * sum(chances[step:])
            axes.add_patch(Rectangle((step - 0.44, colour + 0.44 - height), 0.88, height, color=INK, alpha=0.45, lw=0))
    for stone in board["stones"]:
        at = stone["step"], Colour[stone["colour"].upper()] + 0.02
        _text(axes, *at, f"{stone['taken_by'][me]:.0%}", fontsize=7, fontweight="bold", zorder=5)


@in_own_style
def moves_figure(
    turns: Sequence[tuple[Position, Move, str]],
    title: str,
    choices: Sequence[Plan[Move]] = (),
    boards: Sequence[Mapping[str, Any]] = (),
) -> Figure:
    title += "\nGrey: how likely your figure is to get so far. On a stone: your chance of taking it." * bool(boards)
    figure, axes = panels(len(turns), *_inches(turns[0][0], 1), title)
    for panel, (position, move, caption) in zip(axes, turns, strict=False):
        _draw_board(panel, position, caption, 1)
        _draw_players(panel, position, [position.mover], move.card)
        _draw_move(panel, position, move)
    for panel, board in zip(axes, boards, strict=False):
        _draw_outlook(panel, turns[0][0], board)
    return figure
