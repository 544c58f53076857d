"""What `refine` answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal

from waystone.games.base.game import game_of
from waystone.games.base.position import M, Move, Position
from waystone.positions.showing import board_text
from waystone.puzzles.refining.trials import CONDITION
from waystone.solving.wording import in_a_row
from waystone.support.messages.language import _, in_digits, ngettext
from waystone.support.messages.layout import styled, with_assumptions, wrapped
from waystone.support.messages.words import printable
from waystone.support.results import Result, Rows, as_json, unlisted

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Change(Result):
    """One edit of a puzzle. In JSON its `values` stand beside its other fields.

    Attributes:
        kind: in Labyrinth `turn` or `remove`; in Keltis `remove card`, `remove discard` or `remove tile`; or
            `condition`
        values: its `cell` and `card`; its `card`; its `colour`, `step` and `tile`; or its `condition`
        text: what to do, in a sentence
        stops: a solution that it rules out and the edits before it did not, or null if none is known
    """

    kind: str
    values: Mapping[str, Any]
    text: str = ""  # type: ignore[assignment]  # no command prints a change by itself
    stops: tuple[Move, ...] | None = None

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.values, "text": self.text, "stops": as_json(self.stops)}

    def __str__(self) -> str:
        return printable(self.text)


@dataclass(frozen=True)
class Way(Result, Generic[M]):
    """A way to make a puzzle sound.

    Attributes:
        edits, plan: a `Change` for each edit, and the one solution that they leave
        puzzle: the position after them
    """

    edits: tuple[Change, ...]
    plan: tuple[M, ...]
    puzzle: Position[M] = unlisted()


@dataclass(frozen=True)
class Refinement(Result, Generic[M]):
    """A puzzle that was given one solution.

    Attributes:
        status: `sound` if it needed nothing, `refined`, or `not found`
        edits: a `Change` for each edit
        fewest: whether fewer edits are proven not to do. If none were found: whether `most_edits` are proven not to.
        value, plan: the puzzle's value, and its one solution; or one of its solutions, if nothing was found
        solutions_before, solutions_proven: how many it had, and whether that is all
        alternatives: with `--top`, the best ways, each a `Way`
        turns, draws, most_edits: the options under which it was refined
        puzzle: the sound puzzle, as a position; null if none was found
        output: the file that was written, or null
        position: the puzzle as it was given
    """

    status: Literal["sound", "refined", "not found"]
    edits: tuple[Change, ...]
    fewest: bool
    value: int
    plan: tuple[M, ...]
    solutions_before: int
    solutions_proven: bool
    alternatives: tuple[Way[M], ...]
    turns: int
    draws: str
    most_edits: int
    puzzle: Position[M] | None
    output: str | None
    seconds: float
    assumed: tuple[str, ...]
    position: Position[M] = unlisted()

    HEADLINE_FIGURES = "status", "value", "fewest", "solutions_before"

    def rows(self) -> Rows:
        return [{"kind": edit.kind, "text": edit.text} for edit in self.edits]

    @property
    def headline(self) -> str:
        if self.status == "sound":
            return _("The puzzle is sound: it has one solution, which scores {score}.", score=self.value)
        if not self.solutions_proven and self.solutions_before < 2:
            return _("Time ran out before the puzzle's solutions were known. Allow more time, or fewer turns.")
        count = f"{self.solutions_before:,}"
        values = {"count": count if self.solutions_proven else _("at least {count}", count=count), "score": self.value}
        if self.status == "refined":
            return ngettext(
                "{n} edit leaves one solution of {count}, with the same score of {score}.",
                "{n} edits leave one solution of {count}, with the same score of {score}.",
                len(self.edits),
                **values,
            )
        if self.fewest:
            return ngettext(
                "It has {count} solutions, and no single edit leaves just one. Allow more edits.",
                "It has {count} solutions, and no {n} edits or fewer leave just one. Allow more edits.",
                self.most_edits,
                **values,
            )
        return _("It has {count} solutions. Time ran out before a way to leave just one was found.", **values)

    def figure(self) -> "Figure":
        """The puzzle before and after."""
        if not self.edits or not self.puzzle:
            return self.position.figure()
        title = "\n".join([self.headline, *(edit.text for edit in self.edits)])
        return game_of(self.position).painter().edit_figure(self.position, self.puzzle, title)

    def _edit_lines(self) -> list[str]:
        lines = []
        for number, edit in enumerate(self.edits, 1):
            lines += wrapped([edit.text], f"  {number}. ")
            if edit.stops:
                lines += in_a_row(edit.stops, "     " + _("That stops, for one:") + " ")
        if len(self.edits) > 1:
            lines.append(
                _("Fewer edits are proven not to do.")
                if self.fewest
                else _("Time ran out before fewer edits were ruled out.")
            )
        return lines

    def text(self) -> str:
        lines = [board_text(self.position), "", styled("bold", *wrapped([self.headline])), *self._edit_lines()]
        if self.puzzle and any(edit.kind != CONDITION for edit in self.edits):
            lines += ["", _("After the edits:"), board_text(self.puzzle), ""]
        if self.puzzle:
            lines += in_a_row(self.plan, _("The solution:") + " ")
        if self.alternatives[1:]:
            lines += ["", _("Other ways:")]
            for number, way in enumerate(self.alternatives[1:], 2):
                lines += wrapped([" ".join(edit.text for edit in way.edits)], f"  {number}. ")
        if self.output:
            lines.append(f"Wrote {self.output}")
        return with_assumptions([*lines, styled("dim", f"{in_digits(self.seconds, '.2f')} s.")], self.assumed)
