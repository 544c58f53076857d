"""An upper bound on a value, from a relaxed game with no layout: a card takes every partner that lies in the maze.

No real move takes more, and a card that is taken early is not worth less than one taken late.
"""

from waystone.games.compiled.expectimax import probe_value, store_value
from waystone.games.labyrinth.kernels.average.node import Averaging, count_node, is_chance, worth
from waystone.games.labyrinth.kernels.core.state import pass_card, unpass_card
from waystone.jit.bits import PEPPER, STIR, fold, members, scramble, size
from waystone.jit.declaring import helper, inline

RELAXED_UP_TO = 4  # turns. Beyond that, even the relaxed game is too large.


@inline
def _most_partners(search: Averaging, hand: int, cards: int) -> int:
    most = 0
    for card in members(hand):
        most = max(most, size(search.state.maze.partners[card] & cards))
    return most


@helper
def relaxed_on_turn(search: Averaging, cards: int, turns: int) -> int:
    """`cards` are those in the maze."""
    state = search.state
    if turns == 1:
        return worth(search, _most_partners(search, state.hands[0], cards))
    best = worth(search, 0)
    for card in members(state.hands[0]):
        best = max(best, relaxed_after(search, cards, card, state.maze.partners[card] & cards, turns - 1))
    return best


@inline
def _relaxed_before_draw(search: Averaging, cards: int, turns: int) -> int:
    state, unseen, total = search.state, search.unseen, 0
    if not is_chance(search):
        return relaxed_on_turn(search, cards, turns)
    for card in members(unseen):
        state.hands[0] ^= 1 << card
        search.unseen = unseen ^ 1 << card
        total += relaxed_on_turn(search, cards, turns)
        state.hands[0] ^= 1 << card
    search.unseen = unseen
    return total // size(unseen)


@helper
def relaxed_after(search: Averaging, cards: int, card: int, taken: int, turns: int) -> int:
    """The relaxed game's value after that card has taken those, wherever it is laid, with so many turns to follow."""
    state, cards = search.state, cards ^ taken | 1 << card
    if turns == 0 or turns > RELAXED_UP_TO:
        return worth(search, size(taken) + (size(cards) + turns - 1) * (turns > 0))
    tag = scramble(scramble(search.unseen ^ search.salt) ^ state.hands[0] ^ 1 << card) ^ state.drawn
    key = scramble(fold(tag ^ cards, STIR) ^ (state.won[0] + size(taken) << 4 | turns))
    tag = fold(tag, PEPPER) ^ scramble(cards)
    value, is_known = probe_value(search.table, key, tag)
    if is_known or not count_node(search):
        return value
    state.won[0] += size(taken)
    pass_card(state, card)
    value = _relaxed_before_draw(search, cards, turns)
    unpass_card(state, card, 0)
    state.won[0] -= size(taken)
    if not search.is_stopped:
        store_value(search.table, key, tag, value, True, turns)
    return value
