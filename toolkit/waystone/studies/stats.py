"""Exact statistics of a deck or a position."""

from dataclasses import dataclass
from typing import Any, Unpack

from waystone.games.base.game import game_of
from waystone.games.base.house_rules import rules_notes
from waystone.games.base.position import Position
from waystone.games.options import StatsOptions, equipment_for, settled, taking, with_options
from waystone.games.registry import game_named
from waystone.support.arguments import checked
from waystone.support.charts.figures import FigureData, marked
from waystone.support.messages.errors import InputError
from waystone.support.results import Result


@dataclass(frozen=True)
class Stats(Result):
    """`stats["longest_colour"]` gives a table's bare numbers, as the JSON has them under that name."""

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


@taking("setup_options", "stats_options")
@checked
def stats(subject: str | Position, **options: Unpack[StatsOptions]) -> Stats:
    """Of a game's deck, or of a position as the player to move sees it.

    >>> "longest_colour" in waystone.stats("keltis").to_json()
    True
    """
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
                f"The unseen cards are not counted, and have the stand-in mix of shapes. {misfit}",
            )
        return Stats(game.name, tuple(marked(statistics.of_position(seen, own_options), notes)), notes)
    equipment = equipment_for(game, options)
    notes = (*statistics.caveats(equipment), *rules_notes(equipment.house_rules))
    return Stats(game.name, tuple(marked(statistics.of_deck(equipment), notes)), notes)
