"""The largest take of a card."""

import pytest

from helpers import random_game, small_labyrinth


@pytest.mark.parametrize("seed", range(6))
def test_the_most_that_a_card_takes_is_the_largest_of_its_legal_moves(seed):
    found = set()
    for position in small_labyrinth(seed, 2, 4), *map(random_game("labyrinth", seed).at, range(1, 44, 3)):
        finder, moves = position.take_finder(), list(position.iter_moves())
        for face in position.faces_in_hand():
            largest = max((len(move.take) for move in moves if move.card.face == face), default=0)
            assert finder.most_taken(face) == largest
            found.add(largest)
    assert len(found) > 1
