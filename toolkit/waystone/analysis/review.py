"""What each move of a game cost, judged on what its player could know."""

import math
import random

from waystone.analysis.advise import COVERS
from waystone.analysis.endgame import DEFAULT_SECONDS
from waystone.analysis.grades import grading_note
from waystone.analysis.judgements import Review
from waystone.analysis.policies import read_opponents, read_own_expert, training_notes
from waystone.analysis.positions import require_opponent
from waystone.analysis.setups import MAX_SAMPLES
from waystone.analysis.situations import replayed
from waystone.analysis.unnamed_draws import draw_notes
from waystone.arguments import checked
from waystone.contract.game import compiled, game_of
from waystone.contract.policies import EXPERT
from waystone.contract.position import Record
from waystone.errors import InputError, Interrupted, in_range
from waystone.io.text import FilePath
from waystone.runtime.clock import Clock, OnCount
from waystone.runtime.limit import Limit, seed_or_fresh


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
    """Judge every move of a record, from `load_record`, whose player's hand it gives. The limit is for all of them."""
    start = record.start
    require_opponent(start, "review")
    others, own, seed = read_opponents(start, opponents), read_own_expert(start, evaluator), seed_or_fresh(seed)
    if samples is not None:
        in_range("samples", samples, 1, MAX_SAMPLES)
    if not record.moves:
        raise InputError(f"{start.notes.source}, moves: there are none to review. Add the moves of a game.")
    notes = (*start.assumed, *game_of(start).sampling_notes(start.view()), *training_notes(start, [own, others]))
    notes += tuple(draw_notes(record))
    past, _ = replayed(record)
    known = [number for number, (at, _) in enumerate(past, 1) if None not in at.players[at.mover].hand]
    if not known:
        raise InputError(
            f"{start.notes.source}: no mover's hand is known in full. List a hand, and name draws with `got`."
        )
    from waystone.analysis import ranking, reviewer, verdicts

    ranking.load_for_ranking(past[number - 1][0].view() for number in known)
    clock = Clock(limit or Limit(), DEFAULT_SECONDS if samples is None else math.inf)
    passes = reviewer.Reviewer(past, own, others, samples, random.Random(seed), clock, progress)
    with clock.catching_ctrl_c():
        passes.run(known)
    judged = list(passes.judged.values())
    result = Review(
        moves=tuple(judged),
        unjudged=tuple(number for number in range(1, len(past) + 1) if number not in passes.judged),
        players=tuple(verdicts.sum_up(player, judged) for player in sorted({move.player for move in judged})),
        turning_points=verdicts.turning_points(judged),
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
