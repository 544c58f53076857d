"""Bytes to text, for files, pipes and requests alike."""

import functools
import logging
from collections.abc import Sequence
from typing import IO

from waystone.errors import InputError, Problem

WINDOWS = "cp1252"
ENCODINGS = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", WINDOWS)
LINE_ENCODINGS = ("utf_8", WINDOWS)  # those in which a line can be cut off at the byte \n
SAMPLE_BLOCK = 1 << 12


def not_text(source: str) -> InputError:
    return InputError.at(source, "", "this is a binary file, not text. Save it as plain text (UTF-8).")


def encoding_of(data: bytes, source: str, among: Sequence[str] = ENCODINGS) -> str:
    import charset_normalizer

    best = charset_normalizer.from_bytes(data, threshold=1.0, cp_isolation=list(among)).best()
    if best is None:
        raise not_text(source)
    return best.encoding


def sample_of(file: IO[bytes]) -> bytes:
    """What tells a long file's encoding: its first block, and each later one that is not plain ASCII."""
    first = file.read(SAMPLE_BLOCK)
    later = b"".join(block for block in iter(lambda: file.read(SAMPLE_BLOCK), b"") if not block.isascii())
    file.seek(0)
    return first + later


def encoding_notes(data: bytes, encoding: str, source: str) -> list[str]:
    """A warning, if the bytes are not read as Unicode. It quotes the text before the first byte that is not UTF-8."""
    if encoding != WINDOWS or data.isascii():
        return []
    before = data.decode(errors="replace").partition("\ufffd")[0].rpartition("\n")[2][-20:]
    place = f"the byte after {before!r}" if before else "a byte at the start of a line"
    return [
        Problem(
            source,
            "",
            f"{place} is not UTF-8, so all of the text is read as Windows-1252. "
            "If letters such as ü come out wrong, retype that place and save the file as UTF-8.",
        )
    ]


@functools.lru_cache(256)
def warn_once(note: str) -> None:
    """Some files are read several times by one command."""
    logging.getLogger("waystone").warning("warning: %s", note)


def decode(data: bytes, source: str, among: Sequence[str] = ENCODINGS) -> tuple[str, list[str]]:
    """The text without a byte order mark, and any warning about it."""
    encoding = encoding_of(data, source, among)
    return data.decode(encoding).removeprefix("\ufeff"), encoding_notes(data, encoding, source)
