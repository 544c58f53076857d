"""What each move of a game cost, judged on what its player could know."""

import dataclasses
import itertools
import math
import random
from dataclasses import dataclass
from typing import TYPE_CHECKING

from waystone.analysis.advise import MAX_SAMPLES
from waystone.analysis.endgame import DEFAULT_SECONDS
from waystone.analysis.intervals import Interval, interval_of, share_interval
from waystone.analysis.positions import require_opponent
from waystone.arguments import checked
from waystone.contract.exhibits import Exhibit, Point, marked
from waystone.contract.policies import COMPILED
from waystone.contract.position import Move, Position, Record
from waystone.contract.results import Result, unlisted
from waystone.errors import InputError, Interrupted, in_range, one_of
from waystone.io.text import plural
from waystone.runtime.clock import Clock, OnCount
from waystone.runtime.limit import MAX_SEED, Limit, seed_or_fresh

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CHOOSING_SHARE = 0.55  # of a move's time; the rest measures the loss
LEAST_SAMPLES = 20  # fewer cannot show a mistake
TURNING_POINTS = 3
LAST_START = 0.3  # seconds after the limit at which a move is still given its least samples


@dataclass(frozen=True)
class Judgement(Result):
    """`loss` is in winning chance and `points_loss` in final lead. `win` is the chance after the played move."""

    number: int
    player: int
    move: Move
    best: Move
    loss: float
    loss_interval: Interval
    points_loss: float
    points_loss_interval: Interval
    mistake: bool
    win: float
    win_interval: Interval
    samples: int
    position: Position = unlisted()

    def figure(self) -> "Figure":
        turns = [(self.position, self.move, f"Played: {self.move}"), (self.position, self.best, f"Better: {self.best}")]
        title = f"Move {self.number}, player {self.player}: {self.loss:.0%} of winning chance lost"
        return self.position.game.picture.moves_figure(turns, title)


@dataclass(frozen=True)
class PlayerReview(Result):
    player: int
    moves: int
    mistakes: int
    total_loss: float  # of the mistakes alone: the other losses are mostly noise
    worst_move: int | None


@dataclass(frozen=True)
class TurningPoint(Result):
    """How a player's chance changed from one of their moves to the next, by skill or by the cards."""

    number: int
    player: int
    before: float
    after: float


@dataclass(frozen=True)
class Review(Result):
    moves: tuple[Judgement, ...]
    unjudged: tuple[int, ...]  # numbers of the moves whose player's hand is not known, or that time did not reach
    players: tuple[PlayerReview, ...]
    turning_points: tuple[TurningPoint, ...]
    opponents: str
    seed: int
    seconds: float
    assumed: tuple[str, ...]
    out_of_time: tuple[int, ...] = ()  # the second kind of `unjudged`

    def mistakes(self) -> list[Judgement]:
        """The worst first."""
        return sorted((move for move in self.moves if move.mistake), key=lambda move: -move.loss)

    def findings(self) -> list[str]:
        lines = [
            f"Player {p.player} made {plural(p.mistakes, 'clear mistake')} in {plural(p.moves, 'move')}"
            + (
                f", together {p.total_loss:.0%} of winning chance; the worst was move {p.worst_move}."
                if p.mistakes
                else "."
            )
            for p in self.players
        ]
        return lines + [
            f"Turning point at move {t.number}: player {t.player}'s chance went from {t.before:.0%} to {t.after:.0%}."
            for t in self.turning_points
        ]

    def exhibits(self) -> list[Exhibit]:
        points = tuple(Point(m.number, m.win, f"player {m.player}", *m.win_interval, m.samples) for m in self.moves)
        finding = "Each player judges by their own cards, so the chances need not add up to 100%."
        labels = "move", "chance of winning after the move"
        title = "Winning chances through the game"
        return marked([Exhibit("chances", title, finding, *labels, points, "", "lines", True, True)], self.assumed)


def _judge(
    number: int, position: Position, move: Move, opponents: str, samples: int | None, rng: random.Random, clock: Clock
) -> Judgement:
    with clock.paused():
        from waystone.analysis.ranking import rank_moves, start_race

    seen = position.view().with_mover_on_turn()
    played = dataclasses.replace(move, got=None)  # type: ignore[type-var]
    with clock.part(CHOOSING_SHARE * clock.left):
        best = rank_moves(seen, opponents, samples, rng.randrange(MAX_SEED), clock).figures[0].move
    best = played if best.effect == played.effect else best
    # The best of many noisy estimates is too high, so both moves are measured again on new samples.
    race = start_race(seen, [best, played], opponents, rng.randrange(MAX_SEED), clock)
    race.sample_until(race.sampler.budget(samples), clock)
    gaps, own = race.gaps(1, 0), race.figures(1)
    (low, high), points = interval_of(gaps[:, 0].tolist()), interval_of(gaps[:, 1].tolist())
    loss, points_loss = (max(0.0, float(mean)) for mean in gaps.mean(axis=0))
    if best != played and not gaps[:, 0].any():  # no difference was seen, which only shows that it is small
        high = share_interval(len(gaps), 0)[1]
    loss_interval, points_interval = (
        (max(0.0, low), min(1.0, max(0.0, high))),
        (max(0.0, points[0]), max(0.0, points[1])),
    )
    mistake = low > 0 and len(gaps) >= LEAST_SAMPLES
    return Judgement(
        number,
        seen.to_move,
        move,
        best,
        loss,
        loss_interval,
        points_loss,
        points_interval,
        mistake,
        own.win,
        own.win_interval,
        len(gaps),
        seen,
    )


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
    opponents, seed = one_of("--opponents", opponents, COMPILED), seed_or_fresh(seed)
    if samples is not None:
        in_range("--samples", samples, 1, MAX_SAMPLES)
    if not record.moves:
        raise InputError(f"{start.notes.source}, moves: there are none to review. Add them with `apply --record`.")
    notes = (*start.notes.assumed, *start.game.sampling_notes(start.view()))
    clock, rng = Clock(limit or Limit(), DEFAULT_SECONDS if samples is None else math.inf), random.Random(seed)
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
    judged: list[Judgement] = []
    with clock.catching_ctrl_c():
        while len(judged) < len(known) and not clock.interrupted and (not judged or clock.overdue < LAST_START):
            with clock.part(clock.left / (len(known) - len(judged))):
                judged.append(_judge(*known[len(judged)], opponents, samples, rng, clock))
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
