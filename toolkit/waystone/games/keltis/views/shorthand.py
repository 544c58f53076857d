"""Keltis as people type it at a table: y7 for a play, x y7 for a discard."""

import functools
import itertools
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from waystone.games.base.parts import SetupQuestion
from waystone.games.keltis import notation
from waystone.games.keltis.cards import CLOVER, COLOURS, COPIES, END, VALUES, Card, Colour, tile_name
from waystone.games.keltis.rules import Bonus, Move, Position
from waystone.games.keltis.words import colour_name
from waystone.support.messages.errors import NotationError, Reading, UnclearMove, quoted
from waystone.support.messages.language import N_, _
from waystone.support.messages.words import fold_word

MOST_COMPLETED = 300
_INITIALS = {str(colour)[0]: colour for colour in COLOURS}
_CARD = r"[^\s\d]+ ?\d+"
_SHORT = re.compile(
    rf"(?:(?P<verb>x ?|discard |play ))?(?P<card>{_CARD})(?P<big> big)?(?P<chain>(?: bonus \S+(?: big)?)*)"
    rf"(?P<declined> no bonus)?(?: draw (?P<source>\S+))?(?: got (?P<got>{_CARD}|\?))?"
)
_TILE_PROMPTS = N_("red tiles"), N_("yellow tiles"), N_("pink tiles"), N_("green tiles"), N_("blue tiles")
_TILE_INITIALS = {"c": "clover", "k": "clover", "s": "stone", "w": "stone"}  # with Kleeblatt and Wunschstein
_TILE = re.compile(r"(\d)\s*[=:]?\s*([cksw][a-z]*|\+\d)")


def _colour(word: str) -> Colour:
    return _INITIALS[word] if word in _INITIALS else notation.parse_colour(word)


def read_card(text: str) -> Card:
    found = re.fullmatch(r"([a-z]) ?(\d+)", fold_word(text))
    return notation.parse_card(f"{_INITIALS[found[1]]}{found[2]}" if found and found[1] in _INITIALS else text)


def _short(card: Card) -> str:
    return f"{str(card.colour)[0]}{card.value}"


def _with_sizes(position: Position, move: Move) -> Move:
    """A new figure is the big one if no small one is left."""
    if position.players[position.mover].sizes(move.card.colour) == (True,):
        move = replace(move, big=True)
    bonuses: tuple[Bonus, ...] = ()
    for colour, big in move.bonuses:
        mover = position.advance(replace(move, bonuses=bonuses))[0].players[position.mover]
        bonuses += (Bonus(colour, big or mover.sizes(colour) == (True,)),)
    return replace(move, bonuses=bonuses)


def _bonus_colours(position: Position, move: Move) -> list[Colour]:
    """The figures that could use a bonus which is still due after the move."""
    after, steps = position.advance(move)
    is_due = not after.is_over and (not steps or steps[-1].tile == CLOVER)
    return after.bonus_colours() if is_due else []


def _question(position: Position, move: Move, colours: list[Colour], ending: str) -> UnclearMove:
    start, figures = str(move), position.advance(move)[0].players[position.mover].figures
    readings = []
    for colour in colours:
        label = _("{colour}, to step {step}", colour=colour_name(colour), step=figures[colour] + 1)
        readings.append(Reading(str(colour)[0], label, f"{start} bonus {colour}{ending}", str(colour)))
    declined = Reading("no", _("no bonus"), f"{start} no bonus{ending}", "no bonus")
    return UnclearMove(_("Which figure gets the bonus?"), readings=[*readings, declined])


