"""Keltis drawn with matplotlib. A field's centre is at (step, colour), and colours run downwards."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Rectangle

from waystone.contract.claims import Plan
from waystone.games.keltis.cards import CLOVER, COLOURS, END, GOAL, STONE, Card, tile_name
from waystone.games.keltis.display import row_text
from waystone.games.keltis.rules import Move, Position
from waystone.io.drawing import BLUE, GREEN, GREY, INK, PURPLE, VERMILION, literal, panels
from waystone.io.plotting import in_own_style

PAINT = (VERMILION, "#D9B800", PURPLE, GREEN, BLUE)
PANEL_INCHES = 6.0


def _text(axes: Axes, x: float, y: float, text: object, **style: Any) -> None:
    axes.text(x, y, str(text), **{"ha": "center", "va": "center", "fontsize": 7.5, "color": INK, **style})


def _discs(position: Position, colour: int, step: int) -> dict[int, float]:
    """Where each seat's figure on a field is drawn. The mover's comes last, so its arrow crosses no other."""
    seats = sorted(range(len(position.players)), key=lambda seat: seat == position.mover)
    here = [seat for seat in seats if position.players[seat].figures[colour] == step > 0]
    return {seat: step + (index - (len(here) - 1) / 2) * min(0.42, 0.9 / len(here)) for index, seat in enumerate(here)}


def _draw_board(axes: Axes, position: Position, caption: str, strips: int) -> None:
    axes.set(xlim=(-1.3, END + 3.6), ylim=(4.75 + 1.3 * strips, -1.4), aspect="equal")
    axes.set_title(literal(caption, 70), fontsize=10)
    axes.add_patch(Rectangle((GOAL - 0.5, -1.35), END - GOAL + 1, 5.87, facecolor="#ececec"))
    _text(axes, -0.5, -0.92, "step\npoints", color=GREY)
    _text(axes, END + 0.7, -0.8, f"player {position.to_move}'s rows", ha="left", color=GREY)
    for step in range(1, END + 1):
        _text(axes, step, -0.92, f"{step}\n{position.points_by_step[step]:+}", color=GREY)
    for colour in COLOURS:
        _text(axes, -0.5, colour, colour, fontsize=9)
        _text(
            axes,
            END + 0.7,
            colour,
            literal(row_text(position.players[position.mover].rows[colour]).replace(" ", "  "), 24),
            ha="left",
        )
        for step in range(1, END + 1):
            tile, paint = position.tiles[colour][step], PAINT[colour]
            style: dict[str, Any] = {
                "facecolor": to_rgba(paint, 0.38 if tile else 0.12),
                "edgecolor": paint,
                "linewidth": 0.7,
            }
            axes.add_patch(FancyBboxPatch((step - 0.37, colour - 0.37), 0.74, 0.74, "round,pad=0.07", **style))
            if tile:
                _text(axes, step, colour - 0.25, {STONE: "◆", CLOVER: "♣"}.get(tile, tile_name(tile)), fontsize=8.5)
            for seat, x in _discs(position, colour, step).items():
                own = seat == position.mover
                radius = 0.27 if position.players[seat].big == colour else 0.17
                axes.add_patch(
                    Circle((x, colour + 0.16), radius, facecolor=INK if own else "white", edgecolor=INK, zorder=3)
                )
                _text(axes, x, colour + 0.18, seat + 1, color="white" if own else INK, fontsize=7, zorder=4)


def _draw_cards(axes: Axes, strip: int, label: str, cards: Sequence[Card | None], chosen: Card | None = None) -> None:
    y = 5.35 + 1.3 * strip
    _text(axes, -0.5, y, label)
    for x, card in enumerate([*sorted(filter(None, cards)), *(card for card in cards if card is None)], 1):
        paint, marked = PAINT[card.colour] if card else GREY, card is not None and card == chosen
        style: dict[str, Any] = {
            "facecolor": to_rgba(paint, 0.3),
            "edgecolor": INK if marked else paint,
            "linewidth": 2.2 if marked else 0.7,
        }
        axes.add_patch(Rectangle((x - 0.45, y - 0.52), 0.9, 1.04, **style))
        _text(axes, x, y, f"{card.colour}\n{card.value}" if card else "?", fontsize=7)
        chosen = None if marked else chosen


def _legend(axes: Axes, strip: int) -> None:
    _text(axes, END + 0.7, 5.35 + 1.3 * strip, "♣ clover   ◆ stone\nlarge disc: big figure", ha="left", color=GREY)


@in_own_style
def position_figure(position: Position) -> Figure:
    strips = len(position.players) + 1
    figure, (axes,) = panels(1, PANEL_INCHES + 0.6, 3.5 + 0.62 * strips)
    state = f"game over: {position.ending}" if position.is_over else f"player {position.to_move} to move"
    _draw_board(axes, position, f"Keltis, {state}\n{len(position.pile)} in the pile", strips)
    for seat, player in enumerate(position.players):
        _draw_cards(axes, seat, f"player {seat + 1}\nscore {position.scores()[seat]}", player.hand)
        if seat != position.mover:
            rows = (
                f"{colour} {row_text(row[-1:])}{row_text(row)[-2:] if row_text(row)[-1] in '↑↓' else ''}"
                for colour, row in zip(COLOURS, player.rows, strict=True)
                if row
            )
            _text(axes, END - 0.3, 5.35 + 1.3 * seat, literal(", ".join(rows), 26), ha="left")
    _draw_cards(
        axes, strips - 1, "discards", [Card(c, position.discards[c][-1]) for c in COLOURS if position.discards[c]]
    )
    _legend(axes, strips - 1)
    return figure


@in_own_style
def moves_figure(turns: Sequence[tuple[Position, Move, str]], title: str, choices: Sequence[Plan[Move]] = ()) -> Figure:
    figure, axes = panels(len(turns), PANEL_INCHES, 3.9, title)
    for panel, (position, move, caption) in zip(axes, turns, strict=False):
        _draw_board(panel, position, caption, 1)
        _draw_cards(panel, 0, "hand", position.players[position.mover].hand, move.card)
        _legend(panel, 0)
        for colour, step, _ in position.advance(move)[1] if move.played else []:
            arrow = {"arrowstyle": "-|>", "color": INK, "linewidth": 1.8, "shrinkA": 2, "shrinkB": 0}
            start = _discs(position, colour, step - 1).get(position.mover, step - 1)
            end = min([step + 0.2, *_discs(position, colour, step).values()]) - 0.2  # short of figures that are there
            panel.annotate("", (end, colour + 0.16), (start, colour + 0.16), arrowprops=arrow, zorder=2.5)
    return figure
