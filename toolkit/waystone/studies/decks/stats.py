"""Exact statistics of a deck or a position."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from waystone.games.base.game import game_of
from waystone.games.base.house_rules import rules_notes
from waystone.games.base.options import Options
from waystone.games.base.position import Position
from waystone.games.options import StatsOptions, equipment_for, game_options, settled, with_options
from waystone.games.registry import GAMES, game_named
from waystone.positions.sources import AtMove, Open, PositionSource, position_from
from waystone.support.charts.figures import FigureData, marked, rows_of_tables
from waystone.support.charts.outputs import write_report_of
from waystone.support.declaring.command import Flag, command
from waystone.support.declaring.shared import CsvStyleName, ReportFolder, about
from waystone.support.messages.errors import InputError, suggestion
from waystone.support.messages.layout import with_assumptions
from waystone.support.messages.notes import STAND_IN, Note
from waystone.support.messages.words import fold_word
from waystone.support.results import Result, Rows

if TYPE_CHECKING:
    from waystone.support.charts.page import Page


@dataclass(frozen=True)
class Stats(Result):
    """Exact statistics. `stats["longest_colour"]` gives a table's bare numbers. The JSON has them under the same name,
    and `sampled` names any tables that are not exact.

    Attributes:
        game: the game's name
        tables: a `FigureData` for each table
    """

    game: str
    tables: tuple[FigureData, ...]
    assumed: tuple[str, ...]

    def __getitem__(self, name: str) -> Any:
        return self.to_json()[name]

    def exhibits(self) -> list[FigureData]:
        return list(self.tables)

    def to_json(self) -> dict[str, Any]:
        figures = {name: value for table in self.tables for name, value in table.fields().items()}
        return {"game": self.game, **figures, "sampled": [t.name for t in self.tables if t.sampled]} | super().to_json()

    @classmethod
    def columns(cls) -> tuple[str, ...]:
        return "game", "longest_colour", "opening_match", "opening_win", "tables"

    def rows(self) -> Rows:
        return rows_of_tables(self.tables)

    def text(self) -> str:
        tables = [f"{shown}\n" for shown in self.tables]
        return with_assumptions([*tables, "All figures are exact unless marked as sampled."], self.assumed)

    def page(self) -> "Page":
        from waystone.support.charts.page import EXACT, Page

        return Page(f"{GAMES[self.game].title} statistics", self.exhibits(), [EXACT, *self.assumed])


@command(
    example="waystone stats keltis --report deck-report",
    options=game_options("setup_options", "stats_options"),
    in_jobs=[Stats],
)
def stats(
    subject: Annotated[
        PositionSource,
        about("A game's name, or a position file."),
        Flag("GAME|POSITION", positional=True, role="position", may_be_a_game=True),
    ],
    *,
    report: ReportFolder = None,
    csv_style: CsvStyleName = "plain",
    at_move: AtMove = None,
    open: Open = False,
    **options: Unpack[StatsOptions],
) -> Stats:
    """Count exact statistics of a game's deck, or of a position as the player to move sees it.

    >>> "longest_colour" in waystone.stats("keltis").to_json()
    True
    """
    if isinstance(subject, str) and fold_word(subject) in GAMES:
        result = _counted(subject, options)
    elif isinstance(subject, str) and subject.isalpha() and not os.path.exists(subject):
        raise InputError(f"{subject}: this is neither a game nor a file. {suggestion(subject, GAMES)}")
    else:
        result = _counted(position_from(subject, at_move, open), options)
    write_report_of(result, report, csv_style)
    return result


def _counted(subject: str | Position, options: Options) -> Stats:
    game = game_of(subject) if isinstance(subject, Position) else game_named(subject)
    statistics, own_options = game.statistics(), settled(game, "stats_options", options)
    if statistics is None:
        raise game.lacks("statistics")
    if isinstance(subject, Position):
        subject = with_options(subject, options)
        seen = subject.view()
        try:
            notes = (*subject.assumed, *game.sampling_notes(seen))
        except InputError as misfit:  # what is on the table can still be counted
            notes = (
                *subject.assumed,
                Note(STAND_IN, f"The unseen cards are not counted, and have the stand-in mix of shapes. {misfit}"),
            )
        return Stats(game.name, tuple(marked(statistics.of_position(seen, own_options), notes)), notes)
    equipment = equipment_for(game, options)
    notes = (*statistics.caveats(equipment), *rules_notes(equipment.house_rules))
    return Stats(game.name, tuple(marked(statistics.of_deck(equipment), notes)), notes)
