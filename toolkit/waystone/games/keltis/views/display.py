"""Keltis in words and plain characters."""

from collections.abc import Sequence

from waystone.games.base import wording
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
    Tile,
    direction,
    tile_name,
)
from waystone.games.keltis.options import is_pile_only
from waystone.games.keltis.rules import Move, Position, Step
from waystone.games.keltis.words import colour_name, points_in_words, stones_in_words, the_figure
from waystone.support.messages.language import N_, _, pgettext
from waystone.support.messages.layout import joined, styled
from waystone.support.messages.notes import Note
from waystone.support.messages.words import packed, spoken

STEPS = range(1, END + 1)


def arrow(row: Row) -> str:
    return ("", "↑", "↓")[direction(row)]


def row_text(row: Row) -> str:
    return " ".join([*map(str, row), arrow(row)]).rstrip()


def _tile_label(tile: Tile) -> str:
    if tile == STONE:
        return pgettext("at most 6 letters", "stone")
    if tile == CLOVER:
        return pgettext("at most 6 letters", "clover")
    return tile_name(tile) if tile else "·"


def _path_lines(position: Position, colour: Colour, move: Move | None) -> list[str]:
    tiles = (position.tiles[colour][step] for step in STEPS)
    lines = [f"{colour_name(colour):<7}" + "".join(f"{_tile_label(tile):^7}" for tile in tiles)]
    figures: dict[int, list[str]] = {step: [] for step in range(END + 1)}
    for seat, player in enumerate(position.players, 1):
        figures[player.figures[colour]].append(f"[{seat}]" if player.big == colour else f"({seat})")
    for step in position.advance(move)[1] if move and move.played else ():
        if step.colour == colour:
            figures[step.step].append(">>")
    for start in range(0, max(len(figures[step]) for step in STEPS), 2):
        lines.append(" " * 7 + "".join(f"{''.join(figures[step][start : start + 2]):^7}" for step in STEPS))
    return [line.rstrip() for line in lines]


def _hand_lines(hand: Sequence[Card | None], chosen: Card | None) -> list[str]:
    """The move's card has a frame of #."""
    cards, lines = sorted(filter(None, hand)), ["    ", "    ", "    "]
    for number, card in enumerate(cards):
        name = str(spoken(card))
        frame = "######" if card == chosen and number == cards.index(card) else "┌┐└┘─│"
        edge, side = frame[4] * len(name), frame[5]
        parts = f"{frame[0]}{edge}{frame[1]}", f"{side}{name}{side}", f"{frame[2]}{edge}{frame[3]}"
        lines = [line + part for line, part in zip(lines, parts, strict=True)]
    if None in hand:
        lines.append("    " + _("and {cards}", cards=wording.unknown_cards(hand.count(None))))
    return lines


def _opening(label: str) -> str:
    return f"    {label:5} "


def _player_lines(position: Position, seat: int, is_drawn: bool, move: Move | None) -> list[str]:
    player = position.players[seat]
    marker = ">" if seat == position.mover else " "
    rows = [f"{colour_name(colour)} {row_text(player.rows[colour])}" for colour in COLOURS if player.rows[colour]]
    hand = [*sorted(filter(None, player.hand)), *(card for card in player.hand if card is None)]
    standing = _(
        "Player {player}: score {score}, {stones}, {points} from tiles",
        player=seat + 1,
        score=position.scores()[seat],
        stones=stones_in_words(player.stones),
        points=points_in_words(player.points),
    )
    lines = [f"{marker} {standing}", *packed(rows or [_("none")], _opening(_("rows")), "   ")]
    if is_drawn and any(hand):
        return lines + _hand_lines(hand, move.card if move and seat == position.mover else None)
    return lines + packed(hand_texts([card and spoken(card) for card in hand]) or [_("empty")], _opening(_("hand")))


def _legend(position: Position, move: Move | None) -> list[str]:
    keys = [
        _("(1) player 1's figure"),
        _("[1] the big one"),
        _("* goal area: {count} of {most}", count=position.in_goal, most=position.figures_to_end),
    ]
    if move and move.played:
        keys.append(_(">> the move"))
    return packed(keys, gap="   ")


def position_text(position: Position, move: Move | None = None, seat: int | None = None) -> str:
    lines: list[str] = [styled("bold", wording.heading(position)), ""]
    seat = position.shown_seat() if seat is None else seat
    lines.append(_("step").ljust(7) + "".join(f"{f'{step}*' if step >= GOAL else step:^7}" for step in STEPS).rstrip())
    lines.append(_("points").ljust(7) + "".join(f"{position.points_by_step[step]:^7}" for step in STEPS).rstrip())
    for colour in COLOURS:
        lines += _path_lines(position, colour, move)
    lines += ["", *_legend(position, move)]
    for number in range(len(position.players)):
        lines += _player_lines(position, number, number == seat, move)
    piles = [(colour, pile) for colour, pile in zip(COLOURS, position.discards, strict=True) if pile]
    tops = [_("{card} (of {count})", card=Card(colour, pile[-1]), count=len(pile)) for colour, pile in piles]
    known = card_texts(list(map(spoken, position.pile[:8]))) if any(position.pile[:8]) else []
    lines += packed(tops or [_("none")], "  " + _("Discards:") + " ", ", ")
    lines += packed(known, wording.pile_opening(position, bool(known)))
    return joined(lines + [f"  {note}" for note in rules_notes(position.house_rules)])


