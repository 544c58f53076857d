"""This machine's processor, as LLVM knows it."""

import functools
from typing import Any

import llvmlite.binding as llvm

from waystone.support.messages.errors import EngineError


@functools.cache
def processor() -> tuple[str, str, str]:
    """The system, the model and the features. Machine code is only run where all three are those it was made for."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), ",".join(sorted(features.split(",")))


def _machine(triple: str, model: str = "", features: str = "") -> Any:
    target = llvm.Target.from_triple(triple)
    relocation = "static" if target.name.startswith("x86") else "pic" if target.name.startswith("ppc") else "default"
    return target.create_target_machine(model, features, opt=2, reloc=relocation, codemodel="jitdefault", jit=True)


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return _machine(*processor())


def foreign_machine(triple: str) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return _machine(triple)


def require_executable_memory() -> None:
    """Where the system forbids it, calling a kernel would crash the process."""
    try:
        llvm.check_jit_execution()
    except OSError as error:
        raise EngineError(
            f"this system does not let waystone run its compiled code: {error.strerror or error}. Allow executable "
            "memory for Python, in SELinux or in the service's MemoryDenyWriteExecute."
        ) from None
