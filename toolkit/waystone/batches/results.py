"""The results file: a row a line, appended as jobs end, so that a run can be cut off anywhere and taken up again."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from waystone.batches.tasks import Outcome, Task
from waystone.core.errors import InputError
from waystone.core.output import csv_cell, replacing

STAMP = ("batch", "batch_seed", "fingerprint")
RESERVED = ("job", "result", "error", *STAMP)
SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv")


@dataclass(frozen=True, slots=True)
class Entry:
    """A finished row, and where in the file it is."""

    job: int
    batch: str
    seed: int
    fingerprint: str
    failed: bool
    offset: int


def _csv_line(cells: Iterable[Any]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue().encode(errors="backslashreplace")


def _flat(value: Any) -> Any:
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False)
    return csv_cell(" ".join(value.splitlines()) if isinstance(value, str) else value)


class ResultsFile:
    def __init__(self, path: Path, batch: str, job_keys: Sequence[str], result_keys: Sequence[str]) -> None:
        self.path, self.batch, self.is_csv = path, batch, path.suffix.lower() == ".csv"
        self.job_keys = [key for key in job_keys if key not in RESERVED]
        self.names = {key: f"result_{key}" if key in self.job_keys else key for key in result_keys}
        self.header = [*map(_flat, ["job", *self.job_keys, *self.names.values(), "error", *STAMP])]
        self.old_header = self.header
        self.is_clean = False  # whether the file can simply be appended to

    def foreign(self) -> InputError:
        return InputError(
            f"{self.path}: this file is not this batch's results, so it is left alone. Name another, or remove it."
        )

    def _cells(self, line: bytes) -> list[str]:
        csv.field_size_limit(max(csv.field_size_limit(), len(line)))
        return next(csv.reader([line.decode("utf-8-sig")]))

    def _row(self, line: bytes) -> dict[str, Any]:
        return dict(zip(self.old_header, self._cells(line), strict=True)) if self.is_csv else json.loads(line)

    def entries(self) -> Iterator[Entry]:
        """The whole rows that are there. Raises InputError if the file is anything else."""
        if not self.path.exists():
            return
        if not self.path.is_file():
            raise self.foreign()
        with self.path.open("rb") as file:
            offset, opening = 0, _csv_line(self.header) if self.is_csv else b'{"batch": "%s"' % self.batch.encode()
            recognised = False
            for line in file:
                if not line.endswith(b"\n"):  # torn, if it follows our rows or starts like one
                    if not recognised and not (opening.startswith(line) or line.startswith(opening)):
                        raise self.foreign()
                    return
                try:
                    if self.is_csv and not offset:
                        self.old_header = self._cells(line)
                        if self.old_header[-len(STAMP) :] != list(STAMP):
                            raise ValueError
                    elif line.strip():
                        row = self._row(line)
                        stamp = str(row["batch"]), int(row["batch_seed"]), str(row["fingerprint"])
                        yield Entry(int(row["job"]), *stamp, bool(row.get("error")), offset)
                except (ValueError, KeyError, TypeError, RecursionError, csv.Error, StopIteration):
                    raise self.foreign() from None
                offset, recognised = offset + len(line), recognised or bool(line.strip())
        self.is_clean = offset > 0 and self.old_header == self.header

    def keep_only(self, offsets: Iterable[int]) -> None:
        """Rewrite the file, whole or not at all, with the rows at these offsets in this order."""
        self.path.touch()
        with replacing(self.path, edit=True) as draft, draft.open("wb") as new, self.path.open("rb") as old:
            if self.is_csv:
                new.write(_csv_line(self.header))
            for offset in offsets:
                old.seek(offset)
                line = old.readline()
                new.write(line if self.old_header == self.header else _csv_line(map(self._row(line).get, self.header)))
        self.old_header = self.header

    def line(self, task: Task, seed: int, outcome: Outcome) -> bytes:
        fields = {key: value for key, value in task.job.fields.items() if key not in RESERVED}
        if not self.is_csv:
            row = {"batch": self.batch, "job": task.job.number, **fields, **outcome}
            return json.dumps(row | {"batch_seed": seed, "fingerprint": task.fingerprint}, default=str).encode() + b"\n"
        result = outcome.get("result", {})
        result = {"result": result} if task.call and task.call.name in ("show", "apply", "new") and result else result
        cells = [task.job.number, *map(fields.get, self.job_keys), *map(result.get, self.names), outcome.get("error")]
        return _csv_line(map(_flat, [*cells, self.batch, seed, task.fingerprint]))
