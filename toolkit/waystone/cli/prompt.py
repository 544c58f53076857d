"""The two voices of a prompt: a terminal with history and completion, and plain lines from a pipe."""

import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from waystone.io.text import encoding_of
from waystone.table.dialogue import Voice

MAX_LINE_BYTES = 1 << 12


class Piped:
    """Each line is shown after its prompt, so that the output reads like a sitting."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self.say = say

    def ask(self, prompt: str, completions: Sequence[str]) -> str | None:
        sys.stdout.flush()
        data = rest = sys.stdin.buffer.readline(MAX_LINE_BYTES)
        while len(rest) == MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(MAX_LINE_BYTES)
        line = data.decode("cp1252" if encoding_of(data) == "cp1252" else "utf-8-sig", "replace").strip()
        self.say(prompt + line)
        return line if data else None


def matching(completions: Sequence[str], typed: str) -> Iterator[str]:
    """After `why` comes a move."""
    why = typed[:4] if typed.lower().startswith("why ") else ""
    return (why + text for text in completions if text.lower().startswith(typed[len(why) :].lower()))


class AtATerminal:
    def __init__(self, say: Callable[[str], None]) -> None:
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


def voice(say: Callable[[str], None], *, may_draw: bool) -> Voice:
    return (AtATerminal if may_draw and sys.stdin.isatty() and sys.stdout.isatty() else Piped)(say)
