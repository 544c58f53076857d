"""The result of a review."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from waystone.analysis.intervals import Interval
from waystone.contract.exhibits import Exhibit, Point, marked
from waystone.contract.game import game_of
from waystone.contract.position import Move, Position
from waystone.contract.results import Result, unlisted
from waystone.io.text import plural

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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
        return game_of(self.position).painter().moves_figure(turns, title)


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
        chances = Exhibit(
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
