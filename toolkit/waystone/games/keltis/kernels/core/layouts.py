"""How the Keltis kernels pack cards, actions and figures into words.

    card      | colour 3 | value 4 |
    action    | kind 3 | big 1 | operand 7 |                  the operand is a card, a colour or PILE
    figures   | extra 4 | big 4 | steps 40 |                  a byte for each colour's step, red lowest
    card set  | 10 10 | ... | 1 1 | 0 0 |                     of one colour: a bit for each copy of each value

In `figures`, `big` is the big figure's colour plus 1, or 0. What `extra` means is up to its user.
"""

from collections.abc import Mapping

from waystone.games.keltis.cards import COPIES, END, MOST_STONES, PATHS, VALUE_BITS, VALUES
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.declaring import inline

BYTE = 8

NO_COLOUR = 7  # of a face that nobody can use
ANY_VALUE = 15  # of a card whose value no longer matters
CARD = Layout(colour=Bits(3, NO_COLOUR), value=Bits(VALUE_BITS, max(ANY_VALUE, VALUES - 1)))
card_of = CARD.packer()
colour_of, value_of = map(CARD.reader, CARD.fields)
UNKNOWN = card_of(NO_COLOUR, 0)

PLAY, DISCARD, BONUS, DECLINE, DRAW = range(5)
PILE = PATHS  # as a source to draw from, after the colours
ACTION = Layout(kind=Bits(3, DRAW), big=Bits(1), operand=Bits(CARD.width, PILE))
action_of = ACTION.packer()
kind_of, is_big, operand_of = map(ACTION.reader, ACTION.fields)
ACTION_COUNT = action_of(DRAW + 1, 0, 0)

STEP_BITS = 8  # as in Seat.steps, so that `eight_bytes` gives the field
FIGURES = Layout(extra=Bits(4, max(PATHS, MOST_STONES)), big=Bits(4, PATHS), steps=Bits(STEP_BITS * PATHS))
figures_of = FIGURES.packer()
extra_of, big_plus_one, steps_of = map(FIGURES.reader, FIGURES.fields)
assert END < 1 << STEP_BITS

ROWS = [(-1, 0), *((last, way) for last in range(VALUES) for way in (-1, 0, 1))]  # by last value and direction
ROW_STEP = Layout(row=Bits(6, len(ROWS) - 1), fits=Bits(1))  # what becomes of one of ROWS; it fits a signed byte
row_step_of = ROW_STEP.packer()
row_after, has_fitted = map(ROW_STEP.reader, ROW_STEP.fields)

CARD_SET_BITS = COPIES * VALUES
assert COPIES == 2, "with_copy and without_copy know a first and a second copy"


@inline
def step_in(figures: int, colour: int) -> int:
    return figures >> STEP_BITS * colour & (1 << STEP_BITS) - 1


@inline
def one_step(colour: int) -> int:
    """What moves that colour's figure on, when it is added to `figures`."""
    return 1 << STEP_BITS * colour


def card_set(copies: Mapping[int, int]) -> int:
    """Build a set of cards from the number of copies of each value."""
    return sum((1 << count) - 1 << COPIES * value for value, count in copies.items())


@inline
def with_copy(cards: int, card: int) -> int:
    first = 1 << COPIES * value_of(card)
    return cards | first | (cards & first) << 1


@inline
def without_copy(cards: int, card: int) -> int:
    second = 2 << COPIES * value_of(card)
    return cards & ~second & ~((~cards & second) >> 1)


@inline
def values_between(low: int, high: int) -> int:
    """The set with both copies of these values, the two named included."""
    return (1 << COPIES * (high + 1)) - (1 << COPIES * low)
