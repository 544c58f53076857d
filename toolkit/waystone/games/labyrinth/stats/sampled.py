"""What simulated games of Labyrinth tell about the cards."""

import functools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from waystone.games.base.parts import Catalogue
from waystone.games.labyrinth.cards import Card
from waystone.games.labyrinth.deck import stand_in_deck
from waystone.games.labyrinth.notation import parse_card
from waystone.games.labyrinth.rules import Box, Position
from waystone.support.charts.figures import FigureData, Point, TwoMeasures, Value, drawn_by

UNITS = "cards"
PICTURES = "waystone.games.labyrinth.stats.pictures"
SHAPE_NAMES = {
    "N": "dead end",
    "NE": "corner",
    "NS": "straight",
    "NES": "junction",
    "NESW": "crossing",
    "NE/SW": "two corners",
    "NS/EW": "bridge",
}


def shape_name(card: Card) -> str:
    return SHAPE_NAMES.get(str(card.shape), str(card.shape))


def catalogue(equipment: Box | None, layout: Position) -> Catalogue:
    if deck := equipment.deck if equipment else layout.deck:
        return catalogue_of(deck.cards)
    return catalogue_of(
        [*(card.face for card in layout.known_cards()), *(() if layout.is_open else stand_in_deck().cards)]
    )


def catalogue_of(cards: Sequence[Card]) -> Catalogue:
    """Copies that are turned differently are spelt as the first."""
    names = {card.face: str(card) for card in reversed(cards)}

    @functools.cache
    def name_of(text: str) -> str:
        face = parse_card(text).face
        return names.get(face, str(face))

    return Catalogue(Counter(names[card.face] for card in cards), name_of)


@functools.lru_cache(4096)
def traits(card: str) -> dict[str, tuple[Value, ...]]:
    parsed = parse_card(card)
    return {"shape": (shape_name(parsed),), "treasure": tuple(sorted(parsed.treasures))}


def cards_played(moves: Mapping[str, Any]) -> Any:
    return moves["card"]


def with_picture(worth: TwoMeasures) -> TwoMeasures:
    return replace(worth, draw=drawn_by(PICTURES, "worth_figure"))


def event_range(kind: str, layout: Position) -> tuple[int, int]:
    return (0, len(layout.cards_in_play()) - len(layout.laid)) if kind == "wait" else (0, 1)


def of_events(means: Mapping[str, Mapping[Any, Point]], layout: Position) -> list[FigureData]:
    """A card that was never taken counts as having waited for the whole game."""
    taken, longest = sorted(means["taken"].values(), key=lambda point: -point.y), event_range("wait", layout)[1]
    waits = [means.get("wait", {}).get(it.x) or Point(it.x, longest, "", 1, longest, 0) for it in taken]
    most, least = (
        f"{taken[at].x} is taken in {taken[at].estimate('.1%')} of the games, "
        f"after {waits[at].estimate('.1f')} moves in the maze"
        for at in (0, -1)
    )
    wait = FigureData("wait", "", "", "card", "mean number of moves in the maze until then", tuple(waits), sampled=True)
    table = TwoMeasures(
        "card_taken",
        "How often each card is taken, and how soon",
        f"At one end, {most}. At the other, {least}.",
        "card",
        "share of games in which it is taken",
        tuple(taken),
        chart="dots",
        percent=True,
        sampled=True,
        draw=drawn_by(PICTURES, "taken_figure"),
        keys=("taken", "wait"),
        second=wait,
    )
    return [table]
