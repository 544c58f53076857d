"""Keltis in words and plain characters."""

from waystone.contract.house_rules import rules_notes
from waystone.contract.options import Options
from waystone.contract.position_files import card_texts
from waystone.games.keltis.cards import CLOVER, COLOURS, END, GOAL, STONE, Card, Colour, Row, direction, tile_name
from waystone.games.keltis.options import is_pile_only
from waystone.games.keltis.rules import Move, Position, Step
from waystone.io.text import plural

STEPS = range(1, END + 1)


def row_text(row: Row) -> str:
    return " ".join(map(str, row)) + ("", " ↑", " ↓")[direction(row)]


def _path_lines(position: Position, colour: Colour) -> list[str]:
    tiles = (position.tiles[colour][step] for step in STEPS)
    lines = [f"{colour:<7}" + "".join(f"{tile_name(tile) if tile else '·':^7}" for tile in tiles)]
    figures = [
        " ".join(
            f"[{seat}]" if player.big == colour else f"({seat})"
            for seat, player in enumerate(position.players, 1)
            if player.figures[colour] == step
        ).split()
        for step in STEPS
    ]
    for start in range(0, max(map(len, figures)), 2):
        lines.append(" " * 7 + "".join(f"{''.join(here[start : start + 2]):^7}" for here in figures))
    return [line.rstrip() for line in lines]


def _player_lines(position: Position, seat: int) -> list[str]:
    player = position.players[seat]
    marker = ">" if seat == position.mover else " "
    rows = "   ".join(f"{colour} {row_text(player.rows[colour])}" for colour in COLOURS if player.rows[colour])
    hand = [*sorted(filter(None, player.hand)), *(card for card in player.hand if card is None)]
    return [
        f"{marker} Player {seat + 1}: score {position.scores()[seat]}, "
        f"{plural(player.stones, 'stone')}, {plural(player.points, 'point')} from tiles",
        f"    rows  {rows or 'none'}",
        f"    hand  {' '.join(card_texts(hand)) or 'empty'}",
    ]


def position_text(position: Position) -> str:
    state = f"game over: {position.ending}" if position.is_over else f"player {position.to_move} to move"
    lines = [f"Keltis, {state}", ""]
    lines.append("step   " + "".join(f"{f'{step}*' if step >= GOAL else step:^7}" for step in STEPS).rstrip())
    lines.append("points " + "".join(f"{position.points_by_step[step]:^7}" for step in STEPS).rstrip())
    for colour in COLOURS:
        lines += _path_lines(position, colour)
    in_goal = f"{position.in_goal} of {plural(position.figures_to_end, 'figure')}"
    lines += ["", f"(1) player 1's figure    [1] the big one    * goal area: {in_goal}"]
    for seat in range(len(position.players)):
        lines += _player_lines(position, seat)
    tops = [f"{Card(c, pile[-1])} (of {len(pile)})" for c, pile in zip(COLOURS, position.discards, strict=True) if pile]
    known = card_texts(position.pile[:8]) if any(position.pile[:8]) else []
    lines.append(f"  Discards: {', '.join(tops) or 'none'}")
    lines.append(f"  Pile: {plural(len(position.pile), 'card')}" + (f", on top {' '.join(known)}" if known else ""))
    lines += [f"  {note}" for note in rules_notes(position.house_rules)]
    return "\n".join(lines)


def _explain_step(position: Position, step: Step, is_big: bool) -> str:
    points = (position.points_by_step[step.step] - position.points_by_step[step.step - 1]) * (2 if is_big else 1)
    text = f"the {'big ' * is_big}{step.colour} figure {'enters on' if step.step == 1 else 'moves to'} step {step.step}"
    tile = {STONE: ", takes a wishing stone", CLOVER: ", a clover gives a bonus"}.get(step.tile)
    return f"{text} ({points:+}){tile or (f', a tile gives {step.tile:+}' if step.tile else '')}"


def explain_move(position: Position, move: Move) -> list[str]:
    lines = []
    if move.played:
        after, steps = position.advance(move)
        if len(steps) == len(move.bonuses):
            lines.append(f"the {move.card.colour} figure is on the end stone, so the card gives a bonus")
        lines += [_explain_step(position, step, after.players[position.mover].big == step.colour) for step in steps]
        if after.is_over:
            lines.append(f"that is the {position.last_figure} in the goal area: the game ends")
    if move.draw == "pile" and position.pile[0]:
        lines.append(f"draws {position.pile[0]}")
    elif isinstance(move.draw, Colour):
        lines.append(f"picks up {Card(move.draw, position.discards[move.draw][-1])}")
    return lines


def hidden_facts(position: Position, turns: int) -> list[str]:
    if turns == 1:
        return []
    piles = [
        f"{c} {' '.join(map(str, pile[:-turns:-1]))}"
        for c, pile in zip(COLOURS, position.discards, strict=True)
        if pile
    ]
    facts = [f"The face-down cards, in order: {', '.join(card_texts(position.pile[: turns - 1]))}."]
    return facts + [f"The discards from the top: {'; '.join(piles)}."] * bool(piles)


def plan_assumptions(position: Position, turns: int, options: Options) -> list[str]:
    notes = []
    if turns > 1 and len(position.players) > 1:
        notes.append(
            "The other players pass between these turns"
            + ("." if is_pile_only(options) else ", and leave the discards.")
        )
    if None in (*position.players[position.mover].hand, *position.pile[: turns - 1]):
        notes.append("Cards whose faces the position does not name are never played.")
    return notes
