"""TOML or JSON text to plain data, forgiving what people type and editors insert.

A small lexer mends such marks before `tomllib` parses the text. Stored files have them, and must still open.
"""

import json
import re
import tomllib
from typing import Any

from waystone.support.files.reading import FilePath, read_text, source_name
from waystone.support.messages.errors import InputError, quoted

MAX_NESTING = 20

_TOKENS = re.compile(
    r'''(?P<kept>"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|\#[^\n]*)'''
    r"""|[“„”](?P<curly>[^“„”"\n]*)[“”]"""
    r"""|(?P<players>\[\[?[ \t]*players(?=[ \t]*[\].]))"""
    r"""|(?P<space>[\u00a0\ufeff\u200b])"""
    r"""|(?P<word>[\w\u0300-\u036f-]+)(?P<key>(?=[ \t]*[=.\]]))?"""
    r"""|(?P<dot>\.)|(?P<end>[\n,=])""",
    re.DOTALL | re.IGNORECASE,
)


def _too_deep(source: str) -> InputError:
    return InputError.at(source, "", f"lists and tables are nested more than {MAX_NESTING} deep.", "Flatten them.")


def mend_toml(text: str, source: str) -> str:
    """Quote keys such as grün, straighten curly quotes, and lower True and [[Players]]. Lines stay in place."""
    dots = 0

    def mend(token: re.Match[str]) -> str:
        nonlocal dots
        dots = 0 if token["end"] else dots + bool(token["dot"])
        if dots > MAX_NESTING:  # tomllib takes quadratic time over a long dotted key
            raise _too_deep(source)
        word = token["word"]
        if token["curly"] is not None:
            return f'"{token["curly"]}"'
        if token["players"] or (word and word.lower() in ("true", "false") and token["key"] is None):
            return token[0].lower()
        if word and not word.isascii():
            return f'"{word}"'
        return " " if token["space"] else token[0]

    return _TOKENS.sub(mend, text)


def _parse_toml(text: str, source: str) -> Any:
    try:
        return tomllib.loads(mend_toml(text, source) + "\n")
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        lines = text.split("\n")
        number = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", place)) else len(lines)
        line = quoted(lines[number - 1].strip())
        if re.search("overwrite|twice|Duplicate|redefine|immutable", cause):
            raise InputError.at(source, f"line {number}", f"a key is given twice, in {line}.", "Keep one.") from None
        raise InputError.at(
            source,
            f"line {number}",
            f"this is not valid TOML ({cause.lower()}): {line}.",
            'Write key = value, with text in "quotes" and every bracket closed.',
        ) from None


def _parse_json(text: str, source: str) -> Any:
    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        data: dict[str, Any] = {}
        for key, value in pairs:
            if key in data:
                raise InputError.at(source, "", f"the key {quoted(key)} is given twice.", "Keep one.")
            data[key] = value
        return data

    try:
        return json.loads(text, object_pairs_hook=table, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}" if "\n" in text.strip() else f"column {error.colno}"
        raise InputError.at(
            source, place, f"this is not valid JSON ({error.msg.lower()}).", "Check the quotes, commas and brackets."
        ) from None


def _check_depth(data: Any, source: str, depth: int = 0) -> None:
    if depth > MAX_NESTING:
        raise _too_deep(source)
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            if not isinstance(item, str):
                _check_depth(item, source, depth + 1)
    elif isinstance(data, int) and data.bit_length() > 256:
        raise ValueError


def parse_document(text: str, source: str) -> dict[str, Any]:
    """The table that TOML or JSON text holds. The text tells which it is, so any file name will do."""
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise InputError.at(
            source, "", "the file is empty.", "If it is to be a position, `waystone new GAME` prints one.", "empty"
        )
    try:
        data = (_parse_json if text.lstrip().startswith("{") else _parse_toml)(text, source)
        _check_depth(data, source)
    except RecursionError:
        raise _too_deep(source) from None
    except InputError:
        raise
    except ValueError:
        raise InputError.at(source, "", "a number in it has far too many digits.", "Shorten it.") from None
    return data


def strings_and_comments(text: str) -> list[str]:
    """List a TOML text's strings and comments as they are written, and the line ends between them."""
    return [token[0] for token in _TOKENS.finditer(text) if token["kept"] or token[0] == "\n"]


def comments_in(text: str) -> list[str]:
    return [token.rstrip() for token in strings_and_comments(text) if token.startswith("#")]


def read_document(path: FilePath) -> dict[str, Any]:
    return parse_document(read_text(path), source_name(path))
