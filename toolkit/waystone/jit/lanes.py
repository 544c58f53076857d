"""64 floats that compiled code works on at once, in whatever vector registers the processor has.

Sums are never reordered. So all processors that can multiply and add in one step, as x86 since 2013 and all of 64-bit
ARM can, give the very same bits.
"""

from collections.abc import Callable
from typing import NewType

from waystone.jit.declaring import Instruction
from waystone.jit.structs import Floats

LANES = 64  # as many as a bit set has members
Lanes = NewType("Lanes", object)

# Floats stand for their first 64 numbers.
onward: Callable[[Floats, int], Floats] = Instruction("onward")  # the Floats from an index on
lanes_of: Callable[[Floats], Lanes] = Instruction("lanes_of")
put: Callable[[Floats, Lanes], None] = Instruction("put")
zeros: Callable[[], Lanes] = Instruction("zeros")
plus_row: Callable[[Lanes, Floats, float], Lanes] = Instruction("plus_row")  # total + floats * factor
relu: Callable[[Lanes, Lanes], Lanes] = Instruction("relu")  # the first, with 0 where the second is not above 0
dot: Callable[[Lanes, Lanes], float] = Instruction("dot")
nonzero: Callable[[Floats], int] = Instruction("nonzero")  # a bit set
