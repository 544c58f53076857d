"""Folders to which one run after another adds files, such as puzzles or records of games."""

import hashlib
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from waystone.support.files.output import filling, utf_8
from waystone.support.files.reading import FilePath
from waystone.support.messages.words import plural


class Collection:
    """A file that the folder has already, under any name, is not added again. So a repeated run changes nothing."""

    def __init__(self, folder: Path, draft: Path) -> None:
        self.draft, self.added = draft, 0
        files = [path for path in folder.glob("[!.]*.toml") if path.is_file()]
        self.earlier = [path.name for path in files]
        self._by_content = {hashlib.sha256(path.read_bytes()).digest(): path.name for path in files}

    def last_number(self, pattern: str) -> int:
        """The highest that the pattern's group finds at the start of an earlier file's name, or else 0."""
        return max((int(found[1]) for name in self.earlier if (found := re.match(pattern, name))), default=0)

    def add(self, name: str, text: str) -> str:
        """Gives the name under which the folder has that text."""
        data = utf_8(text)
        if twin := self._by_content.get(hashlib.sha256(data).digest()):
            return twin
        (self.draft / name).write_bytes(data)
        self.added += 1
        return name


@contextmanager
def adding_to(path: FilePath, noun: str) -> Iterator[Collection]:
    """The files appear if the block ends well. If there were some before, it says what the folder now holds."""
    with filling(path) as draft:
        collection = Collection(Path(path), draft)
        yield collection
    if earlier := len(collection.earlier):
        logging.getLogger("waystone").warning(
            "Added %s to %s, which held %s before and now holds %s.",
            *(
                plural(collection.added, f"new {noun}"),
                path,
                plural(earlier, "TOML file"),
                f"{earlier + collection.added:,}",
            ),
        )
