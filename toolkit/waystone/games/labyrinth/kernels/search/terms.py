"""What conditions ask of a plan, and whether the order of the cards still allows it.

A card that must be left has no twins, and one that must be kept is packed as unknown, so neither appears here.
"""

from typing import Annotated

from waystone.games.labyrinth.cards import MAX_CARDS
from waystone.games.labyrinth.kernels.core.layouts import WIDTH
from waystone.games.labyrinth.kernels.core.state import State, pass_card, unpass_card
from waystone.games.labyrinth.kernels.search.bounds import LONGEST_ORDERING, MEMO_SLOTS
from waystone.jit.bits import members, scramble, size
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Bytes, Ints, Struct

IMPOSSIBLE = -2 * MAX_CARDS


class Known(Struct):
    """An answer of `most_within_terms`."""

    cards: int
    hand: int
    left: int
    most: int


class Terms(Struct):
    least: int  # cards won in all
    most: int
    to_win: int
    use_count: int
    uses: Annotated[Ints, MAX_CARDS, 2]  # the copies of a card, and how many of them must be laid
    laid: int  # so far
    avoided: Annotated[Bytes, WIDTH * WIDTH]
    memo: Annotated[list[Known], MEMO_SLOTS]


@inline
def cards_are_done(terms: Terms, cards: int) -> bool:
    """`cards` are those in the maze."""
    for index in range(terms.use_count):
        if size(terms.laid & terms.uses[index][0]) < terms.uses[index][1]:
            return False
    return not cards & terms.to_win


@helper
def most_after(terms: Terms, state: State, cards: int, card: int, taken: int, left: int) -> int:
    """The bound of `most_within_terms`, for a move and the `left` that follow it."""
    pass_card(state, card)
    terms.laid ^= 1 << card
    most = size(taken) + most_within_terms(terms, state, cards ^ taken | 1 << card, left)
    terms.laid ^= 1 << card
    unpass_card(state, card, 0)
    return most


@helper
def most_within_terms(terms: Terms, state: State, cards: int, left: int) -> int:
    """The most cards that a plan could win if every partner could be taken. Negative if no order meets the terms.

    Taking a partner at once is never worse here: it counts the same, and a card that must be won is won.
    """
    best, hand = 0 if cards_are_done(terms, cards) else IMPOSSIBLE, state.hands[0]
    if left == 0:
        return best
    if left > LONGEST_ORDERING:
        return size(cards) + left - 1
    known = terms.memo[scramble(scramble(cards ^ left) ^ hand) & (MEMO_SLOTS - 1)]
    if known.cards == cards and known.hand == hand and known.left == left:
        return known.most
    state.maze.effort += 1
    for card in members(hand & state.known):
        best = max(best, most_after(terms, state, cards, card, state.maze.partners[card] & cards, left - 1))
    known.cards, known.hand, known.left, known.most = cards, hand, left, best
    return best
