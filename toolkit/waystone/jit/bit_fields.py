"""Several small numbers in one word, each under a name and with its width checked.

    CARD = Layout(colour=Bits(3, most=4), value=Bits(4, most=10))      # highest first:  | colour 3 | value 4 |
    card_of, colour_of, value_of = CARD.packer(), CARD.reader("colour"), CARD.reader("value")

The functions work in Python and in compiled code, where they are no more than the shifts and masks. With
NUMBA_BOUNDSCHECK=1, packing a number that does not fit raises.
"""

import itertools
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from waystone.jit.declaring import Instruction

WORD_BITS = 64


class Bits(NamedTuple):
    width: int
    most: int = 0  # the largest number that the field must hold, where a limit elsewhere decides that


class Layout:
    def __init__(self, **fields: Bits) -> None:
        self.fields, self.width = fields, sum(bits.width for bits in fields.values())
        if self.width > WORD_BITS:
            raise ValueError(f"{', '.join(fields)} take {self.width} bits, and a word has {WORD_BITS}")
        self.shifts, below = {}, self.width
        for name, bits in fields.items():
            if bits.most >> bits.width:
                raise ValueError(f"{name} must hold {bits.most}, but has only {bits.width} bits")
            self.shifts[name] = below = below - bits.width

    def unit(self, name: str) -> int:
        """What adds 1 to the field."""
        return 1 << self.shifts[name]

    def mask(self, name: str) -> int:
        """The field's bits, in their place."""
        return ((1 << self.fields[name].width) - 1) << self.shifts[name]

    def reader(self, name: str) -> Callable[[int], int]:
        shift, ones = self.shifts[name], (1 << self.fields[name].width) - 1

        def read(word: int) -> int:
            return word >> shift & ones

        return Instruction("read_field", shift, ones, in_python=read)

    def packer(self) -> Callable[..., int]:
        """Takes a number for each field, highest first."""

        def pack(*numbers: Any) -> int:
            return sum(itertools.starmap(operator.lshift, zip(numbers, self.shifts.values(), strict=True)))

        return Instruction("pack_fields", self, in_python=pack)
