"""A one-page strategy guide for Keltis: keltis_guide.py OUTPUT"""

import random
import sys
from dataclasses import replace

from tips import Tip, best_that, write_guide

import waystone
from waystone.games.keltis import Move, Position
from waystone.games.keltis.cards import gap

SEED, GAMES = 10, 2000


def opens(position: Position, move: Move) -> bool:
    return move.played and not position.players[position.mover].rows[move.card.colour]


def draws_blind(position: Position, move: Move, rng: random.Random) -> Move:
    return move if move.draws_face_down else replace(move, draw="pile")


def keeps_the_big_figure(position: Position, move: Move, rng: random.Random) -> Move:
    has_choice = False in position.players[position.mover].sizes(move.card.colour)
    return replace(move, big=False) if move.big and has_choice else move


def never_waits(position: Position, move: Move, rng: random.Random) -> Move:
    """In place of a discard, it plays the card that follows one of its rows most closely."""
    if move.played:
        return move
    rows = position.players[position.mover].rows
    plays = [it for it in position.legal_moves() if it.played and it.draws_face_down and not opens(position, it)]
    return min(plays, key=lambda it: (gap(rows[it.card.colour], it.card.value), -len(it.bonuses)), default=move)


def opens_three_rows(position: Position, move: Move, rng: random.Random) -> Move:
    if opens(position, move) and sum(map(bool, position.players[position.mover].rows)) >= 3:
        return best_that(position, lambda other: not opens(position, other), move)
    return move


def discards_carelessly(position: Position, move: Move, rng: random.Random) -> Move:
    """Of the cards that it cannot play, it sheds one that its opponent can, if it discards at all."""
    own, rivals = (position.players[seat] for seat in (position.mover, 1 - position.mover))
    dead = [card for card in own.hand if card and not position.fits(own.rows[card.colour], card.value)]
    dead = [card for card in dead if card.colour != move.draw]
    gifts = [card for card in dead if rivals.rows[card.colour] and position.fits(rivals.rows[card.colour], card.value)]
    return move if move.played or not gifts else replace(move, card=rng.choice(gifts))


def spends_bonuses_anywhere(position: Position, move: Move, rng: random.Random) -> Move:
    if not move.bonuses:
        return move
    alike = [it for it in position.legal_moves() if (it.card, it.big) == (move.card, move.big) and it.bonuses]
    colour = rng.choice(sorted({it.bonuses[0].colour for it in alike}))
    chains = [it for it in alike if it.bonuses[0].colour == colour]
    return max(chains, key=lambda it: (len(it.bonuses), it.draw == move.draw, it.draws_face_down))


TIPS = [
    Tip("Discard rather than jump far ahead in a row.", "playing whenever a row allows it", never_waits),
    Tip("Do not save the big figure up.", "keeping the big figure for last", keeps_the_big_figure),
    Tip("Pick up discards that follow your rows.", "always drawing face down", draws_blind),
    Tip("Be ready to open a fourth and a fifth row.", "opening three rows at most", opens_three_rows),
    Tip("Think about which figure gets a bonus.", "giving bonuses to any figure", spends_bonuses_anywhere),
    Tip(
        "Hold on to cards that your opponent needs.",
        "shedding dead cards that the opponent can play",
        discards_carelessly,
    ),
]


def write(output: str, games: float = 1.0) -> waystone.Report:
    """`games` scales the number of games."""
    return write_guide(output, "keltis", TIPS, int(GAMES * games), SEED)


if __name__ == "__main__":
    print(write(sys.argv[1]))
