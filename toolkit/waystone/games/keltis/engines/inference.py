"""What players' last moves tell about their hands: who lets a good play pass is less likely to hold the card."""

import functools
import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

from waystone.games.keltis.cards import COLOURS, DECK, VALUES, Card, Colour, Row, gap
from waystone.games.keltis.house_rules import Rules
from waystone.games.keltis.rules import Move, Position

CARDS = sorted(set(DECK))


class Passes(NamedTuple):
    """How often a player who holds a card leaves it in hand. The tuples go by its gap; past their end it is always."""

    following: tuple[float, ...]  # a card that follows one of their rows
    opening: tuple[float, ...]  # a card that would open a row
    dead: float  # a card that no longer fits


# The values under which the true hands of `expert` and `heuristic` players are likeliest. They are milder than the
# chances of a single turn, because they are multiplied, and a player who passes a card once tends to pass it again.
FOR_A_DISCARD = Passes((0.13, 0.36, 0.55, 0.76, 0.9), (0.6, 0.6, 0.9), 0.84)
FOR_A_WIDER_PLAY = Passes((0.54, 0.72, 0.76, 0.89), (0.63, 0.78, 0.97), 0.8)  # with a wider gap, or on a new row
FOR_ANOTHER_PLAY = Passes((0.71, 0.79, 0.87, 0.94), (0.94, 0.95, 0.95), 0.87)
SKIPS_IT = 0.02  # plays on the same row past it

# Without any moves to go by. Counted in experts' games: they soon play their close cards, and shed their dead ones.
USUALLY_HELD = Passes((0.5, 0.66, 0.85, 0.93), (0.45, 0.7, 0.85, 0.93), 0.25)
LATE_DEAD, LATE_FROM = 0.63, 10  # once a player's rows have so many cards, dead ones come faster than they are shed


def _by_gap(passes: Passes, row: Row, card: Card) -> float:
    chances, distance = passes.following if row else passes.opening, gap(row, card.value)
    return chances[distance] if distance < len(chances) else 1.0


def _likelihood(position: Position, move: Move, card: Card) -> float:
    player = position.players[position.mover]
    row, played_row = player.rows[card.colour], player.rows[move.card.colour]
    if card == move.card:
        return 1.0
    if not position.fits(row, card.value):
        return (FOR_ANOTHER_PLAY if move.played else FOR_A_DISCARD).dead
    is_same_row = row and move.played and card.colour == move.card.colour
    if is_same_row and not position.fits((*row, move.card.value), card.value):
        return SKIPS_IT
    is_wider = not played_row or gap(played_row, move.card.value) > gap(row, card.value)
    return _by_gap(FOR_A_DISCARD if not move.played else FOR_A_WIDER_PLAY if is_wider else FOR_ANOTHER_PLAY, row, card)


@functools.lru_cache(1 << 12)
def _usual_weights(colour: Colour, row: Row, rule: Any, dead: float) -> list[float]:
    fits = Rules(rows=rule).fits
    return [_by_gap(USUALLY_HELD, row, Card(colour, value)) if fits(row, value) else dead for value in range(VALUES)]


def usual_hand(position: Position, seat: int) -> dict[Card, float]:
    """The `beliefs` for a position that comes without its moves."""
    rows = position.players[seat].rows
    played = sum(map(len, rows))
    if not played:
        return dict.fromkeys(CARDS, 1.0)
    dead = USUALLY_HELD.dead if played < LATE_FROM else LATE_DEAD
    weights = (_usual_weights(colour, row, position.rows, dead) for colour, row in zip(COLOURS, rows, strict=True))
    return dict(zip(CARDS, itertools.chain(*weights), strict=True))


def beliefs(past: Sequence[tuple[Position, Move]], seat: int) -> dict[Card, float]:
    """For each card: how likely an unknown card in that seat's hand is this one, next to 1 if nothing is known."""
    weights = dict.fromkeys(CARDS, 1.0)
    for position, move in past:
        if position.mover == seat:
            player = position.players[seat]
            fresh = move.draws_face_down / max(len(player.hand) - len(player.seen), 1)  # its share of the unknown cards
            for card, weight in weights.items():
                weights[card] = (1 - fresh) * weight * _likelihood(position, move, card) + fresh
    return weights
