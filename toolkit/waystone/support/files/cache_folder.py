"""Where compiled kernels are kept between runs."""

import atexit
import functools
import os
import shutil
import tempfile
from pathlib import Path

import platformdirs


def _writable(folder: Path) -> bool:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


@functools.cache
def cache_folder() -> Path:
    """The first that can be written: the user's choice, their cache folder, a folder among the temporary files."""
    chosen = os.environ.get("WAYSTONE_CACHE") or os.environ.get("NUMBA_CACHE_DIR")
    preferred = Path(chosen) if chosen else platformdirs.user_cache_path("waystone")
    if _writable(preferred):
        return preferred
    if hasattr(os, "getuid"):
        shared = Path(tempfile.gettempdir(), f"waystone-{os.getuid()}")
        # The cache holds code, so a folder that someone else could have filled will not do.
        if _writable(shared) and shared.lstat().st_uid == os.getuid() and not shared.lstat().st_mode & 0o022:
            return shared
    private = tempfile.mkdtemp(prefix="waystone-")
    atexit.register(shutil.rmtree, private, ignore_errors=True)
    return Path(private)
