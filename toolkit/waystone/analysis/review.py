"""What each move of a game cost, judged on what its player could know."""

import itertools
import math
import random

from waystone.analysis.endgame import DEFAULT_SECONDS
from waystone.analysis.judgements import Judgement, PlayerReview, Review, TurningPoint
from waystone.analysis.policies import read_opponents
from waystone.analysis.positions import require_opponent
from waystone.analysis.setups import MAX_SAMPLES
from waystone.arguments import checked
from waystone.contract.game import game_of
from waystone.contract.position import Record
from waystone.errors import InputError, Interrupted, in_range
from waystone.runtime.clock import Clock, OnCount
from waystone.runtime.limit import Limit, seed_or_fresh

TURNING_POINTS = 3
LAST_START = 0.3  # seconds after the limit at which a move is still given its least samples


def _sum_up(player: int, moves: list[Judgement]) -> PlayerReview:
    mistakes = [move for move in moves if move.mistake]
    worst = max(mistakes, key=lambda move: move.loss).number if mistakes else None
    return PlayerReview(player, len(moves), len(mistakes), sum(move.loss for move in mistakes), worst)


def _turning_points(by_player: dict[int, list[Judgement]]) -> tuple[TurningPoint, ...]:
    swings = [
        TurningPoint(after.number, player, before.win, after.win)
        for player, moves in by_player.items()
        for before, after in itertools.pairwise(moves)
        if before.win_interval[1] < after.win_interval[0] or after.win_interval[1] < before.win_interval[0]
    ]
    largest = sorted(swings, key=lambda swing: -abs(swing.after - swing.before))[:TURNING_POINTS]
    return tuple(sorted(largest, key=lambda swing: swing.number))


@checked
def review(
    record: Record,
    *,
    opponents: str = "heuristic",
    samples: int | None = None,
    seed: int | None = None,
    limit: Limit | None = None,
    progress: OnCount = None,
) -> Review:
    """Judge every move of a record, from `load_record`, whose player's hand it gives. The limit is for all of them."""
    start = record.start
    require_opponent(start, "review")
    opponents, seed = read_opponents(start, opponents), seed_or_fresh(seed)
    if samples is not None:
        in_range("samples", samples, 1, MAX_SAMPLES)
    if not record.moves:
        raise InputError(f"{start.notes.source}, moves: there are none to review. Add the moves of a game.")
    notes = (*start.notes.assumed, *game_of(start).sampling_notes(start.view()))
    known, unjudged, position = [], [], start
    for number, move in enumerate(record.moves, 1):
        if None in position.players[position.mover].hand:
            unjudged.append(number)
        else:
            known.append((number, position, move))
        position = position.play(move)
    if not known:
        raise InputError(
            f"{start.notes.source}: no mover's hand is known in full. List a hand, and name draws with `got`."
        )
    from waystone.analysis import judging, ranking

    ranking.load_for_ranking(at.view() for _, at, _ in known)
    clock, rng = Clock(limit or Limit(), DEFAULT_SECONDS if samples is None else math.inf), random.Random(seed)
    judged: list[Judgement] = []
    if progress:
        progress(0, len(known))
    with clock.catching_ctrl_c():
        while len(judged) < len(known) and not clock.interrupted and (not judged or clock.overdue < LAST_START):
            with clock.part(clock.left / (len(known) - len(judged))):
                judged.append(judging.judge(*known[len(judged)], opponents, samples, rng, clock))
            if progress:
                progress(len(judged), len(known))
    by_player = {
        player: [move for move in judged if move.player == player] for player in sorted({m.player for m in judged})
    }
    out_of_time = tuple(number for number, _, _ in known[len(judged) :])
    result = Review(
        tuple(judged),
        tuple(sorted((*unjudged, *out_of_time))),
        tuple(_sum_up(*item) for item in by_player.items()),
        _turning_points(by_player),
        opponents,
        seed,
        clock.elapsed,
        notes,
        out_of_time,
    )
    if clock.interrupted:
        raise Interrupted(result)
    return result
