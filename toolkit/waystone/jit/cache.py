"""Compiled code on disk: in the installed package, or else in the cache. A file's name says what it was made from."""

import functools
import hashlib
import re
import secrets
import shutil
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import llvmlite

from waystone.jit.cache_folder import cache_folder
from waystone.jit.declaring import CHECKED
from waystone.jit.processor import processor

SHIPPED = Path(__file__).with_name("machine-code")  # a wheel has it, and a checkout does not
CHECKSUM_BYTES = hashlib.sha256().digest_size
KEPT_VERSIONS, KEPT_SECONDS = 6, 60 * 86_400  # of one module; and since a file was last used
_IMPORT = re.compile(rb"^from ([\w.]+) import", re.MULTILINE)


@functools.cache
def _source(path: str) -> tuple[bytes, list[str]]:
    """A file's hash, and the files that it imports from, if they are waystone's or lie beside it."""
    text = Path(path).read_bytes()
    files = {name: getattr(sys.modules.get(name.decode()), "__file__", None) for name in _IMPORT.findall(text)}
    own = [
        it
        for name, it in files.items()
        if it and (name.startswith(b"waystone.") or Path(it).parent == Path(path).parent)
    ]
    return hashlib.sha256(text).digest(), own


@functools.cache
def version_of(path: str) -> str:
    """Of all that the code of a file's functions depends on. One game's sources are not among another's."""
    sources = [path]
    for source in sources:
        sources += [imported for imported in dict.fromkeys(_source(source)[1]) if imported not in sources]
    sources += sorted(map(str, Path(__file__).with_name("compiler").glob("*.py")))
    setting = llvmlite.__version__, CHECKED, processor()
    return hashlib.sha256(repr([setting, *(_source(source)[0] for source in sources)]).encode()).hexdigest()[:16]


def _checksum(name: str, code: bytes) -> bytes:
    return hashlib.sha256(name.encode() + code).digest()


def _read(path: Path) -> bytes | None:
    """A file that fails its checksum is never loaded."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    code = data[CHECKSUM_BYTES:]
    return code if data[:CHECKSUM_BYTES] == _checksum(path.name, code) else None


def kept_code() -> Path:
    return cache_folder() / "kernels"


def fetch(name: str) -> bytes | None:
    if code := _read(SHIPPED / name):
        return code
    if code := _read(kept_code() / name):
        with suppress(OSError):
            (kept_code() / name).touch()
    return code


def store(folder: Path, name: str, code: bytes) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    draft = (folder / name).with_suffix(f".{secrets.token_hex(4)}")
    draft.write_bytes(_checksum(name, code) + code)
    draft.replace(folder / name)


def prune(folder: Path) -> None:
    """Remove what has not been used for long, and all but the last few versions of each module."""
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