def stone_table(position: Position) -> str:
    *fewer, most = position.stone_points
    entries = [_("{points:+} for {count}", points=points, count=count) for count, points in enumerate(fewer)]
    return ", ".join([*entries, _("{points:+} for {count} or more", points=most, count=MOST_STONES)])


def rules_reminder(position: Position) -> list[str]:
    if position.rows == "rising":
        way = _("A row's values never fall.")
    else:
        way = _("A row's values either never fall or never rise.")
    if position.bonus_enters:
        bonus = N_(
            "A clover, or a card for a figure on step {end}, lets you move any of your figures, a new one too, a step."
        )
    else:
        bonus = N_(
            "A clover, or a card for a figure on step {end}, lets you move any of your figures on the board a step."
        )
    turn = [
        _("Play a card on your row of its colour, or discard it."),
        way,
        _("Then draw, face down or from a discard pile that you have not just discarded on."),
    ]
    return [
        " ".join(turn),
        _(
            "A played card brings a figure onto step 1, small or big, or moves the one on that path a step. "
            "A figure scores its step's points, and the big one twice that."
        ),
        _("A figure uses the tile that it reaches.") + " " + _(bonus, end=END),
        _(
            "Wishing stones score by their number: {table}. "
            "The {figure} to reach step {goal} ends the game at once, without its tile.",
            table=stone_table(position),
            figure=position.last_figure,
            goal=GOAL,
        ),
    ]


def rules_for_sheet(position: Position) -> list[str]:
    return [
        *rules_reminder(position),
        _(
            "Whoever reaches a wishing stone keeps it. Other tiles stay. The game also ends when the last face-down "
            "card is drawn. Your figures are the black discs. Beside each path stand the values in each player's row, "
            "with an arrow once its way is fixed."
        ),
        _("A large disc is a big figure. In a solution, draws are face down unless a card is picked up."),
    ]


def _explain_step(position: Position, step: Step, is_big: bool, stones: int) -> str:
    """`stones` is how many the player has before it."""
    points = (position.points_by_step[step.step] - position.points_by_step[step.step - 1]) * (2 if is_big else 1)
    values = {"figure": the_figure(step.colour, is_big), "step": step.step, "points": points}
    if step.step == 1:
        events = [_("{figure} enters on step {step} ({points:+})", **values)]
    else:
        events = [_("{figure} moves to step {step} ({points:+})", **values)]
    if step.tile == STONE:
        gain = position.points_for_stones(stones + 1) - position.points_for_stones(stones)
        events.append(_("takes a wishing stone ({points:+})", points=gain))
    elif step.tile == CLOVER:
        events.append(_("a clover gives a bonus"))
    elif step.tile:
        events.append(_("a tile gives {points:+}", points=step.tile))
    return ", ".join(events)


def explain_move(position: Position, move: Move) -> list[str]:
    lines = []
    if move.played:
        after, steps = position.advance(move)
        if len(steps) == len(move.bonuses):
            figure = the_figure(move.card.colour)
            lines.append(_("{figure} is on the end stone, so the card gives a bonus", figure=figure))
        stones = position.players[position.mover].stones
        for step in steps:
            lines.append(_explain_step(position, step, after.players[position.mover].big == step.colour, stones))
            stones += step.tile == STONE
        if after.is_over:
            lines.append(_("that is the {figure} in the goal area: the game ends", figure=position.last_figure))
    if move.draw == "pile" and position.pile[0]:
        lines.append(_("draws {card}", card=position.pile[0]))
    elif isinstance(move.draw, Colour):
        lines.append(_("picks up {card}", card=Card(move.draw, position.discards[move.draw][-1])))
    return lines


def hidden_facts(position: Position, turns: int) -> list[str]:
    if turns == 1:
        return []
    facts = [
        _(
            "The face-down cards, in order: {cards}.",
            cards=", ".join(card_texts(list(map(spoken, position.pile[: turns - 1])))),
        )
    ]
    piles = [
        f"{colour_name(colour)} {' '.join(map(str, pile[:-turns:-1]))}"
        for colour, pile in zip(COLOURS, position.discards, strict=True)
        if pile
    ]
    if piles:
        facts.append(_("The discards from the top: {piles}.", piles="; ".join(piles)))
    return facts


def plan_assumptions(position: Position, turns: int, options: Options) -> list[str]:
    notes: list[str] = []
    if turns > 1 and len(position.players) > 1:
        if is_pile_only(options):
            notes.append(Note("others pass", _("The other players pass between these turns.")))
        else:
            notes.append(Note("others pass", _("The other players pass between these turns, and leave the discards.")))
    if None in (*position.players[position.mover].hand, *position.pile[: turns - 1]):
        notes.append(Note("unknown cards", _("Cards whose faces the position does not name are never played.")))
    return notes
