"""How the Labyrinth kernels number cards, cells and placements.

A card is a number below 64, and a set of cards is one word. A set of corridors is two words: the cards whose
first corridor is in it, and the cards whose second is. Corridor 2 * card + 1 is a card's second.

    sides   | second corridor WSEN | first corridor WSEN |
    cell    | row 7 | column 7 |                 the grid wraps round, far beyond the reach of 64 cards
    place   | card 6 | rotation 2 | cell 14 |
"""

from waystone.games.labyrinth.cards import MAX_CARDS
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.declaring import inline

ANY_CARD = MAX_CARDS - 1  # masks EMPTY to some card's number, where the result is then thrown away
assert MAX_CARDS == 64, "a set of cards is one word"

SIDES = Layout(second=Bits(4), first=Bits(4))
sides_of = SIDES.packer()
second_sides, first_sides = map(SIDES.reader, SIDES.fields)
WILD = sides_of(15, 15)  # of no real card: two corridors that meet, each open on all sides

WIDTH = 2 * MAX_CARDS
CELL = Layout(row=Bits(7, WIDTH - 1), column=Bits(7, WIDTH - 1))
row_of, column_of = map(CELL.reader, CELL.fields)
CELL_MASK = WIDTH * WIDTH - 1

PLACE = Layout(card=Bits(6, MAX_CARDS - 1), rotation=Bits(2, 3), cell=Bits(CELL.width, CELL_MASK))
place_of = PLACE.packer()
card_of, rotation_of, cell_of = map(PLACE.reader, PLACE.fields)
ROTATION_BITS = PLACE.mask("rotation")

_STEP_BITS = 16  # the way to each neighbour, packed so that a look-up needs no memory
_STEPS = sum((step & CELL_MASK) << _STEP_BITS * side for side, step in enumerate((-WIDTH, 1, WIDTH, -1)))
assert CELL.width <= _STEP_BITS


@inline
def beside(cell: int, side: int) -> int:
    return (cell + (_STEPS >> _STEP_BITS * side)) & CELL_MASK


@inline
def opposite(side: int) -> int:
    return side ^ 2


@inline
def open_sides(sides: int) -> int:
    return first_sides(sides) | second_sides(sides)
