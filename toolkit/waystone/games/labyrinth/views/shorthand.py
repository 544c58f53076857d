"""Labyrinth as people type it at a table: a treasure for its card, and the largest take unless another is named."""

import functools
import itertools
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from waystone.games.base.parts import SetupQuestion
from waystone.games.labyrinth.cards import Card, Cell
from waystone.games.labyrinth.deck import unseen
from waystone.games.labyrinth.maze import connects
from waystone.games.labyrinth.notation import CELL, close_up, parse_card, parse_cell, parse_move
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.treasures import ICONS
from waystone.games.labyrinth.words import treasure_name
from waystone.support.messages.errors import IllegalMove, NotationError, Reading, UnclearMove, quoted
from waystone.support.messages.language import N_, _, all_of, any_of
from waystone.support.messages.words import fold_word

MOST_COMPLETED = 600
_SHORT = re.compile(
    rf"(?P<card>\S+)(?: (?P<sides>[neswoz/]+))?(?: at)? (?P<cell>{CELL})"
    rf"(?: take (?P<take>all|none|{CELL}(?: {CELL})*))?(?: got (?P<got>\S+))?"
)
read_card = parse_card


def with_treasures(cards: Iterable[Card], names: list[str]) -> list[Card]:
    """The start of a name will do, unless a card has the very name."""
    faces = list(dict.fromkeys(card.face for card in cards))
    begun = [it for it in faces if all(any(own.startswith(name) for own in it.treasures) for name in names)]
    return [face for face in faces if face.treasures >= set(names)] or begun


def _as_named_in(position: Position, name: str) -> str:
    """A treasure may be typed by any name of its picture, such as drache for dragon."""
    cards = [*filter(None, position.cards_in_play()), *(position.deck.cards if position.deck else ())]
    used = sorted({own for card in cards for own in card.treasures})
    if name in used or name not in ICONS:
        return name
    return next((own for own in used if ICONS.get(own) == ICONS[name]), name)


def _lies_so(card: Card, names: list[str], sides: Card) -> bool:
    """The sides may be all of the card's, or those of the corridor that has the treasure."""
    named = [way.sides for way in card.corridors if any(own.startswith(names[0]) for own in way.treasures)]
    if len(sides.corridors) > 1:
        return [way.sides for way in card.corridors] == [way.sides for way in sides.corridors]
    return sides.corridors[0].sides in (*named, tuple(sorted(card.mouths)))


def _cards_meant(position: Position, word: str, sides: str | None) -> list[Card]:
    """Each as it may lie."""
    if ":" in word:
        return [parse_card(word)]
    names, hand = word.split("+"), position.players[position.mover].hand
    names = [_as_named_in(position, name) for name in names]
    faces = with_treasures(filter(None, hand), names)
    if not faces and None in hand and position.deck:
        faces = with_treasures(unseen(position).cards, names)
    if not faces and not sides and re.fullmatch("[neswoz/]+", word):
        return [parse_card(word)]
    if not faces and None in hand and not position.deck:
        if len(names) < 2 or not sides or "/" in sides:
            raise NotationError(_("this card is not known yet, so give all of it, as it lies: NE:dragon+ring 2,2."))
        return [parse_card(f"{sides}:{word}")]
    if not faces:
        raise IllegalMove(_("player {player} holds no card with {word}.", player=position.to_move, word=quoted(word)))
    cards = [card for face in faces for card in face.rotations if not sides or _lies_so(card, names, parse_card(sides))]
    if not cards:
        raise IllegalMove(
            _("{cards} cannot be turned to open on {sides}.", cards=any_of(faces), sides=str(sides).upper())
        )
    return cards


def _moves_at(position: Position, cards: list[Card], cell: Cell, take: str | None) -> list[Move]:
    finder, moves = position.take_finder(), []
    wanted = None if take in (None, "all") else tuple(sorted(map(parse_cell, re.findall(CELL, str(take)))))
    for face in dict.fromkeys(card.face for card in cards):
        for card, at, matching in finder.placements(face):
            if at == cell and card in cards:
                moves += [Move(card, cell, own) for own in finder.takes(cell, matching) if wanted in (None, own)]
    most = max((len(move.take) for move in moves), default=0)
    # Where none is legal, the rules say why of the likeliest.
    likeliest = next((card for card in cards if connects(position.maze, card, cell)), cards[0])
    return [move for move in moves if len(move.take) == most] or [Move(likeliest, cell, wanted or ())]


def expand(position: Position, text: str) -> Move:
    found = _SHORT.fullmatch(fold_word(close_up(text.replace("−", "-"))))
    with suppress(NotationError):
        full, hand = parse_move(text), position.faces_in_hand()
        if not found or not any(found["card"] in card.treasures for card in hand):  # `one` is a word, not three sides
            return full
    if not found:
        raise NotationError(_("this is not a move. Write a treasure or a card, and a cell: owl 2,2 or NE:owl+key 2,2."))
    got = None if found["got"] in (None, "?") else parse_card(found["got"])
    cards = _cards_meant(position, found["card"], found["sides"])
    moves = _moves_at(position, cards, parse_cell(found["cell"]), found["take"])
    if len(moves) > 1:
        readings = (Reading(str(key), str(move), str(replace(move, got=got))) for key, move in enumerate(moves, 1))
        raise UnclearMove(_("Which of these?"), readings=readings)
    return replace(moves[0], got=got)


def left_unused(position: Position, move: Move) -> list[str]:
    largest = _moves_at(position, [move.card], move.cell, None)[0]
    if len(largest.take) <= len(move.take):
        return []
    return [
        _("It leaves a take unused: it could take {cells}. For that, write `take all`.", cells=all_of(largest.take))
    ]


def completions(position: Position) -> list[str]:
    """Short moves, and then all in full."""
    moves = list(itertools.islice(position.iter_moves(), MOST_COMPLETED))
    short = [f"{name} {move.cell}" for move in moves for name in sorted(move.card.treasures)]
    return list(dict.fromkeys([*short, *map(str, moves)]))


def examples() -> list[tuple[str, str]]:
    dragon = treasure_name("dragon").lower()
    return [
        (f"{dragon} 2,2", _("lay the dragon's card in row 2, column 2, and take the most")),
        (f"{dragon} NE 2,2", _("the same, open to the north and the east")),
        (f"{dragon} 2,2 take 1,1", _("take that card only, or `take none`")),
        ("NE:owl+key 2,2", _("a card that is not known yet, as it lies")),
    ]


def _cards(text: str) -> list[str]:
    return [str(parse_card(card)) for card in close_up(text).replace(",", " ").split()]


def _fill_row(text: str, table: dict[str, Any]) -> None:
    if len(cards := _cards(text)) != 2:
        raise NotationError(_("a row of the square has two cards. Give both, with a space between."))
    table["maze"] = table.get("maze", "") + " ".join(cards) + "\n"


def _fill_hand(seat: int, text: str, table: dict[str, Any]) -> None:
    table["players"][seat]["hand"] = _cards(text)


def setup_questions(seat: int) -> list[SetupQuestion]:
    advice = _(
        "Give the four cards as they lie: the open sides, a colon, and the treasures, as in ES:dragon+map SW:bat+gem. "
        "North is away from you. A slash parts two corridors: NE:chest/SW:coins."
    )
    return [
        SetupQuestion(N_("the square's top row"), _fill_row, advice),
        SetupQuestion(N_("its bottom row"), _fill_row),
        SetupQuestion(N_("your hand"), functools.partial(_fill_hand, seat)),
    ]
