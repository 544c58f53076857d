"""Hidden drafts of files and folders. They go when their writer ends, or if it is killed, with the next writer."""

import functools
import os
import platform
import re
import secrets
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from waystone.support.processes.signals import before_ending

_DRAFT = re.compile(r"\..+\.(?:(?P<machine>[0-9a-f]{8})-(?P<process>\d+)-)?[0-9a-f]{8}\.part")
_MACHINE = f"{zlib.crc32(platform.node().encode()):08x}"
FORSAKEN_SECONDS = 7 * 86_400  # without a change, after which a draft of an unknown process counts as left behind


def _remove(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        draft.unlink()


def _is_left_behind(draft: Path, name: re.Match[str]) -> bool:
    if name["machine"] != _MACHINE:  # as on a network drive
        return draft.lstat().st_mtime < time.time() - FORSAKEN_SECONDS
    import psutil

    try:
        return psutil.Process(int(name["process"])).status() == psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)


@functools.lru_cache(64)
def _sweep(folder: Path, second: int) -> None:
    """Remove the drafts of killed runs. The cache spares a script that writes many files a listing for each."""
    with suppress(OSError):
        for name in filter(None, map(_DRAFT.fullmatch, os.listdir(folder))):
            if _is_left_behind(folder / name[0], name):
                _remove(folder / name[0])


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """A free name in the target's folder. Whatever has that name at the end of the block is removed."""
    os.makedirs(target.parent, exist_ok=True)
    _sweep(target.parent, int(time.monotonic()))
    draft = target.with_name(f".{target.name[:50]}.{_MACHINE}-{os.getpid()}-{secrets.token_hex(4)}.part")
    with before_ending(functools.partial(_remove, draft)):
        try:
            yield draft
        finally:
            _remove(draft)
