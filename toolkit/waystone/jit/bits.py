"""Sets of up to 64 things in one int64, and the wrapping arithmetic of hashes.

Kernels use signed words throughout, because numba turns a mix of signed and unsigned into floats.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

_WORD, _WIDE = ir.IntType(64), ir.IntType(128)


def _unary(build: Callable[..., Any]) -> Callable[[int], int]:
    def define(typing_context: Any, a: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, args: build(builder, *args)

    return intrinsic(define)


def _binary(build: Callable[..., Any]) -> Callable[[int, int], int]:
    def define(typing_context: Any, a: Any, b: Any) -> Any:
        return types.int64(types.int64, types.int64), lambda context, builder, signature, args: build(builder, *args)

    return intrinsic(define)


def _lowest(builder: Any, word: Any) -> Any:
    return builder.cttz(word, ir.IntType(1)(0))


def _without_lowest(builder: Any, word: Any) -> Any:
    return builder.and_(word, builder.sub(word, _WORD(1)))


def _scramble(builder: Any, word: Any) -> Any:
    word = builder.add(word, _WORD(0x9E3779B97F4A7C15))
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        word = builder.mul(builder.xor(word, builder.lshr(word, _WORD(shift))), _WORD(factor))
    return builder.xor(word, builder.lshr(word, _WORD(31)))


def _fold(builder: Any, a: Any, b: Any) -> Any:
    product = builder.mul(builder.zext(a, _WIDE), builder.zext(b, _WIDE))
    return builder.xor(builder.trunc(product, _WORD), builder.trunc(builder.lshr(product, _WIDE(64)), _WORD))


size = _unary(lambda builder, word: builder.ctpop(word))
lowest = _unary(_lowest)
has = _binary(lambda builder, word, member: builder.and_(builder.lshr(word, member), _WORD(1)))  # 1 or 0
without_lowest = _unary(_without_lowest)
bit_length = _unary(lambda builder, word: builder.sub(_WORD(64), builder.ctlz(word, ir.IntType(1)(0))))
reversed_bits = _unary(lambda builder, word: builder.bitreverse(word))
scramble = _unary(_scramble)  # SplitMix64's finaliser: one to one, and every bit moves every other
fold = _binary(_fold)  # the two halves of the 128-bit product, xored
next_subset = _binary(lambda builder, part, whole: builder.and_(builder.sub(part, _WORD(1)), whole))  # down to 0
wrapping_add = _binary(lambda builder, a, b: builder.add(a, b))  # numba's own + may assume no overflow


# Digits of pi and the wyrand generator's step: any odd numbers with well-mixed bits would do for hashing.
SALT, PEPPER, STIR = 0x243F6A8885A308D3, 0x13198A2E03707344, 0x2D358DCCAA6C78A5


def word_of(indices: Iterable[int]) -> int:
    """The int64 that holds these members, for filling structs from Python."""
    word = sum(1 << index for index in set(indices))
    return word - (word >> 63 << 64)


class _MembersType(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(_MembersType)
class _MembersModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _WORD.as_pointer())


def _members(typing_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return cgutils.alloca_once_value(builder, args[0])

    return _MembersType()(types.int64), generate


members: Callable[[int], Iterator[int]] = intrinsic(_members)  # for card in members(cards): lowest first


@lower_builtin("iternext", _MembersType)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    rest = builder.load(args[0])
    result.set_valid(builder.icmp_unsigned("!=", rest, _WORD(0)))
    result.yield_(_lowest(builder, rest))
    builder.store(_without_lowest(builder, rest), args[0])


def numbers_in(word: int) -> Iterator[int]:
    """For Python: the members of a set, lowest first."""
    word &= (1 << 64) - 1
    while word:
        yield (word & -word).bit_length() - 1
        word &= word - 1
