"""Linking the kernels for systems other than this one, which LLVM can do anywhere."""

import os
import subprocess
import sys

import pytest

# Without the tests' index checks, which keep LLVM from seeing a loop as a fill.
PROGRAM = """
import sys
from waystone.games.precompiling import all_units
from waystone.jit import cache
from waystone.jit.building import bitcode_files, build
from waystone.jit.compiler.linking import link

build(all_units())
for unit in all_units():
    bitcodes = [cache.fetch(name) for name in bitcode_files(unit)]
    print(link(bitcodes, {kernel.symbol for kernel in unit.kernels}, sys.argv[1])[:4].hex())
"""
MACH_O, ELF = "cffaedfe", "7f454c46"  # llvmlite writes ELF for Windows too
TRIPLES = {
    "x86_64-apple-darwin23.0.0": MACH_O,
    "arm64-apple-darwin23.0.0": MACH_O,
    "x86_64-pc-windows-msvc-elf": ELF,
    "aarch64-unknown-linux-gnu": ELF,
}
SIMILAR = "x86_64-apple-darwin23.0.0", "aarch64-unknown-linux-gnu"  # their systems and processors are in the others


@pytest.mark.parametrize(
    "triple", [pytest.param(it, marks=([pytest.mark.exhaustive] if it in SIMILAR else [])) for it in TRIPLES]
)
@pytest.mark.slow
def test_every_kernel_links(triple):
    words, environment = [sys.executable, "-c", PROGRAM, triple], os.environ | {"NUMBA_BOUNDSCHECK": "0"}
    done = subprocess.run(words, env=environment, capture_output=True, text=True)
    assert (done.returncode, set(done.stdout.split())) == (0, {TRIPLES[triple]}), done.stderr
