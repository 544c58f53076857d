"""Taking up an earlier run: which of its rows belong to which of today's jobs."""

import os
from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from waystone.batches.results import Entry, ResultsFile, subject_of
from waystone.batches.rows import Row
from waystone.batches.tasks import Task
from waystone.support.files.backups import back_up
from waystone.support.messages.words import plural

Tasks = Callable[[Container[int]], Iterable[Task]]  # the jobs, but for those of the given numbers


@dataclass
class EarlierRun:
    """What an earlier run leaves to this one."""

    finished: set[int] = field(default_factory=set)
    added_by_user: dict[int, Row] = field(default_factory=dict)  # to the rows of jobs that run again
    warnings: list[str] = field(default_factory=list)


class _Matching:
    """Gives each job at most one row: by its number, else by its fingerprint, else by its position and command."""

    def __init__(self, results: ResultsFile, entries: Sequence[Entry], tasks: Tasks) -> None:
        self.results, self.entries = results, entries
        self.current: dict[int, tuple[Entry, Row]] = {}  # by job: its row, and the fields to change in it
        self.outdated: dict[int, Entry] = {}
        self.unchecked: list[str] = []  # the problems of jobs that keep a result although a file of theirs is missing
        self.claimed: set[int] = set()
        by_number = {entry.job: entry for entry in entries}
        for task in tasks(()) if entries else ():
            entry = by_number.get(task.job.number)
            if entry and task.has_made(entry.fingerprint, entry.job):
                self._claim(task, entry)
        if len(self.claimed) < len(entries):
            self._match_the_rest(tasks(set(self.current)))

    def unclaimed(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.offset not in self.claimed]

    def _claim(self, task: Task, entry: Entry) -> None:
        changes: Row = {}
        if not entry.fingerprint.startswith("j"):  # format 1 left these fields out
            changes |= self.results.job_fields(task, self.results.renamed)
        if entry.job != task.job.number or entry.batch != self.results.batch:
            changes |= {"job": task.job.number, "batch": self.results.batch, "fingerprint": task.fingerprint}
        self.current[task.job.number] = entry, changes
        self.claimed.add(entry.offset)

    def _first(self, waiting: deque[Entry]) -> Entry | None:
        while waiting and waiting[0].offset in self.claimed:
            waiting.popleft()
        return waiting[0] if waiting else None

    def _match_the_rest(self, tasks: Iterable[Task]) -> None:
        alike: dict[str | bytes, deque[Entry]] = defaultdict(deque)
        for entry in self.unclaimed():
            alike[entry.fingerprint].append(entry)
            alike[entry.subject].append(entry)
        changed = []
        for task in tasks:
            subject = subject_of(task.job.fields)
            found = self._first(alike[task.fingerprint]) or self._first(alike[subject])
            if found and task.has_made(found.fingerprint, found.job):
                self._claim(task, found)
            elif found:
                changed.append((task.job.number, subject, task.lacks_a_file and task.problem))
        for number, subject, missing_file in changed:
            found = self._first(alike[subject])
            if found is None or found.batch != self.results.batch:
                continue
            self.claimed.add(found.offset)
            if missing_file and not found.failed:
                self.current[number] = found, {} if found.job == number else {"job": number}
                self.unchecked.append(missing_file)
            else:
                self.outdated[number] = found


def _has_left_its_folder(row: Row, folders: Sequence[Path], commands: Sequence[str]) -> bool:
    position = row.get("position")
    if not isinstance(position, str) or row.get("command") not in commands or os.path.exists(position):
        return False
    return any(Path(position).is_relative_to(folder) for folder in folders)


def take_up(
    results: ResultsFile,
    entries: Sequence[Entry],
    tasks: Tasks,
    jobs: int,
    folders: Sequence[Path],
    commands: Sequence[str],
) -> EarlierRun:
    """Bring the file in line with today's `jobs`, and lose no result and nothing that the user has added."""
    matching, earlier = _Matching(results, entries, tasks), EarlierRun()
    if any(entry.batch != results.batch for entry in matching.unclaimed()):
        raise results.foreign()
    kept = {number: pair for number, pair in matching.current.items() if not pair[0].failed}
    earlier.finished = set(kept)

    failed = {number: entry for number, (entry, _) in matching.current.items() if entry.failed}
    for number, entry in (failed | matching.outdated).items():
        if entry.annotated:  # the row stays until its successor is written
            kept[number] = entry, {"job": number}
            earlier.added_by_user[number] = results.rows.added_by_user(results.row_at(entry))

    missing, dropped, spare_number = matching.unchecked, 0, jobs
    for entry in matching.unclaimed():
        if folders and not entry.failed and _has_left_its_folder(row := results.row_at(entry), folders, commands):
            spare_number += 1
            kept[spare_number] = entry, {} if entry.job == spare_number else {"job": spare_number}
            missing.append(f"{row['position']}: there is no such file any more.")
        else:
            dropped += entry.annotated or not entry.failed

    if missing:
        earlier.warnings.append(f"{plural(len(missing), 'result')} kept although an input is missing. {missing[0]}")
    if dropped:
        backup = back_up(results.path.resolve())
        earlier.warnings.append(
            f"{results.path}: {plural(dropped, 'row')} without a job removed. The old file is kept as {backup.name}."
        )
    is_unchanged = len(kept) == len(entries) and not any(changes for _, changes in kept.values())
    if not (is_unchanged and results.is_whole and results.rows.is_current):
        results.rewrite([kept[number] for number in sorted(kept)])
    return earlier
