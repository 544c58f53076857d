"""A review's errors as positions to try again, and judging the second try as that review would have."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from waystone.advice.situation import Situation
from waystone.games.base.position import Move, Notes, Position, Record, updated
from waystone.games.compiled.policies import EXPERT
from waystone.games.players.policies import evaluator_file, read_opponents, read_own_expert
from waystone.positions.replay import ROUNDS_REMEMBERED, as_seen_by, past_of, without_got
from waystone.positions.typed_moves import move_meant
from waystone.reviews.grades import is_error, is_graded_on_points
from waystone.reviews.judging.measurement import seed_for
from waystone.reviews.result import Judgement, Review
from waystone.support.declaring.checking import checked
from waystone.support.files.collections import adding_to
from waystone.support.files.fields import whole_number
from waystone.support.files.reading import FilePath
from waystone.support.limits.clock import Clock
from waystone.support.limits.limit import MAX_SAMPLES, MAX_SEED, Limit
from waystone.support.messages.errors import InputError
from waystone.support.messages.language import _, chance_words

REVIEW_NUMBER = r"review-(\d+)"  # in the names of a second review's files, and of later ones
MENDED = 0.5  # less than this share of the loss may be left


def is_retry(position: Position) -> bool:
    return {"best", "played"} <= position.notes.info.keys()


def _last_rounds(record: Record, move: Judgement) -> Record:
    """The last rounds before the move, as its player saw them. They hint at the hidden cards."""
    first = max(0, move.number - 1 - ROUNDS_REMEMBERED * len(record.start.players))
    with suppress(InputError):
        seen = as_seen_by(Record(record.at(first), record.moves[first : move.number - 1]), move.player - 1)
        if None not in seen.at().players[move.player - 1].hand:
            return seen
    return Record(move.position)  # the record tells that hand only by the moves that follow


def retry_of(review: Review, move: Judgement) -> Record:
    """The position before a move, with all that is needed to judge another move as the review would."""
    info: dict[str, Any] = {"grade": move.grade, "played": str(without_got(move.move)), "best": str(move.best)}
    info |= {"points_loss": move.points_loss} if move.is_graded_on_points else {"loss": move.loss}
    if settings := review.settings:
        file = evaluator_file(settings.opponents)
        opponents = f"{EXPERT}:{os.path.abspath(file)}" if file else settings.opponents
        evaluator = settings.evaluator and os.path.abspath(settings.evaluator)
        method = {"seed": settings.seed, "opponents": opponents, "evaluator": evaluator, "samples": settings.samples}
        info |= {key: value for key, value in method.items() if value not in (None, "")}
    seen = _last_rounds(review.record, move) if review.record else Record(move.position)
    return Record(updated(seen.start, notes=Notes(info=info)), seen.moves)


@dataclass(frozen=True)
class Verdict:
    is_solved: bool
    words: str


class Retry:
    def __init__(self, position: Position) -> None:
        self.position, self.info = position, position.notes.info
        self.best, self.played = (move_meant(position, str(self.info[key])) for key in ("best", "played"))
        try:
            self.seed = whole_number(self.info.get("seed", 0), 0, MAX_SEED)
            self.samples = whole_number(self.info["samples"], 1, MAX_SAMPLES) if "samples" in self.info else None
            own = read_own_expert(position, str(self.info.get("evaluator", "")) or None)
            others = read_opponents(position, str(self.info.get("opponents", EXPERT)))
        except InputError as error:
            raise InputError.at(position.notes.source, "info", str(error)) from None
        self.situation = Situation(position.view().with_mover_on_turn(), past_of(position), own, others)

    def _is_mended(self, key: str, left: float) -> bool:
        return isinstance(lost := self.info.get(key), float | int) and left < MENDED * lost

    def verdict(self, move: Move, limit: Limit) -> Verdict:
        from waystone.advice.ranking import load_for_ranking
        from waystone.reviews.judging.move_loss import judge

        if move.effect == self.played.effect:
            return Verdict(False, _("That is the move that was played."))
        if move.effect == self.best.effect:
            return Verdict(True, _("That is the review's own choice."))
        situation, seed = self.situation, seed_for(self.situation, self.seed)
        load_for_ranking([situation.position])
        clock = Clock(limit, float("inf"))
        found = judge(situation, move, self.samples, seed, clock, [self.best])
        if not is_error(found.grade):
            return Verdict(True, _("That is as good as the review's choice, {move}, or nearly so.", move=self.best))
        own, best = map(chance_words, (found.win.value, min(found.win.value + found.loss.value, 1)))
        if is_on_points := is_graded_on_points(found.loss):
            cost = _("That costs {points:.1f} points.", points=found.points_loss.value)
        else:
            cost = _("That leaves you a chance of {own}, where the best move keeps {best}.", own=own, best=best)
        if self._is_mended("loss", found.loss.value) or (
            is_on_points and self._is_mended("points_loss", found.points_loss.value)
        ):
            return Verdict(True, cost + " " + _("Still, it mends most of the loss. Best is {move}.", move=self.best))
        reply = situation.game.explanations().reply(situation.position, without_got(move), situation.past)
        return Verdict(False, f"{cost} {reply}" if reply else cost)


def add_retries(output: FilePath, retries: dict[str, Record]) -> list[str]:
    """Add positions to the folder. `retries` has them by the stems of their files. Gives the files."""
    if not retries:
        return []
    with adding_to(output, "position") as folder:
        prefix = f"review-{max(folder.last_number(REVIEW_NUMBER), 1) + 1}-" if folder.earlier else ""
        names = [folder.add(f"{prefix}{stem}.toml", retry.to_toml()) for stem, retry in retries.items()]
    return [str(Path(output, name)) for name in names]


@checked
def write_mistakes(review: Review, output: FilePath, *, player: int | None = None) -> list[str]:
    """Write each inaccuracy, mistake and blunder as its player saw it, for `waystone play`. Gives the files.

    >>> record = waystone.extend(waystone.Record(waystone.new("keltis", seed=3)), "r7 big")
    >>> len(waystone.write_mistakes(waystone.review(record, samples=100), "retries"))
    1
    """
    errors = sorted((move for move in review.errors() if player in (None, move.player)), key=lambda move: move.number)
    return add_retries(output, {f"move-{move.number:03}": retry_of(review, move) for move in errors})
