"""Deck files, and what a position's unknown cards can be."""

import functools
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from waystone.games.base.parts import Shown
from waystone.games.base.position import Record
from waystone.games.labyrinth.cards import MAX_CARDS, PRINTED_CARDS, PRINTED_COPIES, PRINTED_TREASURES, Card
from waystone.games.labyrinth.notation import parse_card
from waystone.games.labyrinth.rules import Box, Deck, Position, broken_limits
from waystone.support.declaring.checking import Check
from waystone.support.files.fields import as_text, open_fields
from waystone.support.files.formats.documents import parse_document, read_document
from waystone.support.files.reading import FilePath
from waystone.support.messages.errors import one_of
from waystone.support.messages.language import N_, _
from waystone.support.messages.notes import STAND_IN, Note
from waystone.support.messages.words import listing, plural

STAND_IN_DECK = N_(
    "The Labyrinth deck is a stand-in: its mix of shapes and its pairing of treasures are waystone's own."
)
PROFILE = N_(
    "No deck is given: unknown cards fit the printed deck's profile, with each treasure on four cards "
    "and the stand-in mix of shapes."
)


def read_deck(source: Any) -> Deck:
    """A deck from a file's path, from the table that such a file holds, or from a list of cards."""
    if isinstance(source, Deck):
        return source
    Check("deck", FilePath | Mapping[str, Any] | Sequence[Any])(source)
    inline = isinstance(source, Mapping | list | tuple)
    data = (source if isinstance(source, Mapping) else {"cards": source}) if inline else read_document(source)
    fields = open_fields(data, ["game", "cards", "info"], "the deck" if inline else str(source))
    fields.get("game", lambda name: one_of("a deck's game", name, ["labyrinth"]), "")
    cards = tuple(fields.items("cards", lambda text: parse_card(as_text(text)), MAX_CARDS))
    if not cards and not fields.problems.found:
        fields.complain("cards", 'there are none. List them: cards = ["NE:bat+key", ...].')
    for cause in broken_limits(cards):
        fields.complain("cards", cause)
    fields.problems.raise_any()
    return Deck(cards, None if inline else str(Path(source).resolve()))


@functools.cache
def stand_in_deck() -> Deck:
    text = Path(__file__).with_name("deck.toml").read_text("utf-8")  # directly: a batch job reads only its own files
    return read_deck(parse_document(text, "the stand-in deck"))


def stand_ins(equipment: Box) -> list[str]:
    return [Note(STAND_IN, _(STAND_IN_DECK))] if equipment.deck == stand_in_deck() else []


def shown_in(records: Sequence[Record]) -> Shown:
    """A card is in the deck as often as one game has shown it."""
    cards = Counter[Card]()
    for end in (record.at() for record in records):
        assert isinstance(end, Position)
        cards |= Counter(card.face for card in end.known_cards())
    copies, missing = (
        Counter(name for card in cards.elements() for name in card.treasures),
        PRINTED_CARDS - cards.total(),
    )
    notes = [f"The games show {plural(cards.total(), 'card')}, and the printed deck has {PRINTED_CARDS}."]
    if missing > 0:
        lacking = [
            f"{name} {PRINTED_COPIES - count}" for name, count in sorted(copies.items()) if count < PRINTED_COPIES
        ]
        if len(copies) < PRINTED_TREASURES:
            lacking.append(plural(PRINTED_TREASURES - len(copies), "other treasure"))
        notes.append(f"Still missing: {plural(missing, 'card')}" + (f", with {listing(lacking)}." if lacking else "."))
    for name in (name for name, count in sorted(copies.items()) if count > PRINTED_COPIES):
        suspects = listing(card for card in sorted(cards) if name in card.treasures)
        notes.append(f"The {name} is on more than {PRINTED_COPIES} cards, so one may be mistyped: {suspects}.")
    table = {"cards": list(map(str, sorted(cards.elements())))}
    read_deck(table)
    return Shown(table, cards.total(), max(missing, 0), notes)


