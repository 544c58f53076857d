"""Compiled functions on disk, a file each. numba's own cache trusts what it reads, and knows only one source file."""

import functools
import hashlib
import logging
import pickle
import re
import secrets
import shutil
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, serialize

from waystone.jit.cache_folder import cache_folder

CHECKSUM_BYTES = hashlib.sha256().digest_size
KEPT_VERSIONS, KEPT_SECONDS = 6, 60 * 86_400  # of one function; and since a file was last used
_IMPORT = re.compile(rb"^from (waystone[\w.]+) import", re.MULTILINE)


@functools.cache
def _source(path: str) -> tuple[bytes, list[str]]:
    """A file's hash, and the files of waystone's that it imports from."""
    text = Path(path).read_bytes()
    modules = (sys.modules.get(name.decode()) for name in _IMPORT.findall(text))
    return hashlib.sha256(text).digest(), [module.__file__ for module in modules if module and module.__file__]


@functools.cache
def _version(path: str, processor: tuple[str, ...]) -> str:
    """Of all that the machine code of a file's functions depends on. One game's sources are not among another's."""
    sources = [path]
    for source in sources:
        sources += [imported for imported in dict.fromkeys(_source(source)[1]) if imported not in sources]
    setting = sys.version, numba.__version__, bool(numba.config.BOUNDSCHECK), processor
    return hashlib.sha256(repr([setting, *(_source(source)[0] for source in sources)]).encode()).hexdigest()[:16]


def prune(folder: Path) -> None:
    """Remove what has not been used for long, and all but the last few versions of each function."""
    too_old, versions = time.time() - KEPT_SECONDS, Counter[str]()
    with suppress(OSError):
        for used, file in sorted(((file.stat().st_mtime, file) for file in folder.glob("kernels/*")), reverse=True):
            versions[file.stem] += 1
            if used < too_old or versions[file.stem] > KEPT_VERSIONS:
                file.unlink()
        for old in folder.glob("[0-9a-f]" * 16):  # release 0.1 kept a folder of numba's files for each version
            files = [file for file in old.rglob("*") if file.is_file()]
            if files and all(file.suffix in (".nbi", ".nbc") and file.stat().st_mtime < too_old for file in files):
                shutil.rmtree(old)


@functools.cache
def _before_compiling(notice: str) -> None:
    logging.getLogger("waystone").info(notice)
    prune(cache_folder())


class CheckedCache(caching.NullCache):
    """A file that fails its checksum is never loaded. The function is compiled again, and the file replaced."""

    def __init__(self, function: Any) -> None:
        self.function = function
        self.path = Path()
        self.payload: bytes | None = None

    def _checksum(self, payload: bytes) -> bytes:
        return hashlib.sha256(self.path.name.encode() + payload).digest()

    def fetch(self, context: Any) -> bool:
        """Read the function's file, if there is a sound one. This comes before numba asks for anything."""
        version = _version(self.function.__code__.co_filename, context.codegen().magic_tuple())
        self.path = cache_folder() / "kernels" / f"{self.function.__module__}.{self.function.__name__}.{version}"
        try:
            data = self.path.read_bytes()
        except OSError:
            _before_compiling("Compiling kernels for this machine. Later runs start at once.")
            return False
        if data[:CHECKSUM_BYTES] != self._checksum(data[CHECKSUM_BYTES:]):
            _before_compiling("The kernel cache is damaged. Compiling the kernels again.")
            return False
        with suppress(OSError):
            self.path.touch()
        self.payload = data[CHECKSUM_BYTES:]
        return True

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        payload, self.payload = self.payload, None
        return payload and compiler.CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        payload = serialize.dumps(compiled._reduce())
        with suppress(OSError):  # without a cache, the next run only compiles again
            self.path.parent.mkdir(parents=True, exist_ok=True)
            draft = self.path.with_suffix(f".{secrets.token_hex(4)}")
            draft.write_bytes(self._checksum(payload) + payload)
            draft.replace(self.path)

    def flush(self) -> None:
        self.path.unlink(missing_ok=True)
