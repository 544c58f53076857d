"""What the page needs to know of Keltis."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from waystone.games.base.drafts import as_table, as_words, respelled_in_common, spelt
from waystone.games.keltis.cards import CLOVER, COLOURS, DECK, END, GOAL, STONE, VALUES, Card, Colour, tile_name
from waystone.games.keltis.house_rules import Rules
from waystone.games.keltis.notation import parse_card, parse_colour, parse_tile
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.views.display import arrow, row_text, stone_table
from waystone.games.keltis.views.look import HUES, ICONS, TINTS
from waystone.games.keltis.views.shorthand import left_unused
from waystone.games.keltis.words import colour_name, tile_words
from waystone.support.messages.language import N_, _, pgettext


def facts(position: Position) -> dict[str, Any]:
    return {
        "step_points": position.step_points,
        "goal": GOAL,
        "example_condition": "use red5; stones >= 2",
        "rows": [{str(colour): row_text(player.rows[colour]) for colour in COLOURS} for player in position.players],
        "arrows": [{str(colour): arrow(player.rows[colour]) for colour in COLOURS} for player in position.players],
        "stone_table": stone_table(position),
        "goal_count": _("{count} of {most}", count=position.in_goal, most=position.figures_to_end),
    }


class _Decision(NamedTuple):
    label: str
    spot: str  # what can be tapped for it: a path, a discard pile, the pile, or nothing
    words: str  # for a sentence that tells the move


def _card_words(card: Card) -> str:
    return f"{colour_name(card.colour)} {card.value}"


def _decisions(position: Position, move: Move) -> Iterator[_Decision]:
    """A move's decisions as a person makes them, one after another."""
    colour, card = move.card.colour, _card_words(move.card)
    if not move.played:
        yield _Decision(_("Discard"), f"discards {colour}", _("discard {card}", card=card))
    elif move.big:
        words = _("play {card} with the big figure", card=card)
        yield _Decision(_("Play with the big figure"), f"path {colour}", words)
    else:
        yield _Decision(pgettext("a card", "Play"), f"path {colour}", _("play {card}", card=card))
    for colour, big in move.bonuses:
        figure = _("big {colour}", colour=colour_name(colour)) if big else colour_name(colour)
        words = _("move {figure} by a bonus", figure=figure)
        yield _Decision(_("Bonus: {figure}", figure=figure), f"path {colour}", words)
    if left_unused(position, move):
        yield _Decision(_("No bonus"), "", _("leave a bonus"))
    if isinstance(move.draw, Colour):
        top = Card(move.draw, position.discards[move.draw][-1])
        words = _("pick up {card}", card=_card_words(top))
        yield _Decision(_("Pick up {card}", card=top), f"discards {move.draw}", words)
    elif move.draw:
        yield _Decision(_("Draw face down"), "pile", "")


def move_facts(position: Position, move: Move) -> dict[str, Any]:
    steps, decisions = position.advance(move)[1] if move.played else [], list(_decisions(position, move))
    return {
        "card": str(move.card),
        "played": move.played,
        "steps": [{"colour": str(step.colour), "step": step.step} for step in steps],
        "draw": None if move.draw is None else str(move.draw),
        "decisions": [decision.label for decision in decisions],
        "spots": [decision.spot for decision in decisions],
        "words": [decision.words for decision in decisions if decision.words],
    }


def palette() -> dict[str, Any]:
    colours = HUES | {f"{name}-tint": tint for name, tint in TINTS.items()}
    board = {"values": VALUES, "steps": END, "goal": GOAL, "step_points": Rules().step_points}
    cards = {str(card): {"colour": str(card.colour), "value": card.value, "words": _card_words(card)} for card in DECK}
    names = {str(colour): colour_name(colour) for colour in COLOURS}
    names |= {tile_name(tile): tile_words(tile) for tile in (STONE, CLOVER)}
    return board | {"cards": cards, "names": names, "colours": colours, "icons": ICONS}


PLACES: Mapping[str, str] = {
    "tiles": N_("the tiles"),
    "discards": N_("the discards"),
    "rows": N_("rows"),
    "figures": N_("figures"),
    "big": N_("the big figure"),
    "stones": N_("stones"),
    "points": N_("tile points"),
    "hands, rows, discards and draw_pile": N_("the cards"),
}


def key_in_words(key: str) -> str:
    if key.isdecimal():
        return _("step {step}", step=key)
    return next((colour_name(colour) for colour in COLOURS if str(colour) == key), key)


def _by_colour(table: Any, read: Callable[[Any], Any]) -> dict[str, Any]:
    return {colour: read(value) for colour, value in as_table(table, parse_colour).items()}


def respelled(table: dict[str, Any]) -> dict[str, Any]:
    def values(row: Any) -> list[str]:
        return as_words(row, r",;\s")

    def tiles(path: Any) -> dict[str, str]:
        return {step: spelt(lambda text: tile_name(parse_tile(text)), tile) for step, tile in as_table(path).items()}

    def step(value: Any) -> Any:
        return int(value) if re.fullmatch(r"\s*[0-9]\s*", str(value)) else value

    table = respelled_in_common(table, parse_card)
    for player in table["players"]:
        player |= {"rows": _by_colour(player.get("rows"), values), "figures": _by_colour(player.get("figures"), step)}
        if "big" in player:
            player["big"] = spelt(parse_colour, player["big"])
    return table | {
        "tiles": _by_colour(table.get("tiles"), tiles),
        "discards": _by_colour(table.get("discards"), values),
    }


def own_equipment(table: Mapping[str, Any]) -> dict[str, Any]:
    """A position has its tiles, so it needs no board."""
    return {}
