"""One colour's row, held cards and unseen cards, in a word of *cards*. It holds only those that still fit the row:

    | way 3 | last 4 | held 22 | unseen 22 |          two card sets, as in `core/layouts.py`

A COUNTED colour is an optimistic stand-in, in which cards have no values. Its sets are just that many low bits. Every
unseen card can be added to its chain, no play shuts a card out, and its cards take no room in the hand.
"""

from waystone.games.keltis.cards import COPIES, VALUE_BITS, VALUES
from waystone.games.keltis.kernels.core.layouts import CARD_SET_BITS, values_between, with_copy, without_copy
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import bit_length, members, size, without_lowest
from waystone.jit.declaring import helper, inline

EMPTY, EITHER, RISING, FALLING, COUNTED = range(5)  # the ways that a row can still go
CARDS = Layout(way=Bits(3), last=Bits(VALUE_BITS), held=Bits(CARD_SET_BITS), unseen=Bits(CARD_SET_BITS))
cards_of = CARDS.packer()
way_of, last_of, held_of, unseen_of = map(CARDS.reader, CARDS.fields)
FIRST_COPIES = sum(1 << COPIES * value for value in range(VALUES))


@inline
def from_value(value: int) -> int:
    return values_between(value, VALUES - 1)


@inline
def highest(cards: int) -> int:
    """The first copy of the highest value, as a set."""
    return (1 << bit_length(cards & FIRST_COPIES)) >> 1


@inline
def lowest(cards: int) -> int:
    return cards ^ without_lowest(cards)


@inline
def fits(cards: int, value: int) -> bool:
    way = way_of(cards)
    return not ((way == RISING and value < last_of(cards)) or (way == FALLING and value > last_of(cards)))


@inline
def chain_of(cards: int) -> int:
    """The most held cards that can be played one after another."""
    held, last = held_of(cards), last_of(cards)
    if way_of(cards) != EITHER:
        return size(held)
    return max(size(held & from_value(last)), size(held & values_between(0, last)))


@helper
def outs_along_chain(cards: int) -> int:
    """How many unseen cards would still fit after each card of the chain, added up. More is usually better."""
    held, unseen, last, way = held_of(cards), unseen_of(cards), last_of(cards), way_of(cards)
    above = from_value(0 if way == EMPTY else last)
    below = values_between(0, VALUES - 1 if way == EMPTY else last)
    rising, falling = size(unseen & above), size(unseen & below)
    for copy in members(held & above):
        rising += size(unseen & from_value(copy // COPIES))
    for copy in members(held & below):
        falling += size(unseen & values_between(0, copy // COPIES))
    return max(rising, falling)


@inline
def counted(chain: int, outs: int) -> int:
    return cards_of(COUNTED, 0, (1 << chain) - 1, (1 << outs) - 1)


@inline
def without_outs(cards: int) -> int:
    return cards_of(way_of(cards), last_of(cards), held_of(cards), 0)


@helper
def after_play(cards: int, value: int) -> int:
    way, last = way_of(cards), last_of(cards)
    if way == COUNTED:
        return cards_of(COUNTED, 0, held_of(cards) >> 1, unseen_of(cards))
    if way == EMPTY or (way == EITHER and value != last):
        way = EITHER if way == EMPTY else RISING if value > last else FALLING
    fitting = from_value(value if way == RISING else 0) & values_between(0, value if way == FALLING else VALUES - 1)
    return cards_of(way, value, without_copy(held_of(cards), value) & fitting, unseen_of(cards) & fitting)


@inline
def after_discard(cards: int, value: int) -> int:
    return cards_of(way_of(cards), last_of(cards), without_copy(held_of(cards), value), unseen_of(cards))


@inline
def holding(cards: int, value: int) -> int:
    """With one more card in the hand, which fits."""
    held = held_of(cards) << 1 | 1 if way_of(cards) == COUNTED else with_copy(held_of(cards), value)
    return cards_of(way_of(cards), last_of(cards), held, unseen_of(cards))


@inline
def after_draw(cards: int, value: int) -> int:
    unseen = unseen_of(cards) >> 1 if way_of(cards) == COUNTED else without_copy(unseen_of(cards), value)
    return holding(cards_of(way_of(cards), last_of(cards), held_of(cards), unseen), value)
