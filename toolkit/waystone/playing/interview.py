"""Asking for the start of a game at a real table, so that nobody has to write its file."""

import copy
import functools
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from waystone.games.base import wording
from waystone.games.base.game import AnyGame
from waystone.games.base.house_rules import given_rules
from waystone.games.base.parts import SetupQuestion
from waystone.games.base.position import Record
from waystone.games.registry import GAMES
from waystone.playing.dialogue import Dialogue
from waystone.positions.loading import read_record
from waystone.support.files.fields import whole_number
from waystone.support.files.output import Writing, write_text
from waystone.support.messages.errors import InputError, in_range, one_of
from waystone.support.messages.language import N_, _, any_of, ngettext
from waystone.support.messages.words import fold_word

T = TypeVar("T")


class _Undo(Exception):
    """The user wants the last question again."""


class Interview:
    """Each answer is kept beside the file until that is written, so a broken-off interview goes on where it was."""

    def __init__(self, dialogue: Dialogue, path: Path) -> None:
        self.dialogue, self.path, self.notebook = dialogue, path, path.with_name(f".{path.name}.setup")
        self.answers: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError, AttributeError):
            self.answers = {str(key): str(line) for key, line in json.loads(self.notebook.read_bytes()).items()}
        if self.answers:
            dialogue.tell(
                ngettext(
                    "Going on from your last {n} answer. `undo` takes one back.",
                    "Going on from your last {n} answers. `undo` takes one back.",
                    len(self.answers),
                )
            )

    def _save(self) -> None:
        write_text(self.notebook, json.dumps(self.answers), Writing.EDIT)

    def _ask(
        self, message: str, read: Callable[[str], T], advice: str = "", completions: Sequence[str] = (), **values: Any
    ) -> T:
        prompt = message.format(**values)  # answers are kept under the English question, whatever the language

        def noting(line: str) -> T:
            if line.lower() == "undo":
                raise _Undo
            value = read(line)
            self.answers[prompt] = line
            self._save()
            return value

        with suppress(InputError):
            if prompt in self.answers:
                return read(self.answers[prompt])
        self.dialogue.tell(advice)
        return self.dialogue.answer(_(message, **values) + ": ", noting, completions)

    def _ask_for_game(self) -> AnyGame:
        games = {name: game for name, game in GAMES.items() if game.shorthand()}

        def read(line: str) -> AnyGame:
            begun = [name for name in games if line and name.startswith(fold_word(line))]
            return games[one_of("", begun[0] if len(begun) == 1 else line, games)]

        return self._ask(N_("game, {games}"), read, completions=list(games), games=any_of(games))

    def _filled(self, question: SetupQuestion, table: dict[str, Any], is_last: bool, line: str) -> dict[str, Any]:
        filled = copy.deepcopy(table)
        question.fill(line, filled)
        if is_last:
            start = read_record(filled, "this start", self.path.parent).start
            own = table["info"]["seat"] - 1
            held, wanted = len(start.players[own].hand), len(start.players[own - 1].hand)
            if held != wanted:
                raise InputError(_("that is {cards}, but a hand has {size}.", cards=wording.cards(held), size=wanted))
        return filled

    def _run(self, game: AnyGame | None, players: int | None, seat: int | None, rules: Any) -> Record:
        game = game or self._ask_for_game()
        if (shorthand := game.shorthand()) is None:
            raise game.lacks("questions for its start")
        house_rules, most = given_rules(game.position_type, rules), game.max_players
        count = players or self._ask(N_("players, 2 to {most}"), lambda line: whole_number(line, 2, most), most=most)
        in_range("players", count, 2, most)
        seat = seat or self._ask(N_("your seat, where 1 moves first"), lambda line: whole_number(line, 1, count))
        in_range("seat", seat, 1, count)
        table = {
            "game": game.name,
            "rules": house_rules,
            "info": {"seat": seat},
            "players": [{} for _seat in range(count)],
        }
        questions = shorthand.setup_questions(seat - 1)
        for question in questions:
            read = functools.partial(self._filled, question, table, question is questions[-1])
            table = self._ask(question.prompt, read, question.advice)
        record = read_record(table, str(self.path), self.path.parent)
        return read_record(record.to_json(), str(self.path), self.path.parent)  # with no default left to mention

    def run(self, game: AnyGame | None, players: int | None, seat: int | None, rules: Any) -> Record:
        """Asks for what is not given. Raises Ended."""
        while True:
            try:
                return self._run(game, players, seat, rules)
            except _Undo:
                self.answers = dict(list(self.answers.items())[:-1])
                self._save()

    def finish(self) -> None:
        self.notebook.unlink(missing_ok=True)
