"""What `advise` answers: its moves, their sentences and their picture."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from waystone.advice.comparison import source_names
from waystone.advice.outlook import Outlook
from waystone.advice.situation import Method
from waystone.games.base.explanations import Fact
from waystone.games.base.game import game_of
from waystone.games.base.position import M, Position
from waystone.positions.showing import board_text
from waystone.solving.wording import no_move
from waystone.support.messages.language import N_, _, in_digits, ngettext
from waystone.support.messages.layout import styled, table, with_assumptions, wrapped
from waystone.support.messages.notes import STAND_IN, of_kind
from waystone.support.results import Result, Rows, rows_of, unlisted
from waystone.support.statistics.intervals import Interval, with_interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure

AS_GOOD_AS_DECIDED = 0.01  # this near to 0 or 1
COVERS = {
    "lookahead": N_(
        "The chances assume that you and the others go on like the expert. "
        "The intervals cover the sampling of hidden cards, not the evaluator's own error."
    ),
    "playouts": N_(
        "The chances assume that you go on like the expert. "
        "The intervals cover the sampling of hidden cards, and hold only if the opponents play as assumed."
    ),
    "sampled endgames": N_("The intervals cover the sampling of hidden cards. Each sample is played as if all saw it."),
    "endgame": N_("The intervals are proven bounds."),
}


@dataclass(frozen=True)
class Candidate(Result, Generic[M]):
    """One move of an `Advice`.

    Attributes:
        move: the move
        win, win_interval: the chance of winning after it, from 0 to 1. A shared win counts by its share.
        lead, lead_interval: the expected final lead over the best opponent
        samples: how many deals it was tried on
        shown: whether it is one of the best that really differ, or was asked for
        reasons: up to three sentences on what it gains and gives up, if it is shown or among the first five
        facts: all that could be said of it, as data. In JSON each has its `kind`, its values and its `text`.
        outlook: with `--explain`, an `Outlook` for a shown move; otherwise null
        compared: with `--explain`, sentences on why it ranks below the first move; or for the first, one on what it
            has that the next lacks
    """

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

    def comparison(self) -> list[str]:
        """Why it ranks below the first move, and the reply that hurts."""
        return [*self.compared, str(self.outlook.reply)] if self.outlook and self.outlook.reply else [*self.compared]

    def lines(self, label: str) -> list[str]:
        win, lead = (
            with_interval(self.win, self.win_interval, ".1%"),
            with_interval(self.lead, self.lead_interval, "+.1f"),
        )
        figures = _("chance to win {win}, lead {lead}", win=win, lead=lead)
        return [
            f"{label:>3} {self.move}",
            *wrapped([figures, " ".join(self.reasons), " ".join(self.comparison())], "    "),
        ]


@dataclass(frozen=True)
class Advice(Result, Generic[M]):
    """The moves, ranked by their chance of winning.

    Attributes:
        moves: a `Candidate` for each move, best first; with `top`, only for those that are shown
        too_close: how many of the best of all moves cannot be told apart, or differ too little to matter
        threats: sentences on what the opponents may do next
        rounds: how many rounds the playouts look ahead; null if they go on to the end, or the method is another
        intervals_cover: a sentence on what the intervals allow for
        method: `playouts`, `sampled endgames` or `endgame`: see [advice](advice.md#advice)
        opponents: the policy by which the others were taken to play
        samples: how many deals of the hidden cards the best moves were tried on
        position: the position that was advised on
    """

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
    rounds: int | None = None
    intervals_cover: str = ""

    HEADLINE_FIGURES = "move", "win", "lead"

    def headline_figures(self) -> dict[str, Any]:
        return {name: getattr(best, name) for best in self.moves[:1] for name in self.HEADLINE_FIGURES}

    def rows(self) -> Rows:
        return rows_of(self.moves)

    def shown(self) -> list[Candidate[M]]:
        return [candidate for candidate in self.moves if candidate.shown]

    def verdict(self) -> str:
        """How sure it is that the first move is the best."""
        best = self.moves[0].win
        if self.position.is_won_by(self.moves[0].move):
            return _("The top move wins the game on the spot.")
        if self.too_close <= 1:
            return _("The top move is clearly the best.")
        if self.method != "endgame" and best >= 1 - AS_GOOD_AS_DECIDED:
            return _("The game is as good as won. Equal chances are ranked by the lead.")
        if self.method != "endgame" and best <= AS_GOOD_AS_DECIDED:
            return _("The game is as good as lost. Equal chances are ranked by the lead.")
        return _("The best {count} of all legal moves are too close to call.", count=self.too_close)

    def _heading(self) -> str:
        values = {"player": self.position.to_move, "policy": self.opponents}
        if self.method == "endgame":
            return _("Best moves for player {player}, by exact search:", **values)
        if self.method == "sampled endgames":
            return _("Best moves for player {player}, by exact search of sampled hands:", **values)
        if not self.rounds:
            return _("Best moves for player {player}, playing to the end against {policy} opponents:", **values)
        return ngettext(
            "Best moves for player {player}, looking {n} round ahead against {policy} opponents:",
            "Best moves for player {player}, looking {n} rounds ahead against {policy} opponents:",
            self.rounds,
            **values,
        )

    def _effort(self) -> str:
        samples = ngettext("{n:,} sample", "{n:,} samples", self.samples)
        if outlook := self.moves[0].outlook:
            playouts = ngettext("{n:,} playout", "{n:,} playouts", outlook.playouts)
            effort = _("Up to {samples} a move, and {playouts} to the end.", samples=samples, playouts=playouts)
        else:
            effort = _("Up to {samples} a move.", samples=samples)
        return effort + " " + _("Seed {seed}, {seconds:.1f} s.", seed=self.seed, seconds=self.seconds)

    def text(self) -> str:
        if not self.moves:
            return no_move(self.position.ending)
        lines = [board_text(self.position, self.moves[0].move), "", styled("bold", *wrapped([self._heading()]))]
        for rank, candidate in enumerate(self.shown(), 1):
            lines += ["", *candidate.lines(f"{rank}.")]
        if self.threats:
            lines += ["", _("Watch out:"), *wrapped(self.threats, "  - ")]
        return with_assumptions(
            [*lines, "", *wrapped([self.verdict(), self.intervals_cover]), self._effort()], self.assumed
        )

    def short_text(self) -> str:
        """The moves by number and the reasons of the best, for a prompt."""
        rows = [
            (number, it.move, with_interval(it.win, it.win_interval, ".0%"), in_digits(it.lead, "+z.1f"))
            for number, it in enumerate(self.shown(), 1)
        ]
        ranking = table([("", _("advice"), _("chance"), _("lead")), *rows])
        return "\n".join([ranking, *wrapped([" ".join(self.moves[0].reasons)], "  "), *wrapped(self.threats, "  ! ")])

    def _title(self) -> str:
        if self.method == "playouts":
            title = _(
                "Advice for player {player} against {policy}", player=self.position.to_move, policy=self.opponents
            )
        else:
            title = _("Advice for player {player} against best play", player=self.position.to_move)
        return _("{title} (stand-in deck)", title=title) if of_kind(self.assumed, STAND_IN) else title

    def figure(self) -> "Figure":
        """The best moves on the table, with their chances."""
        painter, shown, turns = game_of(self.position).painter(), self.shown()[:4], []
        if not shown:
            return painter.position_figure(self.position)
        for rank, it in enumerate(shown, 1):
            win = with_interval(it.win, it.win_interval, ".0%")
            figures = _("chance to win {win}, lead {lead}", win=win, lead=in_digits(it.lead, "+z.1f"))
            turns.append((self.position, it.move, f"{rank}. {it.move}\n{figures}"))
        outlooks = [it.outlook for it in shown if it.outlook]
        figure = painter.moves_figure(turns, self._title(), boards=[it.board for it in outlooks])
        if outlooks:
            from waystone.advice.charts import add_charts

            names = source_names(self.position)
            parts = [{names[part.source]: (part.points, part.points_interval) for part in it.parts} for it in outlooks]
            add_charts(figure, [it.scores for it in outlooks], parts, outlooks[0].playouts)
        return figure
