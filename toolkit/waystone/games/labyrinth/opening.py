"""The exact chances that the first player's hand shares a treasure with the starting square, and wins a card.

A card laid against the 2 x 2 square has one neighbour, which must stay. So it wins exactly when a twin's
corridor leads, round the square, to an outer opening of another card. For that, a card in the square is five
facts, and the sum over all ordered draws of four different cards follows by inclusion and exclusion.
"""

import itertools
import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from waystone.games.labyrinth.cards import Card

# For the top left card; the other corners are the same, turned. Clockwise is east, and the way back south.
ONWARD, BACK, OUTER = 1, 2, {0, 3}
Facts = tuple[bool, bool, bool, bool, bool]
# Each way for draws to be the same card, with its weight. Turning the square gives the others of its kind.
_COINCIDENCES = {"abcd": 1, "aabc": -4, "abac": -2, "aabb": 2, "abab": 1, "aaab": 8, "aaaa": -6}


def _facts(card: Card, wanted: frozenset[str]) -> Facts:
    """Whether a path from behind, and from ahead, can leave here; passes through; starts onward; starts back."""
    onward, back = card.mouths.get(ONWARD), card.mouths.get(BACK)
    leaves = [bool(way and OUTER & {*way.sides}) for way in (back, onward)]
    starts = [bool(way and wanted & {*way.treasures}) for way in (onward, back)]
    return leaves[0], leaves[1], onward is not None and onward == back, starts[0], starts[1]


def _wins(states: Sequence[Facts]) -> np.ndarray:
    """For each four states clockwise round the square: whether some card can be won."""
    table = np.array(states)
    corners = [table[index].transpose(4, 0, 1, 2, 3) for index in np.ix_(*[range(len(states))] * 4)]
    wins = np.zeros((len(states),) * 4, bool)
    for start, (way, step) in itertools.product(range(4), enumerate((1, -1))):
        a, b, c = (corners[(start + step * distance) % 4] for distance in (1, 2, 3))
        wins |= corners[start][3 + way] & (a[way] | a[2] & (b[way] | b[2] & c[way]))
    return wins


def opening_chances(cards: Sequence[Card], hand_size: int) -> tuple[float, float]:
    """The chance of a shared treasure, and of winning a card with the first move."""
    kinds: dict[tuple[Card, frozenset[str]], tuple[Facts, ...]] = {}
    hands, missed = [], 0
    for held in itertools.combinations(range(len(cards)), hand_size):
        wanted = frozenset[str]().union(*(cards[index].treasures for index in held))
        rest = [(card, card.treasures & wanted) for index, card in enumerate(cards) if index not in held]
        missed += math.comb(sum(not shared for _, shared in rest), 4)
        for card, shared in set(rest) - kinds.keys():
            kinds[card, shared] = tuple(sorted(_facts(card.turned(quarters), shared) for quarters in range(4)))
        hands.append(Counter(kinds[card] for card in rest))
    classes = sorted(set(kinds.values()))
    states = sorted({state for kind in classes for state in kind})
    turning = np.array([[kind.count(state) / 4 for state in states] for kind in classes])
    wins = np.einsum("wxyz,aw,bx,cy,dz->abcd", _wins(states), *[turning] * 4, optimize=True)
    counts = np.array([[hand[kind] for kind in classes] for hand in hands], float)
    won = 0.0
    for pattern, weight in _COINCIDENCES.items():
        letters = sorted(set(pattern))
        formula = ",".join([pattern, *(f"h{letter}" for letter in letters)]) + "->"
        won += weight * np.einsum(formula, wins, *[counts] * len(letters), optimize=("greedy", 10**8))
    squares = len(hands) * math.comb(len(cards) - hand_size, 4)
    return 1 - missed / squares, max(0.0, float(won) / (24 * squares))
