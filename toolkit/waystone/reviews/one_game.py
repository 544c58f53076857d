"""What each move of a game cost, judged on what its player could know."""

import functools
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from waystone.advice.comparison import advantage
from waystone.advice.result import COVERS
from waystone.games.base.explanations import leading_sentences
from waystone.games.base.game import game_of
from waystone.games.base.position import Position, Record
from waystone.games.compiled.compiled_game import compiled
from waystone.games.compiled.policies import EXPERT
from waystone.games.players.policies import evaluator_file, read_opponents, read_own_expert, training_notes
from waystone.positions.needs import require_opponent
from waystone.positions.replay import without_got
from waystone.positions.unnamed_draws import draw_notes
from waystone.reviews import game_summary, storing
from waystone.reviews.grades import grading_note, is_error
from waystone.reviews.judging.measurement import Decision, Measurement, decisions_of
from waystone.reviews.result import Judgement, Review
from waystone.support.files.output import check_file
from waystone.support.files.reading import FilePath
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import Limit, seed_or_fresh
from waystone.support.messages.errors import InputError, Interrupted, keeping
from waystone.support.messages.language import _

if TYPE_CHECKING:
    from waystone.reviews.judging.passes import Reviewer


@dataclass(frozen=True)
class ReviewOptions:
    opponents: str = EXPERT
    evaluator: FilePath | None = None
    samples: int | None = None
    seed: int | None = None


def names_of(start: Position) -> list[str]:
    """Each player's name, or else the policy that the record gives, or else the seat."""
    info, seats = start.notes.info, range(len(start.players))
    policies, against, own = info.get("policies"), info.get("against"), info.get("seat")
    if isinstance(against, str) and isinstance(own, int):  # as `play` writes them
        policies = against.split(",") if "," in against else [against] * (len(seats) - 1)
        policies.insert(own - 1, "")
    if not isinstance(policies, list) or len(policies) != len(seats):
        policies = [""] * len(seats)
    names = dict(enumerate(start.notes.names))
    return [names.get(seat) or str(policies[seat]).strip() or f"player {seat + 1}" for seat in seats]


