"""Noticing that somebody else has changed a file between reading and writing it (optimistic locking)."""

import hashlib
import os
from contextlib import AbstractContextManager
from dataclasses import dataclass

from waystone.support.files.cache_folder import cache_folder
from waystone.support.files.locks import locked
from waystone.support.files.reading import FilePath


@dataclass
class Revision:
    """What a file held when it was last read or written. All records that come from one reading share this."""

    path: str
    digest: bytes | None = None  # None until the file has been read or written

    @staticmethod
    def of(path: FilePath, text: str | None = None) -> "Revision":
        revision = Revision(os.path.realpath(path))
        if text is not None:
            revision.update(text)
        return revision

    def is_of(self, path: FilePath) -> bool:
        return self.path == os.path.realpath(path)

    def matches(self, text: str) -> bool:
        return self.digest == _digest(text)

    def update(self, text: str) -> None:
        self.digest = _digest(text)


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="backslashreplace")).digest()


def write_lock() -> AbstractContextManager[None]:
    """Held from the check of a file to its replacement. It lies in the cache, so that users' folders stay clean."""
    return locked(cache_folder() / "records.lock")
