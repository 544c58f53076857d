"""Ranking moves when cards are hidden: look ahead from each on the same sampled cards, and say why it is good."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from waystone.advice.comparison import advantage, gap_in_words
from waystone.advice.result import COVERS, Advice, Candidate
from waystone.advice.situation import Situation
from waystone.games.base.explanations import leading_sentences
from waystone.games.base.game import game_of
from waystone.games.base.position import M, Move, OneOrMoreMoves, Position, listed_moves
from waystone.games.compiled.compiled_game import compiled
from waystone.games.compiled.policies import EXPERT
from waystone.games.parameters import EvaluatorFile, Opponents
from waystone.games.players.policies import read_opponents, read_own_expert, training_notes
from waystone.positions.needs import require_known_card, require_opponent
from waystone.positions.replay import past_of, record_of, without_got
from waystone.positions.sources import APosition, AtMove, Open, position_from
from waystone.positions.typed_moves import moves_meant
from waystone.positions.unnamed_draws import draw_notes
from waystone.support.charts.outputs import write_picture
from waystone.support.declaring.command import Flag, command
from waystone.support.declaring.shared import PictureFile, Samples, Seed, about, counting, limit_parts
from waystone.support.limits.clock import Clock, OnCount
from waystone.support.limits.limit import Limit, seed_or_fresh
from waystone.support.messages.errors import IllegalMove, Interrupted, NotationError, in_range, quoted
from waystone.support.messages.language import _
from waystone.support.messages.notes import Note

if TYPE_CHECKING:
    from waystone.advice.ranking import Ranking

DEFAULT_SECONDS, DEFAULT_TOP, MAX_TOP, MAX_NAMED = 2, 5, 200, 50
RANKING_SHARE = 0.5  # of the time, if the moves are to be explained too


def _named_moves(position: Position, moves: OneOrMoreMoves) -> list[Move]:
    named: dict[Hashable, Move] = {}
    in_range("moves", len(listed_moves(moves)), 0, MAX_NAMED)
    for given in listed_moves(moves):
        try:
            move = without_got(moves_meant(position, [given])[0])
            if position.holding(move.card).players != position.players:
                raise IllegalMove(f"{quoted(str(given))}: {move.card} is not among the known cards of the hand.")
        except (NotationError, IllegalMove) as error:
            problem = error.problems[0]
            place = quoted(str(given)) if problem.source else ""  # it is the only move, so it needs no number
            raise type(error)(problem.but(place=place), field="moves") from None
        named.setdefault(move.effect, move)
    return list(named.values())


def _candidates(position: Position, ranking: "Ranking", named: list[Move], top: int | None) -> list[Candidate[Any]]:
    """The ranked moves with their reasons. With `top`, only those that are shown."""
    from waystone.advice.ranking import differing

    explanations, order = (
        compiled(game_of(position), "advice").explanations(),
        [figures.move for figures in ranking.figures],
    )
    shown = {move.effect for move in (*differing(order, top or DEFAULT_TOP), *named)}
    candidates = []
    for rank, (move, win, lead, samples, _margin) in enumerate(ranking.figures):
        is_shown = move.effect in shown
        if is_shown or top is None:
            facts = tuple(explanations.move_facts(position, move)) if is_shown or rank < DEFAULT_TOP else ()
            candidates.append(Candidate(move, *win, *lead, samples, is_shown, leading_sentences(facts), facts))
    return candidates


def _proven_gap(situation: Situation, best: Candidate[Any], own: Candidate[Any]) -> str:
    low, high = own.lead_interval
    if not (gap := round(best.lead - high)):
        return _("With best play it ends no better than the top move, which is proven.")
    amount = situation.game.outlooks().amount(gap)
    if low == high:
        return _("With best play it ends {amount} behind the top move, which is proven.", amount=amount)
    return _("With best play it ends at least {amount} behind the top move, which is proven.", amount=amount)


def _explained(
    situation: Situation,
    candidates: list[Candidate[Any]],
    ranking: "Ranking",
    samples: int | None,
    seed: int,
    clock: Clock,
) -> list[Candidate[Any]]:
    """The candidates with their outlooks."""
    from waystone.advice.playing_out import outlooks

    shown, figures = [it for it in candidates if it.shown], {it.move: it for it in ranking.figures}
    found = outlooks(situation, [figures[it.move] for it in shown], samples, seed, clock)
    edge = advantage(situation.position, situation.past, shown[0].move, shown[1].move) if shown[1:] else ""
    words: tuple[str, ...] = (_("Compared with the runner-up: {advantage}", advantage=edge),) if edge else ()
    explained = {shown[0].move: replace(shown[0], outlook=found[0], compared=words)}
    for own, outlook in zip(shown[1:], found[1:], strict=True):
        if ranking.method == "endgame":
            words = (_proven_gap(situation, shown[0], own),)
        else:
            words = gap_in_words(situation, outlook, found[0])
        explained[own.move] = replace(own, outlook=outlook, compared=words)
    return [explained.get(it.move, it) for it in candidates]


@command(example='waystone advise game.toml --move "discard red5 draw pile"', in_jobs=[Advice])
def advise(
    position: APosition[M],
    *,
    top: Annotated[
        int | None,
        Field(ge=1, le=MAX_TOP, description="Give only so many moves that really differ. Default: 5."),
        Flag("K"),
    ] = None,
    moves: Annotated[
        OneOrMoreMoves, about("What if I play this? There may be several."), Flag("MOVE", spelling="move")
    ] = (),
    opponents: Opponents = EXPERT,
    evaluator: EvaluatorFile = None,
    samples: Annotated[Samples, about("Samples for the best moves, in place of a time limit. Repeatable.")] = None,
    limit: Annotated[Limit | None, *limit_parts("Default: 2, or 4 with --explain.")] = None,
    open: Annotated[Open, about("Use the other hands and the pile's order too.")] = False,
    explain: Annotated[bool, about("Play the shown moves out, and say why each ranks below the first.")] = False,
    seed: Seed = None,
    picture: PictureFile = None,
    at_move: AtMove = None,
    progress: Annotated[OnCount, *counting("rounds")] = None,
) -> Advice[M]:
    """Rank the moves by their chance of winning.

    It uses only what the player to move can see.

    >>> position = waystone.new("keltis", seed=7)
    >>> len(waystone.advise(position, top=3, samples=20, seed=1).moves)
    3
    """
    position = position_from(position, at_move, open)
    require_opponent(position, "advise")
    require_known_card(position)
    others, own, seed = read_opponents(position, opponents), read_own_expert(position, evaluator), seed_or_fresh(seed)
    known = (position if open else position.view()).with_mover_on_turn()
    named = _named_moves(known, moves)
    assumed = (*position.assumed, *game_of(position).sampling_notes(known), *training_notes(known, [own, others]))
    assumed += tuple(draw_notes(record_of(position), position.mover))
    if position.is_over:
        return Advice((), 0, "endgame", str(others), 0, seed, 0.0, assumed, known)
    from waystone.advice.ranking import load_for_ranking, rank_moves

    load_for_ranking([known])
    clock = Clock(
        limit or Limit(), (2 * DEFAULT_SECONDS if explain else DEFAULT_SECONDS) if samples is None else math.inf
    )
    with clock.catching_ctrl_c():
        situation = Situation(known, past_of(position), own, others)
        with clock.part(clock.left * (RANKING_SHARE if explain else 1)):
            ranking = rank_moves(situation, named, top or DEFAULT_TOP, samples, seed, clock, progress)
        candidates = _candidates(known, ranking, named, top)
        if explain:
            candidates = _explained(situation, candidates, ranking, samples, seed, clock)
    if not ranking.complete:
        assumed += (
            Note(
                "too many moves",
                _(
                    "There are too many moves to rank them all. These are the {count:,} likeliest.",
                    count=len(ranking.figures),
                ),
            ),
        )
    rounds = situation.rounds if ranking.method == "playouts" else None
    covers = COVERS["lookahead" if rounds else ranking.method]
    advice = Advice(
        moves=tuple(candidates),
        too_close=ranking.too_close,
        method=ranking.method,
        opponents=str(others),
        samples=max(candidate.samples for candidate in candidates),
        seed=seed,
        seconds=clock.elapsed,
        assumed=assumed,
        position=known,
        threats=leading_sentences(situation.game.explanations().threats(known, situation.past)),
        rounds=rounds,
        intervals_cover=_(covers),
    )
    if clock.interrupted:
        raise Interrupted(advice)
    write_picture(advice, advice.figure, picture)
    return advice