class ReviewInProgress:
    """One record's review: what its file has of it already, and what is left to measure."""

    def __init__(self, record: Record, options: ReviewOptions, *, saves: bool, is_timed: bool) -> None:
        self.record, start = record, record.start
        require_opponent(start, "review")
        saved, is_plain = storing.saved_settings(record), options == ReviewOptions()
        # No file is read because a record names it.
        is_foreign = bool(saved and (saved.evaluator or evaluator_file(saved.opponents) is not None))
        if saved and is_plain and not is_foreign and saved.opponents in compiled(game_of(start), "a review").policies:
            options = ReviewOptions(saved.opponents, seed=saved.seed)
        self.others, self.own = read_opponents(start, options.opponents), read_own_expert(start, options.evaluator)
        self.settings = storing.Settings.of(self.own, self.others, options.samples, seed_or_fresh(options.seed or 0))
        self.decisions, self.path = _decisions(record), storing.file_of(record) if saves else None
        self.saved = storing.saved_measurements(record, self.decisions)
        settled = {number for number, found in self.saved.items() if self._will_do(found)}
        # A finished review comes back as it is, even if another evaluator made it, unless more work is asked for.
        if saved and is_plain and len(settled) == len(self.decisions) and (is_foreign or not (saves or is_timed)):
            self.settings = replace(saved, samples=None)
        elif not self.settings.is_method_of(saved):
            self.saved, settled = {}, set()
        elif options.samples and not saves:  # the same options give the same review, whatever the file holds
            self.saved = {number: it for number, it in self.saved.items() if it.most_samples == options.samples}
            settled &= self.saved.keys()
        self.saved = {number: replace(it, provisional=number not in settled) for number, it in self.saved.items()}
        self.measured, self.left = dict(self.saved), [it for it in self.decisions if it.number not in settled]

    def _will_do(self, found: Measurement) -> bool:
        return not found.provisional and found.is_as_thorough_as(self.settings.samples)

    def check_saving(self) -> None:
        """Refuse, before the work, a file in which its findings could not be kept."""
        if self.path and self.left:
            check_file(self.path, edit=True)

    def save(self) -> None:
        new = {
            it.key: self.measured[it.number]
            for it in self.left
            if self.measured.get(it.number) != self.saved.get(it.number)
        }
        if self.path and new:
            storing.save_review(self.path, self.settings, new)

    def reviewer(self) -> "Reviewer":
        from waystone.reviews.judging.passes import Reviewer

        return Reviewer(self.own, self.others, self.settings.samples, self.settings.seed)

    def _judgement(self, decision: Decision, found: Measurement) -> Judgement:
        seen, played = decision.position, without_got(decision.move)
        explanations = compiled(game_of(seen), "a review").explanations()
        reasons: tuple[str, ...] = ()
        best_reasons: tuple[str, ...] = ()
        cause, reply = "", None
        if is_error(found.grade):
            reasons = leading_sentences(explanations.move_facts(seen, played))
            best_reasons = leading_sentences(explanations.move_facts(seen, found.best))
            cause = advantage(seen, decision.past, found.best, played)
            reply = explanations.reply(seen, played, decision.past)
        return Judgement(
            decision.number,
            seen.to_move,
            decision.move,
            found.best,
            *found.loss,
            *found.points_loss,
            found.grade in ("mistake", "blunder"),
            *found.win,
            found.samples,
            position=seen,
            grade=found.grade,
            luck=found.luck.value if found.luck else None,
            luck_interval=found.luck.interval if found.luck else None,
            reasons=reasons,
            best_reasons=best_reasons,
            compared=(cause,) if cause else (),
            reply=str(reply) if reply else None,
            kind=None if found.grade == "best" else explanations.kind_of_decision(seen, played, found.best),
            provisional=found.provisional,
            name=names_of(self.record.start)[seen.mover],
        )

    def result(self, seconds: float) -> Review:
        record, start, found = self.record, self.record.start, self.measured
        known = [decision for decision in self.decisions if decision.number in found]
        judged = [self._judgement(decision, found[decision.number]) for decision in known]
        sum_up, names = functools.partial(game_summary.sum_up, judged=judged), names_of(start)
        players = (replace(sum_up(it), name=names[it - 1]) for it in sorted({move.player for move in judged}))
        notes = *start.assumed, *game_of(start).sampling_notes(start.view())
        method = "lookahead" if self.settings.opponents.startswith(EXPERT) else "playouts"
        return Review(
            moves=tuple(judged),
            unjudged=tuple(number for number in range(1, len(record.moves) + 1) if number not in found),
            players=tuple(players),
            turning_points=game_summary.turning_points(judged, record),
            opponents=self.settings.opponents,
            seed=self.settings.seed,
            seconds=seconds,
            assumed=(*notes, *training_notes(start, [self.own, self.others]), *draw_notes(record)),
            out_of_time=tuple(it.number for it in self.decisions if it.number not in found),
            grading=grading_note(compiled(game_of(start), "a review").point_grades),
            intervals_cover=_(COVERS[method]),
            reused=len(self.decisions) - len(self.left),
            record=record,
            settings=self.settings,
        )


def _decisions(record: Record) -> list[Decision]:
    source = record.start.notes.source
    if not record.moves:
        raise InputError.at(source, "moves", _("there are none to review."), "Add the moves of a game.", "no moves")
    game_of(record.start).sampling_notes(record.start.view())
    if not (decisions := decisions_of(record)):
        raise InputError.at(source, "", "no mover's hand is known in full. List a hand, and name draws with `got`.")
    return decisions


def review_one(record: Record, options: ReviewOptions, *, save: bool, limit: Limit, progress: OnCount) -> Review:
    work = ReviewInProgress(record, options, saves=save, is_timed=limit.seconds is not None)
    if not work.left:
        return work.result(0.0)
    work.check_saving()
    clock = work.reviewer().run(work.left, work.measured, limit, progress)
    result = work.result(clock.elapsed)
    with keeping(result):
        work.save()
    if clock.interrupted:
        raise Interrupted(result)
    return result
