"""Labyrinth in words and box characters."""

from waystone.games.base import wording
from waystone.games.base.house_rules import rules_notes
from waystone.games.base.options import Options
from waystone.games.base.position_files import card_texts, hand_texts
from waystone.games.labyrinth.maze import matches
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.views.facts import matches_left
from waystone.games.labyrinth.views.maze_text import MazeText
from waystone.games.labyrinth.words import the_treasure
from waystone.support.messages.language import _
from waystone.support.messages.layout import joined, styled
from waystone.support.messages.notes import Note
from waystone.support.messages.words import packed


def _legend(maze: MazeText, move: Move | None) -> list[str]:
    keys = [_("# laid") if move else _("· a free cell")]
    if move and move.take:
        keys.append(_("x won"))
    if any(len(card.corridors) > 1 for card in maze.maze.values()):
        keys.append(_("═ a second corridor, with its treasure below the middle"))
    return packed(keys, gap="    ") + packed([f"{short} = {name}" for name, short in maze.names.items()], gap=", ")


def position_text(position: Position, move: Move | None = None, seat: int | None = None) -> str:
    seat = position.shown_seat() if seat is None else seat
    hand = list(filter(None, position.players[seat].hand))
    maze = MazeText(position.maze, hand, move)
    lines = [styled("bold", wording.heading(position)), "", *maze.lines(), "", *_legend(maze, move)]
    for number, player in enumerate(position.players):
        marker = ">" if number == position.mover else " "
        opening = _("Player {player}: won {won}, holds", player=number + 1, won=player.won)
        lines += packed(hand_texts(player.hand) or [_("nothing")], f"{marker} {opening} ", "  ")
        if number == seat:
            lines += maze.hand_lines(hand)
    known = card_texts(position.pile[:3]) if any(position.pile[:3]) else []
    lines += packed(known, wording.pile_opening(position, bool(known)), "  ")
    return joined(lines + [f"  {note}" for note in rules_notes(position.house_rules)])


def rules_reminder(position: Position) -> list[str]:
    taking = _(
        "You may take each card to which a path leads from a treasure on the laid card to the same treasure, as long "
        "as the cards that are left stay joined edge to edge. The laid card stays."
    )
    if position.max_take:
        taking += " " + _("You may take at most {count} in a turn.", count=position.max_take)
    return [
        _("Lay a hand card on a free cell, turned as you like, so that one of its openings meets a neighbour's."),
        taking,
        _("Then draw the next card. Each card taken counts 1."),
    ]


def rules_for_sheet(position: Position) -> list[str]:
    return [
        *rules_reminder(position),
        _(
            "A path follows the light corridors, past any other treasure. The two corridors of one card do not meet. "
            "You need not take all that you could. Dotted squares are the free cells that a corridor opens onto."
        ),
        _(
            "A cell is its row and then its column, and north is up. In a solution, the laid card has a solid frame, "
            "and a taken one a dashed frame."
        ),
    ]


def explain_move(position: Position, move: Move) -> list[str]:
    found, lines = matches({**position.maze, move.cell: move.card}, move.cell), []
    for cell in move.take:
        treasure, path = the_treasure(found[cell].treasure), " → ".join(str(at) for at, _corridor in found[cell].path)
        lines.append(_("takes {treasure} at {cell} by the path {path}", treasure=treasure, cell=cell, path=path))
    lines += [fact.clause for fact in matches_left(position, move)]
    if not found:
        lines.append(_("takes nothing yet"))
    if position.pile and position.pile[0]:
        lines.append(_("draws {card}", card=position.pile[0]))
    return lines


def hidden_facts(position: Position, turns: int) -> list[str]:
    if turns <= 4:  # the position's own text shows three draws
        return []
    return [_("The draws, in order: {cards}.", cards=", ".join(card_texts(position.pile[: turns - 1])))]


def plan_assumptions(position: Position, turns: int, options: Options) -> list[str]:
    notes: list[str] = []
    if turns > 1 and len(position.players) > 1:
        notes.append(Note("others pass", _("The other players pass between these turns.")))
    if None in (*position.players[position.mover].hand, *position.pile[: turns - 1]):
        notes.append(Note("unknown cards", _("Cards whose faces the position does not name are never laid.")))
    return notes
