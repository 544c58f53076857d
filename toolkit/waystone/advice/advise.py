"""Ranking moves when cards are hidden: look ahead from each on the same sampled cards, and say why it is good."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic

from waystone.advice.comparison import compared
from waystone.advice.outlook import Outlook
from waystone.advice.situation import Method, Situation
from waystone.games.base.explanations import Fact, leading_sentences
from waystone.games.base.game import game_of
from waystone.games.base.position import M, Move, OneOrMoreMoves, Position, listed_moves
from waystone.games.compiled.compiled_game import compiled
from waystone.games.compiled.policies import EXPERT
from waystone.games.players.policies import read_opponents, read_own_expert, training_notes
from waystone.positions.questions import require_known_card, require_opponent
from waystone.positions.replay import past_of, record_of, without_got
from waystone.positions.typed_moves import moves_meant
from waystone.positions.unnamed_draws import draw_notes
from waystone.support.arguments import checked
from waystone.support.charts.figures import speak_of_stand_in
from waystone.support.files.reading import FilePath
from waystone.support.limits.clock import Clock, OnCount
from waystone.support.limits.limit import MAX_SAMPLES, Limit, seed_or_fresh
from waystone.support.messages.errors import IllegalMove, Interrupted, NotationError, in_range, quoted
from waystone.support.messages.words import plural
from waystone.support.results import Result, unlisted
from waystone.support.statistics.intervals import Interval, with_interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from waystone.advice.ranking import Ranking

DEFAULT_SECONDS, DEFAULT_TOP, MAX_TOP, MAX_NAMED = 2, 5, 200, 50
RANKING_SHARE = 0.4  # of the time, if the moves are to be explained too
COVERS = {
    "lookahead": "The chances assume that you and the others go on like the expert. "
    "The intervals cover the sampling of hidden cards, not the evaluator's own error.",
    "playouts": "The chances assume that you go on like the expert. "
    "The intervals cover the sampling of hidden cards, and hold only if the opponents play as assumed.",
    "sampled endgames": "The intervals cover the sampling of hidden cards. Each sample is played as if all saw it.",
    "endgame": "The intervals are proven bounds.",
}


@dataclass(frozen=True)
class Candidate(Result, Generic[M]):
    move: M
    win: float
    win_interval: Interval
    lead: float
    lead_interval: Interval
    samples: int
    shown: bool = False
    reasons: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    outlook: Outlook | None = None
    compared: tuple[str, ...] = ()


@dataclass(frozen=True)
class Advice(Result, Generic[M]):
    """A move for each position that can follow, best first. The first `too_close` of them cannot be told apart."""

    moves: tuple[Candidate[M], ...]
    too_close: int
    method: Method
    opponents: str
    samples: int
    seed: int
    seconds: float
    assumed: tuple[str, ...]
    position: Position[M] = unlisted()
    threats: tuple[str, ...] = ()
    rounds: int | None = None  # that a playout looks ahead; None if to the end of the game
    intervals_cover: str = ""

    def shown(self) -> list[Candidate[M]]:
        return [candidate for candidate in self.moves if candidate.shown]

    def figure(self) -> "Figure":
        """The best moves on the table, with their chances."""
        if not self.moves:
            return game_of(self.position).painter().position_figure(self.position)
        shown = self.shown()[:4]
        figures = (
            f"chance to win {with_interval(it.win, it.win_interval, '.0%')}, lead {it.lead:+z.1f}" for it in shown
        )
        turns = [(self.position, it.move, f"{rank}. {it.move}\n{next(figures)}") for rank, it in enumerate(shown, 1)]
        against = self.opponents if self.method == "playouts" else "best play"
        title = f"Advice for player {self.position.to_move} against {against}"
        if speak_of_stand_in(self.assumed):
            title += " (stand-in deck)"
        outlooks = [it.outlook for it in shown if it.outlook]
        figure = game_of(self.position).painter().moves_figure(turns, title, boards=[it.board for it in outlooks])
        if outlooks:
            from waystone.advice.charts import add_charts

            parts = [{part.source: (part.points, part.points_interval) for part in it.parts} for it in outlooks]
            add_charts(figure, [it.scores for it in outlooks], parts, outlooks[0].playouts)
        return figure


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
    """With `top`, only those that are shown."""
    from waystone.advice.ranking import differing

    explanations, order = (
        compiled(game_of(position), "advice").explanations(),
        [figures.move for figures in ranking.figures],
    )
    shown = {move.effect for move in (*differing(order, top or DEFAULT_TOP), *named)}
    candidates = []
    for rank, (move, win, lead, samples) in enumerate(ranking.figures):
        is_shown = move.effect in shown
        if is_shown or top is None:
            facts = tuple(explanations.move_facts(position, move)) if is_shown or rank < DEFAULT_TOP else ()
            candidates.append(Candidate(move, *win, *lead, samples, is_shown, leading_sentences(facts), facts))
    return candidates


def _explained(
    situation: Situation,
    candidates: list[Candidate[Any]],
    is_proven: bool,
    samples: int | None,
    seed: int,
    clock: Clock,
) -> list[Candidate[Any]]:
    """On other samples than those that ranked the moves, which would flatter the first."""
    from waystone.advice.playing_out import outlooks

    shown, unit = [it for it in candidates if it.shown], situation.game.outlooks().UNIT
    found = outlooks(situation, [it.move for it in shown], samples, seed ^ 1, clock)
    explained = {shown[0].move: replace(shown[0], outlook=found[0])}
    for own, outlook in zip(shown[1:], found[1:], strict=True):
        words = compared(situation, outlook, found[0], (own.win, shown[0].win), "the top move")
        if is_proven:  # then the expert's playouts would only mislead
            gap, is_exact = round(shown[0].lead - own.lead_interval[1]), own.lead_interval[0] == own.lead_interval[1]
            behind = f"{'' if is_exact else 'at least '}{plural(gap, unit)} behind" if gap else "no better than"
            words = (f"With best play it ends {behind} the top move, which is proven.",)
        explained[own.move] = replace(own, outlook=outlook, compared=words)
    return [explained.get(it.move, it) for it in candidates]


@checked
def advise(
    position: Position[M],
    *,
    opponents: str = EXPERT,
    evaluator: FilePath | None = None,
    moves: OneOrMoreMoves = (),
    top: int | None = None,
    samples: int | None = None,
    open: bool = False,
    explain: bool = False,
    seed: int | None = None,
    limit: Limit | None = None,
    progress: OnCount = None,
) -> Advice[M]:
    """Rank the moves by their chance of winning, on what the player to move can see, or on the whole file if `open`.

    With `top`, the answer has only that many moves that really differ. Those named in `moves` are always in it.
    With `samples`, the best moves get that many each, and the answer depends on the seed alone.
    With `explain`, the moves that are shown are also played to the end, to say why each ranks below the first.

    >>> position = waystone.new("keltis", seed=7)
    >>> len(waystone.advise(position, top=3, samples=20, seed=1).moves)
    3
    """
    require_opponent(position, "advise")
    require_known_card(position)
    others, own, seed = read_opponents(position, opponents), read_own_expert(position, evaluator), seed_or_fresh(seed)
    if samples is not None:
        in_range("samples", samples, 1, MAX_SAMPLES)
    if top is not None:
        in_range("top", top, 1, MAX_TOP)
    known = (position if open else position.view()).with_mover_on_turn()
    named = _named_moves(known, moves)
    assumed = (*position.assumed, *game_of(position).sampling_notes(known), *training_notes(known, [own, others]))
    assumed += tuple(draw_notes(record_of(position), position.mover))
    if position.is_over:
        return Advice((), 0, "endgame", str(others), 0, seed, 0.0, assumed, known)
    from waystone.advice.ranking import load_for_ranking, rank_moves

    load_for_ranking([known])
    clock = Clock(limit or Limit(), DEFAULT_SECONDS * (1 + explain) if samples is None else math.inf)
    with clock.catching_ctrl_c():
        situation = Situation(known, past_of(position), own, others)
        with clock.part(clock.left * (RANKING_SHARE if explain else 1)):
            ranking = rank_moves(situation, named, top or DEFAULT_TOP, samples, seed, clock, progress)
        candidates = _candidates(known, ranking, named, top)
        if explain:
            candidates = _explained(situation, candidates, ranking.method == "endgame", samples, seed, clock)
    if not ranking.complete:
        assumed += (f"There are too many moves to rank them all. These are the {len(ranking.figures):,} likeliest.",)
    rounds = situation.rounds if ranking.method == "playouts" else None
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
        threats=leading_sentences(situation.game.explanations().threats(known)),
        rounds=rounds,
        intervals_cover=COVERS["lookahead" if rounds else ranking.method],
    )
    if clock.interrupted:
        raise Interrupted(advice)
    return advice
