"""Text to Labyrinth cards and moves. `str()` goes the other way."""

import functools
import re
import unicodedata

from waystone.games.labyrinth.cards import SIDE_LETTERS, Card, Cell
from waystone.games.labyrinth.rules import Move
from waystone.support.messages.errors import NotationError, quoted
from waystone.support.messages.language import _
from waystone.support.messages.words import fold_word

MAX_NAME_LENGTH = 60
_OTHER_SIDES = str.maketrans("OZ", "ES")  # German and Dutch
CELL = r"[-+]?[0-9]{1,12},[-+]?[0-9]{1,12}"
_MOVE = re.compile(rf"(\S+) at ({CELL})(?: take((?: {CELL})+))?(?: got (\S+))?", re.IGNORECASE)


def close_up(text: str) -> str:
    """Text with single spaces, and none beside the signs within a card or a cell."""
    return re.sub(r" ?([:+/,]) ?", r"\1", " ".join(text.split()))


def _treasure(word: str) -> str:
    name = fold_word(word)
    odd = any(sign in " :,;?" or unicodedata.category(sign) in ("Cc", "Cs") for sign in name)
    if odd or not 0 < len(name) <= MAX_NAME_LENGTH:
        raise NotationError(
            _(
                "{word} is not a treasure. Use one word of up to {most} letters.",
                word=quoted(word),
                most=MAX_NAME_LENGTH,
            )
        )
    return name


@functools.lru_cache(1 << 12)
def parse_card(text: str) -> Card:
    corridors = []
    for part in close_up(text).split("/"):
        letters, _colon, names = part.partition(":")
        if not re.fullmatch("[NESWOZneswoz]+", letters):
            raise NotationError(
                _(
                    "{text} is not a card. Write its open sides (N, E, S, W), then its treasures: NE:bat+key.",
                    text=quoted(text),
                )
            )
        sides = [SIDE_LETTERS.index(letter) for letter in letters.upper().translate(_OTHER_SIDES)]
        corridors.append((sides, [_treasure(name) for name in names.split("+")] if names else []))
    if len(corridors) > 2:
        raise NotationError(
            _("{text} has {count} corridors. A card has one or two.", text=quoted(text), count=len(corridors))
        )
    sides = [side for own, _ in corridors for side in own]
    for side in set(sides):
        if sides.count(side) > 1:
            raise NotationError(
                _(
                    "{text} uses side {side} twice. A side belongs to one corridor.",
                    text=quoted(text),
                    side=SIDE_LETTERS[side],
                )
            )
    if sum(len(names) for _, names in corridors) > 2:
        raise NotationError(_("{text} has too many treasures. A card has at most 2.", text=quoted(text)))
    return Card.of(corridors)


@functools.lru_cache(1 << 12)
def parse_cell(text: str) -> Cell:
    if not re.fullmatch(CELL, close_up(text)):
        raise NotationError(_("this is not a cell. Write it as ROW,COLUMN, such as 2,3."))
    return Cell(*map(int, text.split(",")))


def parse_move(text: str) -> Move:
    found = _MOVE.fullmatch(close_up(text.replace("−", "-")))
    if not found:
        raise NotationError(_("this is not a move. Write CARD at ROW,COLUMN, then `take` and the cells, if any."))
    card, cell, take, got = found.groups()
    cells = sorted(map(parse_cell, (take or "").split()))
    if len(set(cells)) < len(cells):
        raise NotationError(_("a cell is taken twice. Name each once."))
    return Move(parse_card(card), parse_cell(cell), tuple(cells), None if got in (None, "?") else parse_card(got))
