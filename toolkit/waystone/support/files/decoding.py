"""Bytes to text, for files, pipes and requests alike, and back to the same bytes for an edit."""

import codecs
import functools
import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO

from waystone.support.messages.errors import InputError, Problem

WINDOWS = "cp1252"
LINE_ENCODINGS = ("utf-8", "utf-8-sig", WINDOWS)  # those in which a line can be cut off at the byte \n
ENCODINGS = (*LINE_ENCODINGS, "utf-16", "utf-16-le", "utf-16-be", "utf-32")
SAMPLE_BLOCK = 1 << 12
_WITHOUT_CONTROLS = bytes.maketrans(bytes(range(14, 32)), b" " * 18)  # chardet calls a short text with one binary


def not_text(source: str) -> InputError:
    return InputError.at(source, "", "this is a binary file, not text. Save it as plain text (UTF-8).")


def encoding_of(data: bytes, source: str, among: Sequence[str] = ENCODINGS) -> str:
    import chardet

    found = chardet.detect(data.translate(_WITHOUT_CONTROLS), include_encodings=among, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise not_text(source)
    return codecs.lookup(found["encoding"]).name


def sample_of(file: IO[bytes]) -> bytes:
    """What tells a long file's encoding: its first block, and each later one that is not plain ASCII."""
    first = file.read(SAMPLE_BLOCK)
    later = b"".join(block for block in iter(lambda: file.read(SAMPLE_BLOCK), b"") if not block.isascii())
    file.seek(0)
    return first + later


def stray_byte(data: bytes) -> str:
    """Name the first byte that is not UTF-8 by the text before it."""
    before = data.decode(errors="replace").partition("\ufffd")[0].rpartition("\n")[2][-20:]
    return f"the byte after {before!r}" if before else "a byte at the start of a line"


def encoding_notes(data: bytes, encoding: str, source: str) -> list[str]:
    """A warning, if the bytes are not read as Unicode."""
    if encoding != WINDOWS or data.isascii():
        return []
    return [
        Problem(
            source,
            "",
            f"{stray_byte(data)} is not UTF-8, so all of the text is read as Windows-1252. "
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
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding_notes(data, encoding, source)
    except UnicodeError:
        cause = f"{stray_byte(data)} is not text. Retype that place, and save the file as UTF-8."
        raise InputError.at(source, "", cause) from None


@dataclass(frozen=True)
class TextForm:
    """How a file spells its text. An edit keeps that."""

    encoding: str = "utf-8"
    mark: str = ""  # the byte order mark, if it has one
    line_end: str = "\n"

    @staticmethod
    def of(data: bytes, source: str) -> "TextForm":
        encoding = encoding_of(data, source).removesuffix("-sig")
        if encoding in ("utf-16", "utf-32"):
            encoding += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
        text = data.decode(encoding)
        line_ends = Counter(re.findall("\r\n|\r|\n", text) or ["\n"])
        return TextForm(encoding, "\ufeff" if text.startswith("\ufeff") else "", line_ends.most_common(1)[0][0])

    def encoded(self, text: str) -> bytes:
        """A letter that the encoding lacks becomes an escape, such as \\u4e2d, which TOML and JSON both read."""
        return (self.mark + text.replace("\n", self.line_end)).encode(self.encoding, "backslashreplace")
