"""What the page's screens hold, such as variations and half-solved puzzles. It outlasts the server and its address."""

import json
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from waystone.support.files.output import Writing, write_text

PARTS = ("settings", "setup", "analyse", "review", "puzzles")


class Workspace:
    """A hidden file for each part, beside the games. Only the page reads them, and it can do without."""

    def __init__(self, folder: Path) -> None:
        self.paths, self.lock = {part: folder / ".page" / f"{part}.json" for part in PARTS}, threading.Lock()

    def read(self) -> dict[str, Any]:
        parts = {}
        for part, path in self.paths.items():
            with suppress(OSError, ValueError, RecursionError):
                parts[part] = json.loads(path.read_bytes())
        return parts

    def write(self, part: str, value: Any) -> None:
        with self.lock:
            write_text(self.paths[part], json.dumps(value), Writing.EDIT)
