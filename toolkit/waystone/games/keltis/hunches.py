"""What players' last moves tell about their hands: who lets a good play pass did not hold the card."""

from collections.abc import Sequence

from waystone.games.keltis.cards import DECK, Card, gap
from waystone.games.keltis.rules import Move, Position

CARDS = sorted(set(DECK))
# How often a player who holds a card that follows a row does something else. By its gap, for a player who instead...
DISCARDS = (0.08, 0.12, 0.35, 0.6, 0.8)
PLAYS_FURTHER = (0.3, 0.35, 0.55, 0.8)  # ...plays a card with a wider gap, or opens a row
PLAYS_AS_CLOSE = (0.65, 0.75, 0.95)
SKIPS_IT = 0.05  # ...plays on the same row past it


def _likelihood(position: Position, move: Move, card: Card) -> float:
    player = position.players[position.mover]
    row, played_row = player.rows[card.colour], player.rows[move.card.colour]
    if not row or not position.fits(row, card.value) or card == move.card:
        return 1.0
    if move.played and card.colour == move.card.colour and not position.fits((*row, move.card.value), card.value):
        return SKIPS_IT
    distance = gap(row, card.value)
    is_further = not played_row or gap(played_row, move.card.value) > distance
    chances = DISCARDS if not move.played else PLAYS_FURTHER if is_further else PLAYS_AS_CLOSE
    return chances[distance] if distance < len(chances) else 1.0


def hunches(past: Sequence[tuple[Position, Move]], seat: int) -> dict[Card, float]:
    """For each card: how likely an unknown card in that seat's hand is this one, next to 1 if nothing is known."""
    weights = dict.fromkeys(CARDS, 1.0)
    for position, move in past:
        if position.mover == seat:
            player = position.players[seat]
            fresh = move.draws_face_down / max(len(player.hand) - len(player.seen), 1)  # its share of the unknown cards
            for card, weight in weights.items():
                weights[card] = (1 - fresh) * weight * _likelihood(position, move, card) + fresh
    return weights
