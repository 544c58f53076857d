"""The instructions of `jit/bits.py` and `jit/bit_fields.py`."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from waystone.jit.bit_fields import Layout
from waystone.jit.compiler.values import WORD, Build, defines, writes
from waystone.jit.declaring import CHECKED

UNARY, BINARY = types.int64(types.int64), types.int64(types.int64, types.int64)
WIDE = ir.IntType(128)
DEFINED_FOR_ZERO = ir.IntType(1)(0)


@writes(UNARY)
def size(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


@writes(UNARY)
def lowest(builder: Any, word: Any) -> Any:
    return builder.cttz(word, DEFINED_FOR_ZERO)


@writes(BINARY)
def has(builder: Any, word: Any, member: Any) -> Any:
    return builder.and_(builder.lshr(word, member), WORD(1))


@writes(UNARY)
def without_lowest(builder: Any, word: Any) -> Any:
    return next_subset(builder, word, word)


@writes(UNARY)
def bit_length(builder: Any, word: Any) -> Any:
    return builder.sub(WORD(64), builder.ctlz(word, DEFINED_FOR_ZERO))


@writes(UNARY)
def reversed_bits(builder: Any, word: Any) -> Any:
    return builder.bitreverse(word)


@writes(BINARY)
def next_subset(builder: Any, part: Any, whole: Any) -> Any:
    return builder.and_(builder.sub(part, WORD(1)), whole)


@writes(UNARY)
def scramble(builder: Any, word: Any) -> Any:
    word = builder.add(word, WORD(0x9E3779B97F4A7C15))
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        word = builder.mul(builder.xor(word, builder.lshr(word, WORD(shift))), WORD(factor))
    return builder.xor(word, builder.lshr(word, WORD(31)))


@writes(BINARY)
def fold(builder: Any, a: Any, b: Any) -> Any:
    product = builder.mul(builder.zext(a, WIDE), builder.zext(b, WIDE))
    return builder.xor(builder.trunc(product, WORD), builder.trunc(builder.lshr(product, WIDE(64)), WORD))


@writes(BINARY)
def wrapping_add(builder: Any, a: Any, b: Any) -> Any:
    return builder.add(a, b)


class _MembersType(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(_MembersType)
class _MembersModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, WORD.as_pointer())


@writes(_MembersType()(types.int64))
def members(builder: Any, word: Any) -> Any:
    return cgutils.alloca_once_value(builder, word)


@lower_builtin("iternext", _MembersType)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    rest = builder.load(args[0])
    result.set_valid(builder.icmp_unsigned("!=", rest, WORD(0)))
    result.yield_(lowest(builder, rest))
    builder.store(without_lowest(builder, rest), args[0])


@defines
def read_field(shift: int, ones: int, *_: Any) -> tuple[Any, Build]:
    return UNARY, lambda _, builder, word: builder.and_(builder.lshr(word, WORD(shift)), WORD(ones))


@defines
def pack_fields(layout: Layout, *_: Any) -> tuple[Any, Build]:
    def build(context: Any, builder: Any, *numbers: Any) -> Any:
        word = WORD(0)
        for number, (name, bits) in zip(numbers, layout.fields.items(), strict=True):
            if CHECKED:
                with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", number, WORD(1 << bits.width))):
                    context.call_conv.return_user_exc(builder, OverflowError, (f"{name} does not fit its bits",))
            word = builder.or_(word, builder.shl(number, WORD(layout.shifts[name])))
        return word

    return types.int64(*[types.int64] * len(layout.fields)), build
