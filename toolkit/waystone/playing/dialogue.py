"""Lines in and sentences out, over any front end."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar, runtime_checkable

from waystone.games.base.position import Move
from waystone.playing.typed_words import in_english
from waystone.support.messages.errors import InputError, UnclearMove
from waystone.support.messages.language import _
from waystone.support.messages.layout import joined, table, wrapped
from waystone.support.messages.remedies import AT_THE_PROMPT, message_of

T = TypeVar("T")
QUIT = ("quit", "exit", "q")


@runtime_checkable
class Console(Protocol):
    def say(self, text: str) -> None: ...

    def ask(self, prompt: str, completions: Sequence[str]) -> str | None:
        """None at the end of the input."""


class Ended(Exception):
    """The user has quit, or the input has run out."""


class Dialogue:
    def __init__(self, terminal: Console) -> None:
        self.terminal = terminal
        self._put_back: list[str | None] = []

    def show(self, *lines: str) -> None:
        """Print the lines as they are."""
        self.terminal.say(joined(lines))

    def tell(self, *sentences: str, indent: str = "") -> None:
        if lines := wrapped((line for text in sentences for line in text.splitlines()), indent):
            self.show(*lines)

    def _next_line(self, prompt: str, completions: Sequence[str]) -> str | None:
        line = self._put_back.pop() if self._put_back else self.terminal.ask(prompt, completions)
        line = line and in_english(line.strip())
        return None if line is None or line.lower() in QUIT else line

    def line(self, prompt: str, completions: Sequence[str] = ()) -> str:
        """Raises Ended."""
        if (line := self._next_line(prompt, completions)) is None:
            raise Ended
        return line

    def answer(self, prompt: str, read: Callable[[str], T], completions: Sequence[str] = ()) -> T:
        """Asks until `read` accepts a line."""
        while True:
            try:
                return read(self.line(prompt, completions))
            except InputError as error:
                self.tell(message_of(error, AT_THE_PROMPT))

    def aside(self, prompt: str, read: Callable[[str], T | None], completions: Sequence[str] = ()) -> T | None:
        """A question that may be passed over. A line of which `read` makes nothing is kept for the next prompt."""
        line = self._next_line(prompt, completions)
        found = read(line) if line else None
        if found is None and line != "":
            self._put_back.append(line)
        return found

    def settled(self, typed: str, move_meant: Callable[[str], Move]) -> Move | None:
        """The move, once every question about it is answered. None if one is not."""
        try:
            return move_meant(typed)
        except UnclearMove as unclear:
            self.show(unclear.question, table([(reading.key, reading.label) for reading in unclear.readings]))
            texts = {it.key: it.text for it in unclear.readings}
            texts |= {it.long_key: it.text for it in unclear.readings if it.long_key}
            chosen = self.aside(
                _("which?") + " ", lambda line: texts.get(line.lower()), [it.key for it in unclear.readings]
            )
        if chosen is None:
            self.tell(_("No move was made."))
        return None if chosen is None else self.settled(chosen, move_meant)
