"""Vectors of 64 floats, against numpy."""

from typing import Annotated

import numpy as np
import pytest

from waystone.jit.bits import word_of
from waystone.jit.declaring import kernel
from waystone.jit.lanes import LANES, dot, lanes_of, nonzero, onward, plus_row, put, relu
from waystone.jit.machine_code import load
from waystone.jit.structs import Floats, Single, Struct, blank_over


class Sums(Struct):
    odd: Single  # so that the vectors are not aligned
    rows: Annotated[Floats, 2, LANES]
    long: Annotated[Floats, 2 * LANES]
    result: Annotated[Floats, LANES]


class Named(Struct):
    first: Single
    rest: Annotated[Floats, 2]


_named = blank_over(Named, LANES)


@kernel
def combine(sums: Sums) -> tuple[float, int]:
    a, b = lanes_of(sums.rows[0]), lanes_of(sums.rows[1])
    put(sums.result, relu(plus_row(a, sums.rows[1], sums.odd), a))
    return dot(a, b), nonzero(onward(sums.long, LANES))


@kernel
def name(sums: Sums) -> None:
    named = _named(sums.long)
    named.first, named.rest[1] = 0.5, 2


def test_every_operation_agrees_with_numpy():
    load(combine)
    sums = Sums()
    sums.odd, sums.rows = 0.3, np.random.default_rng(1).normal(size=(2, LANES))
    sums.long[[3, LANES, LANES + 9, 2 * LANES - 1]] = -1
    product, members = combine(sums)
    a, b = sums.rows
    assert sums.result.tolist() == pytest.approx(np.where(a > 0, a + 0.3 * b, 0).tolist(), abs=1e-6)
    assert product == pytest.approx(float(a @ b), abs=1e-5)
    assert members == word_of([0, 9, 63])


def test_floats_are_blanked_and_named():
    load(name)
    sums = Sums()
    sums.long[:] = 7
    name(sums)
    assert sums.long.tolist() == [0.5, 0, 2, *[0] * (LANES - 3), *[7] * LANES]
    with pytest.raises(AssertionError, match="Named has too many numbers"):
        blank_over(Named, 2)
