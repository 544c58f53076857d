"""When a game began, which its record's `info` keeps as `played`."""

from contextlib import suppress
from datetime import UTC, datetime

from waystone.games.base.position import Record

PLAYED = "played"


def begun_now(record: Record) -> Record:
    now = datetime.now().astimezone().isoformat(timespec="milliseconds")
    return record.with_notes(info={**record.start.notes.info, PLAYED: now})


def began(record: Record) -> datetime:
    """A time without a zone is a local one. A record without a date is older than any that has one."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(str(record.start.notes.info.get(PLAYED))).astimezone(UTC)
    return datetime.min.replace(tzinfo=UTC)
