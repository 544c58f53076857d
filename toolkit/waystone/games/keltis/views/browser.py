"""What the page needs to know of Keltis."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from waystone.games.keltis.cards import CLOVER, COLOURS, DECK, END, GOAL, STONE, VALUES, Card, Colour, tile_name
from waystone.games.keltis.house_rules import Rules
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.views.display import arrow, row_text, stone_table
from waystone.games.keltis.views.look import HUES, ICONS, TINTS
from waystone.games.keltis.views.shorthand import left_unused
from waystone.games.keltis.words import colour_name, tile_words
from waystone.support.messages.language import _, pgettext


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
