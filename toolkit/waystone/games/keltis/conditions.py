"""The conditions that a Keltis plan can be held to, and why a plan leaves a card."""

from collections.abc import Sequence

from waystone.games.base.conditions import Condition, Kind, common_kinds
from waystone.games.base.options import Options
from waystone.games.keltis.cards import COLOURS, Card, Colour
from waystone.games.keltis.options import is_pile_only
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.views.shorthand import read_card
from waystone.support.messages.language import N_, _, all_of


def _discards_in_reach(position: Position, turns: int, options: Options) -> list[Card]:
    piles = zip(COLOURS, () if is_pile_only(options) else position.discards, strict=False)
    return [Card(colour, value) for colour, pile in piles for value in pile[:-turns:-1]]


def _step(colour: Colour) -> Kind:
    return Kind(str(colour), f"{colour} >= 7", measure=lambda position: position.players[position.turn].figures[colour])


FATE = "played"
VERDICTS = {
    "free": N_("{thing} can be played at no cost, in another plan that scores {score}."),
    "costs": N_("{thing} can be played, but that costs {cost} and scores {score}."),
    "costs at most": N_("{thing} can be played, but that costs at most {cost} and scores {score}."),
    "not found": N_("{thing} was not played by any plan found in the time."),
    "misses the target": N_("No plan in which {thing} is played scores {target} or more in {turns}."),
    "misses the conditions": N_("No plan in which {thing} is played meets the conditions."),
    "misses both": N_(
        "No plan in which {thing} is played scores {target} or more in {turns} and meets the conditions."
    ),
    "blocked": N_("{thing} cannot be played: {cause}."),
    "impossible": N_("{thing} cannot be played."),
}
KINDS = [
    *common_kinds(read_card, uses_card=lambda move: move.played, other_cards=_discards_in_reach, example="red5"),
    *map(_step, COLOURS),
    Kind("stones", "stones >= 3", measure=lambda position: position.players[position.turn].stones),
    Kind("discards", "discards == 0", count=lambda move, _: not move.played),
]


def in_full(text: str, cards: Sequence[Card]) -> str:
    """A short card means the same in any position."""
    return text


def left_out(position: Position, plan: Sequence[Move], turns: int) -> dict[str, str]:
    player, played = position.players[position.mover], {move.card for move in plan if move.played}
    cards = sorted(set(filter(None, player.hand)) - played)
    return {
        f"use {card}": _("the {card}", card=card)
        for card in cards
        if position.fits(player.rows[card.colour], card.value)
    }


def obstacle(position: Position, plan: Sequence[Move], condition: Condition) -> str | None:
    card, end = condition.subject, position.play_all(plan, solo=True)
    assert isinstance(card, Card)
    player = end.players[end.turn]
    if not player.figures[card.colour] and end.step_points[0] < 0:
        return _("it would bring a new figure in, which starts at {points}", points=end.step_points[0])
    if not end.fits(player.rows[card.colour], card.value):
        played = [move.card for move in plan if move.played and move.card.colour == card.colour]
        return _("it no longer fits after {cards}", cards=all_of(played))
    return _("the game ends first") if end.is_over else None
