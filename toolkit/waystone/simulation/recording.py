"""Collecting simulated games as they come: their sums, the arrays that are kept, the files and the checkpoint."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO

from waystone.games.compiled.columns import Columns
from waystone.simulation.checkpoints import Checkpoint
from waystone.simulation.chunks import Chunk, Sums
from waystone.simulation.rows import ColumnArrays, append_csv, in_order, joined
from waystone.support.files.collections import adding_to
from waystone.support.files.formats.spreadsheets import CsvStyle
from waystone.support.files.output import Writing, replacing, writing
from waystone.support.files.reading import FilePath
from waystone.support.processes.signals import postponing_ctrl_c


@contextmanager
def _table_file(path: FilePath, style: CsvStyle) -> Iterator[IO[str]]:
    with replacing(path, Writing.REMAKE) as draft, style.opened(draft) as file:
        yield file


class Recorder:
    """The files take their places when `stack` closes without an error."""

    def __init__(
        self,
        stack: ExitStack,
        games: int,
        keep: Sequence[str],
        files: Mapping[str, FilePath],
        records: FilePath | None,
        style: CsvStyle,
    ) -> None:
        self.digits, self.style, self.has_rows = len(str(games)), style, False
        self.sums: Sums | None = None
        self.checkpoint: Checkpoint | None = None
        self.seed = 0  # for the checkpoint
        self.kept: dict[str, list[ColumnArrays]] = {kind: [] for kind in keep}
        self.paths = files
        self.files = {kind: stack.enter_context(_table_file(path, style)) for kind, path in files.items()}
        self.folder = stack.enter_context(adding_to(records, "record")) if records else None
        self.last_earlier = self.folder.last_number(r"game-(\d+)") if self.folder else 0

    @property
    def finished(self) -> int:
        return self.sums.games if self.sums else 0

    def go_on_from(self, checkpoint: Checkpoint, seed: int, earlier: Sums | None, columns: Columns) -> None:
        self.checkpoint, self.seed, self.sums = checkpoint, seed, earlier
        for tables, records in checkpoint.earlier_chunks():
            self._keep({kind: in_order(table, kind, columns) for kind, table in tables.items()}, records)

    def _keep(self, tables: Mapping[str, ColumnArrays], records: Sequence[str]) -> None:
        for kind, file in self.files.items():
            with writing(self.paths[kind]):
                append_csv(file, tables[kind], not self.has_rows, self.style)
                file.flush()
        self.has_rows = True
        for kind, kept in self.kept.items():
            kept.append(tables[kind])
        for record in records:
            assert self.folder
            self.folder.add(f"game-{self.last_earlier + self.folder.added + 1:0{self.digits}}.toml", record)

    def add(self, chunk: Chunk) -> None:
        tables = {kind: chunk.tables[kind] for kind in (*self.kept, *self.files)}
        records = [record.to_toml() for record in chunk.records]
        with postponing_ctrl_c():  # so that the sums and the files hold the same games
            self.sums = chunk.sums if self.sums is None else self.sums + chunk.sums
            self._keep(tables, records)
            if self.checkpoint:
                self.checkpoint.add(tables, records)
                if self.checkpoint.is_due:
                    self.save()

    def save(self) -> None:
        if self.checkpoint and self.sums:
            self.checkpoint.save(self.seed, self.sums)

    def table(self, kind: str) -> ColumnArrays:
        return joined(self.kept[kind]) if kind in self.kept else {}
