"""The result of a review."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal

from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position, Record
from waystone.reviews.grades import GRADE_NAMES, GRADES, Grade, errors_in_words, is_error, is_graded_on_points
from waystone.reviews.storing import Settings
from waystone.support.charts.charted import ResultWithCharts
from waystone.support.charts.figures import FigureData, Point, marked
from waystone.support.messages.language import N_, _, all_of, chance_words, in_digits, ngettext
from waystone.support.messages.layout import styled, table, with_assumptions, wrapped
from waystone.support.messages.remedies import IN_A_FILE, Remedies, all_reworded
from waystone.support.messages.words import capitalised
from waystone.support.results import Result, Rows, rows_of, unlisted
from waystone.support.statistics.estimates import Estimate
from waystone.support.statistics.intervals import Interval, with_interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from waystone.support.charts.page import Page

MOST_EXPLAINED, MOST_DRAWN = 5, 4  # of the errors: in the text, and in a report
Cause = Literal["draw", "error", "opponent's error", "opponents' cards"]


def who(player: int, name: str) -> str:
    seat = _("player {player}", player=player)
    return seat if name in ("", f"player {player}") else f"{seat} ({name})"


@dataclass(frozen=True)
class Judgement(Result):
    """What one move of a game cost.

    Attributes:
        number, player, move: which move of the record it is, whose, and what was played
        best: the move that the review prefers: the played one, where nothing was lost
        grade: `best`, `good`, `inaccuracy`, `mistake` or `blunder`: see [grades](reviews.md#grades)
        luck, luck_interval: what the card that was drawn added to the winning chance; null if the card is not known
        reasons, best_reasons: for an inaccuracy or worse: sentences on the played move, and on the best
        compared, reply: for the same: a sentence on what the better move has, and one on the reply that hurts
        kind: the [kind of decision](reviews.md#many-games), or null for a best move
        provisional: whether the time ended before its sampling did
        loss, loss_interval: the winning chance that was given up
        points_loss, points_loss_interval: the final lead that was given up
        mistake: whether it is a mistake or a blunder
        win, win_interval: the chance of winning after the played move. For a finished game both ends of the interval
            are the result.
        samples: how many deals the two moves were compared on
        position, name: the position before the move, and the name that its player goes by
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
    kind: str | None = None
    provisional: bool = False
    name: str = unlisted(default="")

    @property
    def is_graded_on_points(self) -> bool:
        return is_graded_on_points(Estimate(self.loss, self.loss_interval))

    def headline(self) -> str:
        """What an error cost, in a sentence."""
        grade = capitalised(_(GRADE_NAMES[self.grade]))
        if self.is_graded_on_points:
            cost = N_("{grade}: the game was all but decided, and it cost {points:.1f} points.")
            return _(cost, grade=grade, points=self.points_loss)
        before, after = map(chance_words, (min(self.win + self.loss, 1), self.win))
        return _("{grade}: the chance to win fell from {before} to {after}.", grade=grade, before=before, after=after)

    def title(self) -> str:
        whose = _("Move {number}, by {who}.", number=self.number, who=who(self.player, self.name))
        return f"{whose} {self.headline()}"

    def explanation(self) -> list[str]:
        """The one cause of an error: what the better move has, or else the reply that hurts."""
        if self.compared:
            return [_("Why that is better: {advantage}", advantage=self.compared[0])]
        return [self.reply] if self.reply else []

    def cost(self) -> str:
        """The loss in the terms by which it was graded."""
        if self.is_graded_on_points:
            return _(
                "{points} points in a decided game",
                points=with_interval(self.points_loss, self.points_loss_interval, ".1f"),
            )
        return _("{loss} of winning chance", loss=with_interval(self.loss, self.loss_interval, ".1%"))

    def _captions(self) -> tuple[str, str]:
        return _("Played: {move}", move=self.move), _("Better: {move}", move=self.best)

    def lines(self) -> list[str]:
        captions = (f"  {caption}" for caption in self._captions())
        return [*wrapped([self.title()]), *captions, *wrapped(self.explanation(), "  ")]

    def figure(self) -> "Figure":
        played, better = self._captions()
        turns = [(self.position, self.move, played), (self.position, self.best, better)]
        return game_of(self.position).painter().moves_figure(turns, self.title())


@dataclass(frozen=True)
class PlayerReview(Result):
    """One player's part of a `Review`.

    Attributes:
        player, moves, mistakes: a player, their judged moves, and how many of those are mistakes
        name: the name that they go by
        total_loss: the winning chance that the mistakes gave up together
        worst_move: the number of the worst mistake, or null
        grades: how many moves have each grade
        skill, skill_interval: the winning chance that all inaccuracies, mistakes and blunders cost: 0 or less
        luck, luck_interval: the sum of the moves' `luck`; null if none is known
    """

    player: int
    moves: int
    mistakes: int
    total_loss: float
    worst_move: int | None
    grades: Mapping[Grade, int]
    skill: float
    skill_interval: Interval
    luck: float | None
    luck_interval: Interval | None
    name: str = ""

    def summary(self) -> str:
        whose = capitalised(who(self.player, self.name))
        errors = [errors_in_words(it, self.grades[it]) for it in reversed(GRADES) if self.grades[it] and is_error(it)]
        if errors:
            made = ngettext(
                "{who} made {errors} in {n:,} move.",
                "{who} made {errors} in {n:,} moves.",
                self.moves,
                who=whose,
                errors=all_of(errors),
            )
        else:
            made = ngettext(
                "{who} made no error in {n:,} move.", "{who} made no error in {n:,} moves.", self.moves, who=whose
            )
        sentences = [made]
        if self.skill:
            low, high = self.skill_interval
            loss = with_interval(-self.skill, (-high, -low), ".0%")
            sentences.append(_("In all they cost {loss} of winning chance.", loss=loss))
        if self.luck is not None and self.luck_interval:
            sentences.append(_("Luck of the draw: {luck}.", luck=with_interval(self.luck, self.luck_interval, "+.0%")))
        return " ".join(sentences)


@dataclass(frozen=True)
class TurningPoint(Result):
    """A large change in a player's chance, by skill or by the cards.

    Attributes:
        number, player, since: a move's number, its player, and the number of their previous move
        before, after: that player's winning chance after their previous move, and after this one
        cause, explanation: `draw`, `error`, `opponent's error` or `opponents' cards`; and the same as a sentence
    """

    number: int
    player: int
    before: float
    after: float
    cause: Cause
    explanation: str
    since: int

    def summary(self) -> str:
        if self.cause == "error":  # whose own figures stand with that move
            return _("Turning point at move {number}.", number=self.number) + " " + self.explanation
        swing = N_(
            "Turning point: between moves {since} and {number}, player {player}'s chance went "
            "from {before:.0%} to {after:.0%}."
        )
        return _(swing, **vars(self)) + " " + self.explanation


@dataclass(frozen=True)
class Review(ResultWithCharts):
    """The judgement of one game.

    Attributes:
        moves: a `Judgement` for each move that was judged
        unjudged: the numbers of the other moves: their player's hand is unknown, or time ran out
        out_of_time: those of them for which time ran out
        players: a `PlayerReview` for each player who was judged
        turning_points: up to three of `TurningPoint`
        grading, intervals_cover: sentences on the grades' thresholds, and on what the intervals allow for
        opponents: the policy by which the others were taken to play
        reused: how many moves came from the record's saved review
        record, settings: the record, and the seed, samples and policies with which it was judged
    """

    moves: tuple[Judgement, ...]
    unjudged: tuple[int, ...]
    players: tuple[PlayerReview, ...]
    turning_points: tuple[TurningPoint, ...]
    opponents: str
    seed: int
    seconds: float
    assumed: tuple[str, ...]
    out_of_time: tuple[int, ...] = ()
    grading: str = ""
    intervals_cover: str = ""
    reused: int = 0
    record: Record | None = unlisted(default=None)
    settings: Settings | None = unlisted(default=None)

    def errors(self) -> list[Judgement]:
        """The inaccuracies, mistakes and blunders, the worst first."""
        errors = (move for move in self.moves if is_error(move.grade))
        return sorted(errors, key=lambda move: (-GRADES.index(move.grade), -move.loss, -move.points_loss))

    def mistakes(self) -> list[Judgement]:
        """The mistakes and blunders, the worst first."""
        return [move for move in self.errors() if move.mistake]

    HEADLINE_FIGURES = "inaccuracies", "mistakes", "blunders", "error_rate"

    def headline_figures(self) -> dict[str, Any]:
        grades = Counter(move.grade for move in self.moves)
        error_rate = fmean(move.loss for move in self.moves) if self.moves else None
        figures = grades["inaccuracy"], grades["mistake"], grades["blunder"], error_rate
        return dict(zip(self.HEADLINE_FIGURES, figures, strict=True))

    def rows(self) -> Rows:
        return rows_of(self.moves)

    def findings(self) -> list[str]:
        return [it.summary() for it in self.players] + [it.summary() for it in self.turning_points]

    def unfinished(self) -> list[str]:
        """Sentences on what a time limit or Ctrl-C has left undone."""
        sentences = []
        if late := self.out_of_time:
            sentences.append(
                ngettext(
                    "It stopped before move {number}: {n} move not judged.",
                    "It stopped before move {number}: {n} moves not judged.",
                    len(late),
                    number=late[0],
                )
            )
        if rough := sum(move.provisional for move in self.moves):
            sentences.append(
                ngettext(
                    "The review stopped early, and left the grade of {n} move provisional.",
                    "The review stopped early, and left the grades of {n} moves provisional.",
                    rough,
                )
            )
        return sentences

    def text(self, *, tells_unjudged: bool = True, remedies: Remedies = IN_A_FILE) -> str:
        errors, lines = self.errors(), [*wrapped([*self.unfinished(), *(it.summary() for it in self.players)]), ""]
        for move in errors[:MOST_EXPLAINED]:
            lines += [*move.lines(), ""]
        if rest := sorted(errors[MOST_EXPLAINED:], key=lambda move: move.number):
            titles = _("move"), _("player"), _("grade"), _("loss"), _("points"), _("better")
            rows = [
                (
                    it.number,
                    it.player,
                    _(GRADE_NAMES[it.grade]),
                    in_digits(it.loss, ".1%"),
                    in_digits(it.points_loss, ".1f"),
                    it.best,
                )
                for it in rest
            ]
            lines += [_("The other errors:"), table([titles, *rows]), ""]
        notes = [point.summary() for point in self.turning_points]
        if tells_unjudged and (unknown := len(self.unjudged) - len(self.out_of_time)):
            notes.append(
                ngettext(
                    "{n} move not judged, as the record does not give the player's hand.",
                    "{n} moves not judged, as the record does not give the player's hand.",
                    unknown,
                )
            )
        if self.reused:
            notes.append(
                ngettext(
                    "The record's saved review had {n} move already.",
                    "The record's saved review had {n} moves already.",
                    self.reused,
                )
            )
        ending = N_("Seed {seed}, against {opponents} opponents, {seconds:.1f} s.")
        lines += [*wrapped([*notes, self.grading, self.intervals_cover]), styled("dim", _(ending, **vars(self)))]
        return with_assumptions(lines, all_reworded(self.assumed, remedies))

    def page(self) -> "Page":
        from waystone.support.charts.page import Illustration, Page

        items: list[FigureData | Illustration] = [*self.exhibits()]
        for move in self.errors()[:MOST_DRAWN]:
            finding = " ".join(
                [move.headline(), f"The move was {move.move}. Better was {move.best}.", *move.explanation()]
            )
            title = f"Move {move.number}, player {move.player}: {move.grade}"
            items.append(Illustration(f"mistake-{move.number}", title, finding, move.figure()))
        samples = [move.samples for move in self.moves]
        method = [
            f"Each move is judged on what its player could see, against {self.opponents} opponents.",
            f"Each loss was measured on {min(samples):,} to {max(samples):,} paired samples.",
            self.grading,
            self.intervals_cover,
            *self.assumed,
        ]
        return Page("Game review", items, method, findings=self.findings(), seed=self.seed)

    def exhibits(self) -> list[FigureData]:
        points = tuple(
            Point(m.number, m.win, f"player {m.player}", *m.win_interval, m.samples, mark=m.grade if m.mistake else "")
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
