"""The two voices of a prompt: a terminal with history and completion, and plain lines from a pipe."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from waystone.playing.dialogue import Console
from waystone.support.files.decoding import LINE_ENCODINGS, decode, warn_once
from waystone.support.messages.errors import InputError

MAX_LINE_BYTES = 1 << 12
Say = Callable[..., None]  # from the text, and its `end` as `print` takes it


class PlainLines:
    """A console for a pipe, or a terminal that cannot be drawn on. Piped lines are shown after their prompts."""

    def __init__(self, say: Say) -> None:
        self.say = say

    def ask(self, prompt: str, completions: Sequence[str]) -> str | None:
        self.say(prompt, end="")
        data = rest = sys.stdin.buffer.readline(MAX_LINE_BYTES)
        while len(rest) == MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(MAX_LINE_BYTES)
        try:
            line, notes = decode(data, "the line", LINE_ENCODINGS)
        except InputError:
            line, notes = "\ufffd", []  # which the prompt refuses, like any other line that is no move
        if not (data and sys.stdin.isatty()):
            self.say(line.strip())
        if notes:
            warn_once("standard input is not UTF-8, so it is read as Windows-1252.")
        return line.strip() if data else None


def matching(completions: Sequence[str], typed: str) -> Iterator[str]:
    """The completions of what was typed. After `why` comes a move."""
    why = typed[:4] if typed.lower().startswith("why ") else ""
    return (why + text for text in completions if text.lower().startswith(typed[len(why) :].lower()))


class AtATerminal:
    def __init__(self, say: Say) -> None:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import Completer, Completion

        class Offering(Completer):
            texts: Sequence[str] = ()

            def get_completions(self, document: Any, event: Any) -> Iterator[Completion]:
                typed = document.text_before_cursor.lstrip()
                return (Completion(text, -len(typed)) for text in matching(self.texts, typed))

        self.say, self.offering = say, Offering()
        self.session: PromptSession[str] = PromptSession(
            completer=self.offering, complete_while_typing=False, reserve_space_for_menu=4
        )

    def ask(self, prompt: str, completions: Sequence[str]) -> str | None:
        self.offering.texts = completions
        sys.stdout.flush()
        try:
            return self.session.prompt(prompt)
        except EOFError:
            return None


def terminal(say: Say, *, may_draw: bool) -> Console:
    if may_draw and sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(Exception):  # where Windows has no console, as in Git Bash, its type can only be imported there
            return AtATerminal(say)
    return PlainLines(say)
