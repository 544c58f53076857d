"""Reviewing several games, on all cores or a cluster, and summing them up by the players' names."""

import os
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from waystone.arguments import checked
from waystone.engine.compiled_game import compiled
from waystone.engine.policies import EXPERT
from waystone.errors import InputError, Interrupted
from waystone.game.figures import FigureData, Point, marked
from waystone.game.game import game_of
from waystone.game.position import Record
from waystone.game.results import Result, unlisted
from waystone.games.loading import load_record
from waystone.io.reading import FilePath, documents_in
from waystone.reviews.measurement import Decision
from waystone.reviews.players import LEAST_GAMES, Career, career_of
from waystone.reviews.result import Judgement, Review
from waystone.reviews.review import ReviewInProgress, ReviewOptions
from waystone.runtime.clock import OnCount
from waystone.runtime.cluster import workforce
from waystone.runtime.limit import Limit, thread_count
from waystone.words import plural

if TYPE_CHECKING:
    from waystone.reviews.passes import Measured, Reviewer

Sources = Sequence[Record | FilePath] | FilePath
MOST_DRAWN = 8  # players in a chart of lines or bars


@dataclass(frozen=True)
class Careers(Result):
    by_name: Mapping[str, Career]  # the lowest error rate first
    records: tuple[str, ...]
    skipped: tuple[str, ...]  # why files of a folder are left out
    scale: Mapping[str, float]  # the built-in policies' error rates in an even game
    seed: int
    seconds: float
    assumed: tuple[str, ...]
    reviews: tuple[Review, ...] = unlisted()

    def findings(self) -> list[str]:
        def costliest(career: Career) -> list[str]:
            return [f"The costliest kind of decision is {habit.kind}." for habit in career.habits[:1]]

        return [" ".join([*career.summary(), *costliest(career)]) for career in self.by_name.values()]

    def exhibits(self) -> list[FigureData]:
        careers = list(self.by_name.values())
        busiest = sorted(careers, key=lambda career: -career.games)[:MOST_DRAWN]
        rates = [Point(it.name, it.even_rate, "", *it.even_rate_interval, it.moves) for it in careers]
        rates += [Point(f"scale: {policy}", rate) for policy, rate in reversed([*self.scale.items()])]
        by_game = [Point(game, rate, it.name) for it in busiest for game, rate in enumerate(it.by_game, 1)]
        habits = [
            Point(habit.kind, habit.loss, it.name, low, high, habit.moves)
            for it in busiest
            for habit in it.habits
            for low, high in [habit.loss_interval or (None, None)]
        ]
        loss = "winning chance lost a move"
        tables = (
            ("error_rates", "Error rates in an even game, beside the built-in players", "player", loss, rates, "dots"),
            ("trend", "The error rate, game by game", "game", loss, by_game, "lines"),
            ("habits", "The costliest habits", "kind of decision", "winning chance lost a game", habits, "dots"),
        )
        exhibits = (
            FigureData(name, title, "", x_label, y_label, tuple(points), chart=chart, percent=True, sampled=True)
            for name, title, x_label, y_label, points, chart in tables
            if points
        )
        return marked(exhibits, self.assumed)


def _opened(
    sources: Sources, options: ReviewOptions, saves: bool, is_timed: bool
) -> tuple[list[ReviewInProgress], list[str]]:
    """A file that is named must be a record. One of a folder need not be."""
    works, skipped, seen = [], [], set[str]()

    def open_once(source: Record | FilePath) -> None:
        if isinstance(source, Record) or os.path.realpath(source) not in seen:
            seen.update([] if isinstance(source, Record) else [os.path.realpath(source)])
            record = source if isinstance(source, Record) else load_record(source)
            works.append(ReviewInProgress(record, options, saves=saves, is_timed=is_timed))

    for source in [sources] if isinstance(sources, str | os.PathLike) else sources:
        if isinstance(source, Record) or not os.path.isdir(source):
            open_once(source)
            continue
        before, own_skipped = len(seen), list[str]()
        for path in documents_in(source):
            try:
                open_once(path)
            except InputError as error:
                if error.field:  # an option is at fault, and not the file
                    raise
                own_skipped.append(str(error).partition("\n")[0])
        if len(seen) - before == len(own_skipped) and not works:
            raise InputError("\n".join([f"{source}: this folder has no record of a game.", *own_skipped[:3]]))
        skipped += own_skipped
    if not works:
        raise InputError("name at least one.", field="records")
    return works, skipped


