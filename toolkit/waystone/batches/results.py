"""The results file. Rows are appended as jobs end, so that a run can be cut off anywhere and taken up again."""

import hashlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from waystone.batches.rows import RESERVED, CsvRows, JsonRows, Row, RowFormat, flat, free_name
from waystone.batches.tasks import FINGERPRINT_LENGTH, Outcome, Task
from waystone.support.declaring.command import Command
from waystone.support.files.formats.spreadsheets import CsvStyle
from waystone.support.files.output import Writing, replacing
from waystone.support.messages.errors import InputError
from waystone.support.results import INFO

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv")


@dataclass(frozen=True, slots=True)
class Entry:
    """A whole row, and where in the file it is."""

    job: int
    batch: str
    seed: int
    fingerprint: str
    subject: bytes
    failed: bool
    annotated: bool  # whether the user has added something to it
    offset: int


def subject_of(fields: Mapping[str, Any]) -> bytes:
    """Stands for a job's position and command as they are written, whatever its files hold."""
    texts = [str(flat(fields.get(key)) or "") for key in ("position", "command")]
    return hashlib.blake2b(repr(texts).encode(), digest_size=8).digest()


class ResultsFile:
    def __init__(
        self, path: Path, batch: str, job_keys: Sequence[str], commands: Sequence[Command], style: CsvStyle
    ) -> None:
        self.path, self.batch, self.commands, self.style = path, batch, commands, style
        taken = {*RESERVED, *job_keys}
        self.renamed = {key: free_name(key, "input_", taken) for key in job_keys if key in RESERVED}
        self.job_keys = [self.renamed.get(key, key) for key in job_keys]
        self.rows = self._new_format()
        self.is_whole = False  # whether the file ends where a row does

    def _new_format(self) -> RowFormat:
        kinds = [command.results or () for command in self.commands]
        headlines = [[name for kind in own for name in kind.HEADLINE_FIGURES] for own in kinds]
        if self.path.suffix.lower() != ".csv":
            return JsonRows(self.job_keys, headlines)
        # A result that is a position stays in one cell.
        columns = [[name for kind in own for name in kind.columns()] or ["result"] for own in kinds]
        return CsvRows(self.job_keys, dict.fromkeys(itertools.chain(*columns)), headlines, self.style)

    def foreign(self, cause: str = "") -> InputError:
        return InputError(
            f"{self.path}: this file is not this batch's results{cause}, so it is left alone. "
            "Name another, or remove it."
        )

    def _entry(self, row: Row, offset: int) -> Entry:
        return Entry(
            job=int(row["job"]),
            batch=str(row["batch"]),
            seed=int(row["batch_seed"]),
            fingerprint=str(row["fingerprint"]),
            subject=subject_of(row),
            failed=bool(row.get("error")),
            annotated=bool(self.rows.added_by_user(row)),
            offset=offset,
        )

    def _is_torn_start(self, first_line: bytes) -> bool:
        start = self.rows.opening() or b'{"batch": "%s"' % self.batch.encode()
        return not first_line.endswith(b"\n") and (start.startswith(first_line) or first_line.startswith(start))

    def entries(self) -> Iterator[Entry]:
        """The whole rows that are there. Raises InputError if the file is anything else."""
        self.is_whole = False
        if not self.path.exists():
            return
        if not self.path.is_file():
            raise self.foreign()
        size = self.path.stat().st_size
        with self.path.open("rb") as file:
            is_ours = self._is_torn_start(file.readline())
            file.seek(max(0, size - 1))
            ends_line = file.read() == b"\n"
            file.seek(0)
            try:
                self.rows.read_opening(file)
            except ValueError:
                if is_ours:
                    return
                raise self.foreign() from None
            is_ours |= file.tell() > 0
            while (offset := file.tell()) < size:
                try:
                    row = self.rows.read(file)
                    entry = self._entry(row, offset) if row else None
                except (ValueError, KeyError, TypeError, RecursionError):
                    file.seek(offset)
                    if is_ours and not file.readline().endswith(b"\n"):
                        return
                    file.seek(0)
                    line = file.read(offset).count(b"\n") + 1
                    raise self.foreign(f" (line {line} is no result)" if is_ours else "") from None
                if entry and (ends_line or file.tell() < size or len(entry.fingerprint) == FINGERPRINT_LENGTH):
                    is_ours = True
                    yield entry
        self.is_whole = ends_line

    def row_at(self, entry: Entry) -> Row:
        with self.path.open("rb") as file:
            file.seek(entry.offset)
            return self.rows.read(file)

    def rewrite(self, kept: Sequence[tuple[Entry, Row]]) -> None:
        """Replace the file, whole or not at all, by these rows in this order, each with these fields changed."""
        if not kept:
            self.rows = self._new_format()
        self._replace_by((entry.offset, changes) for entry, changes in kept)

    def _replace_by(self, kept: Iterable[tuple[int, Row]]) -> None:
        self.path.touch()
        with replacing(self.path, Writing.EDIT) as draft, draft.open("wb") as new, self.path.open("rb") as old:
            new.write(self.rows.opening())
            for offset, changes in kept:
                old.seek(offset)
                if isinstance(self.rows, JsonRows) and not changes:
                    new.write(old.readline().rstrip(b"\r\n") + b"\n")
                else:
                    new.write(self.rows.encode(self.rows.read(old) | self.rows.cells(changes)))

    def put_in_order(self) -> None:
        """One row a job, its latest, in the order of the jobs."""
        latest: dict[int, int] = {}  # offsets by job: whole entries would take several times the memory
        is_in_order, last_job = True, 0
        for entry in self.entries():
            is_in_order &= entry.job > last_job
            latest[entry.job], last_job = entry.offset, entry.job
        if not is_in_order:
            self._replace_by((latest[job], {}) for job in sorted(latest))

    def job_fields(self, task: Task, keys: Iterable[str]) -> Row:
        fields = task.job.fields
        return {self.renamed.get(key, key): fields[key] for key in keys if key in fields}

    def _line(self, task: Task, outcome: Outcome, added_by_user: Row) -> bytes:
        row = self.rows.cells({"batch": self.batch, "job": task.job.number, **self.job_fields(task, task.job.fields)})
        if "result" in outcome and task.call:
            row |= self.rows.cells({key: it for key, it in outcome["figures"].items() if key not in self.job_keys})
            row |= self.rows.result_cells(outcome["result"], outcome["headlines"], not task.call.command.results)
        else:
            row |= self.rows.cells(outcome)
        row |= {"batch_seed": task.batch_seed, "fingerprint": task.fingerprint}
        return self.rows.encode(row | added_by_user)

    @contextmanager
    def appending(self) -> Iterator[Callable[[Task, Outcome, Row], None]]:
        """Gives a function that appends a job's row, with what the user had added to its earlier one."""
        with ExitStack() as stack:
            file = stack.enter_context(self.path.open("ab"))

            def append(task: Task, outcome: Outcome, added_by_user: Row) -> None:
                nonlocal file
                if lacking := self.rows.lacking(key for key in outcome.get("figures", ()) if key.startswith(INFO)):
                    stack.close()
                    offsets = [entry.offset for entry in self.entries()]
                    self.rows.add_columns(lacking)
                    self._replace_by((offset, {}) for offset in offsets)
                    file = stack.enter_context(self.path.open("ab"))
                file.write(self._line(task, outcome, added_by_user))
                file.flush()

            yield append
