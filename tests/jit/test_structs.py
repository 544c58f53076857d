"""Structs, bit fields and switches, as Python and compiled code each see them."""

from typing import Annotated

import numpy as np
import pytest

from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import has, members
from waystone.jit.declaring import helper, kernel, switch
from waystone.jit.machine_code import load
from waystone.jit.structs import Bytes, Ints, Struct, assign, clear, eight_bytes, peek, words_of


class Pair(Struct):
    left: Annotated[int, "the left one"]
    right: Annotated[int, "the right one"]


class Box(Struct):
    small: Annotated[Bytes, 9]
    count: Annotated[int, "how many"]
    weight: float = 0.5
    grid: Annotated[Ints, 2, 3]
    pair: Pair
    pairs: Annotated[list[Pair], 2]
    shared: Ints
    rows: list[Pair]


WORD = Layout(top=Bits(16), middle=Bits(44), low=Bits(4, most=15))
word_of = WORD.packer()
top_of, middle_of, low_of = map(WORD.reader, WORD.fields)


@kernel
def fill(box: Box) -> int:
    box.small[0], box.count, box.grid[1][2] = 200, box.small[1], 7
    box.weight *= 3
    box.pair.right = peek(box.shared, 1)
    assign(box.pairs[1], box.pair)
    assign(box.rows[2], box.pair)
    clear(box.pairs[0])
    words, count = words_of(box.pair)
    box.shared[0] = words[0] + words[1] + 100 * count
    return eight_bytes(box.small)


@kernel
def read_at(box: Box, member: int, index: int) -> int:
    if member == 0:
        return box.small[index]
    if member == 1:
        return box.grid[1][index]
    return box.shared[index] if member == 2 else box.rows[index].left


@kernel
def repacked(word: int, low: int) -> tuple[int, int, int]:
    total = 0
    for member in members(low):
        total += member * has(low, member)
    return word_of(top_of(word), middle_of(word), low), low_of(word), total


@helper
def left(pair: Pair) -> int:
    return pair.left


@helper
def right(pair: Pair) -> int:
    return pair.right


either = switch([left, right])


@kernel
def side(pair: Pair, number: int) -> int:
    return either(number, pair)


@helper
def is_even(number: int) -> bool:
    return number == 0 or is_odd(number - 1)


@kernel
def is_odd(number: int) -> bool:
    return number != 0 and is_even(number - 1)


@pytest.fixture
def box():
    load(fill, read_at)
    box = Box()
    box.shared, box.rows = np.array([0, 5]), Pair.array(3)
    return box


def test_both_sides_see_the_same_memory(box):
    box.small[1], box.pair.left, box.pairs[0].left = -3, 4, 9
    assert fill(box) == int.from_bytes([200, 253], "little")
    assert (box.small[0], box.count, box.weight, box.grid.tolist()) == (-56, -3, 1.5, [[0, 0, 0], [0, 0, 7]])
    assert [(pair.left, pair.right) for pair in box.pairs] == [(0, 0), (4, 5)]
    assert (box.shared.tolist(), box.rows.tolist()) == ([209, 5], [(0, 0), (0, 0), (4, 5)])


def test_a_clone_has_its_own_members_and_borrows_the_same_arrays(box):
    twin = box.clone()
    fill(twin)
    assert (box.weight, twin.weight, box.shared[0]) == (0.5, 1.5, 205)


@pytest.mark.parametrize(("member", "length"), list(enumerate([9, 3, 2, 3])))
def test_every_kind_of_index_is_checked(box, member, length):
    read_at(box, member, length - 1)
    for index in -1, length:
        with pytest.raises(IndexError):
            read_at(box, member, index)


@pytest.mark.parametrize(
    ("name", "array"), [("shared", np.zeros(3, np.int32)), ("shared", np.arange(6)[::2]), ("rows", np.arange(2))]
)
def test_only_a_contiguous_array_of_the_right_type_is_borrowed(name, array):
    with pytest.raises(TypeError, match=name):
        setattr(Box(), name, array)


def test_notes_are_found_within_structs():
    assert list(Box.notes().items())[:3] == [
        (("count",), "how many"),
        (("pair", "left"), "the left one"),
        (("pair", "right"), "the right one"),
    ]


def test_bit_fields_are_the_same_in_python_and_compiled():
    load(repacked)
    word = word_of(0x7FFF, 12345, 3)
    assert (top_of(word), middle_of(word), low_of(word)) == (0x7FFF, 12345, 3)
    assert repacked(word, 0b1010) == (word_of(0x7FFF, 12345, 10), 3, 1 + 3)
    assert repacked(-1, 15)[:2] == (-1, 15)
    with pytest.raises(OverflowError, match="low"):
        repacked(word, 16)


def test_a_layout_that_is_too_small_or_too_large_is_refused():
    with pytest.raises(ValueError, match="must hold 16"):
        Layout(value=Bits(4, most=16))
    with pytest.raises(ValueError, match="65 bits"):
        Layout(a=Bits(33), b=Bits(32))


def test_a_switch_calls_the_function_of_that_number():
    load(side)
    pair = Pair()
    pair.left, pair.right = 4, 5
    assert [side(pair, 0), side(pair, 1)] == [4, 5]


def test_functions_may_call_each_other_in_a_circle():
    load(is_odd)
    assert [is_odd(number) for number in range(4)] == [False, True, False, True]


def test_python_can_call_only_a_kernel_and_only_with_its_own_struct(box):
    for function in left, clear, lambda pair: read_at(pair, 0, 0):
        with pytest.raises(TypeError):
            function(Pair())
