"""What `endgame` answers, and that in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal

from waystone.games.base.game import game_of
from waystone.games.base.position import M, Position
from waystone.games.base.searching import Status
from waystone.positions.showing import board_text
from waystone.support.messages.language import _, in_digits, ngettext
from waystone.support.messages.layout import range_text, styled, table, with_assumptions
from waystone.support.results import Result, Rows, seat_columns, unlisted

Verdict = Literal["win", "loss", "tie"]

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class FirstMove(Result, Generic[M]):
    """One of the best first moves of an endgame.

    Attributes:
        move: a move of the player to move
        value, lower, upper: the lead after it, and proven bounds on that
    """

    move: M
    value: int
    lower: int
    upper: int


@dataclass(frozen=True)
class Endgame(Result, Generic[M]):
    """Best play by all sides, with all cards known.

    Attributes:
        status: `optimal` if the two bounds meet; otherwise `feasible`
        value: the mover's lead over the best opponent, after best play
        lower, upper: proven bounds on that lead
        line: the best play found for all sides
        forced: `win`, `loss` or `tie` for the mover, if that is proven; otherwise null
        plies: the number of moves after which you asked for the score; null for the game's end
        horizon: if the value is not proven, the number of moves after which it was scored
        alternatives: with `--top`, a `FirstMove` for each of the best
        nodes: how many positions the search visited
        position: the position that was searched
    """

    status: Status
    value: int
    lower: int
    upper: int
    line: tuple[M, ...]
    plies: int | None
    horizon: int | None
    alternatives: tuple[FirstMove[M], ...]
    nodes: int
    seconds: float
    assumed: tuple[str, ...]
    position: Position[M] = unlisted()
    forced: Verdict | None = None

    HEADLINE_FIGURES = "status", "value", "move"

    def headline_figures(self) -> dict[str, Any]:
        return {"status": self.status, "value": self.value, "move": next(iter(self.line), None)}

    def _verdict(self) -> str:
        """Who wins, as far as the bounds tell."""
        player = self.position.to_move
        if self.position.is_over or (self.forced is None and (self.plies or self.lower < 0 < self.upper)):
            return ""
        if self.forced == "win":
            return _("Player {player} wins by force, by at least {lead}.", player=player, lead=self.lower)
        if self.forced == "loss" and len(self.position.players) == 2:
            return _("Player {player} wins by force, by at least {lead}.", player=3 - player, lead=-self.upper)
        if self.forced == "loss":
            return _("Player {player} loses if the others play together.", player=player)
        if self.forced == "tie":
            return _("With best play the game is a tie.")
        if self.lower == 0:
            return _("Player {player} can force at least a tie.", player=player)
        return _("Player {player} cannot force more than a tie.", player=player)

    def findings(self) -> list[str]:
        """The headline, and then any further sentences."""
        proof = _("proven")
        if self.status != "optimal":
            proof = _("not proven: it lies from {lower:+} to {upper:+}", lower=self.lower, upper=self.upper)
        values = {"player": self.position.to_move, "lead": self.value, "proof": proof}
        if self.plies is None:
            headline = _("Best play gives player {player} a lead of {lead:+} at the end, {proof}", **values)
        else:
            headline = ngettext(
                "Best play gives player {player} a lead of {lead:+} after {n} move, {proof}",
                "Best play gives player {player} a lead of {lead:+} after {n} moves, {proof}",
                self.plies,
                **values,
            )
        sentences = [f"{headline} ({in_digits(self.seconds, '.2f')} s)", *filter(None, [self._verdict()])]
        if self.horizon is not None:
            sentences.append(
                ngettext(
                    "The value comes from looking {n} move ahead.",
                    "The value comes from looking {n} moves ahead.",
                    self.horizon,
                )
            )
        return sentences

    def _steps(self) -> Iterator[tuple[int, int, M, tuple[int, ...]]]:
        """For each move of the line: its number, its player, the move, and the scores after it."""
        position = self.position
        for number, move in enumerate(self.line, 1):
            player, position = position.to_move, position.play(move)
            yield number, player, move, position.scores()

    def figure(self) -> "Figure":
        """The line of best play, drawn."""
        picture, position, turns = game_of(self.position).painter(), self.position, []
        for number, player, move, _scores in self._steps():
            caption = _("Move {number}, player {player}: {move}", number=number, player=player, move=move)
            turns.append((position, move, caption))
            position = position.play(move)
        return picture.plan_figure(turns, self.findings()[0]) if turns else picture.position_figure(position)

    def rows(self) -> Rows:
        return [
            {"number": number, "player": player, "move": str(move), **seat_columns("score", scores)}
            for number, player, move, scores in self._steps()
        ]

    def text(self) -> str:
        headline, *more = self.findings()
        lines, notes = [board_text(self.position), "", styled("bold", headline), *more], list(self.assumed)
        if self.line:
            rows = [
                (number, _("player {player}", player=player), move, " : ".join(map(str, scores)))
                for number, player, move, scores in self._steps()
            ]
            lines.append(table([("", "", _("move"), _("scores")), *rows]))
        if self.alternatives:
            firsts = [
                (
                    f"{it.value:+}",
                    _("proven") if it.lower == it.upper else range_text((it.lower, it.upper), "+"),
                    it.move,
                )
                for it in self.alternatives
            ]
            lines += ["", _("The best first moves:"), table([(_("lead"), "", _("move")), *firsts])]
        if len(self.position.players) > 2:
            notes.append(_("All opponents play together against the player to move."))
        return with_assumptions(lines, notes)
