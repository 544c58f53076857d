"""What each move of a game cost, judged on what its player could know."""

import math
import random

from waystone.advice.advise import COVERS
from waystone.arguments import checked
from waystone.engine.compiled_game import compiled
from waystone.engine.policies import EXPERT
from waystone.errors import InputError, Interrupted, in_range
from waystone.game.game import game_of
from waystone.game.position import Record
from waystone.games.policies import read_opponents, read_own_expert, training_notes
from waystone.io.reading import FilePath
from waystone.records.positions import require_opponent
from waystone.records.replay import replayed
from waystone.records.unnamed_draws import draw_notes
from waystone.reviews.grades import grading_note
from waystone.reviews.result import Review
from waystone.runtime.clock import Clock, OnCount
from waystone.runtime.limit import MAX_SAMPLES, Limit, seed_or_fresh
from waystone.search.endgame import DEFAULT_SECONDS


@checked
def review(
    record: Record,
    *,
    opponents: str = EXPERT,
    evaluator: FilePath | None = None,
    samples: int | None = None,
    seed: int | None = None,
    limit: Limit | None = None,
    progress: OnCount = None,
) -> Review:
    """Judge every move of a record, from `load_record`, whose player's hand it gives. The limit is for all of them.

    >>> position = waystone.new("keltis", seed=7)
    >>> record = waystone.extend(waystone.Record(position), position.legal_moves()[0])
    >>> len(waystone.review(record, samples=20, seed=1).moves)
    1
    """
    start = record.start
    require_opponent(start, "review")
    others, own, seed = read_opponents(start, opponents), read_own_expert(start, evaluator), seed_or_fresh(seed)
    if samples is not None:
        in_range("samples", samples, 1, MAX_SAMPLES)
    if not record.moves:
        raise InputError.at(
            start.notes.source, "moves", "there are none to review.", "Add the moves of a game.", "no moves"
        )
    notes = (*start.assumed, *game_of(start).sampling_notes(start.view()), *training_notes(start, [own, others]))
    notes += tuple(draw_notes(record))
    past, _ = replayed(record)
    known = [number for number, (at, _) in enumerate(past, 1) if None not in at.players[at.mover].hand]
    if not known:
        raise InputError.at(
            start.notes.source, "", "no mover's hand is known in full. List a hand, and name draws with `got`."
        )
    from waystone.advice import ranking
    from waystone.reviews import game_summary
    from waystone.reviews.passes import Reviewer

    ranking.load_for_ranking(past[number - 1][0].view() for number in known)
    clock = Clock(limit or Limit(), DEFAULT_SECONDS if samples is None else math.inf)
    passes = Reviewer(past, own, others, samples, random.Random(seed), clock, progress)
    with clock.catching_ctrl_c():
        passes.run(known)
    judged = list(passes.judged.values())
    result = Review(
        moves=tuple(judged),
        unjudged=tuple(number for number in range(1, len(past) + 1) if number not in passes.judged),
        players=tuple(game_summary.sum_up(player, judged) for player in sorted({move.player for move in judged})),
        turning_points=game_summary.turning_points(judged),
        opponents=str(others),
        seed=seed,
        seconds=clock.elapsed,
        assumed=notes,
        out_of_time=tuple(known[len(judged) :]),
        grading=grading_note(compiled(game_of(start), "a review").point_grades),
        intervals_cover=COVERS["lookahead" if others.name == EXPERT else "playouts"],
    )
    if clock.interrupted:
        raise Interrupted(result)
    return result