def expand(position: Position, text: str) -> Move:
    with suppress(NotationError):
        if (full := notation.parse_move(text)).draw is not None:
            return full
    found = _SHORT.fullmatch(" ".join(fold_word(text).split()))
    if not found:
        raise NotationError(
            _(
                "this is not a move. Write y7 to play a card or x y7 to discard it, "
                "then any `big`, `bonus r` and `draw b`."
            )
        )
    chain = re.findall(r" bonus (\S+)( big)?", found["chain"])
    played = found["verb"] in (None, "play ")
    if not played and (found["big"] or chain):
        raise NotationError(_("a discard moves no figure. Leave out `big` and `bonus`."))
    bonuses = tuple(Bonus(_colour(name), bool(big)) for name, big in chain)
    move = Move(read_card(found["card"]), played, bool(found["big"]), bonuses)
    source = found["source"] or "pile"
    got = None if found["got"] in (None, "?") else read_card(found["got"])
    drawn = replace(move, draw="pile" if source == "pile" else _colour(source), got=got)
    position.holding(move.card)
    if not played or not position.fits(position.players[position.mover].rows[move.card.colour], move.card.value):
        return drawn
    move = _with_sizes(position, move)
    if (colours := _bonus_colours(position, move)) and not found["declined"]:
        raise _question(position, move, colours, found.string[found.end("chain") :])
    return move if position.advance(move)[0].is_over else replace(move, draw=drawn.draw, got=got)


def left_unused(position: Position, move: Move) -> list[str]:
    colours = _bonus_colours(position, move) if move.played else []
    if not colours:
        return []
    return [_("It leaves a bonus unused. To use it, add `bonus {colour}` or another colour.", colour=colours[0])]


def completions(position: Position) -> list[str]:
    """The short moves of the hand, or of any card if that is unknown; then all moves in full."""
    player, known = position.players[position.mover], position.known_cards()
    cards = {card for card in player.hand if card}
    if None in player.hand:
        cards |= {card for colour in COLOURS for value in range(VALUES) if known[card := Card(colour, value)] < COPIES}
    plays = [_short(card) for card in sorted(cards) if position.fits(player.rows[card.colour], card.value)]
    in_full = map(str, itertools.islice(position.iter_moves(), MOST_COMPLETED))
    return [*plays, *(f"x {_short(card)}" for card in sorted(cards)), *in_full]


def examples() -> list[tuple[str, str]]:
    return [
        ("y7", _("play yellow7, and draw face down. The others are r, p, g and b.")),
        ("x y7", _("discard it")),
        ("y7 big", _("play it with the big figure")),
        ("y7 bonus r", _("play it, and move the red figure by the bonus")),
        ("y7 draw b", _("play it, and pick up the blue discard")),
    ]


def _fill_path(colour: Colour, text: str, table: dict[str, Any]) -> None:
    text, path = fold_word(text).replace(",", " "), {}
    if rest := _TILE.sub("", text).strip(" -"):
        raise NotationError(
            _("{text} is not a step with its tile. Write 2c, 4s or 6+2, with spaces between.", text=quoted(rest))
        )
    for step, tile in _TILE.findall(text):
        if step in path or not 1 <= int(step) <= END:
            raise NotationError(
                _("step {step} is given twice, or is not on the path. Use each of 1 to {end} once.", step=step, end=END)
            )
        path[step] = tile_name(notation.parse_tile(_TILE_INITIALS.get(tile[0], tile)))
    table.setdefault("tiles", {})[str(colour)] = path


def _fill_hand(seat: int, text: str, table: dict[str, Any]) -> None:
    cards = re.findall(r"[^\s\d,;]+ ?\d*|\d+", text)
    table["players"][seat]["hand"] = [str(read_card(card)) for card in cards]


def setup_questions(seat: int) -> list[SetupQuestion]:
    paths = [
        SetupQuestion(prompt, functools.partial(_fill_path, colour))
        for colour, prompt in zip(COLOURS, _TILE_PROMPTS, strict=True)
    ]
    advice = _("Give each path's tiles by step: c is a clover and s a stone, as in 2c 4s 6+2 9s.")
    hand = SetupQuestion(
        N_("your hand"), functools.partial(_fill_hand, seat), _("Give your cards, as in r3 y10 p0 g7 b5.")
    )
    return [paths[0]._replace(advice=advice), *paths[1:], hand]
