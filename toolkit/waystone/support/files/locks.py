"""Locks between processes, also on a network drive that has none."""

import errno
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path


@contextmanager
def locked(path: Path, timeout: float = -1) -> Iterator[None]:
    """Raises TimeoutError if another holds the lock for longer. The lock of a process that has died is free again."""
    from filelock import FileLock, SoftFileLock

    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path, timeout))
        except OSError as error:
            if error.errno not in (errno.ENOLCK, errno.EOPNOTSUPP):
                raise
            stack.enter_context(SoftFileLock(path.with_name(f"{path.name}.pid"), timeout))
        yield