def _measure(task: tuple["Reviewer", list[Decision], "Measured", Limit]) -> tuple["Measured", float]:
    reviewer, decisions, earlier, limit = task
    measured, clock = reviewer.run(decisions, earlier, limit)
    if clock.interrupted:
        raise KeyboardInterrupt
    return measured, clock.elapsed


def _careers(reviews: Sequence[Review]) -> tuple[dict[str, Career], Mapping[str, float]]:
    """Error rates of different games cannot be compared, so a name then stands once for each."""
    games = {review.moves[0].position.game.name for review in reviews}
    by_name = defaultdict[str, list[tuple[Review, list[Judgement]]]](list)
    scales = {}
    for review in reviews:
        game = compiled(game_of(review.moves[0].position), "a review")
        for name in dict.fromkeys(player.name for player in review.players):
            seats = {player.player for player in review.players if player.name == name}
            key = name + f" ({game.title})" * (len(games) > 1)
            by_name[key].append((review, [move for move in review.moves if move.player in seats]))
            scales[key] = game.error_rates
    careers = sorted(
        (career_of(name, own, scales[name]) for name, own in by_name.items()), key=lambda it: it.error_rate
    )
    return {career.name: career for career in careers}, next(iter(scales.values())) if len(games) == 1 else {}


def _notes(reviews: Sequence[Review], careers: Mapping[str, Career]) -> tuple[str, ...]:
    notes = list(dict.fromkeys(note for review in reviews for note in review.assumed))
    if any(career.games < LEAST_GAMES for career in careers.values()):
        notes.append(f"With fewer than {LEAST_GAMES} games, an interval counts moves, and may be too narrow.")
    if any(len(review.moves[0].position.players) > 2 for review in reviews):
        notes.append("The scale of the built-in policies is from games of two players.")
    if rough := sum(len(it.out_of_time) + sum(move.provisional for move in it.moves) for it in reviews):
        notes.append(f"The time limit left {plural(rough, 'move')} unjudged or provisional.")
    return tuple(notes)


def careers_of(reviews: Sequence[Review], seed: int, seconds: float, skipped: Sequence[str] = ()) -> Careers:
    by_name, scale = _careers(reviews)
    sources = tuple(review.moves[0].position.notes.source for review in reviews)
    return Careers(by_name, sources, tuple(skipped), scale, seed, seconds, _notes(reviews, by_name), tuple(reviews))


@checked
def review_games(
    records: Sources,
    *,
    opponents: str = EXPERT,
    evaluator: FilePath | None = None,
    samples: int | None = None,
    seed: int | None = None,
    save: bool = False,
    scheduler: str | None = None,
    limit: Limit | None = None,
    progress: OnCount = None,
) -> Careers:
    """Review records, files and folders of them, in the order of play, as `review` does. The limit is for each game.

    >>> position = waystone.new("keltis", seed=7)
    >>> record = waystone.extend(waystone.Record(position), position.legal_moves()[0])
    >>> waystone.review_games([record, record], samples=20).by_name["player 1"].games
    2
    """
    limit, options = limit or Limit(), ReviewOptions(opponents, evaluator, samples, seed)
    works, skipped = _opened(records, options, save, limit.seconds is not None)
    start, is_interrupted = time.perf_counter(), False
    reviews = {number: work.finish({}, 0.0) for number, work in enumerate(works) if not work.left}
    waiting = {number: work for number, work in enumerate(works) if work.left}
    threads = thread_count(limit.threads)
    side_by_side = max(1, min(threads, len(waiting)))
    each = replace(limit, threads=1 if scheduler else -(-threads // side_by_side))
    tasks = ((work.reviewer(explains=save), work.left, work.provisional(), each) for work in waiting.values())
    try:
        with workforce(side_by_side, scheduler) as (mapper, _):
            for number, (measured, seconds) in zip(waiting, mapper(_measure, tasks), strict=True):
                reviews[number] = waiting[number].finish(measured, seconds)
                if progress:
                    progress(len(reviews), len(works))
    except KeyboardInterrupt:
        if not reviews:
            raise
        is_interrupted = True
    done = [review for _, review in sorted(reviews.items()) if review.moves]
    result = careers_of(done, seed or 0, time.perf_counter() - start, skipped)
    if is_interrupted:
        raise Interrupted(result)
    return result