@functools.lru_cache(4096)
def dressed(shape: Card, first: str, second: str) -> Card:
    """A bare shape with two treasures: one a corridor, or both in its only one."""
    names = [(first, second)] if len(shape.corridors) == 1 else [(first,), (second,)]
    return Card.of((corridor.sides, own) for corridor, own in zip(shape.corridors, names, strict=True))


def varied(equipment: Box, rng: random.Random) -> Box:
    """Another mix of shapes and pairing of treasures; now and then with more or fewer cards, and copies of each."""
    count, copies = PRINTED_CARDS, PRINTED_COPIES
    if rng.random() < 0.3:
        count, copies = rng.randint(30, MAX_CARDS), rng.choice([3, 4, 5])
    shapes = [parse_card(text) for text in ("NE", "NS", "NES", "NESW", "NE/SW", "NS/EW")]
    shares = [rng.random() * share for share in (3, 2, 4, 2, 1, 0.5)]
    treasures = [f"t{slot // copies}" for slot in range(2 * count)]
    while any(map(str.__eq__, treasures[::2], treasures[1::2])):
        rng.shuffle(treasures)
    cards = map(dressed, rng.choices(shapes, shares, k=count), treasures[::2], treasures[1::2])
    return replace(equipment, deck=Deck(tuple(cards)))


@dataclass(frozen=True)
class Unseen:
    """What the unknown cards are drawn from: a deck's remaining cards, or else loose shapes and treasures."""

    cards: tuple[Card, ...]  # bare shapes, if there are loose treasures
    treasures: tuple[str, ...] | None = None  # one entry a copy; unseen1, unseen2... stand for names not yet seen

    def copies(self) -> Counter[str]:
        loose = self.treasures
        return Counter((name for card in self.cards for name in card.treasures) if loose is None else loose)


def unseen(position: Position) -> Unseen:
    return _unseen(position.deck, tuple(position.known_cards()))


@functools.cache
def _stand_in_shapes() -> Counter[Card]:
    return Counter(sorted(card.shape for card in stand_in_deck().cards))


@functools.lru_cache(16)  # one question asks several times
def _unseen(deck: Deck | None, known: tuple[Card, ...]) -> Unseen:
    if deck:
        left = Counter(card.face for card in deck.cards) - Counter(card.face for card in known)
        return Unseen(tuple(sorted(left.elements())))
    shown = Counter(name for card in known for name in card.treasures)
    names = [*shown, *(f"unseen{n + 1}" for n in range(PRINTED_TREASURES - len(shown)))]
    loose = Counter(dict.fromkeys(names, PRINTED_COPIES)) - shown
    # The mix of shapes is a guess, so a real deck may show more of a shape than it has: no reason to refuse.
    shapes = _stand_in_shapes() - Counter(card.shape for card in known)
    return Unseen(tuple(shapes.elements()), tuple(sorted(loose.elements())))


def misfit(position: Position) -> str | None:
    """Why the position's unknown cards cannot be dealt, if they cannot."""
    wanted, stock = position.cards_in_play().count(None), unseen(position)
    if not wanted:
        return None
    if len(stock.cards) < wanted:
        return f"it has {wanted} unknown cards, but only {len(stock.cards)} are left"
    if position.deck:
        return None
    shown = Counter(name for card in position.known_cards() for name in card.treasures)
    for name, count in sorted(shown.items()):
        if count > PRINTED_COPIES:
            return f"{count} cards show {name}, and the printed deck has {PRINTED_COPIES}"
    if len(shown) > PRINTED_TREASURES:
        return f"it shows {len(shown)} treasures, and the printed deck has {PRINTED_TREASURES}"
    if sum(min(count, wanted) for count in stock.copies().values()) < 2 * wanted:
        return f"the treasures left do not make its {wanted} unknown cards"
    return None
