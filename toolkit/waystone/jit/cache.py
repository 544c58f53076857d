"""Compiled functions on disk, a file each. numba's own cache trusts what it reads, and knows only one source file."""

import functools
import hashlib
import logging
import pickle
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, serialize

from waystone.jit.cache_folder import cache_folder

KERNEL_SOURCES = (
    "jit/*.py",
    "contract/compiled/*.py",
    "games/*/kernels/*.py",
    "games/*/cards.py",
    "contract/policies.py",
)
CHECKSUM_BYTES = hashlib.sha256().digest_size


@functools.cache
def _kernel_folder(processor: tuple[str, ...]) -> Path:
    """Named by everything that the machine code depends on."""
    package = Path(__file__).parents[1]
    digest = hashlib.sha256(repr((sys.version, numba.__version__, bool(numba.config.BOUNDSCHECK), processor)).encode())
    for pattern in KERNEL_SOURCES:
        for source in sorted(package.glob(pattern)):
            digest.update(source.read_bytes())
    return cache_folder() / digest.hexdigest()[:16]


@functools.cache
def _say_once(notice: str) -> None:
    logging.getLogger("waystone").info(notice)


class CheckedCache(caching.NullCache):
    """A file that fails its checksum is never loaded. The function is compiled again, and the file replaced."""

    def __init__(self, function: Any) -> None:
        own_source = hashlib.sha256(Path(function.__code__.co_filename).read_bytes()).hexdigest()[:8]
        self.name = f"{function.__module__}.{function.__qualname__}.{own_source}"

    def _path(self, codegen: Any) -> Path:
        return _kernel_folder(codegen.magic_tuple()) / self.name

    def _checksum(self, payload: bytes) -> bytes:
        return hashlib.sha256(self.name.encode() + payload).digest()

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            data = self._path(context.codegen()).read_bytes()
        except OSError:
            _say_once("Compiling kernels for this machine. Later runs start at once.")
            return None
        checksum, payload = data[:CHECKSUM_BYTES], data[CHECKSUM_BYTES:]
        if checksum != self._checksum(payload):
            _say_once("The kernel cache is damaged. Compiling the kernels again.")
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        path, payload = self._path(compiled.codegen), serialize.dumps(compiled._reduce())
        with suppress(OSError):  # without a cache, the next run only compiles again
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
            draft.write_bytes(self._checksum(payload) + payload)
            draft.replace(path)
