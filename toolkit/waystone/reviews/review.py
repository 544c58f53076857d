"""What each move of a game cost, judged on what its player could know."""

import functools
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from waystone.advice.advise import COVERS
from waystone.arguments import checked
from waystone.engine.compiled_game import compiled
from waystone.engine.policies import EXPERT
from waystone.errors import InputError, Interrupted, in_range
from waystone.game.explanations import leading_sentences
from waystone.game.game import game_of
from waystone.game.position import Position, Record
from waystone.games.policies import evaluator_file, read_opponents, read_own_expert, training_notes
from waystone.io.reading import FilePath
from waystone.records.positions import require_opponent
from waystone.records.replay import without_got
from waystone.records.unnamed_draws import draw_notes
from waystone.reviews import game_summary, storing
from waystone.reviews.grades import grading_note, is_error
from waystone.reviews.measurement import Decision, Measurement, decisions_of
from waystone.reviews.result import Judgement, Review
from waystone.runtime.clock import OnCount
from waystone.runtime.limit import MAX_SAMPLES, Limit, seed_or_fresh

if TYPE_CHECKING:
    from waystone.reviews.passes import Reviewer


@dataclass(frozen=True)
class ReviewOptions:
    opponents: str = EXPERT
    evaluator: FilePath | None = None
    samples: int | None = None
    seed: int | None = None


def names_of(start: Position) -> list[str]:
    """By seat: the player's name, or else the policy that the record gives, or else the seat."""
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
            options = ReviewOptions(saved.opponents, None, saved.samples, saved.seed)
        self.others, self.own = read_opponents(start, options.opponents), read_own_expert(start, options.evaluator)
        if options.samples is not None:
            in_range("samples", options.samples, 1, MAX_SAMPLES)
        self.settings = storing.Settings.of(self.own, self.others, options.samples, seed_or_fresh(options.seed or 0))
        self.decisions, self.path = _decisions(record), storing.file_of(record) if saves else None
        self.measured = storing.saved_measurements(record, self.decisions)
        # A whole review comes back as it is, even if another evaluator made it, unless more work is asked for.
        is_as_saved = is_plain and len(self.measured) == len(self.decisions) and (is_foreign or not (saves or is_timed))
        if saved and is_as_saved:
            self.settings = saved
        elif saved != self.settings:
            self.measured, is_as_saved = {}, False
        self.left = [
            decision
            for decision in self.decisions
            if not is_as_saved and (decision.number not in self.measured or self.measured[decision.number].provisional)
        ]
        self.reused = len(self.decisions) - len(self.left)

    def reviewer(self, *, explains: bool) -> "Reviewer":
        from waystone.reviews.passes import Reviewer

        return Reviewer(self.own, self.others, self.settings.samples, self.settings.seed, explains)

    def provisional(self) -> dict[int, Measurement]:
        return {it.number: self.measured[it.number] for it in self.left if it.number in self.measured}

    def _judgement(self, decision: Decision, found: Measurement) -> Judgement:
        seen, played = decision.position, without_got(decision.move)
        explanations = compiled(game_of(seen), "a review").explanations()
        reasons, best_reasons = (
            leading_sentences(explanations.move_facts(seen, move)) if is_error(found.grade) else ()
            for move in (played, found.best)
        )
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
            compared=found.compared,
            reply=found.reply or None,
            kind=None if found.grade == "best" else explanations.kind_of_decision(seen, played, found.best),
            provisional=found.provisional,
        )

    def finish(self, measured: dict[int, Measurement], seconds: float) -> Review:
        record, start, found = self.record, self.record.start, self.measured | measured
        known = [decision for decision in self.decisions if decision.number in found]
        if self.path and measured:
            storing.save_review(self.path, self.settings, {it.key: found[it.number] for it in known})
        judged = [self._judgement(decision, found[decision.number]) for decision in known]
        sum_up, names = functools.partial(game_summary.sum_up, judged=judged), names_of(start)
        players = (replace(sum_up(it), name=names[it - 1]) for it in sorted({move.player for move in judged}))
        notes = *start.assumed, *game_of(start).sampling_notes(start.view())
        return Review(
            moves=tuple(judged),
            unjudged=tuple(number for number in range(1, len(record.moves) + 1) if number not in found),
            players=tuple(players),
            turning_points=game_summary.turning_points(judged),
            opponents=self.settings.opponents,
            seed=self.settings.seed,
            seconds=seconds,
            assumed=(*notes, *training_notes(start, [self.own, self.others]), *draw_notes(record)),
            out_of_time=tuple(it.number for it in self.decisions if it.number not in found),
            grading=grading_note(compiled(game_of(start), "a review").point_grades),
            intervals_cover=COVERS["lookahead" if self.settings.opponents.startswith(EXPERT) else "playouts"],
            reused=self.reused,
            record=record,
            settings=self.settings,
        )


def _decisions(record: Record) -> list[Decision]:
    source = record.start.notes.source
    if not record.moves:
        raise InputError.at(source, "moves", "there are none to review.", "Add the moves of a game.", "no moves")
    game_of(record.start).sampling_notes(record.start.view())
    if not (decisions := decisions_of(record)):
        raise InputError.at(source, "", "no mover's hand is known in full. List a hand, and name draws with `got`.")
    return decisions


@checked
def review(
    record: Record,
    *,
    opponents: str = EXPERT,
    evaluator: FilePath | None = None,
    samples: int | None = None,
    seed: int | None = None,
    save: bool = False,
    limit: Limit | None = None,
    progress: OnCount = None,
) -> Review:
    """Judge every move of a record, from `load_record`, whose player's hand it gives. The limit is for all of them.

    Without a time limit, the same record gets the same review. With `save` that is kept in the record's file, and a
    later review judges only what is missing there.

    >>> position = waystone.new("keltis", seed=7)
    >>> record = waystone.extend(waystone.Record(position), position.legal_moves()[0])
    >>> len(waystone.review(record, samples=20).moves)
    1
    """
    limit, options = limit or Limit(), ReviewOptions(opponents, evaluator, samples, seed)
    work = ReviewInProgress(record, options, saves=save, is_timed=limit.seconds is not None)
    if not work.left:
        return work.finish({}, 0.0)
    measured, clock = work.reviewer(explains=True).run(work.left, work.provisional(), limit, progress)
    result = work.finish(measured, clock.elapsed)
    if clock.interrupted:
        raise Interrupted(result)
    return result
