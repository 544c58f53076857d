"""Reviewing several games, on all cores or a cluster, and summing them up by the players' names."""

import logging
import os
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from waystone.games.base.game import game_of
from waystone.games.base.position import Record
from waystone.games.compiled.compiled_game import compiled
from waystone.positions.dates import began
from waystone.positions.hidden import visible
from waystone.positions.loading import load_record
from waystone.reviews.careers.copies import without_copies
from waystone.reviews.careers.players import Career, career_of
from waystone.reviews.careers.result import Careers
from waystone.reviews.judging.measurement import Decision
from waystone.reviews.one_game import ReviewInProgress, ReviewOptions
from waystone.reviews.result import Judgement, Review
from waystone.support.files.reading import FilePath, documents_in
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import Limit, thread_count
from waystone.support.messages.errors import InputError, Interrupted
from waystone.support.messages.language import _
from waystone.support.messages.notes import Note
from waystone.support.processes.cluster import workforce
from waystone.support.processes.signals import postponing_ctrl_c

if TYPE_CHECKING:
    from waystone.reviews.judging.passes import Measured, Reviewer

Sources = Sequence[Record | FilePath] | FilePath
MOVES_A_TASK = 4  # on a cluster


class Task(NamedTuple):
    """Some moves of one game. It travels to a cluster's workers."""

    game: int
    reviewer: "Reviewer"
    decisions: list[Decision]
    measured: "Measured"
    limit: Limit


def _records_in(sources: Sources) -> tuple[list[Record], set[int], list[str]]:
    """The records; the ids of those that were found in a folder; and why other files of a folder are left out."""
    records, in_folders, skipped, seen = list[Record](), set[int](), list[str](), set[str]()
    for source in [sources] if isinstance(sources, str | os.PathLike) else sources:
        if isinstance(source, Record):
            records.append(source)
            continue
        is_folder = os.path.isdir(source)
        for path in documents_in(source) if is_folder else [source]:
            if os.path.realpath(path) not in seen:
                seen.add(os.path.realpath(path))
                with _skipping(skipped, is_folder):
                    records.append(load_record(path))
                    in_folders.update([id(records[-1])] if is_folder else [])
    return records, in_folders, skipped


@contextmanager
def _skipping(skipped: list[str], is_in_a_folder: bool) -> Iterator[None]:
    """A file that is named must be a record. One of a folder need not be."""
    try:
        yield
    except InputError as error:
        if error.field or not is_in_a_folder:  # with a field, an option is at fault and not the file
            raise
        skipped.append(str(error).partition("\n")[0])


def _opened(
    sources: Sources, options: ReviewOptions, *, saves: bool, is_timed: bool, open: bool
) -> tuple[list[ReviewInProgress], list[str]]:
    named = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    records, in_folders, skipped = _records_in(named)
    records, copies = without_copies(sorted(records, key=began))
    works = []
    for record in records:
        is_given = any(record is source for source in named)
        with _skipping(skipped, id(record) in in_folders):
            work = ReviewInProgress(visible(record, open=open or is_given), options, saves=saves, is_timed=is_timed)
            _check_saving(work, id(record) in in_folders)
            works.append(work)
    if not named:
        raise InputError("name at least one.", field="records")
    if not works:
        raise InputError("\n".join([f"{named[0]}: this folder has no record of a game.", *skipped[:3]]))
    return works, skipped + copies


def _check_saving(work: ReviewInProgress, is_in_a_folder: bool) -> None:
    """A folder's game still counts if its file cannot be written."""
    try:
        work.check_saving()
    except InputError as error:
        if not is_in_a_folder:
            raise
        work.path = None
        logging.getLogger("waystone").warning("warning: %s Its review is not saved.", error)


def _measure(task: Task) -> tuple[int, int, "Measured", float]:
    """Gives the task's game, its number of moves, the findings and the seconds."""
    clock = task.reviewer.run(task.decisions, task.measured, task.limit)
    if clock.interrupted:
        raise KeyboardInterrupt
    return task.game, len(task.decisions), task.measured, clock.elapsed


