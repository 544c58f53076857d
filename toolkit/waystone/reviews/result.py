"""The result of a review."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position, Record
from waystone.reviews.grades import GRADES, Grade, is_error, is_graded_on_points
from waystone.reviews.storing import Settings
from waystone.support.charts.figures import FigureData, Point, marked
from waystone.support.messages.words import chance_words, listing, plural, sentence
from waystone.support.results import Result, unlisted
from waystone.support.statistics.estimates import Estimate
from waystone.support.statistics.intervals import Interval, with_interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Cause = Literal["draw", "error", "opponent's error", "opponents' cards"]


@dataclass(frozen=True)
class Judgement(Result):
    """`loss` is in winning chance and `points_loss` in final lead. `win` is the chance after the played move.

    `luck` is what the card that was drawn added to that. An error has the `reasons` of both moves.
    """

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
    grade: Grade = "best"
    luck: float | None = None
    luck_interval: Interval | None = None
    reasons: tuple[str, ...] = ()
    best_reasons: tuple[str, ...] = ()
    compared: tuple[str, ...] = ()
    reply: str | None = None
    kind: str | None = None  # of decision, if another move was better
    provisional: bool = False  # whether the time ended before its sampling did

    @property
    def is_graded_on_points(self) -> bool:
        return is_graded_on_points(Estimate(self.loss, self.loss_interval))

    def headline(self) -> str:
        """Of an error."""
        if self.is_graded_on_points:
            return sentence(f"{self.grade}: the game was all but decided, and it cost {self.points_loss:.1f} points")
        before, after = map(chance_words, (min(self.win + self.loss, 1), self.win))
        return sentence(f"{self.grade}: your chance fell from {before} to {after}")

    def explanation(self) -> list[str]:
        """Of an error: where its points go, and what may follow."""
        return [*self.compared, *filter(None, [self.reply])]

    def cost(self) -> str:
        """In the terms by which it was graded."""
        if self.is_graded_on_points:
            return f"{with_interval(self.points_loss, self.points_loss_interval, '.1f')} points in a decided game"
        return f"{with_interval(self.loss, self.loss_interval, '.1%')} of winning chance"

    def figure(self) -> "Figure":
        turns = [(self.position, self.move, f"Played: {self.move}"), (self.position, self.best, f"Better: {self.best}")]
        title = f"Move {self.number}, player {self.player}. {self.headline()}"
        return game_of(self.position).painter().moves_figure(turns, title)


@dataclass(frozen=True)
class PlayerReview(Result):
    player: int
    moves: int
    mistakes: int
    total_loss: float  # of the mistakes alone: the other losses are mostly noise
    worst_move: int | None
    grades: Mapping[Grade, int]
    skill: float  # the winning chance that all their errors cost, as a number below 0
    skill_interval: Interval
    luck: float | None  # what all their known draws brought
    luck_interval: Interval | None
    name: str = ""

    def summary(self) -> str:
        errors = [
            plural(count, grade).replace("inaccuracys", "inaccuracies")
            for grade, count in reversed([*self.grades.items()])
            if count and is_error(grade)
        ]
        who = f"Player {self.player}" + f" ({self.name})" * (self.name not in ("", f"player {self.player}"))
        text = f"{who} made {listing(errors or ['no error'])} in {plural(self.moves, 'move')}."
        if self.skill:
            low, high = self.skill_interval
            text += f" In all they cost {with_interval(-self.skill, (-high, -low), '.0%')} of winning chance."
        if self.luck is not None and self.luck_interval:
            text += f" Luck of the draw: {with_interval(self.luck, self.luck_interval, '+.0%')}."
        return text


@dataclass(frozen=True)
class TurningPoint(Result):
    """How a player's chance changed from one of their moves to the next, by skill or by the cards."""

    number: int
    player: int
    before: float
    after: float
    cause: Cause
    explanation: str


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
    grading: str = ""
    intervals_cover: str = ""
    reused: int = 0  # moves that the record's saved review had already
    record: Record | None = unlisted(default=None)
    settings: Settings | None = unlisted(default=None)

    def errors(self) -> list[Judgement]:
        """The inaccuracies, mistakes and blunders, the worst first."""
        errors = (move for move in self.moves if is_error(move.grade))
        return sorted(errors, key=lambda move: (-GRADES.index(move.grade), -move.loss, -move.points_loss))

    def mistakes(self) -> list[Judgement]:
        """The worst first."""
        return [move for move in self.errors() if move.mistake]

    def findings(self) -> list[str]:
        return [player.summary() for player in self.players] + [
            f"Turning point at move {t.number}: player {t.player}'s chance went from {t.before:.0%} to {t.after:.0%}. "
            + t.explanation
            for t in self.turning_points
        ]

    def exhibits(self) -> list[FigureData]:
        points = tuple(
            Point(m.number, m.win, f"player {m.player}", *m.win_interval, m.samples, mark=m.grade * m.mistake)
            for m in self.moves
        )
        finding = "Each player judges by their own cards, so the chances need not add up to 100%."
        chances = FigureData(
            name="chances",
            title="Winning chances through the game",
            finding=finding,
            x_label="move",
            y_label="chance of winning after the move",
            points=points,
            chart="lines",
            percent=True,
            sampled=True,
        )
        return marked([chances], self.assumed)
