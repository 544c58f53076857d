"""Small helpers for writing sentences, and for keeping what users type harmless."""

import functools
import re
import shlex
import unicodedata
from collections.abc import Iterable

TERMINAL_WIDTH = 80
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@functools.lru_cache(1 << 10)
def fold_word(word: str) -> str:
    """A word as it is compared and kept: trimmed, in lower case and NFC."""
    return unicodedata.normalize("NFC", word.strip().lower())


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that a user's words cannot steer a terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def listing(items: Iterable[object], last: str = "and") -> str:
    """List items, as in: a, b and c. This is for English; a player's sentences have `language.all_of`."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


@functools.singledispatch
def spoken(value: object) -> object:
    """A value as it fills a hole in another language. A game registers its cards, if their names are words."""
    return value


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return f"{capitalised(words)}."


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def packed(items: Iterable[str], opening: str = "", gap: str = " ") -> list[str]:
    """Pack items into as few lines as fit a terminal. No item is split."""
    lines, is_first = [opening], True
    for item in items:
        if not is_first and len(lines[-1] + gap + item) >= TERMINAL_WIDTH:
            lines[-1] += gap.rstrip()
            lines.append(" " * min(len(opening), 10) + item)
        else:
            lines[-1] += item if is_first else gap + item
        is_first = False
    return [line.rstrip() for line in lines if line.strip()]


def shell_words(text: str, *, escapes: bool) -> list[str]:
    """Raises ValueError for an open quote. Without `escapes`, a backslash is a letter, as in a Windows path."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", "\\" if escapes else ""
    return list(lexer)
