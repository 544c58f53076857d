"""How compiled code calls declared functions and instructions.

A declared function has one signature, so a call needs only its symbol. That lets each function be translated by itself,
in any order, and lets functions call each other in circles.
"""

import functools
from collections.abc import Callable
from typing import Any, get_type_hints

from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import lower_builtin, typeof_impl

from waystone.jit.compiler import bit_code, lane_code, struct_code  # noqa: F401 - numba's extensions work by import
from waystone.jit.compiler.values import DEFINITIONS, Build, defines, numba_type
from waystone.jit.declaring import Declared, Instruction


@functools.cache
def signature_of(declared: Declared) -> Any:
    hints = get_type_hints(declared.function)
    return numba_type(hints.pop("return"))(*map(numba_type, hints.values()))


def _call(declared: Declared, context: Any, builder: Any, *values: Any) -> Any:
    signature, convention = signature_of(declared), context.call_conv
    function = builder.function
    if declared.symbol != f"{context.fndesc.modname}.{context.fndesc.qualname}":
        kind = convention.get_function_type(signature.return_type, signature.args)
        function = cgutils.get_or_insert_function(builder.module, kind, declared.symbol)
    status, result = convention.call_function(builder, function, signature.return_type, signature.args, values)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


@defines
def switch(*functions_and_types: Any) -> tuple[Any, Build]:
    functions = functions_and_types[:-2]
    signature = signature_of(functions[0])

    def build(context: Any, builder: Any, number: Any, argument: Any) -> Any:
        result = cgutils.alloca_once(builder, context.get_value_type(signature.return_type))
        for index, function in enumerate(functions):
            with builder.if_then(builder.icmp_signed("==", number, number.type(index))):
                builder.store(_call(function, context, builder, argument), result)
        return builder.load(result)

    return signature.return_type(types.int64, *signature.args), build


@defines
def trace(*kinds: Any) -> tuple[Any, Build]:
    form = " ".join(["%lld"] * len(kinds)) + "\n"
    return types.none(*[types.int64] * len(kinds)), lambda _, builder, *values: cgutils.printf(builder, form, *values)


def _function_type(name: str, define: Callable[..., tuple[Any, Build]]) -> Any:
    class Template(templates.AbstractTemplate):
        key = name

        def generic(self, given: Any, keywords: Any) -> Any:
            signature = define(*given)[0]
            fits = len(given) == len(signature.args) and all(map(self.context.can_convert, given, signature.args))
            return signature if fits and not keywords else None

    @lower_builtin(name, types.VarArg(types.Any))
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = define(*signature.args)[1](context, builder, *values)
        return context.get_dummy_value() if signature.return_type == types.none else result

    return types.Function(Template)


@functools.cache
def _type_of(callee: Declared | Instruction) -> Any:
    if isinstance(callee, Instruction):
        define = functools.partial(DEFINITIONS[callee.name], *callee.settings)
        return _function_type(f"{callee.name} at {id(callee)}", define)
    return _function_type(callee.symbol, lambda *_: (signature_of(callee), functools.partial(_call, callee)))


for _kind in Declared, Instruction:
    typeof_impl.register(_kind)(lambda callee, _: _type_of(callee))
