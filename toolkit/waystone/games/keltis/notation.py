"""Text to Keltis colours, cards, tiles and moves. `str()` goes the other way."""

import functools
import re
from typing import Any

from waystone.games.keltis.cards import CLOVER, COLOURS, MAX_TILE_POINTS, STONE, VALUES, Card, Colour, Tile
from waystone.games.keltis.rules import Bonus, Move, Source
from waystone.support.messages.errors import NotationError, quoted
from waystone.support.messages.language import _, any_of, did_you_mean
from waystone.support.messages.words import fold_word

_NAMES = ("red rot rood", "yellow gelb geel", "pink rosa roze", "green grün gruen groen", "blue blau blauw")
_COLOUR_OF = {name: colour for colour, names in zip(COLOURS, _NAMES, strict=True) for name in names.split()}
_CARD = r"[^\s\d]+ ?\d+"
_MOVE = re.compile(rf"(play|discard) ({_CARD})( big)?((?: bonus \S+(?: big)?)*)(?: draw (\S+)(?: got ({_CARD}|\?))?)?")


def parse_colour(text: str) -> Colour:
    name = fold_word(text)
    if name in _COLOUR_OF:
        return _COLOUR_OF[name]
    longer = [full for full in _COLOUR_OF if name and full.startswith(name)]
    if longer:
        raise NotationError(
            _(
                "{text} is an abbreviated colour. Write it in full: {colours}.",
                text=quoted(text),
                colours=any_of(longer),
            )
        )
    raise NotationError(
        _("{text} is not a colour. {suggestion}", text=quoted(text), suggestion=did_you_mean(name, _COLOUR_OF))
    )


@functools.lru_cache(1 << 10)
def parse_card(text: str) -> Card:
    found = re.fullmatch(r"([^\s\d-]+) ?(-?[0-9]{1,9})", " ".join(text.split()))
    if not found:
        raise NotationError(_("{text} is not a card. Write its colour and value: red5.", text=quoted(text)))
    colour, value = parse_colour(found[1]), int(found[2])
    if not 0 <= value < VALUES:
        raise NotationError(
            _("the value of {text} is out of range. Use 0 to {most}.", text=quoted(text), most=VALUES - 1)
        )
    return Card(colour, value)


def parse_tile(value: Any) -> Tile:
    name = fold_word(str(value))
    if name in ("stone", "clover"):
        return STONE if name == "stone" else CLOVER
    if not re.fullmatch(rf"\+? ?[1-{MAX_TILE_POINTS}]", name):
        raise NotationError(
            _(
                '{text} is not a tile. Use "stone", "clover", or "+1" to "+{most}".',
                text=quoted(value),
                most=MAX_TILE_POINTS,
            )
        )
    return int(name[-1])


def parse_move(text: str) -> Move:
    found = _MOVE.fullmatch(" ".join(fold_word(text).split()))
    if not found:
        raise NotationError(
            _(
                "this is not a move. Write `play CARD` or `discard CARD`, any `big` and `bonus COLOUR`, "
                "then `draw pile` or `draw COLOUR`."
            )
        )
    verb, card, big, chain, source, got = found.groups()
    if verb == "discard" and (big or chain):
        raise NotationError(_("a discard moves no figure. Leave out `big` and `bonus`."))
    bonuses = tuple(Bonus(parse_colour(name), bool(big)) for name, big in re.findall(r" bonus (\S+)( big)?", chain))
    draw: Source | None = None if source is None else "pile" if source == "pile" else parse_colour(source)
    drawn = None if got in (None, "?") else parse_card(got)
    return Move(parse_card(card), verb == "play", bool(big), bonuses, draw, drawn)
