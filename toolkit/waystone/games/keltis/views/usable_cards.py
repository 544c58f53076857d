"""Who can still use which cards."""

from collections import Counter

from waystone.games.base.explanations import opponents_of
from waystone.games.keltis.cards import DECK, Card, Colour, Row
from waystone.games.keltis.rules import Position


def unseen_cards(position: Position) -> list[Card]:
    return list((Counter(DECK) - position.known_cards()).elements())


def fitting(position: Position, cards: list[Card], colour: Colour, row: Row) -> list[Card]:
    return sorted(card for card in cards if card.colour == colour and position.fits(row, card.value))


def user_of(position: Position, card: Card) -> int | None:
    """The first opponent with a row that the card fits."""
    rows = {seat: position.players[seat].rows[card.colour] for seat in opponents_of(position)}
    return next((seat for seat, row in rows.items() if row and position.fits(row, card.value)), None)
