"""Keeping a file that is about to be replaced.

Work is always kept. A picture, a report or a table can be made again, so it goes if waystone wrote it and nobody has
changed it since. To tell that, a ledger in the cache folder holds a hash of each. Losing it costs a needless backup.
"""

import filecmp
import hashlib
import itertools
import logging
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from waystone.support.files.cache_folder import cache_folder

LEDGER_ENTRIES = 200_000
NAMED_BACKUPS = 3


@contextmanager
def _ledger() -> Iterator[sqlite3.Connection]:
    path = cache_folder() / "outputs.sqlite"
    try:
        with closing(sqlite3.connect(path)) as ledger, ledger:
            ledger.execute("PRAGMA synchronous = OFF")
            ledger.execute("CREATE TABLE IF NOT EXISTS outputs (digest BLOB UNIQUE ON CONFLICT REPLACE)")
            yield ledger
    except sqlite3.DatabaseError as error:
        if not isinstance(error, sqlite3.OperationalError):  # damaged, not just busy
            with suppress(OSError):
                path.unlink()
        raise


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()[:16]


def _in_ledger(digests: Iterable[bytes]) -> set[bytes]:
    with suppress(sqlite3.Error), _ledger() as ledger:
        query = "SELECT 1 FROM outputs WHERE digest = ?"
        return {digest for digest in digests if ledger.execute(query, [digest]).fetchone()}
    return set()


def _enter_in_ledger(digests: Iterable[bytes]) -> None:
    with suppress(sqlite3.Error), _ledger() as ledger:
        ledger.executemany("INSERT INTO outputs VALUES (?)", ([digest] for digest in digests))
        ledger.execute("DELETE FROM outputs WHERE rowid < (SELECT max(rowid) FROM outputs) - ?", [LEDGER_ENTRIES])


def back_up(path: Path) -> Path:
    """Give the file a second name that is still free: NAME.bak, NAME.2.bak and so on."""
    suffixes = (".bak" if number == 1 else f".{number}.bak" for number in itertools.count(1))
    backup = next(name for suffix in suffixes if not os.path.lexists(name := path.with_name(path.name + suffix)))
    try:
        os.link(path, backup)
    except OSError:  # not every file system has links
        shutil.copy2(path, backup)
    return backup


def keep_users_files(replacements: Sequence[tuple[Path, Path]], *, are_work: bool) -> None:
    """Back up the target of each (draft, target), unless nothing is lost with it."""
    lost = [
        target
        for draft, target in replacements
        if target.is_file() and target.stat().st_size and not filecmp.cmp(draft, target, shallow=False)
    ]
    if not are_work:
        digests = {target: _digest(target) for target in lost}
        own = _in_ledger(digests.values())
        lost = [target for target in lost if digests[target] not in own]
        _enter_in_ledger(_digest(draft) for draft, _ in replacements)
    kept = [(target, back_up(target)) for target in lost]
    log = logging.getLogger("waystone")
    for target, backup in kept[:NAMED_BACKUPS]:
        log.warning("%s was there before. It is kept as %s.", target.name, backup.name)
    if len(kept) > NAMED_BACKUPS:
        log.warning("So are %d more files in that folder, each with .bak at the end.", len(kept) - NAMED_BACKUPS)