def _tasks(works: Sequence[ReviewInProgress], limit: Limit, *, on_cluster: bool) -> Iterator[Task]:
    """Share out the work.

    So that Ctrl-C loses no finished move, a task here fills its game's table, and one on a cluster is short.
    """
    for game, work in enumerate(works):
        reviewer = work.reviewer()
        size = MOVES_A_TASK if on_cluster and limit.seconds is None else len(work.decisions)
        for first in range(0, len(work.left), size):
            decisions = work.left[first : first + size]
            earlier = {it.number: work.measured[it.number] for it in decisions if it.number in work.measured}
            yield Task(game, reviewer, decisions, earlier if on_cluster else work.measured, limit)


def _careers(reviews: Sequence[Review]) -> tuple[dict[str, Career], Mapping[str, float]]:
    """Error rates of different games cannot be compared, so a name then stands once for each.

    Names that differ only in letter case are one player, under the first spelling.
    """
    games = {review.moves[0].position.game.name for review in reviews}
    by_name = defaultdict[str, list[tuple[Review, list[Judgement]]]](list)
    scales, spellings = dict[str, Mapping[str, float]](), dict[str, str]()
    for review in reviews:
        game = compiled(game_of(review.moves[0].position), "a review")
        names = {it.player: spellings.setdefault(it.name.casefold(), it.name) for it in review.players}
        for name in dict.fromkeys(names.values()):
            seats = {seat for seat, own in names.items() if own == name}
            key = f"{name} ({game.title})" if len(games) > 1 else name
            by_name[key].append((review, [move for move in review.moves if move.player in seats]))
            fits_the_scale = len(review.moves[0].position.players) == 2 and scales.get(key) != {}
            scales[key] = game.error_rates if fits_the_scale else {}
    careers = sorted(
        (career_of(name, own, scales[name]) for name, own in by_name.items()), key=lambda it: it.error_rate
    )
    shared_scale = next(iter(scales.values())) if len(games) == 1 and all(scales.values()) else {}
    return {career.name: career for career in careers}, shared_scale


def _notes(reviews: Sequence[Review]) -> tuple[str, ...]:
    notes = list(dict.fromkeys(note for review in reviews for note in review.assumed))
    if any(len(review.moves[0].position.players) > 2 for review in reviews):
        note = _("The built-in policies' scale is from games of two, so whoever played with more has no level on it.")
        notes.append(Note("no level", note))
    return tuple(notes)


def careers_of(reviews: Sequence[Review], seed: int, seconds: float, skipped: Sequence[str] = ()) -> Careers:
    by_name, scale = _careers(reviews)
    sources = tuple(review.moves[0].position.notes.source for review in reviews)
    return Careers(by_name, sources, tuple(skipped), scale, seed, seconds, _notes(reviews), tuple(reviews))


def review_many(
    records: Sources,
    options: ReviewOptions,
    *,
    save: bool,
    open: bool,
    scheduler: str | None,
    limit: Limit,
    progress: OnCount,
) -> Careers:
    """Review records, files and folders of them, in the order of play. The limit is for each game."""
    works, skipped = _opened(records, options, saves=save, is_timed=limit.seconds is not None, open=open)
    start, is_interrupted = time.perf_counter(), False
    threads, waiting = thread_count(limit.threads), {game: len(it.left) for game, it in enumerate(works) if it.left}
    side_by_side = max(1, min(threads, len(waiting)))
    each = replace(limit, threads=1 if scheduler else -(-threads // side_by_side))
    tasks, seconds = _tasks(works, each, on_cluster=bool(scheduler)), [0.0] * len(works)
    try:
        with workforce(side_by_side, scheduler) as (mapper, _width):
            for game, moves, measured, taken in mapper(_measure, tasks):
                works[game].measured.update(measured)
                seconds[game] += taken
                waiting[game] -= moves
                if not waiting[game]:
                    works[game].save()
                    del waiting[game]
                    if progress:
                        progress(len(works) - len(waiting), len(works))
    except KeyboardInterrupt:
        is_interrupted = True
    finally:
        with postponing_ctrl_c():
            for game in waiting:
                works[game].save()
    done = [work.result(taken) for work, taken in zip(works, seconds, strict=True) if work.measured]
    if is_interrupted and not done:
        raise KeyboardInterrupt
    result = careers_of(done, options.seed or 0, time.perf_counter() - start, skipped)
    if is_interrupted:
        raise Interrupted(result)
    return result
