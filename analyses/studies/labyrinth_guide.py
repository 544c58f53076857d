"""A one-page strategy guide for Labyrinth: labyrinth_guide.py OUTPUT"""

import random
import sys

from tips import Tip, best_that, write_guide

import waystone
from waystone.games.labyrinth import Move, Position
from waystone.games.labyrinth.cards import Card

SEED, GAMES = 11, 2000


def ways_in(position: Position, move: Move) -> int:
    """The laid card's sides that open onto an empty cell."""
    staying = position.maze.keys() - set(move.take)
    return sum(move.cell.beside(side) not in staying for side in move.card.mouths)


def twins(position: Position, card: Card) -> int:
    return sum(bool(card.treasures & other.treasures) for other in position.maze.values())


def turns_cards_open(position: Position, move: Move, rng: random.Random) -> Move:
    turned = [it for it in position.legal_moves() if (it.choice, it.take) == (move.choice, move.take)]
    return max([move, *turned], key=lambda it: ways_in(position, it))


def takes_from_anywhere(position: Position, move: Move, rng: random.Random) -> Move:
    alike = [it for it in position.legal_moves() if len(it.take) == len(move.take) and it.card.face == move.card.face]
    return rng.choice(alike) if move.take else move


def idles_anywhere(position: Position, move: Move, rng: random.Random) -> Move:
    if move.take:
        return move
    return rng.choice([it for it in position.legal_moves() if not it.take and it.card.face == move.card.face])


def lays_its_best_card(position: Position, move: Move, rng: random.Random) -> Move:
    """If the other card has more twins in the maze and takes as many now, it lays that one."""
    kept = [card for card in position.faces_in_hand() if twins(position, card) > twins(position, move.card)]

    def is_as_good_now(other: Move) -> bool:
        return other.card.face in kept and len(other.take) == len(move.take)

    return best_that(position, is_as_good_now, move) if any(map(is_as_good_now, position.legal_moves())) else move


def takes_singly(position: Position, move: Move, rng: random.Random) -> Move:
    return best_that(position, lambda other: len(other.take) == 1, move) if len(move.take) > 1 else move


TIPS = [
    Tip("Look for takes of two cards or more.", "taking one card at a time", takes_singly),
    Tip("Of equal takes, choose by what the maze then offers.", "taking as many from any cell", takes_from_anywhere),
    Tip("When you can take nothing, still choose the cell with care.", "laying an idle card anywhere", idles_anywhere),
    Tip("Turn your card so that few ways lead into it.", "turning each card wide open", turns_cards_open),
    Tip("Keep the card that has more twins in the maze.", "laying the card with more twins first", lays_its_best_card),
]


def write(output: str, games: float = 1.0) -> waystone.Report:
    """`games` scales the number of games."""
    return write_guide(output, "labyrinth", TIPS, int(GAMES * games), SEED)


if __name__ == "__main__":
    print(write(sys.argv[1]))
