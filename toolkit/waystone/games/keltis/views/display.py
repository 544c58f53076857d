"""Keltis in words and plain characters."""

from collections.abc import Sequence

from waystone.games.base.house_rules import rules_notes
from waystone.games.base.options import Options
from waystone.games.base.position_files import card_texts, hand_texts
from waystone.games.keltis.cards import (
    CLOVER,
    COLOURS,
    END,
    GOAL,
    MOST_STONES,
    STONE,
    Card,
    Colour,
    Row,
    direction,
    tile_name,
)
from waystone.games.keltis.options import is_pile_only
from waystone.games.keltis.rules import Move, Position, Step
from waystone.support.messages.words import packed, plural

STEPS = range(1, END + 1)


def row_text(row: Row) -> str:
    return " ".join(map(str, row)) + ("", " ↑", " ↓")[direction(row)]


def _path_lines(position: Position, colour: Colour, move: Move | None) -> list[str]:
    tiles = (position.tiles[colour][step] for step in STEPS)
    lines = [f"{colour:<7}" + "".join(f"{tile_name(tile) if tile else '·':^7}" for tile in tiles)]
    figures: dict[int, list[str]] = {step: [] for step in range(END + 1)}
    for seat, player in enumerate(position.players, 1):
        figures[player.figures[colour]].append(f"[{seat}]" if player.big == colour else f"({seat})")
    for step in position.advance(move)[1] if move and move.played else ():
        figures[step.step] += [">>"] * (step.colour == colour)
    for start in range(0, max(len(figures[step]) for step in STEPS), 2):
        lines.append(" " * 7 + "".join(f"{''.join(figures[step][start : start + 2]):^7}" for step in STEPS))
    return [line.rstrip() for line in lines]


def _hand_lines(hand: Sequence[Card | None], chosen: Card | None) -> list[str]:
    """The move's card has a frame of #."""
    cards, lines = sorted(filter(None, hand)), ["    ", "    ", "    "]
    for number, card in enumerate(cards):
        name = str(card)
        frame = "######" if card == chosen and number == cards.index(card) else "┌┐└┘─│"
        edge, side = frame[4] * len(name), frame[5]
        parts = f"{frame[0]}{edge}{frame[1]}", f"{side}{name}{side}", f"{frame[2]}{edge}{frame[3]}"
        lines = [line + part for line, part in zip(lines, parts, strict=True)]
    return lines + [f"    and {text}" for text in hand_texts([card for card in hand if card is None])]


def _player_lines(position: Position, seat: int, is_drawn: bool, move: Move | None) -> list[str]:
    player = position.players[seat]
    marker = ">" if seat == position.mover else " "
    rows = [f"{colour} {row_text(player.rows[colour])}" for colour in COLOURS if player.rows[colour]]
    hand = [*sorted(filter(None, player.hand)), *(card for card in player.hand if card is None)]
    lines = [
        f"{marker} Player {seat + 1}: score {position.scores()[seat]}, "
        f"{plural(player.stones, 'stone')}, {plural(player.points, 'point')} from tiles",
        *packed(rows or ["none"], "    rows  ", "   "),
    ]
    if is_drawn and any(hand):
        return lines + _hand_lines(hand, move.card if move and seat == position.mover else None)
    return lines + packed(hand_texts(hand) or ["empty"], "    hand  ")


def position_text(position: Position, move: Move | None = None, seat: int | None = None) -> str:
    state = f"game over: {position.ending}" if position.is_over else f"player {position.to_move} to move"
    lines, seat = [f"Keltis, {state}", ""], position.shown_seat() if seat is None else seat
    lines.append("step   " + "".join(f"{f'{step}*' if step >= GOAL else step:^7}" for step in STEPS).rstrip())
    lines.append("points " + "".join(f"{position.points_by_step[step]:^7}" for step in STEPS).rstrip())
    for colour in COLOURS:
        lines += _path_lines(position, colour, move)
    keys = ["(1) player 1's figure", "[1] the big one", f"* goal area: {position.in_goal} of {position.figures_to_end}"]
    lines += ["", *packed(keys + [">> the move"] * bool(move and move.played), gap="   ")]
    for number in range(len(position.players)):
        lines += _player_lines(position, number, number == seat, move)
    tops = [f"{Card(c, pile[-1])} (of {len(pile)})" for c, pile in zip(COLOURS, position.discards, strict=True) if pile]
    known = card_texts(position.pile[:8]) if any(position.pile[:8]) else []
    lines += packed(tops or ["none"], "  Discards: ", ", ")
    lines += packed(known, f"  Pile: {plural(len(position.pile), 'card')}" + ", on top " * bool(known))
    return "\n".join(lines + [f"  {note}" for note in rules_notes(position.house_rules)])


def stone_table(position: Position) -> str:
    counts = [*map(str, range(MOST_STONES)), f"{MOST_STONES} or more"]
    return ", ".join(f"{points:+} for {count}" for count, points in zip(counts, position.stone_points, strict=True))


def rules_reminder(position: Position) -> list[str]:
    way = "never fall" if position.rows == "rising" else "either never fall or never rise"
    enters = "any of your figures, a new one too," if position.bonus_enters else "any of your figures on the board"
    return [
        f"Play a card on your row of its colour, or discard it. A row's values {way}. Then draw, face down or from a "
        "discard pile that you have not just discarded on.",
        "A played card brings a figure onto step 1, small or big, or moves the one on that path a step. "
        "A figure scores its step's points, and the big one twice that.",
        f"A figure uses the tile that it reaches. A clover, or a card for a figure on step {END}, "
        f"lets you move {enters} a step.",
        f"Wishing stones score by their number: {stone_table(position)}. The {position.last_figure} to reach step "
        f"{GOAL} ends the game at once, without its tile.",
    ]


def rules_for_sheet(position: Position) -> list[str]:
    return [
        *rules_reminder(position),
        "Whoever reaches a wishing stone keeps it. Other tiles stay. The game also ends when the last face-down card "
        "is drawn. Your figures are the black discs. Beside each path stand the values in each player's row, with an "
        "arrow once its way is fixed.",
        "In a solution, “play red6 bonus blue draw pile” means: play the red 6, move your blue figure with the bonus, "
        "and draw face down. “Draw green” means the top of the green discards. In the picture, a move's number "
        "stands at its card and at its steps.",
    ]


def _explain_step(position: Position, step: Step, is_big: bool, stones: int) -> str:
    """`stones` is how many the player has before it."""
    points = (position.points_by_step[step.step] - position.points_by_step[step.step - 1]) * (2 if is_big else 1)
    text = f"the {'big ' * is_big}{step.colour} figure {'enters on' if step.step == 1 else 'moves to'} step {step.step}"
    stone = position.points_for_stones(stones + 1) - position.points_for_stones(stones)
    tile = {STONE: f", takes a wishing stone ({stone:+})", CLOVER: ", a clover gives a bonus"}.get(step.tile)
    return f"{text} ({points:+}){tile or (f', a tile gives {step.tile:+}' if step.tile else '')}"


def explain_move(position: Position, move: Move) -> list[str]:
    lines = []
    if move.played:
        after, steps = position.advance(move)
        if len(steps) == len(move.bonuses):
            lines.append(f"the {move.card.colour} figure is on the end stone, so the card gives a bonus")
        stones = position.players[position.mover].stones
        for step in steps:
            lines.append(_explain_step(position, step, after.players[position.mover].big == step.colour, stones))
            stones += step.tile == STONE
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
