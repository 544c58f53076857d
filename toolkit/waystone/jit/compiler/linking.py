"""From the bitcode of several modules to one object file, optimised as a whole."""

from collections.abc import Sequence

import llvmlite.binding as llvm

from waystone.jit.compiler.translating import keep_private
from waystone.jit.processor import foreign_machine, target_machine

C_LIBRARY = {"exp", "log", "memcpy", "memmove", "memset", "pow", "printf", "sqrt"}
APPLE_LIBRARY = {"bzero", "memset_pattern16"}  # LLVM turns loops that fill memory into these, where the system has them


def link(bitcodes: Sequence[bytes], kernels: set[str], triple: str | None = None) -> bytes:
    """Link an object file for this machine, or as a test for the system of that `triple`."""
    machine = target_machine() if triple is None else foreign_machine(triple)
    whole, *others = map(llvm.parse_bitcode, bitcodes)
    for module in others:
        whole.link_in(module)
    whole.triple, whole.data_layout = machine.triple, str(machine.target_data)
    keep_private(whole, kernels)
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = options.slp_vectorization = False  # loops over bit sets gain nothing from them
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(whole, builder)
    outside = {value.name for value in (*whole.functions, *whole.global_variables) if value.is_declaration}
    available = C_LIBRARY | APPLE_LIBRARY if "-apple-" in machine.triple else C_LIBRARY
    if missing := sorted(name for name in outside - available if not name.startswith("llvm.")):
        raise TypeError(f"a kernel runs without Python and numba, so it cannot use {', '.join(missing)}")
    return machine.emit_object(whole)
