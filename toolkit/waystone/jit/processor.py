"""This machine's processor, as LLVM knows it."""

import functools
from typing import Any

import llvmlite.binding as llvm


@functools.cache
def processor() -> tuple[str, str, str]:
    """The system, the model and the features. Machine code is only run where all three are those it was made for."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), ",".join(sorted(features.split(",")))


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, model, features = processor()
    target = llvm.Target.from_triple(triple)
    relocation = "static" if target.name.startswith("x86") else "pic" if target.name.startswith("ppc") else "default"
    return target.create_target_machine(model, features, opt=2, reloc=relocation, codemodel="jitdefault", jit=True)
