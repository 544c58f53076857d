"""What players' last moves tell about their hands: who lets a good play pass is less likely to hold the card."""

import functools
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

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
# Players put the big figure where they hold cards. With each card that they play, that tells less. These factors are
# those under which forecasts come true, which is a little more than the counts alone would give.
FIRST_BEHIND_BIG, BIG_FADES, LAST_BEHIND_BIG = 2.0, 0.045, 1.1
MOVES_COUNT = 0.4  # as an exponent, beside the usual hand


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
def _usual_weights(colour: Colour, row: Row, rule: Any, dead: float, factor: float) -> list[float]:
    fits = Rules(rows=rule).fits
    return [
        factor * _by_gap(USUALLY_HELD, row, Card(colour, value)) if fits(row, value) else dead
        for value in range(VALUES)
    ]


def _usual_hand(position: Position, seat: int) -> list[float]:
    player = position.players[seat]
    played = sum(map(len, player.rows))
    if not played:
        return [1.0] * len(CARDS)
    dead = USUALLY_HELD.dead if played < LATE_FROM else LATE_DEAD
    behind_big, weights = max(FIRST_BEHIND_BIG - played * BIG_FADES, LAST_BEHIND_BIG), list[float]()
    for colour, row in zip(COLOURS, player.rows, strict=True):
        weights += _usual_weights(colour, row, position.rows, dead, behind_big if colour == player.big else 1)
    return weights


def _after_moves(position: Position, past: Sequence[tuple[Position, Move]], seat: int) -> list[float]:
    weights = [1.0] * len(CARDS)
    for before, move in past:
        if before.mover == seat:
            player = before.players[seat]
            fresh = move.draws_face_down / max(len(player.hand) - len(player.seen), 1)  # its share of the unknown cards
            likelihoods = (_likelihood(before, move, card) for card in CARDS)
            weights = [(1 - fresh) * it * own + fresh for it, own in zip(weights, likelihoods, strict=True)]
    usual = _usual_hand(position, seat)
    return [own**MOVES_COUNT * it ** (1 - MOVES_COUNT) for own, it in zip(weights, usual, strict=True)]


def beliefs(position: Position, past: Sequence[tuple[Position, Move]], seat: int) -> list[float]:
    """For each of CARDS: how likely an unknown card in that seat's hand is this one, next to the likeliest."""
    weights = _after_moves(position, past, seat) if past else _usual_hand(position, seat)
    most = max(weights)
    return [weight / most for weight in weights]


def chance_of_holding(
    position: Position, past: Sequence[tuple[Position, Move]], seat: int, cards: Collection[Card]
) -> float:
    """The chance that the seat holds one of these cards, with hands dealt as the advisor's samples deal them.

    Each unknown card is drawn by its weight from those that are left, which are taken at their mean numbers.
    """
    hand, unseen = position.players[seat].hand, Counter(DECK) - position.known_cards()
    if any(card in cards for card in hand):
        return 1.0
    weights, copies = np.array(beliefs(position, past, seat)), np.array([unseen[card] for card in CARDS], float)
    is_wanted = np.array([card in cards for card in CARDS])
    wanted, others, misses = weights @ (copies * is_wanted), copies * ~is_wanted, 1.0
    if not wanted or hand.count(None) > others.sum():
        return float(wanted > 0)
    for _ in range(hand.count(None)):
        rest = weights @ others
        misses *= rest / (rest + wanted)
        others = np.maximum(others - others * weights / rest, 0)
    return float(1 - misses)
