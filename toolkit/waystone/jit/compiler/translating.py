"""From a module's declared functions to LLVM's bitcode, by numba, which is kept from optimising and from linking."""

from collections.abc import Sequence
from typing import Any

from numba.core import codegen, compiler, cpu
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from waystone.jit.compiler.calls import signature_of
from waystone.jit.declaring import CHECKED, Declared


class _Collector(codegen.JITCodeLibrary):
    """Takes one function's code as numba writes it."""

    def add_llvm_module(self, module: Any) -> None:
        module.data_layout = self._final_module.data_layout
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True

    def module(self) -> Any:
        """The code, with the functions of numba's own that it calls."""
        for library in dict.fromkeys(self._linking_libraries):
            self._final_module.link_in(library._get_module_for_linking(), preserve=True)
        return self._final_module


def keep_private(module: Any, symbols: set[str]) -> None:
    """All but those."""
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in symbols:
            value.linkage = "internal"


def _flags(declared: Declared) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"  # so a division is not checked
    flags.boundscheck, flags.forceinline = bool(CHECKED), declared.is_inline
    flags.fastmath = cpu.FastMathOptions({"arcp"} if declared.is_rough else False)
    return flags


def _translated(declared: Declared) -> Any:
    typing, target, signature = cpu_target.typing_context, cpu_target.target_context, signature_of(declared)
    collector = _Collector(target.codegen(), declared.symbol)
    result = compiler.compile_extra(
        typing, target, declared.function, signature.args, signature.return_type, _flags(declared), {}, collector
    )
    module = collector.module()
    module.get_function(result.fndesc.llvm_func_name).name = declared.symbol
    keep_private(module, {declared.symbol})  # numba numbers its own functions, differently in each process
    return module


def translate(functions: Sequence[Declared]) -> bytes:
    with global_compiler_lock:
        whole, *others = map(_translated, functions)
    for module in others:
        whole.link_in(module)
    return whole.as_bitcode()
