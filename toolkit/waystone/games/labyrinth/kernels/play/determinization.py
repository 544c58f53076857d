"""Determinization: dealing the hidden cards for one sample.

The deal follows the beliefs about what the others kept, and is stratified over the samples.
"""

from typing import Annotated

from waystone.games.compiled.random_numbers import Rng, StratifiedRng, random_below, stratified_below
from waystone.games.labyrinth.cards import MAX_PLAYERS
from waystone.games.labyrinth.kernels.core.dealing import (
    MAX_NAMES,
    PAIRING_TRIES,
    STOCK,
    Dealer,
    find_twins,
    give_design,
)
from waystone.games.labyrinth.kernels.core.state import State
from waystone.games.labyrinth.kernels.eval.exposure import ANY_TREASURE, Exposure, treasures_on
from waystone.games.labyrinth.kernels.eval.inference import EVEN, Beliefs, weight_of
from waystone.jit.bits import has, lowest, members, without_lowest
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Bytes, Ints, Struct

NOBODY = MAX_PLAYERS  # in place of the seat that kept a card
NO_ITEM = -1


class Urn(Struct):
    """Designs or loose treasures, in a row. Those that promise alike lie together, so even throws mix them well."""

    size: int
    items: Annotated[Ints, MAX_NAMES]
    promise: Annotated[Ints, MAX_NAMES]
    totals: Annotated[Ints, MAX_PLAYERS + 1, MAX_NAMES]  # by seat: the weight of the items up to each
    is_drawn: Annotated[Bytes, MAX_NAMES]


class Determinizer(Struct):
    designs: Urn
    treasures: Urn
    stratified: StratifiedRng


@helper
def _put_in(urn: Urn, item: int, promise: int) -> None:
    index = urn.size
    while index and urn.promise[index - 1] > promise:
        urn.items[index], urn.promise[index] = urn.items[index - 1], urn.promise[index - 1]
        index -= 1
    urn.items[index], urn.promise[index] = item, promise
    urn.size += 1


@inline
def _weigh(urn: Urn, seat: int, index: int, weight: int) -> None:
    urn.totals[seat][index] = weight + (urn.totals[seat][index - 1] if index else 0)


@helper
def _promise(exposure: Exposure, state: State, name: int) -> int:
    name &= ANY_TREASURE
    in_maze, in_hand = treasures_on(exposure, state.maze.cards), treasures_on(exposure, state.hands[state.mover])
    return 4 * has(exposure.once, name) + 2 * has(in_maze, name) + has(in_hand, name)


@helper
def fill_urns(determinizer: Determinizer, dealer: Dealer, state: State, exposure: Exposure, beliefs: Beliefs) -> None:
    """Set out what hidden cards are drawn from: at the start of a game, after `find_exposure`."""
    designs, treasures = determinizer.designs, determinizer.treasures
    designs.size, treasures.size = 0, 0
    for design in range(STOCK, STOCK + dealer.stock_size):
        names = dealer.designs[design].treasures
        promise = 0 if dealer.loose_size else _promise(exposure, state, names[0]) + _promise(exposure, state, names[1])
        _put_in(designs, design, promise)
    for index in range(dealer.loose_size):
        _put_in(treasures, dealer.loose[index], _promise(exposure, state, dealer.loose[index]))
    for seat in range(NOBODY + 1):
        for index in range(designs.size):
            names = dealer.designs[designs.items[index]].treasures
            is_even = seat == NOBODY or dealer.loose_size
            _weigh(designs, seat, index, EVEN if is_even else weight_of(beliefs, seat, names))
        for index in range(treasures.size):
            name = treasures.items[index] & ANY_TREASURE
            _weigh(treasures, seat, index, EVEN if seat == NOBODY else beliefs.weights[seat][name])


@helper
def _draw(urn: Urn, stratified: StratifiedRng, rng: Rng, seat: int, unlike: int) -> int:
    """A throw that hits an item which is gone is made again. NO_ITEM if all that is left seems to be `unlike`."""
    totals, tries = urn.totals[seat], 0
    throw = stratified_below(stratified, rng, totals[urn.size - 1])
    while tries <= PAIRING_TRIES:
        index = throw // EVEN if seat == NOBODY else 0
        while totals[index] <= throw:
            index += 1
        if not urn.is_drawn[index] and urn.items[index] != unlike:
            urn.is_drawn[index] = True
            return urn.items[index]
        throw, tries = random_below(rng, totals[urn.size - 1]), tries + (not urn.is_drawn[index])
    return NO_ITEM


@helper
def _deal_card(determinizer: Determinizer, dealer: Dealer, state: State, rng: Rng, card: int, seat: int) -> bool:
    give_design(dealer, state.maze, card, _draw(determinizer.designs, determinizer.stratified, rng, seat, NO_ITEM))
    if not dealer.loose_size:
        return True
    names = dealer.treasures[card]
    names[0] = _draw(determinizer.treasures, determinizer.stratified, rng, seat, NO_ITEM)
    names[1] = _draw(determinizer.treasures, determinizer.stratified, rng, seat, names[0])
    return names[1] != NO_ITEM


@inline
def kept_cards(dealer: Dealer) -> int:
    """Of each hand's unknown cards, the first stands for the one that its player kept."""
    kept = 0
    for seat in range(MAX_PLAYERS):
        unknown = dealer.hands[seat] & dealer.unknown
        kept |= unknown ^ without_lowest(unknown)
    return kept


@helper
def _deal_all(determinizer: Determinizer, dealer: Dealer, state: State, rng: Rng) -> bool:
    """Fails if the last loose treasures make no card. The cards that come into play first get the even throws."""
    for urn in determinizer.designs, determinizer.treasures:
        for index in range(urn.size):
            urn.is_drawn[index] = False
    kept = kept_cards(dealer)
    for seat in range(state.players):
        own = dealer.hands[seat] & kept
        if own and not _deal_card(determinizer, dealer, state, rng, lowest(own), seat):
            return False
    for card in members(dealer.unknown & ~kept):  # noqa: SIM110 (kernels have no generators)
        if not _deal_card(determinizer, dealer, state, rng, card, NOBODY):
            return False
    return True


@helper
def deal_hidden_cards(determinizer: Determinizer, dealer: Dealer, state: State, rng: Rng) -> None:
    """Give new faces to the unknown cards of a game that has just begun. Call `fill_urns` and `start_sample` first."""
    while not _deal_all(determinizer, dealer, state, rng):
        pass
    find_twins(dealer, state.maze)
