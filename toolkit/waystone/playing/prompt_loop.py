"""The talk of a whole game: telling what happens, and doing what the user types."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from waystone.advice.result import Advice
from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position
from waystone.games.compiled.compiled_game import compiled
from waystone.playing.dialogue import Dialogue, Ended
from waystone.playing.game_in_progress import GameInProgress
from waystone.playing.typed_words import as_typed
from waystone.positions.replay import past_of, without_got
from waystone.positions.showing import board_text
from waystone.positions.typed_moves import likely_slips
from waystone.reviews.grades import CHANCE_GRADES
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import FileChanged, InputError, NotationError
from waystone.support.messages.language import N_, _, all_of, any_of, did_you_mean, ngettext
from waystone.support.messages.layout import table
from waystone.support.messages.remedies import AT_THE_PROMPT, message_of
from waystone.support.messages.words import capitalised, packed, sentence

ADVISED_MOVES, MOST_MOVES_LISTED = 3, 120
WHY_HINTS, REVIEW_HINTS = 5, 20  # `why` and `review` get the time of so many hints
WORDS = {
    "1, 2, 3": N_("make that move of the last advice"),
    "hint": N_("advise me"),
    "why MOVE": N_("how good is this move, and why?"),
    "threats": N_("what may the others do next?"),
    "moves": N_("list the legal moves"),
    "show": N_("show the table again"),
    "undo": N_("take a move back"),
    "review": N_("judge my moves so far"),
    "help": N_("show this"),
    "quit": N_("stop here"),
}
LAST_WORDS = ("undo", "review", "quit")
LATE_CARD = {"got CARD": N_("name a card that you drew earlier")}


@dataclass(frozen=True)
class AdviceSettings:
    """How the user likes to be helped."""

    limit: Limit  # for one piece of advice
    samples: int | None
    seed: int
    warns: bool = False  # before a blunder


def help_text(position: Position, words: dict[str, str]) -> str:
    shorthand = game_of(position).shorthand()
    rows = [*(shorthand.examples() if shorthand else ()), *((word, _(meaning)) for word, meaning in words.items())]
    return table([(as_typed(typed), meaning) for typed, meaning in rows])


def moves_text(position: Position) -> str:
    """Moves that differ only in their draw are listed once."""
    firsts: dict[Any, str] = {}
    for move in position.iter_moves():
        firsts.setdefault(move.action, str(move))
        if len(firsts) > MOST_MOVES_LISTED:
            firsts[move.action] = _("and more")
            break
    return "\n".join(packed(firsts.values(), "  ", "; ")) or _("The player to move holds no known card.")


def completions(position: Position, words: dict[str, str]) -> list[str]:
    shorthand, own = game_of(position).shorthand(), [word.split()[0] for word in words if word[0].isalpha()]
    return [*(shorthand.completions(position) if shorthand else map(str, position.legal_moves())), *map(as_typed, own)]


def told(position: Position, move: Move) -> list[str]:
    """What a move does, in sentences."""
    display = game_of(position).display()
    facts = display.explain_move(position, move) if display else []
    return [sentence("; ".join(facts))] if facts else []


class PromptLoop:
    def __init__(self, game: GameInProgress, dialogue: Dialogue, settings: AdviceSettings) -> None:
        self.game, self.dialogue, self.settings = game, dialogue, settings
        self.is_real = not game.opponents
        self.words = WORDS | (LATE_CARD if self.is_real else {})
        self.advised: list[Move] = []
        self.is_shown = False  # whether the user has been shown the position as it is now
        self.actions: dict[str, Callable[[], None]] = {
            "hint": self.hint,
            "threats": self.threats,
            "moves": lambda: dialogue.show(moves_text(game.view)),
            "show": self.show,
            "undo": self.undo,
            "review": self.review,
            "help": lambda: dialogue.show(help_text(game.view, self.words)),
        }

    def _advice(self, *moves: Move, **options: Any) -> Advice[Any]:
        settings = self.settings
        usual = {"top": ADVISED_MOVES, "samples": settings.samples, "seed": settings.seed, "limit": settings.limit}
        return self.game.advice(moves=moves, **usual | options)

    def _longer(self, hints: int) -> Limit:
        limit = self.settings.limit
        return Limit(limit.seconds and hints * limit.seconds, limit.threads)

    def show(self, move: Move | None = None) -> None:
        self.dialogue.show("", board_text(self.game.view, move, self.game.seat - 1))

    def hint(self) -> None:
        advice = self._advice()
        self.advised = [candidate.move for candidate in advice.shown()]
        self.show(self.advised[0])
        self.dialogue.show("", advice.short_text())

    def why(self, typed: str) -> None:
        if not typed and not self.advised:
            raise InputError(_("name a move after `why`, or a number from the last advice."))
        if move := self._move_for(typed or "1"):
            advice = self._advice(without_got(move), top=2, explain=True, limit=self._longer(WHY_HINTS))
            asked = next(candidate for candidate in advice.moves if candidate.move.effect == move.effect)
            lines = asked.lines("")
            if asked is not advice.moves[0]:
                lines += [_("The top move is:"), *advice.moves[0].lines("")]
            elif advice.moves[1:]:
                lines += [_("That is the top move. The next best is:"), *advice.moves[1].lines("")]
            self.dialogue.show(*lines)

    def threats(self) -> None:
        if not self.game.is_users_turn:
            raise InputError(_("threats are told on your own turn."))
        view = self.game.view
        found = compiled(game_of(view), "advice").explanations().threats(view, past_of(view))
        self.dialogue.tell(*map(str, found) if found else [_("Nothing threatens at once.")])

    def undo(self) -> None:
        first = len(self.game.record.moves)
        undone = self.game.undo()
        values = {"number": first - len(undone) + 1, "move": undone[0]}
        if later := len(undone) - 1:
            done = ngettext(
                "Took back move {number}, {move}, and {n} move after it.",
                "Took back move {number}, {move}, and {n} moves after it.",
                later,
                **values,
            )
        else:
            done = _("Took back move {number}, {move}.", **values)
        self.dialogue.tell(done)
        self._has_changed()

    def review(self) -> None:
        limit = self._longer(REVIEW_HINTS)
        if limit.seconds:
            self.dialogue.tell(_("Reviewing your moves, for up to {seconds:g} s.", seconds=limit.seconds))
        else:
            self.dialogue.tell(_("Reviewing your moves."))
        judged = self.game.review(samples=self.settings.samples, limit=limit)
        self.dialogue.show("", judged.text(remedies=AT_THE_PROMPT, tells_unjudged=bool(self.game.unnamed_draws())))

    def _has_changed(self) -> None:
        self.advised, self.is_shown = [], False

    def _move_for(self, typed: str) -> Move | None:
        if not (found := re.fullmatch(r"([0-9]{1,3})\.?( got .+)?", typed)):
            return self.dialogue.settled(typed, self.game.move_meant)
        if not 1 <= int(found[1]) <= len(self.advised):
            if self.advised:
                cause = N_("there is no advised move {number}. The last advice had {count}.")
            else:
                cause = N_("there is no advised move {number}. Ask for a `hint` on your turn.")
            raise InputError(_(cause, number=found[1], count=len(self.advised)))
        return self.game.move_meant(f"{self.advised[int(found[1]) - 1]}{found[2] or ''}")

    def _goes_ahead(self, move: Move) -> bool:
        moves = self._advice(without_got(move)).moves
        best = moves[0]
        own = next(candidate for candidate in moves if candidate.move.effect == move.effect)
        if best.win - own.win < CHANCE_GRADES[-1] or own.win_interval[1] >= best.win_interval[0]:
            return True
        warning = N_("That looks like a blunder: your chance would fall from {before:.0%} to {after:.0%}.")
        self.dialogue.tell(_(warning, before=best.win, after=own.win))
        answers = {"y": True, "yes": True, "n": False, "no": False}
        if self.dialogue.aside(_("play it anyway? y/n") + " ", lambda line: answers.get(line.lower()), ["yes", "no"]):
            return True
        self.dialogue.tell(_("No move was made."))
        return False

    def _announce(self, before: Position, move: Move) -> None:
        """`before` is the user's view."""
        is_own = before.to_move == self.game.seat
        who = _("You") if is_own else _("Player {player}", player=before.to_move)
        self.dialogue.tell(f"{len(self.game.record.moves)}. {who}: {move}")
        self.dialogue.tell(*told(before, move), indent="    ")
        if is_own and not self.is_real and (drawn := self.game.seen_record().moves[-1].got):
            self.dialogue.tell(_("You draw {card}.", card=drawn), indent="    ")
        self._has_changed()

    def _read_card(self, text: str) -> Any:
        game = game_of(self.game.view)
        shorthand, text = game.shorthand(), re.sub(r"(?i)^got\s+", "", text)
        return shorthand.read_card(text) if shorthand else game.parse_card(text)

    def _ask_for_draw(self, number: int) -> None:
        def read(line: str) -> Any:
            """A line with no space in it can only be meant as the card, unless it is a word of the prompt."""
            try:
                return self._read_card(line)
            except NotationError:
                if " " in line or line.lower() in self.actions:
                    return None
                raise

        while True:
            try:
                if (card := self.dialogue.aside(_("which card did you draw?") + " ", read)) is not None:
                    self.game.name_draw(card, number)
                return
            except FileChanged:
                raise
            except InputError as error:
                self.dialogue.tell(message_of(error, AT_THE_PROMPT))

    def make_move(self, typed: str) -> None:
        before, move = self.game.view, self._move_for(typed)
        if move is None or (self.settings.warns and self.game.is_users_turn and not self._goes_ahead(move)):
            return
        self._announce(before, self.game.play(move))
        if slips := likely_slips(before, move):
            self.dialogue.tell(" ".join([*slips, _("`undo` takes the move back.")]), indent="  ! ")
        number = len(self.game.record.moves)
        if not self.game.is_over and any(draw.number == number for draw in self.game.unnamed_draws()):
            self._ask_for_draw(number)

    def obey(self, line: str) -> None:
        word, _space, rest = " ".join(line.split()).partition(" ")
        if word.lower() in self.actions and not rest:
            self.actions[word.lower()]()
        elif word.lower() == "why":
            self.why(rest)
        elif word.lower() == "got" and self.is_real:
            self.game.name_draw(self._read_card(rest))
            self._has_changed()
        elif not rest and (word.isalpha() or word == "?"):
            cause = _("that is no move and no word of the prompt.")
            raise InputError(f"{cause} {did_you_mean(word, list(map(as_typed, ['why', *self.actions])))}")
        elif line:
            self.make_move(line)

    def _before_the_users_turn(self) -> None:
        self.is_shown = True
        try:
            (self.hint if self.is_real else self.show)()
        except InputError as error:
            self.show()
            self.dialogue.tell(_("There is no advice.") + " " + message_of(error, AT_THE_PROMPT))
        for draw in self.game.unnamed_draws():
            self.dialogue.tell(
                _("Which card did you draw in move {number}? Type `got CARD`.", number=draw.number), indent="  ! "
            )

    def _take_a_turn(self) -> None:
        view = self.game.view
        if self.game.is_engines_turn:
            self._announce(view, self.game.reply())
            return
        if self.game.is_users_turn and not self.is_shown:
            self._before_the_users_turn()
        whose = _("you") if self.game.is_users_turn else _("player {player}", player=view.to_move)
        prompt = _("move {number}, {who}", number=len(self.game.record.moves) + 1, who=whose)
        self._answer(self.dialogue.line(f"{prompt}> ", completions(view, self.words)))

    def _answer(self, line: str) -> None:
        try:
            self.game.catch_up()  # a short move or a number means something else in another position
            self.obey(line)
        except FileChanged as change:
            self.dialogue.tell(f"{change} " + _("Your line was not carried out."))
            self._has_changed()
        except InputError as error:
            self.dialogue.tell(message_of(error, AT_THE_PROMPT))

    def _tell_the_result(self) -> None:
        view, scores = self.game.view, self.game.view.scores()
        seats = range(1, len(scores) + 1)
        names = {seat: _("you") if seat == self.game.seat else _("player {player}", player=seat) for seat in seats}
        winners = [seat for seat in seats if scores[seat - 1] == max(scores)]
        if len(winners) > 1:
            outcome = capitalised(_("{players} share the win.", players=all_of(names[seat] for seat in winners)))
        elif winners == [self.game.seat]:
            outcome = _("You win.")
        else:
            outcome = _("Player {player} wins.", player=winners[0])
        self.show()
        self.dialogue.tell(_("The game is over: {ending}.", ending=view.ending), outcome)
        self.dialogue.tell(_("Scores: {scores}.", scores=all_of(f"{names[seat]} {scores[seat - 1]}" for seat in seats)))

    def _after_the_end(self) -> None:
        """The prompt stays, so that a mistyped last move can be taken back. Other moves are passed over."""
        self._tell_the_result()
        try:
            self.review()
        except InputError as error:
            self.dialogue.tell(_("There is no review.") + " " + message_of(error, AT_THE_PROMPT))
        while self.game.is_over:
            self.dialogue.tell(_("Type {words}.", words=any_of(f"`{as_typed(word)}`" for word in LAST_WORDS)))
            if (line := self.dialogue.line(_("game over") + "> ", LAST_WORDS).lower()) in (*LAST_WORDS, "show"):
                self._answer(line)

    def run(self) -> None:
        with suppress(Ended):
            while True:
                try:
                    self._after_the_end() if self.game.is_over else self._take_a_turn()
                except FileChanged as change:  # while the engine was thinking
                    self.dialogue.tell(str(change))
                    self._has_changed()
