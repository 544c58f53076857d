"""The result of `stats`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from waystone.games.registry import GAMES
from waystone.support.charts.charted import ResultWithCharts
from waystone.support.charts.figures import FigureData, rows_of_tables
from waystone.support.messages.language import ENGLISH, language
from waystone.support.messages.layout import styled, with_assumptions, wrapped
from waystone.support.messages.words import plural
from waystone.support.results import Rows

if TYPE_CHECKING:
    from waystone.support.charts.page import Page

METHOD = (
    "A card's worth is how much better a player ends with it in the opening hand, than with a random other card in its "
    "place. Copies are pooled. Each deal is played once with each hand in each seat, and intervals count deals. The "
    "intervals of a table of worth are widened for their number (Bonferroni): 19 times in 20 they all hold at once."
)
EXACT = "Tables that are not marked as sampled are counted exactly."


@dataclass(frozen=True)
class Stats(ResultWithCharts):
    """The statistics of a deck or a position. `stats["longest_colour"]` gives a table's bare numbers. The JSON has them
    under the same name, and `sampled` names the tables that are not exact.

    Attributes:
        game: the game's name
        tables: a `FigureData` for each table
        games, players, policy: how many games were played for the sampled tables, and by whom; 0 or null if none were
    """

    game: str
    tables: tuple[FigureData, ...]
    assumed: tuple[str, ...]
    games: int = 0
    players: int | None = None
    policy: str | None = None
    seed: int | None = None

    def __getitem__(self, name: str) -> Any:
        return self.to_json()[name]

    def exhibits(self) -> list[FigureData]:
        return list(self.tables)

    def to_json(self) -> dict[str, Any]:
        figures = {name: value for table in self.tables for name, value in table.fields().items()}
        return {"game": self.game, **figures, "sampled": [t.name for t in self.tables if t.sampled]} | super().to_json()

    @classmethod
    def columns(cls) -> tuple[str, ...]:
        return "game", "longest_colour", "opening_match", "opening_win", "card_worth", "tables"

    def rows(self) -> Rows:
        return rows_of_tables(self.tables)

    def _repr_html_(self) -> str:
        from waystone.support.charts.page import report_of

        return report_of(self.page())._repr_html_()

    def method(self) -> list[str]:
        if not self.games:
            return [EXACT]
        played = f"{plural(self.games, 'game')} of {GAMES[self.game].title}"
        return [f"The sampled tables are from {played}, with {self.players} players, all {self.policy}.", METHOD, EXACT]

    @language(ENGLISH)
    def text(self) -> str:
        lines = [*(f"{shown}\n" for shown in self.tables), *wrapped(self.method())]
        if self.games:
            lines.append(styled("dim", f"Seed {self.seed}."))
        return with_assumptions(lines, self.assumed)

    def page(self) -> "Page":
        from waystone.support.charts.page import Page

        title, summary = f"{GAMES[self.game].title} statistics", self.tables[0].finding if self.games else ""
        return Page(title, self.exhibits(), [*self.method(), *self.assumed], seed=self.seed, summary=summary)
