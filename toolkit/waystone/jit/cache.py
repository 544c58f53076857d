"""Compiled code on disk: in the installed package, or else in the cache. A file's name says what it was made from."""

import ast
import functools
import hashlib
import secrets
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import llvmlite

from waystone.jit.declaring import CHECKED
from waystone.jit.processor import processor
from waystone.support.files.cache_folder import cache_folder

PACKAGE = Path(__file__).parents[1]
SHIPPED = Path(__file__).with_name("machine-code")  # a wheel has it, and a checkout does not
CHECKSUM_BYTES = hashlib.sha256().digest_size
KEPT_VERSIONS, KEPT_SECONDS = 6, 60 * 86_400  # of one module; and since a file was last used


def _head(text: bytes) -> ast.Module:
    """A file's statements up to its last import. Parsing the rest too would slow every command's start."""
    end = text.find(b"\n\n", max(text.rfind(b"import"), 0))
    with suppress(SyntaxError):
        return ast.parse(text[:end] if end > 0 else text)
    return ast.parse(text)


def _imported_files(statements: list[ast.stmt], folder: Path) -> Iterator[str | None]:
    """The files of the imports that run with the module.

    A kernel cannot use one in a function, or one for type checkers.
    """
    for node in statements:
        if isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test):
            continue
        if isinstance(node, ast.If | ast.Try | ast.With):
            yield from _imported_files([*node.body, *getattr(node, "orelse", [])], folder)
        elif isinstance(node, ast.Import):
            yield from (_file_of(alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (_file_of(f"{node.module}.{alias.name}") or _file_of(f"{node.module}") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = folder.joinpath(*[".."] * (node.level - 1), *(node.module or "").split(".")).resolve()
            places = *(base / f"{alias.name}.py" for alias in node.names), base.with_suffix(".py"), base / "__init__.py"
            yield from (str(place) for place in places if place.is_file())


def _file_of(module: str) -> str | None:
    return getattr(sys.modules.get(module), "__file__", None)


@functools.cache
def _source(path: str) -> tuple[bytes, list[str]]:
    """A file's hash, and the files that it imports, if they are waystone's or its own game's, or lie beside it."""
    text, folder = Path(path).read_bytes(), Path(path).parent
    roots = [PACKAGE, *getattr(sys.modules.get("waystone.games"), "__path__", ())]
    files = (Path(file) for file in dict.fromkeys(_imported_files(_head(text).body, folder)) if file)
    own = [str(file) for file in files if file.parent == folder or any(map(file.is_relative_to, roots))]
    return hashlib.sha256(text).digest(), own


@functools.cache
def version_of(path: str) -> str:
    """A digest of all that the code of a file's functions depends on. One game's sources are not among another's."""
    sources = [path]
    for source in sources:
        sources += [imported for imported in _source(source)[1] if imported not in sources]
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
