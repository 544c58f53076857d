"""Collecting simulated games as they come: their totals, the arrays that are kept, and the files."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack

from waystone.engine.totals import Totals
from waystone.io.collections import adding_to
from waystone.io.output import replacing
from waystone.io.reading import FilePath
from waystone.io.spreadsheets import CsvStyle
from waystone.runtime.signals import postponing_ctrl_c
from waystone.simulation.chunks import Chunk
from waystone.simulation.pairing import DealSquares
from waystone.simulation.rows import ColumnArrays, append_csv, joined


class Recorder:
    """The files take their places when `stack` closes without an error."""

    def __init__(
        self,
        stack: ExitStack,
        games: int,
        keep: Sequence[str],
        files: Mapping[str, FilePath | None],
        records: FilePath | None,
        style: CsvStyle,
    ) -> None:
        self.digits, self.finished, self.style = len(str(games)), 0, style
        self.totals: Totals | None = None
        self.deal_squares: DealSquares | None = None
        self.kept: dict[str, list[ColumnArrays]] = {kind: [] for kind in keep}
        self.files = {
            kind: stack.enter_context(style.opened(stack.enter_context(replacing(path))))
            for kind, path in files.items()
            if path is not None
        }
        self.folder = stack.enter_context(adding_to(records, "record")) if records else None
        self.last_earlier = self.folder.last_number(r"game-(\d+)") if self.folder else 0

    def add(self, chunk: Chunk) -> None:
        with postponing_ctrl_c():  # so that the totals and the files hold the same games
            self.totals = chunk.totals if self.totals is None else self.totals + chunk.totals
            if squares := chunk.deal_squares:
                self.deal_squares = self.deal_squares + squares if self.deal_squares else squares
            for kind, file in self.files.items():
                append_csv(file, chunk.tables[kind], chunk.first == 0, self.style)
            for kind, tables in self.kept.items():
                tables.append(chunk.tables[kind])
            for record in chunk.records:
                assert self.folder
                self.folder.add(
                    f"game-{self.last_earlier + self.folder.added + 1:0{self.digits}}.toml", record.to_toml()
                )
            self.finished += chunk.count

    def table(self, kind: str) -> ColumnArrays:
        return joined(self.kept[kind]) if kind in self.kept else {}
