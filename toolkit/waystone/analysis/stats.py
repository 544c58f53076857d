"""Exact statistics of a deck or a position."""

from dataclasses import dataclass
from typing import Any

from waystone.arguments import checked
from waystone.contract.exhibits import Exhibit, marked
from waystone.contract.game import Variant
from waystone.contract.position import Position
from waystone.contract.position_files import MAX_CARD_LIST
from waystone.contract.results import Result
from waystone.errors import InputError, in_range
from waystone.games.registry import game_named


@dataclass(frozen=True)
class Stats(Result):
    """`stats["longest_colour"]` gives a table's bare numbers, as the JSON has them under that name."""

    game: str
    tables: tuple[Exhibit, ...]
    assumed: tuple[str, ...]

    def __getitem__(self, name: str) -> Any:
        return self.to_json()[name]

    def exhibits(self) -> list[Exhibit]:
        return list(self.tables)

    def to_json(self) -> dict[str, Any]:
        figures = {name: value for table in self.tables for name, value in table.fields().items()}
        return {"game": self.game, **figures, "sampled": [t.name for t in self.tables if t.sampled]} | super().to_json()


@checked
def stats(subject: str | Position, *, draws: int = 5, deck: Any = None, board: Any = None) -> Stats:
    """Of a game's deck, or of a position as the player to move sees it. `draws` is how far ahead to look."""
    in_range("--draws", draws, 1, MAX_CARD_LIST)
    if isinstance(subject, Position):
        if deck is not None or board is not None:
            raise InputError(f"{subject.notes.source}: a position brings its own deck and board. Set them in it.")
        game, seen = subject.game, subject.view()
        try:
            notes = (*subject.notes.assumed, *game.sampling_notes(seen))
        except InputError as misfit:  # what is on the table can still be counted
            notes = (*subject.notes.assumed, f"The counts of unseen cards are unreliable. {misfit}")
        return Stats(game.name, tuple(marked(game.statistics.of_position(seen, draws), notes)), notes)
    game = game_named(subject)
    equipment = game.equipment(Variant(deck, board))
    notes = tuple(game.statistics.caveats(equipment))
    return Stats(game.name, tuple(marked(game.statistics.of_deck(equipment), notes)), notes)
