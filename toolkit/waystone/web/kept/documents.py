"""The page's work, as one document for each game, analysis and puzzle.

A document is a text that only the page reads. Like a move, a change names the revision that it was made from. If
another tab has been quicker, it is refused, and the page merges the two.
"""

import hashlib
import json
import re
import threading
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter

from waystone.games.base.position import Record
from waystone.positions.dates import PLAYED
from waystone.reviews.judging.measurement import table_anywhere
from waystone.support.files.fields import as_text, whole_number
from waystone.support.files.output import Writing, write_text
from waystone.support.messages.errors import InputError
from waystone.support.messages.language import _
from waystone.web import replies
from waystone.web.replies import Json

IDENTITY = "id"  # in a record's info
SETTINGS = "settings"
_AN_IDENTITY = re.compile(r"[a-z0-9-]{1,60}")
_BLANK: Json = {"revision": 0, "kind": "", "title": "", "text": ""}


def game_identity(record: Record) -> str:
    """The same under any file name. A record that the page did not begin is known by its date and its start."""
    info, start = record.start.notes.info, record.start
    if re.fullmatch("[0-9a-f]{16}", own := str(info.get(IDENTITY))):
        return own
    seen = start.view_of(info["seat"] - 1) if info.get("seat") in range(1, len(start.players) + 1) else start
    return hashlib.sha256(json.dumps([info.get(PLAYED), table_anywhere(seen)], sort_keys=True).encode()).hexdigest()[
        :16
    ]


def puzzle_identity(key: str, *, is_own: bool = False) -> str:
    return f"own-{key}" if is_own else f"puzzle-{key}"


class Documents:
    """A hidden file for each, beside the games. One that is damaged counts as empty."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.lock = folder / ".page" / "work", threading.Lock()

    def _path(self, identity: str) -> Path:
        if not _AN_IDENTITY.fullmatch(identity):
            raise InputError(_("waystone has kept nothing under this address."))
        return self.folder / f"{identity}.json"

    def read(self, identity: str) -> Json:
        path = self._path(identity)
        with suppress(OSError, ValueError, RecursionError, LookupError, TypeError):
            stored = json.loads(path.read_bytes())
            return {key: type(blank)(stored[key]) for key, blank in _BLANK.items()}
        return dict(_BLANK)

    def write(self, identity: str, revision: int, text: str, kind: str = "", title: str = "") -> Json:
        """Gives the new revision. If the document is no longer at that one, it gives the document with its `text`."""
        with self.lock:
            if (stored := self.read(identity))["revision"] != revision:
                return stored
            document = {"revision": revision + 1, "kind": kind, "title": title, "text": text}
            write_text(self._path(identity), json.dumps(document), Writing.EDIT)
            return {"revision": revision + 1}

    def listed(self) -> list[replies.KeptWork]:
        """Those that have a kind, the latest first."""
        found: list[replies.KeptWork] = []
        for path in self.folder.glob("*.json"):
            if _AN_IDENTITY.fullmatch(path.stem) and (own := self.read(path.stem))["kind"]:
                found.append(
                    {"identity": path.stem, "kind": own["kind"], "title": own["title"], "time": path.stat().st_mtime}
                )
        return sorted(found, key=lambda it: -it["time"])


def document_routes(documents: Documents) -> APIRouter:
    router = APIRouter(prefix="/work")

    @router.get("", response_model=None)
    def listing() -> list[replies.KeptWork]:
        return documents.listed()

    @router.get("/{identity}", response_model=None)
    def read(identity: str) -> Json:
        return documents.read(identity)

    @router.post("/{identity}", response_model=None)
    def write(identity: str, body: Json) -> Json:
        revision = whole_number(body.get("revision"), 0, 1 << 53)
        return documents.write(identity, revision, *(as_text(body.get(key, "")) for key in ("text", "kind", "title")))

    return router
