"""From the bitcode of several modules to one object file, optimised as a whole."""

from collections.abc import Sequence

import llvmlite.binding as llvm

from waystone.jit.compiler.translating import keep_private
from waystone.jit.processor import target_machine

C_LIBRARY = {"exp", "log", "memcpy", "memmove", "memset", "pow", "printf", "sqrt"}


def link(bitcodes: Sequence[bytes], kernels: set[str]) -> bytes:
    machine = target_machine()
    whole, *others = map(llvm.parse_bitcode, bitcodes)
    for module in others:
        whole.link_in(module)
    keep_private(whole, kernels)
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = options.slp_vectorization = False  # loops over bit sets gain nothing from them
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(whole, builder)
    outside = {value.name for value in (*whole.functions, *whole.global_variables) if value.is_declaration}
    if missing := sorted(name for name in outside - C_LIBRARY if not name.startswith("llvm.")):
        raise TypeError(f"a kernel runs without Python and numba, so it cannot use {', '.join(missing)}")
    return machine.emit_object(whole)
