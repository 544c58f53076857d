"""One person's game, against the engine or at a real table."""

import os
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from waystone.advice.advise import advise
from waystone.advice.result import Advice
from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position, Record, updated, with_item
from waystone.games.players.outside import OutsidePolicy, is_outside
from waystone.games.players.policies import Seated, read_policy
from waystone.positions.loading import load_record
from waystone.positions.replay import as_seen_by, replayed, without_got
from waystone.positions.saving import write_record
from waystone.positions.typed_moves import cause_of_refusal, move_meant
from waystone.positions.unnamed_draws import UnnamedDraw, name_draw, unnamed_draws
from waystone.reviews.result import Review
from waystone.reviews.review import review
from waystone.simulation.choose import choose
from waystone.support.files.reading import FilePath, read_text
from waystone.support.files.revisions import Revision
from waystone.support.messages.errors import (
    FileChanged,
    IllegalMove,
    InputError,
    NotationError,
    UnclearMove,
    in_range,
    quoted,
)
from waystone.support.messages.language import _, ngettext


class GameInProgress:
    """The user is player `seat`, from 1. The `opponents` are policies for the other seats, in order.

    Without them it is a real table, where the user enters everybody's moves. With them, all cards of the record must
    be known. With a `path`, every change is saved there. If the game has gone on elsewhere meanwhile, the
    change is not made: the game is read again, and FileChanged is raised. Without `allow_code` an outside
    opponent is never started, and so cannot reply.
    """

    def __init__(
        self,
        record: Record,
        seat: int = 1,
        opponents: Sequence[str] = (),
        path: FilePath | None = None,
        seed: int = 0,
        *,
        allow_code: bool = True,
    ) -> None:
        start, players = record.start, len(record.start.players)
        in_range("seat", seat, 1, players)
        self.opponents = tuple(opponents) * (players - 1 if len(opponents) == 1 else 1)
        if opponents and (len(self.opponents) != players - 1 or not start.is_open):
            cause = f"name one policy, or one for each of {players - 1} opponents." if start.is_open else ""
            raise InputError(cause or "the engine needs a game in which all cards are known.", field="against")
        usable = (name for name in self.opponents if allow_code or not is_outside(name))
        self._policies = {name: read_policy(game_of(start), name, "against") for name in usable}
        self.seat, self.path, self.seed = seat, path, seed
        if path is not None:
            read = start.notes.revision
            record = record.with_notes(revision=replace(read) if read and read.is_of(path) else Revision.of(path))
        self._take_up(record)

    @property
    def policies(self) -> list[Seated]:
        """The opponents that it may start."""
        return list(self._policies.values())

    def _take_up(self, record: Record) -> None:
        self.record, (self._past, self._position) = record, replayed(record)

    def catch_up(self) -> None:
        """Read the file again if it has changed. If its moves have, this takes them up and raises FileChanged."""
        revision = self.record.start.notes.revision
        if self.path is None or revision is None or revision.digest is None or not os.path.isfile(self.path):
            return
        if revision.matches(read_text(self.path)):
            return
        mine, theirs = self.record, load_record(self.path)
        if theirs.start != mine.start:
            raise InputError(
                _("{file}: this file now holds another game, so it is left as it is. Open it again.", file=self.path)
            )
        self._take_up(theirs)
        if list(map(str, theirs.moves)) != list(map(str, mine.moves)):
            count = ngettext("{n:,} move", "{n:,} moves", len(theirs.moves))
            raise FileChanged(
                _(
                    "{file} was changed elsewhere, and now has {count}. The game goes on from there.",
                    file=self.path,
                    count=count,
                )
            )

    def save(self) -> None:
        """Write the game to its `path`, as every change does."""
        self._change_to(self.record.moves)

    def _change_to(self, moves: Sequence[Move], start: Position | None = None) -> None:
        """The file first, so that a move which cannot be saved is not made."""
        self.catch_up()
        record = Record(start or self.record.start, tuple(moves))
        if self.path is not None:
            write_record(record, self.path)
        self._take_up(record)

    @property
    def view(self) -> Position:
        """All that the user may see."""
        return self._position.view_of(self.seat - 1)

    @property
    def is_over(self) -> bool:
        return self._position.is_over

    @property
    def is_users_turn(self) -> bool:
        return not self.is_over and self._position.to_move == self.seat

    @property
    def is_engines_turn(self) -> bool:
        return bool(self.opponents) and not self.is_over and not self.is_users_turn

    def seen_record(self) -> Record:
        return as_seen_by(self.record, self.seat - 1)

    def move_meant(self, typed: Move | str) -> Move:
        """Read a typed move of the player to move. Raises UnclearMove with a question to ask, or another InputError."""
        position = self.view if self.opponents else self._position
        try:
            move = move_meant(position, typed)
        except UnclearMove:
            raise
        except (NotationError, IllegalMove) as error:
            cause = cause_of_refusal(position, str(typed), error)
            raise position.refusal(len(self.record.moves) + 1, str(typed), cause, error) from None
        return without_got(move) if self.opponents else move  # whether a guess at the draw is right would tell it

    def play(self, typed: Move | str) -> Move:
        if self.is_engines_turn:
            raise IllegalMove(f"it is player {self._position.to_move}'s turn. Call `reply` first.")
        move = self.move_meant(typed)
        self._change_to((*self.record.moves, move))
        return move

    def reply(self) -> Move:
        """The engine's move for the opponent whose turn it is. The same seed and moves give the same reply."""
        if not self.is_engines_turn:
            raise IllegalMove(_("it is not the engine's turn."))
        mover, rng = self._position.mover, random.Random(f"{self.seed} {len(self.record.moves)}")
        name = self.opponents[mover - (mover >= self.seat)]
        if name not in self._policies:
            remedy = f"Go on in a terminal: waystone play {self.path or 'FILE'} --allow-code"
            raise InputError(f"The opponent {quoted(name)} is a program, and none is started from here. {remedy}")
        if isinstance(policy := self._policies[name], OutsidePolicy):
            from waystone.simulation.stepwise import question_for

            occasion = f" of {self.path or 'the game'} with seed {self.seed}"
            move = policy.move_for(question_for(self._position, self._past, rng), occasion)
        else:
            move = choose(self.record.at(), name, rng)
        self._change_to((*self.record.moves, move))
        return move

    def _turns_to_return_to(self) -> list[int]:
        return [number for number, (at, _) in enumerate(self._past) if not self.opponents or at.to_move == self.seat]

    @property
    def can_undo(self) -> bool:
        return bool(self._turns_to_return_to())

    def undo(self) -> list[Move]:
        """Takes back one move at a real table, and otherwise all since the user's last turn. Gives those moves."""
        if not (turns := self._turns_to_return_to()):
            raise IllegalMove(_("there is no move to take back."))
        undone = self.record.moves[turns[-1] :]
        self._change_to(self.record.moves[: turns[-1]])
        return list(undone)

    def unnamed_draws(self) -> list[UnnamedDraw]:
        """The user's, oldest first."""
        return [draw for draw in unnamed_draws(self.record) if draw.seat == self.seat - 1]

    def name_draw(self, card: Any, number: int | None = None) -> None:
        """The card that the user drew in the move of that number, by default the oldest that lacks one.

        At a real table it may take the place of a card that was named by mistake.
        """
        is_own = number is not None and not self.opponents and self.view_before(number).to_move == self.seat
        if number and is_own and (move := self._past[number - 1][1]).got:
            self._replace_move(number, replace(move, got=card))  # type: ignore[type-var]
        else:
            self._change_to(name_draw(self.record, card, self.seat - 1, number).moves)

    def view_before(self, number: int) -> Position:
        """What the user saw before the move of that number."""
        in_range("number", number, 1, len(self._past))
        return self._past[number - 1][0].view_of(self.seat - 1)

    def correct(self, number: int, typed: Move | str) -> None:
        """Change an earlier move of a real table, if the later ones are still legal then. Its drawn card stays."""
        if self.opponents:
            raise IllegalMove(_("only a real table's moves can be corrected. Undo them instead."))
        move, old = move_meant(self.view_before(number), typed), self._past[number - 1][1]
        keeps_draw = old.got and not move.got and move.draws_face_down
        self._replace_move(number, replace(move, got=old.got) if keeps_draw else move)  # type: ignore[type-var]

    def correct_start(self, start: Position, info: Mapping[str, Any]) -> None:
        """Change how a real table began, if its moves are still legal then. The record's `info` gains those keys."""
        old = self.record.start
        if self.opponents or (start.game, len(start.players)) != (old.game, len(old.players)):
            raise IllegalMove(_("only a real table's start can be corrected, and not its game or number of players."))
        notes = replace(old.notes, info={**old.notes.info, **info}, names=start.notes.names)
        self._require_legal(Record(updated(start, notes=notes), self.record.moves))
        self._change_to(self.record.moves, updated(start, notes=notes))

    @staticmethod
    def _require_legal(record: Record) -> None:
        try:
            record.at()
        except IllegalMove as error:
            problem = error.problems[0]
            raise IllegalMove(
                _("Nothing was changed, since {place} would not fit: {cause}", place=problem.place, cause=problem.cause)
            ) from None

    def _replace_move(self, number: int, move: Move) -> None:
        moves = with_item(self.record.moves, number - 1, move)
        self._require_legal(Record(self.record.start, moves))
        self._change_to(moves)

    def advice(self, **options: Any) -> Advice[Any]:
        """Advise the user, with the options of `advise`."""
        if not self.is_users_turn:
            raise InputError(
                _("the game is over.") if self.is_over else _("it is player {player}'s turn.", player=self.view.to_move)
            )
        return advise(self.seen_record().at(), **options)

    def review(self, **options: Any) -> Review:
        """Review the user's own moves, with the options of `review`."""
        return review(self.seen_record(), **options)
