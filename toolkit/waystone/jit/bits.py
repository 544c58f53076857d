"""Sets of up to 64 things in one int64, and the wrapping arithmetic of hashes.

Kernels use signed words throughout, because numba turns a mix of signed and unsigned into floats.
"""

from collections.abc import Callable, Iterable, Iterator

from waystone.jit.declaring import Instruction

Unary = Callable[[int], int]
Binary = Callable[[int, int], int]

size: Unary = Instruction("size")
lowest: Unary = Instruction("lowest")
has: Binary = Instruction("has")  # has(word, member): 1 or 0
without_lowest: Unary = Instruction("without_lowest")
bit_length: Unary = Instruction("bit_length")
reversed_bits: Unary = Instruction("reversed_bits")
members: Callable[[int], Iterator[int]] = Instruction("members")  # for card in members(cards): lowest first
next_subset: Binary = Instruction("next_subset")  # next_subset(part, whole): down to 0
scramble: Unary = Instruction("scramble")  # SplitMix64's finaliser: one to one, and every bit moves every other
fold: Binary = Instruction("fold")  # the two halves of the 128-bit product, xored
wrapping_add: Binary = Instruction("wrapping_add")  # numba's own + may assume no overflow

# Digits of pi and the wyrand generator's step: any odd numbers with well-mixed bits would do for hashing.
SALT, PEPPER, STIR = 0x243F6A8885A308D3, 0x13198A2E03707344, 0x2D358DCCAA6C78A5


def word_of(indices: Iterable[int]) -> int:
    """The int64 that holds these members, for filling structs from Python."""
    word = sum(1 << index for index in set(indices))
    return word - (word >> 63 << 64)


def numbers_in(word: int) -> Iterator[int]:
    """The members of a set, lowest first. This one is for Python callers."""
    if word < 0:  # as a kernel gives a set with its 64th member
        word += 1 << 64
    while word:
        yield (word & -word).bit_length() - 1
        word &= word - 1
